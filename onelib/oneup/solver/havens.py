"""Choosing the strategy's havens with the help of solved layers, few enough to ship."""

import numpy as np

from onelib.core.jit import compiled
from onelib.oneup.search.colorings import Colorings
from onelib.oneup.search.placements import BOARD
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.strategy import HOLE_BITS, LAST_ROUND
from onelib.oneup.search.values import BEST_SHIFT, MOVE_MASK, SECOND_SHIFT, VALUE_MASK, WIN
from onelib.oneup.solver import turns


def moves_at_haven(round_: int) -> int:
    """How many moves have been made when the first player ends this round's turn."""
    return ONE_UP.moves_before(round_) + round_


class Oracle:
    """Reads from a layer the value of a key, as the player who made the last move sees it."""

    def __init__(self, moves: int, layer: np.ndarray, colorings: Colorings) -> None:
        self._layer, self._colorings = layer, colorings
        self._rows = np.zeros(turns.PLANE + 1, np.int16)
        self._mirrors = np.zeros(turns.PLANE + 1, np.int8)
        patterns = ONE_UP.patterns(moves)
        self._holes = np.array([ONE_UP.occupied(pattern) for pattern in patterns])
        self._steps = np.zeros((len(patterns), MOVE_MASK + 1), np.int64)
        for row, pattern in enumerate(patterns):
            for move, (source, target) in enumerate(ONE_UP.steps(pattern)):
                self._steps[row, move] = source | target << HOLE_BITS
            for number, mirror in enumerate(BOARD.symmetries):
                empty = sum(1 << mirror[hole] for hole in pattern)
                self._rows[empty], self._mirrors[empty] = row, number

    def values(self, engine: turns.Engine, keys: np.ndarray) -> np.ndarray:
        rows, codes, barred = _locate(engine, keys, self._rows, self._mirrors, self._holes)
        entries = self._layer[rows, self._colorings.numbers(codes)]
        best_is_barred = self._steps[rows, entries & MOVE_MASK] == barred
        shifts = np.where(best_is_barred, SECOND_SHIFT, BEST_SHIFT)
        return np.asarray(entries >> shifts & VALUE_MASK)


@compiled
def _locate(
    engine: turns.Engine, keys: np.ndarray, row_of: np.ndarray, mirror_of: np.ndarray, holes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each key's row, colouring and barred step, in the mirror image that the layer stores."""
    rows, codes, barred = np.zeros((3, len(keys)), np.int64)
    for i, key in enumerate(keys):
        empty = turns.empty_holes(key)
        stored = turns.image(key, engine.mirrors[mirror_of[empty]])
        first, second = turns.first_holes(stored), turns.second_holes(stored)
        rows[i], barred[i] = row_of[empty], turns.barred_step(stored)
        for hole in holes[row_of[empty]]:
            codes[i] = codes[i] << 2 | (second >> hole & 1) << 1 | first >> hole & 1
    return rows, codes, barred


def choose_havens(starts: np.ndarray, layers: dict[int, np.ndarray]) -> np.ndarray:
    """Havens that win from these starts by LAST_ROUND. `layers` has the solved layer for each `moves_at_haven`."""
    engine, colorings = turns.new_engine(), Colorings(ONE_UP)
    positions, chosen = starts, []
    for round_ in range(1, LAST_ROUND):
        oracle = Oracle(moves_at_haven(round_), layers[moves_at_haven(round_)], colorings)
        chosen.append(_cover(engine, turns.stored(engine, positions), oracle, least=WIN - (LAST_ROUND - round_)))
        positions, _, _ = turns.unwon_replies(engine, chosen[-1])
    return np.concatenate(chosen)


def _cover(engine: turns.Engine, positions: np.ndarray, oracle: Oracle, least: int) -> np.ndarray:
    """Give each position a haven to reach, adding one only if it can reach none so far."""
    havens = turns.new_table(len(positions))
    chosen, index = [], 0
    while (index := turns.first_stranded(engine, positions, index, havens)) < len(positions):
        endings, _ = turns.endings(engine, positions[index])
        values = oracle.values(engine, endings)
        if values.max() < least:
            raise ValueError(f"The layers show no win by round {LAST_ROUND} from the position {positions[index]}.")
        chosen.append(endings[values.argmax()])
        turns.add_images(engine, havens, chosen[-1])
    return turns.stored(engine, np.array(chosen, np.int64))
