"""How to play the toss and the swap rule (U2), worked out from the opening book where there is one."""

from collections.abc import Callable
from functools import cache, wraps

from onelib.core.rng import Rng
from onelib.oneup import book
from onelib.oneup.engine.moment import SWAP_AFTER
from onelib.oneup.engine.notation import SWAP, Move
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book
from onelib.oneup.search.values import OPEN, WIN

Player = Callable[[State, Rng], Move]

_CHANGE_SIDES = str.maketrans(placements.SEATS, placements.SEATS[::-1])
_BY_FORCE = {1: "you win", 0.5: "neither side wins", 0: "you lose, so hope for a slip"}
_OVER_THE_TOSS = {
    1: "you win, however the toss falls",
    0.75: "you win if the toss falls one way, and do not lose if it falls the other",
    0.5: "your chances are even",
    0.25: "you lose if the toss falls one way, and do not win if it falls the other",
    0: "you lose, however the toss falls",
}


def is_undecided(state: State) -> bool:
    """Whether a toss or a chance to swap is still to come, so that no one knows who will move first."""
    may_yet_swap = state.rules.opening == "swap" and state.first == 0 and state.placed <= SWAP_AFTER
    return not state.is_over and (state.first is None or may_yet_swap)


def score(state: State) -> float | None:
    """What best play gives seat 0 while the opening is undecided: 1 for a win, 0 for a loss, a half for neither.

    With a toss to come it is the average over both results. None if no book covers the state.
    """
    if not is_undecided(state) or not _book(state.rules):
        return None
    worth = _worth(state.rules, placements.players_only(state))
    return worth if state.first is None else _points(worth)


def best_moves(state: State) -> tuple[Move, ...]:
    """The best placements, or the swap. Empty if there is no `score`, and at the toss."""
    if state.is_toss or score(state) is None:
        return ()
    rules, cells = state.rules, placements.players_only(state)
    best = _worth(rules, cells)
    if state.may_swap and _first_movers(rules, cells) > best:
        return (SWAP,)
    following = placements.following(cells).items()
    return tuple(Move(None, placements.BOARD.names[hole]) for hole, after in following if _worth(rules, after) == best)


def should_swap(state: State) -> bool:
    """By the book; without one, on the grounds that moving first is usually worth having."""
    return state.may_swap and best_moves(state) in ((), (SWAP,))


def opening_advice(state: State) -> tuple[Move | None, str] | None:
    """A move and the reason for it, for as long as the opening is undecided."""
    if state.is_toss:
        return None, "The set-up is finished, and chance decides who moves first. There is nothing to choose."
    if not is_undecided(state):
        return None
    if (points := score(state)) is None:
        if state.may_swap:
            return SWAP, "Swap sides. No opening book covers these rules, but moving first is usually worth having."
        aim = "keep your rivals from a quick line: they may move first"
        aim = aim if state.first is None else "keep the two sides even: the second player may take the better one"
        return None, f"No opening book covers these rules. Place so as to {aim}."
    move, own = best_moves(state)[0], 1 - points if state.to_move else points
    result = _OVER_THE_TOSS[own] if state.first is None else _BY_FORCE[own]
    action = "Swap sides" if move == SWAP else f"{'Do not swap. ' * state.may_swap}Place a bearing on {move}"
    return move, f"{action}. The opening book says that with best play {result}."


def in_any_opening(bot: Player, *, by_the_book: bool = False) -> Player:
    """Let a bot that knows only the plain opening toss and swap; `by_the_book`, it places with those in mind too."""

    @wraps(bot)
    def seated(state: State, rng: Rng) -> Move:
        if state.is_toss:
            return rng.choice(state.legal_moves())
        if should_swap(state):
            return SWAP
        if by_the_book and (moves := best_moves(state)):
            return rng.choice(moves)
        return bot(state.usual, rng)

    return seated


@cache
def _book(rules: Rules) -> Book | None:
    return None if book.why_not(State(rules, "").usual.rules) else book.shipped()


def _first_movers(rules: Rules, cells: str) -> int:
    """The book's value for the side that moves first, if the plain opening goes on from here."""
    solved = _book(rules)
    assert solved
    return WIN - solved.value(cells)


def _points(value: float) -> float:
    return 0.5 if value == OPEN else float(value > OPEN)


@cache
def _worth(rules: Rules, cells: str) -> float:
    """Seat 0's prospects, by minimax: a book value under the swap rule, and expected points before a toss."""
    placed = placements.placed(cells)
    if rules.opening == "swap" and placed >= SWAP_AFTER:
        kept = _first_movers(rules, cells)
        return min(kept, WIN - kept) if placed == SWAP_AFTER else kept
    if placed == placements.PLACEMENTS:
        first, second = (_points(_first_movers(rules, each)) for each in (cells, cells.translate(_CHANGE_SIDES)))
        return (first + 1 - second) / 2
    best = min if placed % 2 else max
    return best(_worth(rules, placements.first_mirror(after)) for after in placements.following(cells).values())
