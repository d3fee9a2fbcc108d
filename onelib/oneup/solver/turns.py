"""A compiled engine for whole turns, on the keys of `strategy`. It shares no move code with the layers."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from onelib.core.jit import compiled
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.search.placements import BOARD
from onelib.oneup.search.strategy import BARRED_SHIFT, HOLE_BITS, HOLES, ROUND_SHIFT, steps_alone

PLANE, HOLE_MASK = (1 << HOLES) - 1, (1 << HOLE_BITS) - 1
BARRED = ((1 << 2 * HOLE_BITS) - 1) << BARRED_SHIFT
NO_STEP = -1
_MOST_STEPS = 16
_SLOT_BITS = 16  # room for the endings of a five-move turn
_LEFT_SHIFT = 58  # a search keeps its moves left above the key


class Engine(NamedTuple):
    """Tables, and room to work in. A thread needs its own."""

    pattern: np.ndarray  # the row of `steps` for each set of empty holes
    steps: np.ndarray  # source | target << HOLE_BITS, until NO_STEP
    alone: np.ndarray  # `steps_alone`: 0 means lined up
    mirrors: np.ndarray
    seen: np.ndarray
    slots: np.ndarray
    found: np.ndarray
    stack: np.ndarray


def new_engine() -> Engine:
    seen, slots, found, stack = np.zeros((4, 2**_SLOT_BITS), np.int64)
    return Engine(*_tables(), seen, slots, found, stack)


@cache
def _tables() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    patterns = list(combinations(BOARD.holes, len(BOARD.access)))
    pattern, steps = np.zeros(PLANE + 1, np.int16), np.full((len(patterns), _MOST_STEPS + 1), NO_STEP, np.int16)
    for row, empty in enumerate(patterns):
        pattern[sum(1 << hole for hole in empty)] = row
        into = [near | hole << HOLE_BITS for hole in empty for near in DEFAULT_RULES.steps[hole] if near not in empty]
        steps[row, : len(into)] = into
    alone = np.zeros(PLANE + 1, np.int8)
    alone[list(steps_alone())] = list(steps_alone().values())
    return pattern, steps, alone, np.array(BOARD.symmetries)


@compiled
def first_holes(key: int) -> int:
    return key & ~(key >> HOLES) & PLANE


@compiled
def second_holes(key: int) -> int:
    return key >> HOLES & ~key & PLANE


@compiled
def empty_holes(key: int) -> int:
    return ~(key | key >> HOLES) & PLANE


@compiled
def barred_step(key: int) -> int:
    return (key & BARRED) >> BARRED_SHIFT


@compiled
def play(key: int, step: int) -> int:
    source, target = step & HOLE_MASK, step >> HOLE_BITS
    bearing = key >> source & (1 | 1 << HOLES)
    return (key & ~BARRED) ^ bearing << source ^ bearing << target | (target | source << HOLE_BITS) << BARRED_SHIFT


@compiled
def image(key: int, mirror: np.ndarray) -> int:
    """The key of a position's mirror image."""
    mirrored = key >> ROUND_SHIFT << ROUND_SHIFT
    for hole in range(HOLES):
        mirrored |= (key >> hole & (1 | 1 << HOLES)) << mirror[hole]
    step = barred_step(key)
    if step != 0:
        mirrored |= (mirror[step & HOLE_MASK] | mirror[step >> HOLE_BITS] << HOLE_BITS) << BARRED_SHIFT
    return mirrored


@compiled
def _slot(table: np.ndarray, key: int) -> int:
    """Where the key is in a hash table, or the free slot where it would go."""
    slot = (key ^ key >> 29) * 0x1E3779B97F4A7C15 >> 32 & len(table) - 1
    while table[slot] != 0 and table[slot] != key:
        slot = slot + 1 & len(table) - 1
    return slot


@compiled
def endings(engine: Engine, key: int) -> tuple[np.ndarray, bool]:
    """Every position in which a whole turn can end with the game going on, and whether it can make the second's line.

    The array is the engine's own, and the next call overwrites it.
    """
    pattern, steps, alone, _, seen, slots, found, _ = engine
    found[0], begin, end, second_can_win = key, 0, 1, False
    for _ in range(key >> ROUND_SHIFT):
        count = end
        for index in range(begin, end):
            position = found[index]
            row, barred = pattern[empty_holes(position)], barred_step(position)
            for move in range(_MOST_STEPS):
                step = steps[row, move]
                if step == NO_STEP:
                    break
                if step == barred:
                    continue
                child = play(position, step)
                if alone[second_holes(child)] == 0:
                    second_can_win = True
                elif alone[first_holes(child)] != 0:
                    slot = _slot(seen, child)
                    if seen[slot] == 0:
                        seen[slot], slots[count], found[count] = child, slot, child
                        count += 1
        for index in range(end, count):
            seen[slots[index]] = 0
        begin, end = end, count
    return found[begin:end], second_can_win


@compiled
def first_can_win(engine: Engine, key: int) -> bool:
    """Whether the first player, at the start of a turn, can win in it."""
    pattern, steps, alone, _, _, _, _, stack = engine
    for allowed in range(alone[first_holes(key)], (key >> ROUND_SHIFT) + 1):
        stack[0], size = key | allowed << _LEFT_SHIFT, 1
        while size:
            size -= 1
            position = stack[size] - (1 << _LEFT_SHIFT)
            row, barred, left = pattern[empty_holes(position)], barred_step(position), position >> _LEFT_SHIFT
            for move in range(_MOST_STEPS):
                step = steps[row, move]
                if step == NO_STEP:
                    break
                child = play(position, step)
                away = alone[first_holes(child)]
                if away <= left and step != barred and alone[second_holes(child)] != 0:
                    if away == 0:
                        return True
                    stack[size] = child
                    size += 1
    return False


def stored(engine: Engine, keys: np.ndarray) -> np.ndarray:
    """The different positions among the keys, each as its least mirror image, in rising order."""
    return np.unique(_least_images(engine, keys))


@compiled
def _least_images(engine: Engine, keys: np.ndarray) -> np.ndarray:
    least = keys.copy()
    for i in range(len(keys)):
        for mirror in range(len(engine.mirrors)):
            least[i] = min(least[i], image(keys[i], engine.mirrors[mirror]))
    return least


def new_table(havens: int) -> np.ndarray:
    """An empty hash table, with room for so many havens and their mirror images."""
    return np.zeros(2 ** (2 * len(BOARD.symmetries) * havens).bit_length(), np.int64)


@compiled
def add_images(engine: Engine, table: np.ndarray, key: int) -> None:
    for mirror in range(len(engine.mirrors)):
        mirrored = image(key, engine.mirrors[mirror])
        table[_slot(table, mirrored)] = mirrored


@compiled
def first_stranded(engine: Engine, positions: np.ndarray, begin: int, havens: np.ndarray) -> int:
    """The first position from `begin` on whose turn cannot end in a haven, or `len(positions)` if all can."""
    for index in range(begin, len(positions)):
        for ending in endings(engine, positions[index])[0]:
            if havens[_slot(havens, ending)] != 0:
                break
        else:
            return index
    return len(positions)


@compiled
def unwon_replies(engine: Engine, havens: np.ndarray) -> tuple[np.ndarray, int, int]:
    """Play every turn of the second player from each haven.

    Gives the starts of the next round that the first player cannot win within the turn, how many starts there
    were in all, and from how many havens the second player can win.
    """
    unwon, replies, lost = [np.int64(0)][:0], 0, 0
    for haven in havens:
        positions, second_can_win = endings(engine, haven)
        replies, lost = replies + len(positions), lost + second_can_win
        for position in positions:
            if not first_can_win(engine, position + (1 << ROUND_SHIFT)):
                unwon.append(position + (1 << ROUND_SHIFT))
    return np.array(unwon), replies, lost
