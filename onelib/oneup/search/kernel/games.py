"""Whole games in compiled code, each seat playing at random or planning by beam search."""

import numpy as np

from onelib.core.jit import below, compiled, derive
from onelib.oneup.search.kernel.backend import lean
from onelib.oneup.search.kernel.beam import MEDIUM_CHECKS, TIES, plan_turn
from onelib.oneup.search.kernel.bits import (
    NEUTRAL,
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
from onelib.oneup.search.kernel.setups import NO_ONE
from onelib.oneup.search.kernel.turn import WIN_NODES, win_length

WINNER, ROUNDS, MOVES = range(3)  # the columns of the results


@lean
def _random_move(game: PackedRules, work: Work, barred: int, rng: np.ndarray) -> int:
    return int(work.moves[0, below(rng, 0, list_moves(game, work.empty, barred, work.moves[0]))])


@compiled
def _plan(
    game: PackedRules, table: np.ndarray, work: Work, turn: tuple[int, int, int, int], room: int, rng: np.ndarray
) -> int:
    """Leave the next moves in `work.line`, and return how many there are."""
    seat, _, moves_left, barred = turn
    work.limit = work.nodes + WIN_NODES
    length = win_length(game, table, work, seat, moves_left, barred)
    if length > 0:
        return length
    board = np.empty(NEUTRAL + 1, np.int64)
    save(work, board)
    work.limit = work.nodes + MEDIUM_CHECKS
    lines, costs, _, _ = plan_turn(game, table, work, turn, room, TIES)
    restore(game, work, board)
    ties = 0
    while ties < len(costs) and costs[ties] == costs[0]:
        ties += 1
    if not ties:
        return 0
    for index, move in enumerate(lines[below(rng, 0, ties)]):
        work.line[index] = move
    return int(lines.shape[1])


@compiled
def play(
    game: PackedRules,
    table: np.ndarray,
    work: Work,
    turn: tuple[int, int, int, int],
    rooms: np.ndarray,
    seed: np.uint64,
    first: int,
    boards: np.ndarray,
    results: np.ndarray,
    record: np.ndarray,
) -> None:
    """Play from each board, as games `first` onwards. `rooms` has each game's beam widths by seat; 0 plays at random.

    A game stops when `record` is full, which is left holding the last game's moves.
    """
    rng = np.empty(1, np.uint64)
    for number in range(len(boards)):
        rng[0] = derive(seed, 2 * (first + number) + 1)
        work.epoch += 1  # what earlier games learnt would let this one's searches go further than its replay's
        restore(game, work, boards[number])
        seat, counter, moves_left, barred = turn
        winner, rounds, made, planned, followed = results[number, WINNER], 0, 0, 0, 0
        while winner == NO_ONE and made < len(record):
            if moves_left == 0:
                following = seat + 1 if seat + 1 < game.players else 0
                seat, counter = following, counter_for(game, following, seat, counter)
                moves_left, rounds = counter, rounds + (seat == 0)
            room = rooms[number, seat]
            if room and followed >= planned:
                planned, followed = _plan(game, table, work, (seat, counter, moves_left, barred), room, rng), 0
            move = record[made] = work.line[followed] if followed < planned else _random_move(game, work, barred, rng)
            made, followed, moves_left = made + 1, followed + 1, moves_left - 1
            owner, barred = slide(work, move), barred_after(game, move, moves_left)
            if has_won(game, work, owner):
                winner = owner
        results[number, WINNER], results[number, ROUNDS], results[number, MOVES] = winner, rounds, made
