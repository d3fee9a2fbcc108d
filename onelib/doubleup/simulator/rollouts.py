"""Playing on from one seat's view, with the cards that it cannot see dealt at random: compiled, if numba is there."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from types import ModuleType

from onelib.core.bots import seat_rngs
from onelib.core.compiling import IS_COMPILED
from onelib.core.rng import Rng
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.state import State
from onelib.doubleup.simulator.expert.player import expert
from onelib.doubleup.simulator.simple_bots import greedy
from onelib.doubleup.simulator.trials import DRAWN, FEWEST_ROUNDS, MOVES_A_SEAT, UNFINISHED, Trials

# Effort is counted, not timed, so that a seed gives the same advice on a slow machine. A browser takes about a second.
_EFFORT, _EFFORT_PER_MOVE = 240_000, 15  # and one more for each card held
_EFFORT_PER_CHOICE = 500  # of the expert's

CAUSES = ("stuck", "stack", "double_up")


@cache
def kernel() -> ModuleType | None:
    """The compiled rollouts, or None where there is no numba, as in a browser."""
    if not IS_COMPILED:
        return None
    from onelib.doubleup.simulator.kernel import rollouts

    return rollouts


def roll_out(trials: Trials) -> list[bytes]:
    """For each move, how each of its rollouts ended: the winner's seat, DRAWN or UNFINISHED."""
    compiled = kernel()
    return list(compiled.roll_out(trials)) if compiled else readable_roll_out(trials)


def readable_roll_out(trials: Trials) -> list[bytes]:
    """The same games as the kernel's, but fewer of them, and only between greedy bots."""
    moves, cards = trials.moves, len(trials.hidden()[0])
    endings, effort = [bytearray() for _ in moves], int(_EFFORT * trials.effort)
    each = effort // (FEWEST_ROUNDS * len(moves))
    for start in trials.deals():
        if effort <= 0:
            break
        effort -= cards // 2
        for move, ended in zip(moves, endings, strict=True):
            state, spent = _play_on(start, move, seat_rngs(start.seed, start.players), each)
            ended.append(state.winner if state.winner is not None else DRAWN if state.is_over else UNFINISHED)
            effort -= spent
    return list(map(bytes, endings))


def readable_draws(trials: Trials, turns: int) -> tuple[int, list[tuple[int, ...]]]:
    """What experts draw, from each move to the end of that many more of the mover's turns.

    Returns the rounds played, and rows of: the move's place, the round, a seat, the cause's place, and the cards.
    """
    drawn, rounds, effort = Counter[tuple[int, ...]](), 0, _EFFORT * trials.effort
    for start in trials._replace(tries=1).deals():
        if effort <= 0:
            break
        for index, move in enumerate(trials.moves):
            state, left, rngs = start, turns, seat_rngs(start.seed, start.players)
            for _ in range(MOVES_A_SEAT * start.players * turns):
                state, draws = state.play_with_draws(move or expert(state.view(), rngs[state.to_move]))
                for seat, cause, size in draws:
                    if cause in CAUSES and size:
                        drawn[index, rounds, seat, CAUSES.index(cause)] += size
                is_new_turn = not state.flipped and state.victim is None
                if state.is_over or (is_new_turn and not left):
                    break
                left -= is_new_turn and state.to_move == start.to_move
                move, effort = None, effort - _EFFORT_PER_CHOICE
        rounds += 1
    return rounds, [(*place, size) for place, size in sorted(drawn.items())]


def _play_on(state: State, move: Move | None, rngs: Sequence[Rng], limit: int) -> tuple[State, int]:
    state, spent = state.play(move) if move else state, _EFFORT_PER_MOVE
    while not state.is_over and spent < limit:
        view = state.view()
        state, spent = state.play(greedy(view, rngs[view.seat])), spent + _EFFORT_PER_MOVE + len(view.hand)
    return state, spent
