"""Positions from self-play with their exact results, for the evaluator to learn from.

The shipped evaluator guides the play. So the examples are the positions that a search meets, and among them are those
that it overrates, which are just the ones that a search would choose.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from onelib.oneup.engine.notation import format_diagram
from onelib.oneup.engine.positions import placing
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.search import evaluator, placements
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.bounds import TABLE_HOLES
from onelib.oneup.search.kernel.endings import FIELDS, SLACK, TURNS, Position, safe_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.values import LOSS, OPEN, WIN

TRUE = 255  # the label that stands for 1.0
_WIDTHS = 30, 30, 100, 300  # of the beams, by turns; the narrow ones stand for weaker players
_KEPT, _SWAPS = 20, 12  # the endings taken from each beam, and the tries at a variant of each
_A_GAME = 100  # about so many examples come of those
_VARIANT_RANK, _LEAST_INTEREST = 100, 0.03


class Examples(NamedTuple):
    """The rows that each position picks, and a label for each of the evaluator's outputs."""

    picked: np.ndarray
    labels: np.ndarray


def examples(tables: Tables, size: int, seed: int) -> Iterator[Examples]:
    """For each turn but the first, about `size` shuffled positions at its start. The mover cannot win at once."""
    search, rng, games = Search(DEFAULT_RULES), np.random.default_rng(seed), size // _A_GAME + 1
    set_ups = (format_diagram(cells, placements.BOARD) for cells in rng.choice(placements.reachable(), games).tolist())
    positions = [Position.of(search, placing(diagram)) for diagram in set_ups]
    for turn in range(1, TURNS):
        ranks, endings = map(np.concatenate, zip(*(_sample(search, each, rng) for each in positions), strict=True))
        variants = _variants(endings, rng)
        ranks, endings = np.append(ranks, [_VARIANT_RANK] * len(variants)), np.concatenate([endings, variants])
        values = tables.values(turn // 2 + 1, turn % 2, endings)
        ranks, endings, values = (part[values != WIN] for part in (ranks, endings, values))
        _, odds, picked = evaluator.weigh(search, turn, endings)
        labels = _labels(turn // 2 + 1)[values]
        order = rng.permutation(len(labels))
        yield Examples(picked[order].astype(np.uint16), labels[order])
        # Play goes on mostly from good turns whose result the evaluator is unsure of.
        errors = abs(0.5 + 0.5 * np.tanh(odds / (2 * evaluator.LAYER_ONE**2)) - labels / TRUE)
        interest = (_LEAST_INTEREST + np.sqrt(errors[:, [evaluator.WIN, evaluator.LOSS]].max(axis=1))) / (2 + ranks)
        chosen = _drawn(interest, games, rng)
        positions = [positions[0].after(ending) for ending in endings[chosen].tolist()]


def _sample(search: Search, position: Position, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The ranks by merit of some endings of this turn, and their fields."""
    endings, _ = safe_endings(search, position, SLACK, _WIDTHS[rng.integers(len(_WIDTHS))])
    merits = evaluator.weigh(search, position.next_turn, endings)[0]
    ranks = _drawn(1 / (2 + np.arange(len(merits))), _KEPT, rng)
    return ranks, endings[np.argsort(-merits)[ranks], :FIELDS]


def _variants(endings: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Copies in which two bearings have changed places. They cost far less than a search, and curb overfitting."""
    copies = endings.repeat(_SWAPS, axis=0)
    pairs = np.bitwise_or(*1 << rng.integers(TABLE_HOLES, size=(2, len(copies), 1)))
    is_swapped = (copies[:, :3] & pairs != 0) & (copies[:, :3] & pairs != pairs)
    copies[:, :3] ^= pairs * is_swapped
    return np.asarray(copies[is_swapped.any(axis=1) & ~is_swapped[:, 2]])


def _drawn(weights: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """A weighted sample of places, without replacement."""
    return np.argsort(rng.exponential(size=len(weights)) / weights)[:most]


def _labels(counter: int) -> np.ndarray:
    """A row of labels for each value that a table can give."""
    labels = np.zeros((WIN + 1, evaluator.OUTPUTS))
    for rounds in range(OPEN):
        labels[LOSS + rounds, [evaluator.WIN, evaluator.QUICK_WIN]] = 1, evaluator.quickness(counter + rounds)
        labels[WIN - rounds, [evaluator.LOSS, evaluator.QUICK_LOSS]] = 1, evaluator.quickness(counter + rounds)
    return np.rint(TRUE * labels).astype(np.uint8)
