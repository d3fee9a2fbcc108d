"""Positions from self-play with their exact results, for the evaluator to learn from.

The evaluator itself guides the play. So the examples are the positions that a search meets, and among them are those
that it overrates, which are just the ones that a search would choose. A search is slow, so most examples are variants
of those, with a few bearings swapped, and are kept where the evaluator is unsure (uncertainty sampling).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from onelib.oneup.engine.notation import format_diagram
from onelib.oneup.engine.positions import placing
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.search import evaluator, placements
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.backend import below, compiled, count
from onelib.oneup.search.kernel.bits import PackedRules
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, distance
from onelib.oneup.search.kernel.endings import FIELDS, SLACK, Position, safe_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.values import LOSS, OPEN, WIN

TRUE = 255  # the label that stands for 1.0
_WIDTHS = 100, 300, 400  # of the beams; the narrow one stands for weaker players
_KEPT = 48  # the endings taken from each beam
_STEPS, _TRIES = 7, 70  # the variants of each ending, and the most tries at them
_FEWER = 10  # a turn that is only passed through has one position for every so many of a wanted turn's
_LEAST_INTEREST = 0.03


class Examples(NamedTuple):
    """The rows that each position picks, and a label for each of the evaluator's outputs."""

    picked: np.ndarray
    labels: np.ndarray


def examples(
    tables: Tables, turns: range, weights: evaluator.Weights, size: int, rng: np.random.Generator
) -> Iterator[Examples]:
    """For each of the turns, up to about `size` shuffled positions at its start. The mover cannot win at once.

    These weights guide the play in those turns, and the shipped ones before them.
    """
    search, wanted = Search(DEFAULT_RULES), size // (_KEPT * (_STEPS + 1)) + 1
    games = [wanted if turn in turns else wanted // _FEWER + 1 for turn in range(turns.stop + 1)]
    set_ups = rng.choice(placements.reachable(), games[1]).tolist()
    positions = [Position.of(search, placing(format_diagram(cells, placements.BOARD))) for cells in set_ups]
    for turn in range(1, turns.stop):
        counter, seat, guide = turn // 2 + 1, turn % 2, weights if turn in turns else evaluator.shipped(turn)
        samples = (_sample(search, position, guide, rng) for position in positions)
        ranks, endings = map(np.concatenate, zip(*samples, strict=True))
        _, odds, picked = evaluator.weigh(search, turn, endings, guide)
        varied, walk_rng = endings if turn in turns else endings[:0], rng.integers(2**63, size=1, dtype=np.uint64)
        variants, their_rows = _variants(search.game, search.table, guide, turn, varied, walk_rng)
        picked = np.concatenate([picked.astype(np.uint16), their_rows])
        values = tables.values(counter, seat, np.concatenate([endings, variants]))
        labels, order = _labels(counter).take(values, axis=0), rng.permutation(np.flatnonzero(values != WIN))
        if turn in turns:
            yield Examples(picked.take(order, axis=0), labels.take(order, axis=0))
        # Play goes on mostly from good turns whose result the evaluator has wrong.
        chances = 0.5 + 0.5 * np.tanh(odds / (2 * evaluator.LAYER_ONE**2))
        errors = abs(chances - labels[: len(odds)] / TRUE)[:, [evaluator.WIN, evaluator.LOSS]].max(axis=1)
        chosen = _drawn((_LEAST_INTEREST + np.sqrt(errors)) / (2 + ranks), games[turn + 1], rng)
        positions = [positions[0].after(ending) for ending in endings[chosen].tolist()]


def _sample(
    search: Search, position: Position, weights: evaluator.Weights, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The ranks by merit of some endings of this turn, and their fields."""
    endings, _ = safe_endings(search, position, SLACK, _WIDTHS[rng.integers(len(_WIDTHS))])
    merits = evaluator.weigh(search, position.next_turn, endings, weights)[0]
    ranks = _drawn(1 / (6 + np.arange(len(merits))), _KEPT, rng)
    return ranks, endings[np.argsort(-merits)[ranks], :FIELDS]


@compiled
def _variants(
    game: PackedRules, table: np.ndarray, weights: evaluator.Weights, turn: int, endings: np.ndarray, rng: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A random walk from each ending, by swapping two bearings: the fields of its steps, and the rows that they pick.

    It stays among positions that a beam would keep: the lead in distance of whoever just moved falls by one at most.
    Whether a step is taken depends on the evaluator and never on the result, so the chances that it learns stay true.
    """
    fields = np.empty((len(endings) * _STEPS, FIELDS), np.int64)
    picked = np.empty((len(fields), evaluator.PICKED), np.uint16)
    units, odds, size = np.zeros(2 * evaluator.HALF, np.int16), np.zeros(evaluator.OUTPUTS, np.int64), 0
    for ending in endings:
        mover, rival, empty, barred = ending
        enough = size + _STEPS
        least_lead = distance(game, table, mover, empty) - distance(game, table, rival, empty) - 1
        for _ in range(_TRIES):
            pair = 1 << below(rng, 0, TABLE_HOLES) | 1 << below(rng, 0, TABLE_HOLES)
            first, second = (mover ^ pair * (count(mover & pair) == 1)), (rival ^ pair * (count(rival & pair) == 1))
            if count(pair & ~empty) < 2 or (first, second) == (mover, rival):
                continue
            away, near = distance(game, table, first, empty), distance(game, table, second, empty)
            can_win_at_once = first != mover and away <= turn // 2 + 1
            if can_win_at_once or not near or away - near < least_lead:
                continue
            fields[size] = first, second, empty, barred
            evaluator.pick_rows(game, table, turn, fields[size], picked[size])
            evaluator.forward(weights, turn, picked[size], units, odds)
            win, loss = evaluator.chance(odds[evaluator.WIN]), evaluator.chance(odds[evaluator.LOSS])
            if below(rng, 0, 1000) / 1000 < _LEAST_INTEREST + 2 * max(win * (1 - win), loss * (1 - loss)) ** 0.5:
                mover, rival, size = first, second, size + 1
                if size == enough:
                    break
    return fields[:size], picked[:size]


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
