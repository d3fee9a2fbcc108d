"""Choosing a whole turn by beam search: go on, a move at a time, from as many of the best positions as fit."""

from onelib.core.compiling import effort
from onelib.oneup.search.kernel.backend import Array, compiled, lean, unfilled, zeros
from onelib.oneup.search.kernel.bits import (
    MAX_MOVES,
    NEUTRAL,
    PackedRules,
    Work,
    barred_after,
    counter_for,
    fingerprint,
    has_won,
    list_moves,
    restore,
    save,
    slide,
)
from onelib.oneup.search.kernel.bounds import bound
from onelib.oneup.search.kernel.turn import GAVE_UP, NO_WIN, win_length

LONGEST_PLAN = 60  # a longer turn is planned in parts
MEDIUM_WIDTH = 40
MEDIUM_CHECKS = effort(100_000, 20_000)  # nodes, for making sure that the next player cannot win
TIES = 8  # how many equally good turns the medium bot picks among

# What a position costs the planner, for each move of...
_OWN = 4  # its own distance
_NEXT_IN_REACH = 64  # the next player's spare moves after lining up
_LATER_IN_REACH = 6  # the same for the players after that
_RIVAL_NEAR = 1  # any rival's nearness
_BAR_MAY_ADD = 2  # the barred move often makes a win this much longer than the table says
_COSTS = 2048
_FAR = 20


@lean
def _cost(game: PackedRules, table: Array, work: Work, seat: int, counter: int, allowance: int) -> int:
    cost = _OWN * min(bound(game, table, work, seat), _FAR)
    for later in range(1, game.players):
        rival = (seat + later) % game.players
        away, reach = min(bound(game, table, work, rival), _FAR), min(counter_for(game, rival, seat, counter), _FAR)
        if later == 1:
            cost += _NEXT_IN_REACH * max(reach + 1 - away - allowance, 0)
        else:
            cost += _LATER_IN_REACH * max(reach + 1 - away, 0)
        cost += _RIVAL_NEAR * (_FAR - away)
    return min(cost, _COSTS - 1)


@lean
def cheapest_first(costs: Array, size: int, order: Array, starts: Array) -> None:
    """A counting sort, which keeps ties in order."""
    low, high = _COSTS, 0
    for index in range(size):
        low, high = min(low, costs[index]), max(high, costs[index])
    for cost in range(low, high + 2):
        starts[cost] = 0
    for index in range(size):
        starts[costs[index] + 1] += 1
    for cost in range(low, high):
        starts[cost + 1] += starts[cost]
    for index in range(size):
        order[starts[costs[index]]] = index
        starts[costs[index]] += 1


@compiled
def plan_turn(
    game: PackedRules,
    table: Array,
    work: Work,
    turn: tuple[int, int, int, int],
    enough: int,
    wanted: int,
) -> tuple[Array, Array, bool, bool]:
    """Ways to play out a turn that completes no rival's line, going on from the best until there are `enough`.

    Returns up to `wanted` of them, best first; their costs; whether they are safe, which means that the next player
    cannot then win (if none is, they are the least bad); and whether every way of playing the turn was tried.
    The position in `work` is not kept.
    """
    seat, counter, moves_left, barred = turn
    length, room = min(moves_left, LONGEST_PLAN), enough + MAX_MOVES
    boards = unfilled((2, room, NEUTRAL + 1))  # even layers, and odd ones
    parents, steps = unfilled((length, room)), unfilled((length, room))
    costs, order, starts = unfilled(room), zeros(room), unfilled(_COSTS + 1)
    seen, moves = zeros(4 * room), unfilled(MAX_MOVES)

    save(work, boards[1][0])
    size, tried_all = 1, length == moves_left
    for layer in range(length):
        left, filled = moves_left - layer - 1, 0
        for place in range(size):
            if filled >= enough:
                tried_all = False
                break
            parent = order[place]
            restore(game, work, boards[~layer & 1][parent])
            bar = barred_after(game, steps[layer - 1][parent], left + 1) if layer else barred
            for choice in range(list_moves(game, work.empty, bar, moves)):
                move = moves[choice]
                owner = slide(work, move)
                if has_won(game, work, owner):
                    if owner == seat:  # a win that `win_length` gave up on
                        parents[layer][filled], steps[layer][filled], order[0] = parent, move, filled
                        return _trace(parents, steps, layer + 1, order[:1]), zeros(1), True, False
                else:
                    key = fingerprint(work, (barred_after(game, move, left) + 1) * LONGEST_PLAN + layer)
                    slot = (key & 0xFFFFFFFF) * len(seen) >> 32
                    if seen[slot] != key:
                        seen[slot], parents[layer][filled], steps[layer][filled] = key, parent, move
                        costs[filled] = _cost(game, table, work, seat, counter, 0 if left else _BAR_MAY_ADD)
                        save(work, boards[layer & 1][filled])
                        filled += 1
                slide(work, move)
        size = filled
        cheapest_first(costs, size, order, starts)

    following, safe = (seat + 1) % game.players, 0
    reach = counter_for(game, following, seat, counter)
    for place in range(size):
        end = order[place]
        restore(game, work, boards[~length & 1][end])
        reply = win_length(game, table, work, following, reach, barred_after(game, steps[-1][end], 0))
        tried_all &= reply != GAVE_UP
        if reply == NO_WIN:
            order[safe] = end
            safe += 1
            if safe == wanted:
                break

    found = safe if safe else min(size, wanted)
    line_costs = unfilled(found)
    for place in range(found):
        line_costs[place] = costs[order[place]]
    return _trace(parents, steps, length, order[:found]), line_costs, safe > 0, tried_all


@compiled
def _trace(parents: Array, steps: Array, length: int, ends: Array) -> Array:
    lines = unfilled((len(ends), length))
    for place, index in enumerate(ends):
        for layer in range(length - 1, -1, -1):
            lines[place][layer], index = steps[layer][index], parents[layer][index]
    return lines
