"""The opening book: who wins two-player ONE UP from each placement position and each start."""

from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from onelib.core.checks import quote
from onelib.core.words import listing
from onelib.oneup.engine.notation import EMPTY, Move, format_diagram
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.rules import DEFAULT_RULES, Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book, read_book, start_number
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.values import FURTHEST, OPEN, WIN

__all__ = ["Setup", "Verdict", "choices", "lookup", "setups", "why_not"]

DATA = Path(__file__).with_name("data")
BOOK_FILE = "book.zip"


@dataclass(frozen=True)
class Verdict:
    """What best play by both sides gives. `str` says it in words.

    winner: the seat that can force a win, or None.
    round:  the round by which that win is forced. With no winner: None if drawn, else the last round looked at.
    proved: whether the result is settled, as a win or as a draw.
    move:   a best move: the quickest to win, one that keeps the draw, or the one that holds out longest.
    """

    winner: int | None
    round: int | None
    proved: bool
    move: Move

    def __str__(self) -> str:
        if self.winner is not None:
            return f"the {('first', 'second')[self.winner]} player wins by round {self.round}"
        return "a draw" if self.proved else f"no forced win by round {self.round}"


@dataclass(frozen=True)
class Setup:
    """A set-up that two players can reach. `placing(diagram)` adds the bearings that belong to no one.

    apart:    whether neither player's bearings touch their own colour.
    is_first: whether this is the one of its mirror images that stands for them all.
    """

    diagram: str
    verdict: Verdict
    apart: bool
    is_first: bool


@cache
def shipped() -> Book:
    """The book that comes with onelib: see its `command`, `horizon` and `fixed_point`."""
    return read_book(DATA / BOOK_FILE)


def why_not(rules: Rules | None = None) -> str:
    """Why the book does not hold under these rules, or "" if it does. Which seat has which colour is no matter."""
    rules = checked_rules(rules)
    names = [option.name for option in fields(rules) if option.name != "colors"]
    others = [name for name in names if getattr(rules, name) != getattr(DEFAULT_RULES, name)]
    if not others:
        return ""
    solved, asked = (listing([f"{name}={quote(getattr(r, name))}" for name in others]) for r in (DEFAULT_RULES, rules))
    return f"The opening book was solved for {solved}, so it says nothing about {asked}."


def is_standard(rules: Rules) -> bool:
    """Whether these are the default rules, whichever seat has which colour."""
    return replace(rules, colors=DEFAULT_RULES.colors) == DEFAULT_RULES


def lookup(state: State) -> Verdict | None:
    """The verdict on a placement position or a start. None for any other state, or under other rules."""
    return verdict_in(shipped(), placements.players_only(state)) if _is_covered(state) else None


def choices(state: State) -> dict[str, Verdict]:
    """The verdict after each allowed placement, by hole. Empty unless the book covers the state and it is placing."""
    if not (_is_covered(state) and state.is_placing):
        return {}
    following = placements.following(placements.players_only(state))
    return {placements.BOARD.names[hole]: verdict_in(shipped(), cells) for hole, cells in following.items()}


@cache
def setups() -> tuple[Setup, ...]:
    """Every set-up that two players can reach, the second player's best first. The first call takes a second."""
    return tuple(
        Setup(
            format_diagram(cells, placements.BOARD),
            verdict_in(shipped(), cells),
            placements.is_apart(cells),
            cells == placements.first_mirror(cells),
        )
        for cells in sorted(placements.reachable(), key=shipped().value, reverse=True)
    )


def verdict_in(book: Book, cells: str) -> Verdict:
    """A book's verdict on cells that hold only the players' bearings."""
    value, names = book.value(cells), placements.BOARD.names
    if placements.placed(cells) == placements.PLACEMENTS:
        source, target = ONE_UP.steps(ONE_UP.corners)[book.start_moves[start_number(cells)]]
        move = Move(names[source], names[target])
    else:
        best = (hole for hole, after in placements.following(cells).items() if book.value(after) == value)
        move = Move(None, min(names[hole] for hole in best))
    if value == OPEN:
        return Verdict(None, None if book.fixed_point else book.horizon, book.fixed_point, move)
    rounds = min(value, WIN - value)
    return Verdict(int(value > OPEN), book.horizon if rounds == FURTHEST else rounds, True, move)


def _is_covered(state: State) -> bool:
    if state.is_over or why_not(state.rules):
        return False
    is_start = (state.to_move, state.counter, state.barred) == (0, 1, None)
    return state.is_placing or (is_start and all(state.cells[hole] == EMPTY for hole in ONE_UP.corners))
