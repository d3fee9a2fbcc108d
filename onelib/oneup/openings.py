"""How to play the toss and the swap rule (U2), worked out from the opening book where there is one."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps

from onelib.core.rng import Rng
from onelib.oneup import book
from onelib.oneup.engine.fields import SWAP_AFTER, is_undecided
from onelib.oneup.engine.notation import SWAP, Move
from onelib.oneup.engine.state import State
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book
from onelib.oneup.search.values import OPEN, WIN

Player = Callable[[State, Rng], Move]
Worth = Callable[[str], float]  # of cells that hold only the players' bearings

_CHANGE_SIDES = str.maketrans(placements.SEATS, placements.SEATS[::-1])


def score(state: State) -> float | None:
    """What best play gives seat 0 while the opening is undecided: 1 for a win, 0 for a loss, a half for neither.

    With a toss to come it is the average over both results. None if no book covers the state.
    """
    if not (is_undecided(state) and (solved := book.find(state.rules))):
        return None
    cells = placements.players_only(state)
    return _before_a_toss(solved)(cells) if state.first is None else _points(before_a_swap(solved)(cells))


def best_moves(state: State) -> tuple[Move, ...]:
    """The best placements, or the swap. Empty if there is no `score`, and at the toss."""
    if state.is_toss or not (is_undecided(state) and (solved := book.find(state.rules))):
        return ()
    cells = placements.players_only(state)
    if state.may_swap:
        if solved.value(cells) < OPEN:
            return (SWAP,)
        worth: Worth = solved.value
    else:
        worth = _before_a_toss(solved) if state.first is None else before_a_swap(solved)
    following = placements.following(cells).items()
    return tuple(Move(None, placements.BOARD.names[hole]) for hole, to in following if worth(to) == worth(cells))


def should_swap(state: State) -> bool:
    """By the book; without one, on the grounds that moving first is usually worth having."""
    return state.may_swap and best_moves(state) in ((), (SWAP,))


def in_any_opening(bot: Player) -> Player:
    """Let a bot that knows only the plain opening toss and swap."""

    @wraps(bot)
    def seated(state: State, rng: Rng) -> Move:
        if state.is_toss:
            return rng.choice(state.legal_moves())
        return SWAP if should_swap(state) else bot(state.usual, rng)

    return seated


def by_minimax(worth: Worth, placed: int = placements.PLACEMENTS) -> Worth:
    """Extend what positions with so many bearings are worth to the first placer, to the positions before them."""

    @cache
    def extended(cells: str) -> float:
        if placements.placed(cells) == placed:
            return worth(cells)
        best = min if placements.placed(cells) % 2 else max
        return best(extended(placements.first_mirror(after)) for after in placements.following(cells).values())

    return extended


def other_way_round(cells: str) -> str:
    """The same set-up as the book sees it when the second placer moves first."""
    return cells.translate(_CHANGE_SIDES)


def _points(value: float) -> float:
    """For the side whose value, as the book counts values, this is."""
    return 0.5 if value == OPEN else float(value > OPEN)


@lru_cache(maxsize=4)
def before_a_swap(solved: Book) -> Worth:
    """The second player takes the better side, which leaves the first with the worse."""
    return by_minimax(lambda cells: min(solved.value(cells), WIN - solved.value(cells)), SWAP_AFTER)


@lru_cache(maxsize=4)
def _before_a_toss(solved: Book) -> Worth:
    return by_minimax(
        lambda cells: (1 - _points(solved.value(cells)) + _points(solved.value(other_way_round(cells)))) / 2
    )
