"""Every way to end a turn, under any rules, and what the next player can then do.

This is a breadth-first search with a layer for each move. A transposition table merges the orders of moves that reach
the same board. Unlike the other searches, it tells the colours of no one's bearings apart, as a person does.
"""

from onelib.oneup.engine.board import MAX_HOLES
from onelib.oneup.search.kernel.backend import Array, compiled, lean, unfilled, zeros
from onelib.oneup.search.kernel.bits import (
    MAX_MOVES,
    NEUTRAL,
    NO_MOVE,
    PackedRules,
    Work,
    barred_after,
    list_moves,
    rank,
)
from onelib.oneup.search.kernel.bounds import NEVER, bound
from onelib.oneup.search.kernel.turn import GAVE_UP, NO_WIN, win_length

# A board's row begins with a mask for each colour. A link is an earlier row, and the move from there. Two links are
# enough: a move that is barred after one is allowed after the other.
EMPTY, _WINNER, _LEFT, _BARRED, _LINK, _OTHER_LINK = range(4, _COLUMNS := 10)
MOVE_BITS, _MOVE, _NONE = 12, 4095, -1
_SCATTER = 2_654_435_761  # a prime: steps of this size visit a whole layer, in an order that makes a fair sample

# An outcome is a grade, and below it the mask of the line that is made. Between the first two grades lie the lengths
# of the next player's shortest win, so the higher outcome is the better for the mover. A safe ending has no
# line: the mover's distance is taken off NEVER instead.
GIVEN_AWAY, SAFE, WON = 0, 254, 255
GRADE_SHIFT = MAX_HOLES


@compiled
def list_endings(
    game: PackedRules, masks: Array, moves_left: int, barred: int, budget: int, width: int, lead: Array
) -> tuple[Array, Array, Array, bool, int]:
    """The boards, each ending's board and link, whether that is all of them, and the ending of the line `lead`.

    It tries about `budget` moves in all, and `width` in a layer. `lead` comes first in each, so every sample has it.
    """
    room = budget + MAX_MOVES * moves_left + 1
    rows, slots, boards, links = unfilled((room, _COLUMNS)), zeros(2 * room + 1), unfilled(room), unfilled(room)
    moves = unfilled(MAX_MOVES)
    for column in range(EMPTY + 1):
        rows[0][column] = masks[column]
    rows[0][_WINNER], rows[0][_BARRED] = _NONE, barred
    first, size, found, is_complete, led = 0, 1, 0, True, _NONE
    for made in range(moves_left):
        left = moves_left - made - 1
        layer, enough = size - first, budget - max(min(budget // (left + 1), width), 1)
        for place in range(layer):
            parent = first + place * _SCATTER % layer
            if rows[parent][_WINNER] != _NONE:
                continue
            if budget <= enough:
                is_complete = False
                break
            choices, is_leading = list_moves(game, rows[parent][EMPTY], rows[parent][_BARRED], moves), made < len(lead)
            for choice in range(choices if is_leading and not place else 0):
                if moves[choice] == lead[made]:
                    moves[0], moves[choice] = moves[choice], moves[0]
            for move in moves[:choices]:
                budget -= 1
                slot, link = _slot_after(game, rows, slots, parent, move, size, left), parent << MOVE_BITS | move
                row = rows[slots[slot] or size]
                is_ending = row[_LEFT] != left if row[_WINNER] != _NONE else left == 0
                if slots[slot]:
                    row[_BARRED], row[_OTHER_LINK] = NO_MOVE, link
                else:
                    row[_BARRED], row[_LINK], row[_OTHER_LINK] = barred_after(game, move, left), link, _NONE
                    slots[slot] = size
                    size += 1
                row[_LEFT] = left
                if is_ending:
                    boards[found], links[found] = slots[slot], link
                    if made == len(lead) - 1 and link == first << MOVE_BITS | lead[made]:
                        led = found
                    found += 1
        first += layer
    return rows[:size], boards[:found], links[:found], is_complete, led


@lean
def _slot_after(game: PackedRules, rows: Array, slots: Array, parent: int, move: int, spare: int, left: int) -> int:
    """Write the board after the move into the spare row, and find its slot. Won boards merge across layers too."""
    old, new, source, target = rows[parent], rows[spare], 1 << (move >> 6), 1 << (move & 63)
    new[EMPTY], new[_WINNER], new[_LEFT], key = old[EMPTY] ^ source ^ target, _NONE, _NONE, 0
    for color in range(EMPTY):
        new[color] = old[color]
        if old[color] & source:
            new[color] ^= source | target
            if color < game.players and game.is_goal[rank(game, new[color], 0)]:
                new[_WINNER] = color
        key = key * _SCATTER + new[color]
    slot = (key + left * (new[_WINNER] == _NONE)) % len(slots)
    while slots[slot]:
        seen = rows[slots[slot]]
        is_alike = seen[0] == new[0] and seen[1] == new[1] and seen[2] == new[2] and seen[3] == new[3]
        if is_alike and (seen[_LEFT] == left or seen[_WINNER] != _NONE):
            break
        slot = (slot + 1) % len(slots)
    return int(slot)


@compiled
def judge_endings(
    game: PackedRules, table: Array, work: Work, rows: Array, boards: Array, links: Array, seat: int, reach: int
) -> tuple[Array, Array]:
    """Each ending's outcome, until the nodes run out; and for each row the best of its endings, counting from 1."""
    outcomes, best = unfilled(len(boards)), zeros(len(rows))
    unbarred, first_moves = zeros(len(rows)), zeros(len(rows))
    for ending, board in enumerate(boards):
        row, barred = rows[board], barred_after(game, links[ending] & _MOVE, 0)
        if row[_WINNER] != _NONE:
            outcome = (WON if row[_WINNER] == seat else GIVEN_AWAY) << GRADE_SHIFT | row[row[_WINNER]]
        else:
            # One search serves all the ways to a board, but for the one that bars the first move of its win.
            if not unbarred[board]:
                unbarred[board] = _reply(game, table, work, row, seat, reach, NO_MOVE)
                first_moves[board] = work.line[0]
            outcome = unbarred[board]
            if first_moves[board] == barred and outcome >> GRADE_SHIFT != SAFE:
                outcome = _reply(game, table, work, row, seat, reach, barred)
            if outcome == GAVE_UP:
                return outcomes[:ending], best
        outcomes[ending] = outcome
        if not best[board] or outcome > outcomes[best[board] - 1]:
            best[board] = ending + 1
    return outcomes, best


@lean
def _reply(game: PackedRules, table: Array, work: Work, row: Array, seat: int, reach: int, barred: int) -> int:
    rival = (seat + 1) % game.players
    work.empty, work.masks[NEUTRAL], own = row[EMPTY], 0, row[rival]
    for color in range(EMPTY):
        work.masks[color] = row[color] if color < game.players else 0
        work.masks[NEUTRAL] |= row[color] ^ work.masks[color]
    length = win_length(game, table, work, rival, reach, barred)
    if length == GAVE_UP:
        return GAVE_UP
    if length == NO_WIN:
        return SAFE << GRADE_SHIFT | NEVER - bound(game, table, work, seat)
    for move in work.line[:length]:
        if own >> (move >> 6) & 1:
            own ^= 1 << (move >> 6) | 1 << (move & 63)
    return int(length << GRADE_SHIFT | own)


@compiled
def trace(rows: Array, link: int) -> list[int]:
    """The moves that lead through this link, last first."""
    moves = [link & _MOVE]
    while link >> MOVE_BITS:
        row = rows[link >> MOVE_BITS]
        is_reversed = row[_LINK] & _MOVE == (link & 63) << 6 | link >> 6 & 63
        link = row[_OTHER_LINK] if is_reversed and row[_OTHER_LINK] != _NONE else row[_LINK]
        moves.append(link & _MOVE)
    return moves
