"""The ways to end a turn of the default two-player game that leave the rival no win at once.

This is a breadth-first search, with a layer for each move of the turn. A transposition table merges the orders of
moves that reach the same board. Given a width, it is a beam search: each layer keeps only its most promising boards.
"""

from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import Array, compiled, lean, or_plainly, signed, unfilled, zeros
from onelib.oneup.search.kernel.bits import ENDLESS, NEUTRAL, NO_MOVE, PackedRules, Work, list_moves
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, entry
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.turn import NO_WIN, win_length

FIELDS = 4  # an ending is the rival's holes, the mover's, the empty ones and the barred move; then comes its line

# A layer has a row for each board. A link is a row of the layer before, and the move from there. Two links are enough:
# a move that is barred after one is allowed after the other.
_BOARD, _COST, _LINK, _OTHER_LINK = range(_COLUMNS := 4)
_MOVE_BITS, _MOVE, _NO_LINK = 12, 4095, -1
_HOLES, _MOST_MOVES = (1 << TABLE_HOLES) - 1, 16
_FAR, _UNSAFE = 16, 63  # above any distance, and above any cost


def safe_endings(search: Search, state: State, slack: int = ENDLESS) -> Array:
    """A row for each ending.

    With a `slack`, it passes over endings at which the rival's distance is that far within reach, and the few
    at which only the mover's line stands in the rival's way. A slack of 2 loses almost nothing, and is far quicker.
    """
    return best_endings(search, state, slack, ENDLESS)[0]


def best_endings(search: Search, state: State, slack: int, width: int) -> tuple[Array, bool]:
    """At most `width` of the `safe_endings`, and whether the beam had room for every board on the way."""
    turn, reach = search.load(state), state.counter_for(1 - state.to_move)
    return _endings(search.game, search.table, search.work, turn, reach, slack, width)


@compiled
def _endings(
    game: PackedRules, table: Array, work: Work, turn: tuple[int, int, int, int], reach: int, slack: int, width: int
) -> tuple[Array, bool]:
    seat, _, length, barred = turn
    start = zeros((1, _COLUMNS))
    start[0][_BOARD] = _board(work.masks[seat], work.masks[1 - seat], work.empty)
    if barred != NO_MOVE:
        start[0][_LINK], start[0][_OTHER_LINK] = _reverse(barred), _NO_LINK
    layers, had_room = [start], True
    for left in range(length - 1, -1, -1):
        room = _MOST_MOVES * len(layers[-1])
        rows, slots = unfilled((room, _COLUMNS)), zeros(room + 3)
        size = _expand(game, table, work, layers[-1], rows, slots, (seat, left, reach, slack))
        layers.append(_cheapest(rows, size, width))
        had_room &= len(layers[-1]) < width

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
def _expand(
    game: PackedRules, table: Array, work: Work, layer: Array, rows: Array, slots: Array, aim: tuple[int, int, int, int]
) -> int:
    """Write the next layer into `rows`, and return its size. `slots` is its transposition table, of row numbers from 1.

    In the last layer each link has a row of its own, as it bars another move. There the table holds only unsafe boards,
    each with the one barred move that might yet save it.
    """
    seat, left, reach, slack = aim
    size, moves = 0, work.moves[-1]
    for parent in range(len(layer)):
        board, link = layer[parent][_BOARD], layer[parent][_LINK]
        barred = _reverse(link & _MOVE) if layer[parent][_OTHER_LINK] == _NO_LINK else NO_MOVE
        choices = list_moves(game, board & _HOLES, barred, moves)
        work.nodes += choices
        for move in moves[:choices]:
            moved, link = _moved(board, move), parent << _MOVE_BITS | move
            slot = moved % len(slots)
            while slots[slot] and rows[slots[slot] - 1][_BOARD] != moved:
                slot = slot + 1 if slot + 1 < len(slots) else 0
            if slots[slot] and left:
                rows[slots[slot] - 1][_OTHER_LINK] = link
                continue
            if slots[slot] and rows[slots[slot] - 1][_OTHER_LINK] != _reverse(move):
                continue
            own, rival, empty = _masks(moved)
            away = _distance(game, table, rival, empty)
            if not away or reach - away - left >= slack:
                continue
            saved_by = NO_MOVE
            if not left and away <= reach and _can_approach(game, table, work, moved, _reverse(move), reach):
                if slack != ENDLESS:
                    continue
                saved_by = _first_winning_move(game, table, work, moved, 1 - seat, _reverse(move), reach)
            near = _distance(game, table, own, empty)
            if near:
                row = rows[size]
                row[_BOARD], row[_LINK], row[_OTHER_LINK] = moved, link, saved_by
                row[_COST] = _cost(near, away, reach, left) if saved_by == NO_MOVE else _UNSAFE
                size += 1
                if left or saved_by != NO_MOVE:
                    slots[slot] = size
    return size


@lean
def _cost(near: int, away: int, reach: int, left: int) -> int:
    """Best is to be near a line while the rival is far. It takes about two moves to put the rival one further off."""
    too_few_moves = max(2 * (reach + 1 - away) - left, 0) if left else 0
    return near + _FAR - away + too_few_moves


@compiled
def _cheapest(rows: Array, size: int, width: int) -> Array:
    """At most `width` of the first `size` rows, and none that is unsafe."""
    places = zeros(_UNSAFE + 1)  # how many rows of each cost there are, and then how many to keep
    for index in range(size):
        places[rows[index][_COST]] += 1
    places[_UNSAFE], total = 0, 0
    for cost in range(_UNSAFE):
        places[cost] = min(places[cost], width - total)
        total += places[cost]
    kept = unfilled((total, _COLUMNS))
    for index in range(size):
        if places[rows[index][_COST]]:
            places[rows[index][_COST]] -= 1
            total -= 1
            for column in range(_COLUMNS):
                kept[total][column] = rows[index][column]
    return kept


@lean
def _can_approach(game: PackedRules, table: Array, work: Work, board: int, barred: int, reach: int) -> bool:
    """Whether the rival has a first move that leaves a line within reach of the rest."""
    moves = work.moves[-2]
    for move in moves[: list_moves(game, board & _HOLES, barred, moves)]:
        _, rival, empty = _masks(_moved(board, move))
        if _distance(game, table, rival, empty) < reach:
            return True
    return False


@lean
def _first_winning_move(
    game: PackedRules, table: Array, work: Work, board: int, rival: int, barred: int, reach: int
) -> int:
    """How the rival's shortest win begins, or NO_MOVE."""
    work.masks[1 - rival], work.masks[rival], work.empty = _masks(board)
    work.masks[NEUTRAL] = _HOLES ^ work.masks[0] ^ work.masks[1] ^ work.empty
    return NO_MOVE if win_length(game, table, work, rival, reach, barred) == NO_WIN else int(work.line[0])


@or_plainly(lambda game, table, own, empty: table(own, empty))
def _distance(game: PackedRules, table: Array, own: int, empty: int) -> int:
    return int(signed(table[entry(game, own, empty)]))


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
