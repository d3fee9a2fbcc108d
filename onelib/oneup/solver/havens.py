"""Choosing the strategy's havens with the help of solved layers, few enough to ship."""

import numpy as np

from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.strategy import BARRED_SHIFT, HOLE_BITS, HOLES, LAST_ROUND
from onelib.oneup.search.turn_table import look_up
from onelib.oneup.search.values import WIN
from onelib.oneup.solver import turns


def moves_at_haven(round_: int) -> int:
    """How many moves have been made when the first player ends this round's turn."""
    return ONE_UP.moves_before(round_) + round_


def choose_havens(starts: np.ndarray, layers: dict[int, np.ndarray]) -> np.ndarray:
    """Havens that win from these starts by LAST_ROUND. `layers` has the solved layer for each `moves_at_haven`."""
    engine, positions, chosen = turns.new_engine(), starts, []
    for round_ in range(1, LAST_ROUND):
        chosen.append(_cover(engine, turns.stored(engine, positions), round_, layers[moves_at_haven(round_)]))
        positions, _, _ = turns.unwon_replies(engine, chosen[-1])
    return np.concatenate(chosen)


def _cover(engine: turns.Engine, positions: np.ndarray, round_: int, layer: np.ndarray) -> np.ndarray:
    """Give each position a haven to reach, adding one only if it can reach none so far."""
    havens = turns.new_table(len(positions))
    chosen, index = [], 0
    while (index := turns.first_stranded(engine, positions, index, havens)) < len(positions):
        endings, _ = turns.endings(engine, positions[index])
        values = values_of(endings, round_, layer)
        if values.max() < WIN - (LAST_ROUND - round_):
            raise ValueError(f"The layers show no win by round {LAST_ROUND} from the position {positions[index]}.")
        chosen.append(endings[values.argmax()])
        turns.add_images(engine, havens, chosen[-1])
    return turns.stored(engine, np.array(chosen, np.int64))


def values_of(keys: np.ndarray, round_: int, layer: np.ndarray) -> np.ndarray:
    """What each way to end that round's turn is worth to the first player."""
    low, high = keys & turns.PLANE, keys >> HOLES & turns.PLANE
    source, target = (keys >> shift & turns.HOLE_MASK for shift in (BARRED_SHIFT, BARRED_SHIFT + HOLE_BITS))
    positions = low & ~high, high & ~low, turns.PLANE ^ (low | high), source * 64 + target
    return look_up(ONE_UP, moves_at_haven(round_), len(layer), lambda rows, numbers: layer[rows, numbers], positions)
