"""The opening books: who wins two-player ONE UP from each placement position and each start."""

from dataclasses import dataclass
from functools import lru_cache

from onelib.oneup.engine.fields import is_undecided
from onelib.oneup.engine.notation import EMPTY, Move, format_diagram
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.rules import DEFAULT_RULES, Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book, start_number
from onelib.oneup.search.bookshelf import DATA as DATA
from onelib.oneup.search.bookshelf import NoBook, book_for
from onelib.oneup.search.shape import ONE_UP

__all__ = ["Setup", "Verdict", "choices", "lookup", "setups", "why_not"]


@dataclass(frozen=True)
class Verdict:
    """What best play by both sides gives. `str` says it in words.

    winner: the seat that can force a win, or None.
    round:  the round by which that win is forced. With no winner: None if drawn, else the last round looked at.
            A round is one turn each, whatever the counter does.
    proved: whether the result is settled, as a win or as a draw.
    move:   a best move: the quickest to win, one that keeps the draw, or the one that holds out longest.
    """

    winner: int | None
    round: int | None
    proved: bool
    move: Move

    def __str__(self) -> str:
        return in_words(self.winner, self.round, self.proved)


def in_words(winner: int | None, round_: int | None, proved: bool, *, role: str = "player") -> str:
    if winner is not None:
        return f"the {('first', 'second')[winner]} {role} wins by round {round_}"
    return "a draw" if proved else f"no forced win by round {round_}"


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


def shipped() -> Book:
    """The book for the default rules: see its `command`, `horizon` and `fixed_point`."""
    return book_for(DEFAULT_RULES)


def find(rules: Rules) -> Book | None:
    """The book for these rules, whether it comes with onelib or `onelib solve` made it."""
    try:
        return book_for(rules)
    except NoBook:
        return None


def why_not(rules: Rules | None = None) -> str:
    """Why no book holds under these rules, or "" if one does. Which seat has which colour is no matter."""
    try:
        book_for(checked_rules(rules))
    except NoBook as reason:
        return str(reason)
    return ""


def lookup(state: State) -> Verdict | None:
    """The verdict on a placement position or a start.

    None for any other state, under rules that have no book, and while a toss or a swap is still to come.

    >>> from onelib import oneup
    >>> print(oneup.book.lookup(oneup.start()))
    the first player wins by round 5
    """
    book = _covering(state)
    return verdict_in(book, placements.players_only(state.usual), state.first or 0) if book else None


def choices(state: State) -> dict[str, Verdict]:
    """The verdict after each allowed placement, by hole. Empty unless a book covers the state and it is placing."""
    if not (state.is_placing and (book := _covering(state))):
        return {}
    following = placements.following(placements.players_only(state.usual)).items()
    return {placements.BOARD.names[hole]: verdict_in(book, cells, state.first or 0) for hole, cells in following}


def best_placements(state: State) -> tuple[Move, ...]:
    """Every placement that is as good as the best. Empty unless a book covers the state and it is placing."""
    best, after = lookup(state), choices(state)
    as_good = (hole for hole in after if best and (after[hole].winner, after[hole].round) == (best.winner, best.round))
    return tuple(Move(None, hole) for hole in as_good)


def setups(rules: Rules | None = None) -> tuple[Setup, ...]:
    """Every set-up that two players can reach, the second player's best first. The first call takes a second.

    Diagrams are in the default colours, and red moves first.
    """
    return _setups_in(book_for(checked_rules(rules)))


@lru_cache(maxsize=2)
def _setups_in(book: Book) -> tuple[Setup, ...]:
    return tuple(
        Setup(
            format_diagram(cells, placements.BOARD),
            verdict_in(book, cells),
            placements.is_apart(cells),
            cells == placements.first_mirror(cells),
        )
        for cells in sorted(placements.reachable(), key=book.value, reverse=True)
    )


def verdict_in(book: Book, cells: str, first: int = 0) -> Verdict:
    """A book's verdict on cells that hold only the players' bearings, where red is the seat `first`."""
    value, names = book.value(cells), placements.BOARD.names
    if placements.placed(cells) == placements.PLACEMENTS:
        source, target = ONE_UP.steps(ONE_UP.corners)[book.start_moves[start_number(cells)]]
        move = Move(names[source], names[target])
    else:
        best = (hole for hole, after in placements.following(cells).items() if book.value(after) == value)
        move = Move(None, min(names[hole] for hole in best))
    return Verdict(*book.outcome(value, first), move)


def is_opening(state: State) -> bool:
    """Whether this is a placement position, or a start: the corners empty and the first move to come."""
    is_start = (state.to_move, state.counter, state.barred, state.winner) == (state.first, 1, None, None)
    return state.is_placing or (is_start and all(state.cells[hole] == EMPTY for hole in state.rules.layout.access))


def _covering(state: State) -> Book | None:
    return find(state.rules) if is_opening(state) and not is_undecided(state) else None
