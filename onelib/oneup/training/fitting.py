"""Fitting the evaluator by backpropagation and Adam, on one core.

Two kinds of weight are shared while fitting, and added in when the file is written: each set of four holes also picks a
row for each of its holes, and each turn's layers are a sum of its own, its seat's, and ones common to all turns.
"""

import zlib
from itertools import combinations

import numpy as np

from onelib.core.jit import compiled_with
from onelib.core.progress_bars import progress_bar
from onelib.oneup.search.evaluator import (
    BAR_ROWS,
    DISTANCE_ROWS,
    HALF,
    HEADING,
    HIDDEN,
    LAYER_ONE,
    OUTPUTS,
    ROW_ONE,
    ROWS,
    Weights,
)
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.bounds import TABLE_HOLES
from onelib.oneup.search.kernel.endings import TURNS
from onelib.oneup.training.examples import TRUE, Examples, examples

_BATCH = 640  # examples of each turn in one step
_EASY, _STANDS_FOR = 0.002, 6  # below this squared error, only one example in so many is learnt from
_RATE, _WARM_UP, _DECAY = 8e-3, 100, 0.02
_ONES = ROW_ONE, LAYER_ONE, LAYER_ONE
_quick = compiled_with(fastmath=True, error_model="numpy", _nrt=False)
_inlined = compiled_with(fastmath=True, _nrt=False, inline="always")
f32 = np.float32

_FOURS = np.array(list(combinations(range(TABLE_HOLES)[::-1], 4))[::-1])  # in the order of their rows
_HOLE_ROWS = np.concatenate([ROWS + board * TABLE_HOLES + _FOURS for board in range(3)])
_SHARING = np.hstack([np.eye(TURNS), np.eye(2)[np.arange(TURNS) % 2], np.ones((TURNS, 1))]).astype(f32)


def fit(tables: Tables, size: int, steps: int, seed: int, start: Weights | None = None) -> bytes:
    """The evaluator's file, fitted to `size` positions of each turn but the first, which the book has.

    It goes on from the weights `start`, or else begins with random ones.
    """
    drawn = {}
    with progress_bar(TURNS - 1, "Drawing positions", unit="turn") as bar:
        for turn, found in enumerate(examples(tables, size, seed), 1):
            drawn[turn] = found
            bar.update()
    weights = Fit(seed, start)
    weights.learn(drawn, steps)
    return weights.packed()


class Fit:
    """The weights so far, as the rows, the hidden layers and the last layers."""

    def __init__(self, seed: int, start: Weights | None) -> None:
        self._rng, shares = np.random.default_rng(seed), _SHARING.shape[1]
        shapes = [(ROWS + 3 * TABLE_HOLES, 2 * HALF), (shares, HIDDEN, HALF + 1), (shares, OUTPUTS, HIDDEN + 1)]
        self._weights, self._gradients, self._means, self._squares = (
            [np.zeros(shape, f32) for shape in shapes] for _ in range(4)
        )
        rows, hidden, last = self._weights
        self._rate = _RATE / 2 if start else _RATE
        if start:
            for part, whole, one in zip((rows[:ROWS], hidden[:TURNS], last[:TURNS]), start, _ONES, strict=True):
                part[:] = whole.reshape(part.shape) / one
        else:
            rows[DISTANCE_ROWS:ROWS] = 0.2
            for part, spread in ((rows[ROWS:], 0.08), (hidden[-1], 0.15), (last[-1], 0.2)):
                part[:] = self._rng.normal(0, spread, part.shape)

    def learn(self, drawn: dict[int, Examples], steps: int) -> None:
        """Adam, with a rate that falls to nothing. The examples are by turn, in random order."""
        room = np.zeros((7, 2 * HALF), f32)
        with progress_bar(steps, "Fitting the evaluator") as bar:
            for step in range(steps):
                layers = self._layers()
                gradients = [np.zeros_like(layer) for layer in layers]
                for turn, (picked, labels) in drawn.items():
                    at = self._rng.integers(max(len(picked) - _BATCH, 1))
                    batch = picked[at : at + _BATCH], labels[at : at + _BATCH]
                    own = (array[turn] for array in (*layers, *gradients))
                    _add_gradients(*batch, _HOLE_ROWS, room, self._weights[0], self._gradients[0], *own)
                self._gradients[1:] = (np.tensordot(_SHARING.T, gradient, 1) for gradient in gradients)
                rate = self._rate * min((step + 1) / _WARM_UP, 1 - step / steps)
                for arrays in zip(self._weights, self._gradients, self._means, self._squares, strict=True):
                    weights, gradient, mean, square = (array.reshape(-1) for array in arrays)
                    _descend(weights, gradient, mean, square, f32(rate))
                bar.update()

    def packed(self) -> bytes:
        """The evaluator's file."""
        rows = self._weights[0][:ROWS].copy()
        # Most sets of empty holes are met only as their mirror images.
        is_used = abs(rows[:BAR_ROWS]).max(axis=1) > 1e-9
        rows[:BAR_ROWS][is_used] += self._weights[0][_HOLE_ROWS[is_used]].sum(axis=1)
        parts = [np.rint(rows * ROW_ONE).clip(-127, 127).astype("i1")]
        parts += (np.rint(layer * LAYER_ONE).astype("<i2") for layer in self._layers())
        packer = zlib.compressobj(level=9, memLevel=9, strategy=zlib.Z_FILTERED)  # suits small, random numbers
        return packer.compress(HEADING + b"".join(part.tobytes() for part in parts)) + packer.flush()

    def _layers(self) -> list[np.ndarray]:
        return [np.tensordot(_SHARING, part, 1) for part in self._weights[1:]]


@_quick
def _add_gradients(
    picked: np.ndarray,
    labels: np.ndarray,
    hole_rows: np.ndarray,
    room: np.ndarray,
    rows: np.ndarray,
    row_gradients: np.ndarray,
    hidden: np.ndarray,
    last: np.ndarray,
    hidden_gradients: np.ndarray,
    last_gradients: np.ndarray,
) -> None:
    """Add the gradient of these examples' log loss to each weight's."""
    sums, products, units, errors = room[0], room[1], room[2], room[3]
    by_sum, by_product, by_unit = room[4], room[5], room[6]
    for example in range(len(picked)):
        for at in range(2 * HALF):
            sums[at] = by_product[at] = by_unit[at] = 0
        for row in picked[example]:
            _add(sums, rows[row], f32(1), 2 * HALF)
            for hole in range(4 * (row < BAR_ROWS)):
                _add(sums, rows[hole_rows[row, hole]], f32(1), 2 * HALF)
        for at in range(2 * HALF):
            sums[at] = min(max(sums[at], f32(0)), f32(1))
        for at in range(HALF):
            products[at] = sums[at] * sums[HALF + at]
        for at in range(HIDDEN):
            units[at] = max(_dot(hidden[at], products, HALF), f32(0))
        for kind in range(OUTPUTS):
            odds = max(_dot(last[kind], units, HIDDEN), f32(-20))
            errors[kind] = 1 / (1 + np.exp(-odds)) - labels[example, kind] / TRUE

        # An example that is all but right teaches little, so one of them stands for several.
        is_easy = _dot(errors, errors, OUTPUTS) < _EASY
        if is_easy and example % _STANDS_FOR:
            continue
        for kind in range(OUTPUTS):
            error = errors[kind] * f32(_STANDS_FOR if is_easy else 1)
            _add(last_gradients[kind], units, error, HIDDEN)
            last_gradients[kind, HIDDEN] += error
            _add(by_unit, last[kind], error, HIDDEN)
        for at in range(HIDDEN):
            if units[at] > 0:
                _add(hidden_gradients[at], products, by_unit[at], HALF)
                hidden_gradients[at, HALF] += by_unit[at]
                _add(by_product, hidden[at], by_unit[at], HALF)
        for at in range(HALF):
            first, second = sums[at], sums[HALF + at]
            by_sum[at] = by_product[at] * second * f32((first > 0) & (first < 1))
            by_sum[HALF + at] = by_product[at] * first * f32((second > 0) & (second < 1))
        for row in picked[example]:
            _add(row_gradients[row], by_sum, f32(1), 2 * HALF)
            for hole in range(4 * (row < BAR_ROWS)):
                _add(row_gradients[hole_rows[row, hole]], by_sum, f32(1), 2 * HALF)


@_inlined
def _add(total: np.ndarray, values: np.ndarray, times: np.float32, size: int) -> None:
    for at in range(size):
        total[at] += times * values[at]


@_inlined
def _dot(weights: np.ndarray, inputs: np.ndarray, size: int) -> np.float32:
    """The dot product, plus the bias that comes after the weights."""
    total: np.float32 = weights[size]
    for at in range(size):
        total += weights[at] * inputs[at]
    return total


@_quick
def _descend(
    weights: np.ndarray, gradients: np.ndarray, means: np.ndarray, squares: np.ndarray, rate: np.float32
) -> None:
    """One step of Adam, which also clears the gradients."""
    for at in range(len(weights)):
        gradient, gradients[at] = gradients[at] + f32(1e-20), 0  # never 0: denormal floats are slow
        means[at] += f32(0.1) * (gradient - means[at])
        squares[at] += f32(0.01) * (gradient * gradient + f32(1e-20) - squares[at])
        weights[at] -= rate * (means[at] / (np.sqrt(squares[at]) + f32(1e-3)) + f32(_DECAY) * weights[at])
