"""The shortest win within one turn, by iterative-deepening A* (IDA*), with the table's distance as its lower bound."""

from onelib.core.compiling import effort
from onelib.oneup.search.kernel.backend import Array, lean
from onelib.oneup.search.kernel.bits import (
    MAX_DEPTH,
    MEMO_SIZE,
    PackedRules,
    Work,
    barred_after,
    fingerprint,
    has_won,
    list_moves,
    slide,
)
from onelib.oneup.search.kernel.bounds import bound

NO_WIN, GAVE_UP = 0, -1
WIN_NODES = effort(3_000_000, 45_000)  # what a bot spends on looking for its own win; only large boards come near it
_WORTH_REMEMBERING = 3  # with fewer moves left, searching again is quicker than looking up


@lean
def win_length(game: PackedRules, table: Array, work: Work, seat: int, moves_left: int, barred: int) -> int:
    """The length of `seat`'s shortest win, which is left in `work.line`; or NO_WIN; or GAVE_UP."""
    for length in range(bound(game, table, work, seat), min(moves_left, MAX_DEPTH) + 1):
        found = _win_within(game, table, work, seat, length, barred)
        if found != NO_WIN:
            return found
    return NO_WIN


@lean
def _win_within(game: PackedRules, table: Array, work: Work, seat: int, length: int, barred: int) -> int:
    depth, found = 0, NO_WIN
    work.untried[0] = list_moves(game, work.empty, barred, work.moves[0])
    while found == NO_WIN and (depth or work.untried[0]):
        if work.nodes > work.limit:
            found = GAVE_UP
        elif work.untried[depth] == 0:
            depth -= 1
            move, left = work.line[depth], length - depth - 1
            if left >= _WORTH_REMEMBERING:
                key = _key(game, work, seat, move)
                work.memo[(key >> 8) & (MEMO_SIZE - 1)] = key + left
            slide(work, move)
        else:
            work.nodes += 1
            work.untried[depth] -= 1
            move, left = work.moves[depth][work.untried[depth]], length - depth - 1
            work.line[depth] = move
            owner = slide(work, move)
            if bound(game, table, work, seat) <= left:
                if has_won(game, work, owner):
                    found = depth + 1 if owner == seat else NO_WIN
                elif left < _WORTH_REMEMBERING or not _has_failed(work, _key(game, work, seat, move), left):
                    depth += 1
                    work.untried[depth] = list_moves(
                        game, work.empty, barred_after(game, move, left), work.moves[depth]
                    )
                    continue
            slide(work, move)
    for back in range(depth - 1, -1, -1):
        slide(work, work.line[back])
    return found


@lean
def _key(game: PackedRules, work: Work, seat: int, last_move: int) -> int:
    """The low byte is left clear, for the most moves with which this position has failed."""
    return fingerprint(work, (barred_after(game, last_move, 1) + 1) * 4 + seat) & ~255


@lean
def _has_failed(work: Work, key: int, left: int) -> bool:
    known = work.memo[(key >> 8) & (MEMO_SIZE - 1)]
    return bool(known & ~255 == key and known & 255 >= left)
