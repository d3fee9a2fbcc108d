"""Forced wins in the two-player game, by depth-first AND/OR search with a transposition table.

One move of the attacker's must work against every move of the defender's.
"""

import sys

from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import (
    Array,
    array,
    compiled,
    lean,
    unfilled,
    zeros,
)
from onelib.oneup.search.kernel.bits import (
    MAX_DEPTH,
    MAX_MOVES,
    NO_MOVE,
    PackedRules,
    Work,
    barred_after,
    counter_for,
    fingerprint,
    has_won,
    list_moves,
    slide,
)
from onelib.oneup.search.kernel.bounds import bound
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.kernel.turn import GAVE_UP, NO_WIN, win_length

ESCAPES, FORCED, _OPEN = 0, 1, 2
_MOVER, _LEFT, _STARTS_TURN, _TAG = range(4)  # a schedule's columns; it has a row for each move ahead


class Prover:
    """Asks whether wins are forced, and remembers what it learns in a transposition table of 2**bits positions."""

    def __init__(self, search: Search, bits: int) -> None:
        self.search, self._known = search, zeros(2**bits)

    def compile(self) -> None:
        """Load the compiled code now, so that no clock is running meanwhile."""
        stopped = Search(self.search.rules, nodes=-1)
        _prove(stopped.game, stopped.table, stopped.work, self._known, zeros((1, 4)), NO_MOVE)

    def is_forced(self, state: State, turns: int) -> tuple[bool, Move | None]:
        """Whether the player of the turn `turns` after this one can force a win by its end.

        With it comes the move that settles the matter in the mover's favour, if one does. Raises OutOfTime.
        """
        search = self.search
        seat, counter, moves_left, barred = search.load(state)
        rows: list[tuple[int, ...]] = []
        for ahead in range(turns, -1, -1):
            lefts = range(moves_left, 0, -1) if ahead else [moves_left]
            if len(rows) + len(lefts) > MAX_DEPTH:
                raise OutOfTime
            rows += [(seat, left, left == moves_left, _tag(seat, counter, left, ahead)) for left in lefts]
            counter = counter_for(search.game, 1 - seat, seat, counter)
            seat, moves_left = 1 - seat, counter
        answer, move = _prove(search.game, search.table, search.work, self._known, array(rows), barred)
        if answer == GAVE_UP:
            raise OutOfTime
        return answer == FORCED, None if move == NO_MOVE else search.moves([move])[0]


def _tag(*numbers: int) -> int:
    """A hash of at most 48 bits. In a browser a hash has only 32, and all are kept."""
    return hash(numbers) >> max(sys.hash_info.width - 48, 0)


@compiled
def _prove(game: PackedRules, table: Array, work: Work, known: Array, schedule: Array, barred: int) -> tuple[int, int]:
    last = len(schedule) - 1
    attacker = schedule[last][_MOVER]
    moves, merits = unfilled((last + 1, MAX_MOVES)), unfilled(MAX_MOVES)
    untried, keys = unfilled(last + 1), unfilled(last + 1)
    depth = 0
    while work.nodes <= work.limit:
        # A new position: settle it at once if possible, or else list its moves.
        mover, answer = schedule[depth][_MOVER], _OPEN
        if schedule[depth][_STARTS_TURN]:
            length = win_length(game, table, work, mover, schedule[depth][_LEFT], barred)
            if length == GAVE_UP:
                break
            if length != NO_WIN or depth == last:
                answer = FORCED if length != NO_WIN and mover == attacker else ESCAPES
                if depth == 0:
                    return answer, work.line[0] if length != NO_WIN else NO_MOVE
        if answer == _OPEN:
            key = keys[depth] = fingerprint(work, schedule[depth][_TAG] * 4096 + barred + 1) & ~1
            entry = known[(key >> 1) & (len(known) - 1)]
            if depth and entry & ~1 == key:
                answer = entry & 1
            else:
                untried[depth] = list_moves(game, work.empty, barred, moves[depth])
                _best_last(game, table, work, mover, attacker, moves[depth], untried[depth], merits)

        # Pass answers back up, until some position has a move left to try.
        while True:
            if answer != _OPEN:
                depth -= 1
                slide(work, moves[depth][untried[depth]])
            hope = FORCED if schedule[depth][_MOVER] == attacker else ESCAPES
            if answer == hope or untried[depth] == 0:
                answer = hope if answer == hope else 1 - hope
                known[(keys[depth] >> 1) & (len(known) - 1)] = keys[depth] | answer
                if depth == 0:
                    return answer, moves[0][untried[0]] if answer == hope else NO_MOVE
                continue
            untried[depth] -= 1
            move = moves[depth][untried[depth]]
            owner, barred = slide(work, move), barred_after(game, move, schedule[depth][_LEFT] - 1)
            depth += 1
            if not has_won(game, work, owner):
                break
            answer = FORCED if owner == attacker else ESCAPES
    return GAVE_UP, NO_MOVE


@lean
def _best_last(
    game: PackedRules,
    table: Array,
    work: Work,
    mover: int,
    attacker: int,
    moves: Array,
    size: int,
    merits: Array,
) -> None:
    """Sort the moves by how far they leave the other player from a line, and how near the mover."""
    work.nodes += size
    for index in range(size):
        move = moves[index]
        slide(work, move)
        merit = 4 * bound(game, table, work, 1 - mover)
        if mover == attacker:
            merit -= 3 * bound(game, table, work, mover)
        slide(work, move)
        place = index
        while place and merits[place - 1] > merit:
            moves[place], merits[place] = moves[place - 1], merits[place - 1]
            place -= 1
        moves[place], merits[place] = move, merit
