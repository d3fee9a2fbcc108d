"""The ways to end a turn of the default two-player game that leave the rival no win at once.

This is a breadth-first search, with a layer for each move of the turn. A transposition table merges the orders of
moves that reach the same board. Given a width, it is a beam search: each layer keeps only its most promising boards.
"""

from collections.abc import Sequence
from typing import NamedTuple

from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import Array, compiled, lean, listed, unfilled, zeros
from onelib.oneup.search.kernel.beam import cheapest_first
from onelib.oneup.search.kernel.bits import ENDLESS, NEUTRAL, NO_MOVE, PackedRules, Work, list_moves
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, distance
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.turn import NO_WIN, win_length

TURNS = 20  # two a round, until the counter stops
SLACK = 2
FIELDS = 4  # an ending has the `fields` of the position that it leaves, and then its line

# A layer has a row for each board. A link is a row of the layer before, and the move from there. Two links are enough:
# a move that is barred after one is allowed after the other.
_BOARD, _LINK, _OTHER_LINK = range(_COLUMNS := 3)
_MOVE_BITS, _MOVE, _NO_LINK = 12, 4095, -1
_HOLES, _MOST_MOVES = (1 << TABLE_HOLES) - 1, 16
_FAR, _COSTS = 16, 64  # above any distance, and above any cost

Aim = tuple[int, int, int]  # the moves left, the moves that the rival will have, and the slack


class Position(NamedTuple):
    """Where a turn stands. The game's turns are numbered from 0, as far as the two that repeat."""

    fields: Sequence[int]  # the mover's holes, the rival's, the empty ones and the barred move
    turn: int
    moves_left: int

    @classmethod
    def of(cls, search: Search, state: State) -> "Position":
        seat, counter, moves_left, barred = search.load(state)
        masks, empty = listed(search.work["masks"]), int(search.work["empty"])
        return cls((masks[seat], masks[1 - seat], empty, barred), 2 * (counter - 1) + seat, moves_left)

    @property
    def next_turn(self) -> int:
        return self.turn + 1 if self.turn + 1 < TURNS else self.turn - 1

    def after(self, ending: Sequence[int]) -> "Position":
        return Position(ending[:FIELDS], self.next_turn, self.next_turn // 2 + 1)


def safe_endings(search: Search, position: Position, slack: int = ENDLESS, width: int = ENDLESS) -> tuple[Array, bool]:
    """A row for each of at most `width` endings, and whether the beam had room for every board on the way.

    With a `slack`, it passes over endings at which the rival's distance is that far within reach, and the few
    at which only the mover's line stands in the rival's way. SLACK loses almost nothing, and is far quicker.
    """
    aim = position.moves_left, position.next_turn // 2 + 1, slack
    return _endings(search.game, search.table, search.work, tuple(position.fields), aim, width)


@compiled
def _endings(
    game: PackedRules, table: Array, work: Work, fields: tuple[int, ...], whole_aim: Aim, width: int
) -> tuple[Array, bool]:
    (own, rival, empty, barred), (length, reach, slack) = fields, whole_aim
    start = zeros((1, _COLUMNS))
    start[0][_BOARD] = _board(own, rival, empty)
    if barred != NO_MOVE:
        start[0][_LINK], start[0][_OTHER_LINK] = _reverse(barred), _NO_LINK
    layers, had_room = [start], True
    for left in range(length - 1, -1, -1):
        room, aim = _MOST_MOVES * len(layers[-1]), (left, reach, slack)
        steps, costs = unfilled((room, 2)), unfilled(room)
        size = _expand(game, table, work, layers[-1], steps, costs, aim)
        order, kept = unfilled(size), unfilled((min(size, width), _COLUMNS))
        cheapest_first(costs, size, order, unfilled(_COSTS))
        if left:
            size = _merge(steps, order, kept, zeros(2 * len(kept) + 1))
        else:
            size = _keep_safe(game, table, work, steps, order, kept, zeros((len(kept) // 2 + 1, 2)), aim)
        layers.append(kept[:size])
        had_room &= size < width

    endings = unfilled((len(layers[-1]), FIELDS + length))
    for place in range(len(endings)):
        ending, board, link = endings[place], layers[-1][place][_BOARD], layers[-1][place][_LINK]
        ending[1], ending[0], ending[2] = _masks(board)
        ending[3] = _reverse(link & _MOVE)
        for made in range(length - 1, -1, -1):
            move = ending[FIELDS + made] = link & _MOVE
            row = layers[made][link >> _MOVE_BITS]
            link = row[_OTHER_LINK if row[_LINK] & _MOVE == _reverse(move) else _LINK]
    return endings, had_room


@lean
def _expand(game: PackedRules, table: Array, work: Work, layer: Array, steps: Array, costs: Array, aim: Aim) -> int:
    """Write the board, link and cost of each step on from the layer, and return how many there are.

    No branch hangs on a distance, so the processor can fetch many of them at once.
    """
    left, reach, slack = aim
    size, moves = 0, work.moves[-1]
    for parent in range(len(layer)):
        board, link = layer[parent][_BOARD], layer[parent][_LINK]
        barred = _reverse(link & _MOVE) if layer[parent][_OTHER_LINK] == _NO_LINK else NO_MOVE
        choices = list_moves(game, board & _HOLES, barred, moves)
        work.nodes += choices
        for move in moves[:choices]:
            moved = _moved(board, move)
            own, rival, empty = _masks(moved)
            near, away = distance(game, table, own, empty), distance(game, table, rival, empty)
            steps[size][_BOARD], steps[size][_LINK] = moved, parent << _MOVE_BITS | move
            costs[size] = _cost(near, away, reach, left)
            size += (near > 0) & (away > 0) & (reach - away - left < slack)
    return size


@lean
def _cost(near: int, away: int, reach: int, left: int) -> int:
    """Best is to be near a line while the rival is far. It takes about two moves to put the rival one further off."""
    too_few_moves = max(2 * (reach + 1 - away) - left, 0) if left else 0
    return near + _FAR - away + too_few_moves


@lean
def _merge(steps: Array, order: Array, kept: Array, slots: Array) -> int:
    """Fill `kept` with a row for each board, and return its size. `slots` is a hash table of its rows, from 1."""
    size = 0
    for index in order:
        board, link = steps[index][_BOARD], steps[index][_LINK]
        slot = board % len(slots)
        while slots[slot] and kept[slots[slot] - 1][_BOARD] != board:
            slot = slot + 1 if slot + 1 < len(slots) else 0
        if slots[slot]:
            kept[slots[slot] - 1][_OTHER_LINK] = link
        elif size == len(kept):
            break
        else:
            kept[size][_BOARD], kept[size][_LINK], kept[size][_OTHER_LINK] = board, link, _NO_LINK
            size = slots[slot] = size + 1
    return size


@lean
def _keep_safe(
    game: PackedRules, table: Array, work: Work, steps: Array, order: Array, kept: Array, wins: Array, aim: Aim
) -> int:
    """As `_merge`, for the last layer. There each link has a row of its own, as it bars another move.

    `wins` remembers boards on which the rival wins, each with the one move that must be barred to stop that.
    """
    size, (_, reach, slack) = 0, aim
    for index in order:
        if size == len(kept):
            break
        board, link = steps[index][_BOARD], steps[index][_LINK]
        barred, known = _reverse(link & _MOVE), wins[board % len(wins)]
        if known[0] == board and known[1] != barred:
            continue
        if _can_approach(game, table, work, board, barred, reach):
            if slack != ENDLESS:
                continue
            work.masks[1], work.masks[0], work.empty = _masks(board)
            work.masks[NEUTRAL] = _HOLES ^ work.masks[0] ^ work.masks[1] ^ work.empty
            if win_length(game, table, work, 0, reach, barred) != NO_WIN:
                known[0], known[1] = board, work.line[0]
                continue
        kept[size][_BOARD], kept[size][_LINK] = board, link
        size += 1
    return size


@lean
def _can_approach(game: PackedRules, table: Array, work: Work, board: int, barred: int, reach: int) -> bool:
    """Whether the rival has a first move that leaves a line within reach of the rest."""
    _, rival, empty = _masks(board)
    if distance(game, table, rival, empty) <= reach:
        moves = work.moves[-1]
        for move in moves[: list_moves(game, empty, barred, moves)]:
            _, rival, empty = _masks(_moved(board, move))
            if distance(game, table, rival, empty) < reach:
                return True
    return False


@lean
def _board(own: int, rival: int, empty: int) -> int:
    return (own << TABLE_HOLES | rival) << TABLE_HOLES | empty


@lean
def _masks(board: int) -> tuple[int, int, int]:
    return board >> 2 * TABLE_HOLES, board >> TABLE_HOLES & _HOLES, board & _HOLES


@lean
def _moved(board: int, move: int) -> int:
    source, target = move >> 6, move & 63
    owners = board >> source & _board(1, 1, 0) | 1  # a bit for each mask that changes
    return board ^ owners << source ^ owners << target


@lean
def _reverse(move: int) -> int:
    return (move & 63) * 64 + (move >> 6)
