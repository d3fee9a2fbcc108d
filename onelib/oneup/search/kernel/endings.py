"""Every way to end a two-player turn on a board of 20 holes that leaves the rival no win at once."""

from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import Array, compiled, mix, signed, unfilled, unsigned, zeros
from onelib.oneup.search.kernel.bits import (
    ENDLESS,
    MAX_MOVES,
    NO_MOVE,
    PackedRules,
    Work,
    barred_after,
    has_won,
    list_moves,
    slide,
)
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, bound
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.turn import NO_WIN, win_length

FIELDS = 4  # an ending is the rival's holes, the mover's, the empty ones and the barred move; then comes its line
_NOTE_BITS, _MOST_SLOTS = 12, 22
_NOTE = (1 << _NOTE_BITS) - 1


def safe_endings(search: Search, state: State, slack: int = ENDLESS) -> Array:
    """A row for each ending. Those that leave the rival `slack` or more moves to spare are passed over."""
    turn = search.load(state)
    return _endings(search.game, search.table, search.work, turn, state.counter_for(1 - state.to_move), slack)


@compiled
def _endings(
    game: PackedRules, table: Array, work: Work, turn: tuple[int, int, int, int], reach: int, slack: int
) -> Array:
    """A depth-first search, in which the rival will have `reach` moves.

    Each position is noted with the one move that another way of reaching it could make matter: within the turn
    the move that was barred, and at its end the first move of the rival's win.
    """
    seat, _, length, barred = turn
    rival, found = 1 - seat, [0][:0]
    seen = zeros(1 << min(2 * length + 6, _MOST_SLOTS))
    moves, untried, line = unfilled((length, MAX_MOVES)), unfilled(length), unfilled(length)
    depth, untried[0] = 0, list_moves(game, work.empty, barred, moves[0])
    while depth or untried[0]:
        if not untried[depth]:
            depth -= 1
            slide(work, line[depth])
            continue
        untried[depth] -= 1
        move = line[depth] = moves[depth][untried[depth]]
        left, owner = length - depth - 1, slide(work, move)
        spare, barred = reach - bound(game, table, work, rival) - left, barred_after(game, move, 0)
        if spare < slack and not has_won(game, work, owner):
            planes = (work.masks[0] | work.empty) << TABLE_HOLES | work.masks[1] | work.empty
            key = (planes * 16 + left) << _NOTE_BITS
            slot = signed(mix(unsigned(key))) & len(seen) - 1
            note = seen[slot] & _NOTE if seen[slot] & ~_NOTE == key else NO_MOVE
            if left and note != _NOTE and note != barred:
                depth += 1
                if note == NO_MOVE:
                    seen[slot], untried[depth] = key | barred, list_moves(game, work.empty, barred, moves[depth])
                else:
                    seen[slot], untried[depth], moves[depth][0] = key | _NOTE, 1, note
                continue
            if not left and note in (NO_MOVE, barred):
                if win_length(game, table, work, rival, reach, barred) == NO_WIN:
                    found.extend([work.masks[rival], work.masks[seat], work.empty, barred])
                    found.extend(line)
                else:
                    seen[slot] = key | work.line[0]
        slide(work, move)
    rows = unfilled(len(found))
    for place, number in enumerate(found):
        rows[place] = number
    return rows.reshape(-1, FIELDS + length)
