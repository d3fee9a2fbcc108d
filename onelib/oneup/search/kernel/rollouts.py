"""With three or four players much happens between turns, so a turn is judged by rollouts of one round."""

from onelib.oneup.search.kernel.backend import Array, below, compiled, lean, unfilled
from onelib.oneup.search.kernel.bits import (
    NEUTRAL,
    NO_MOVE,
    PackedRules,
    Work,
    barred_after,
    counter_for,
    has_won,
    list_moves,
    restore,
    save,
    slide,
)
from onelib.oneup.search.kernel.bounds import bound

_WIN, _LOSS = 1, -4  # a win can wait for a later turn, but a loss is final


@compiled
def mean_rollout(game: PackedRules, table: Array, work: Work, seat: int, counter: int, samples: int, rng: Array) -> int:
    """How well `seat` stands after a turn that leaves the next player no win, summed over so many rollouts."""
    board, total = unfilled(NEUTRAL + 1), 0
    save(work, board)
    for _ in range(samples):
        restore(game, work, board)
        total += _one_round(game, table, work, seat, counter, rng)
    return total


@lean
def _one_round(game: PackedRules, table: Array, work: Work, seat: int, counter: int, rng: Array) -> int:
    barred = NO_MOVE
    for later in range(1, game.players):
        rival = (seat + later) % game.players
        reach = counter_for(game, rival, seat, counter)
        if later > 1 and bound(game, table, work, rival) <= reach:
            return _LOSS
        for _ in range(reach):
            move = _selfish_move(game, table, work, rival, barred, rng)
            owner, barred = slide(work, move), barred_after(game, move, 0)
            if has_won(game, work, owner):
                return _WIN if owner == seat else _LOSS
    return _WIN if bound(game, table, work, seat) <= counter_for(game, seat, seat, counter) else 0


@lean
def _selfish_move(game: PackedRules, table: Array, work: Work, seat: int, barred: int, rng: Array) -> int:
    """Of a few moves drawn at random, the one that leaves this seat nearest to a line."""
    choices, best, nearest = list_moves(game, work.empty, barred, work.moves[0]), NO_MOVE, 0
    for _ in range(3):
        move = work.moves[0][below(rng, 0, choices)]
        slide(work, move)
        away = bound(game, table, work, seat)
        slide(work, move)
        if best == NO_MOVE or away < nearest:
            best, nearest = move, away
    return best
