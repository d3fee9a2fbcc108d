"""Fitting the evaluator by backpropagation and Adam.

Two kinds of weight are shared while fitting, and added in when the file is written. A set of four holes also picks a
row for each of its holes and for each pair of them. A turn's layers are a sum of its own, its seat's, those of the
turns near it, and ones common to all. The file holds the rows in coarse steps, so the second half of the fitting sees
them rounded (quantisation-aware training).
"""

import zlib
from itertools import combinations

import numpy as np

from onelib.core.jit import compiled_with
from onelib.core.progress_bars import progress_bar
from onelib.oneup.search.evaluator import DISTANCE_ROWS, HALF, HEADING, HIDDEN, LAYER_ONE, OUTPUTS, ROW_ONE, ROWS
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.bounds import TABLE_HOLES
from onelib.oneup.search.kernel.endings import TURNS
from onelib.oneup.training.examples import TRUE, Examples, examples

_BATCH = 512  # few enough examples for the processor's cache
_BATCHES = [0, 1, 1, 1, 2, 2, 4, 4, *[6] * 10, 3, 3]  # of each turn in one step: most where the search errs most
_RATE, _LAYER_RATE, _SHARED_RATE = 6e-3, 3e-3, 6e-4
_WARM_UP, _DECAY = 100, 0.03
_quick = compiled_with(fastmath=True, error_model="numpy", _nrt=False)
f32 = np.float32

_PARTS = [part for size in (1, 2) for part in combinations(range(TABLE_HOLES), size)]
_FOURS = sorted(combinations(range(TABLE_HOLES), 4), key=lambda four: four[::-1])  # in the order of their rows
_OF_FOURS = np.array([[_PARTS.index(part) for size in (1, 2) for part in combinations(four, size)] for four in _FOURS])
_SHARED_ROWS = np.concatenate([board * len(_PARTS) + _OF_FOURS for board in range(3)])
_NEARNESS = np.maximum(1 - abs(np.arange(TURNS)[:, None] - np.arange(0, TURNS + 1, 4)) / 4, 0)
_SHARING = np.hstack([np.eye(TURNS), np.eye(2)[np.arange(TURNS) % 2], _NEARNESS, np.ones((TURNS, 1))]).astype(f32)


def fit(tables: Tables, size: int, steps: int, seed: int) -> bytes:
    """The evaluator's file, fitted to about `size` positions of each turn but the first, which the book has."""
    drawn = {}
    with progress_bar(TURNS - 1, "Drawing positions", unit="turn") as bar:
        for turn, found in enumerate(examples(tables, size, seed), 1):
            drawn[turn] = found
            bar.update()
    network = Network(seed)
    network.learn(drawn, steps)
    return network.packed()


class Parameters:
    """Weights, with their gradients and Adam's running means of those and of their squares."""

    def __init__(self, rate: float, *shape: int) -> None:
        self._rate, self._arrays = rate, np.zeros((4, *shape), f32)
        self.weights, self.gradients = self._arrays[:2]

    def descend(self, share_of_rate: float) -> None:
        weights, gradients, means, squares = self._arrays.reshape(4, -1)
        _adam(weights, gradients, means, squares, f32(self._rate * share_of_rate))


class Network:
    """The evaluator in floating point. In a layer, each unit is a column, with its bias last."""

    def __init__(self, seed: int) -> None:
        self._rng, shares = np.random.default_rng(seed), _SHARING.shape[1]
        self._own = Parameters(_RATE, ROWS, 2 * HALF)
        self._shared = Parameters(_SHARED_RATE, 3 * len(_PARTS), 2 * HALF)
        self._hidden = Parameters(_LAYER_RATE, shares, HALF + 1, HIDDEN)
        self._last = Parameters(_LAYER_RATE, shares, HIDDEN + 1, OUTPUTS)
        self._own.weights[DISTANCE_ROWS:] = 0.2
        single_holes = self._shared.weights.reshape(3, len(_PARTS), -1)[:, :TABLE_HOLES]
        for part, spread in ((single_holes, 0.08), (self._hidden.weights[-1], 0.12), (self._last.weights[-1], 0.2)):
            part[:] = self._rng.normal(0, spread, part.shape)
        self._rows, self._is_met = np.zeros_like(self._own.weights), np.zeros(ROWS, bool)

    def learn(self, drawn: dict[int, Examples], steps: int) -> None:
        """With a rate that falls to nothing. The examples are by turn, in random order."""
        for picked, _ in drawn.values():
            self._is_met[picked] = True  # most sets of empty holes are met only as their mirror images
        with progress_bar(steps, "Fitting the evaluator") as bar:
            for step in range(steps):
                self._add_up_rows(rounded=step >= steps // 2)
                layers = self._layers()
                gradients = [np.zeros_like(layer) for layer in layers]
                for turn, (picked, labels) in drawn.items():
                    for at in self._rng.integers(max(len(picked) - _BATCH, 1), size=_BATCHES[turn]):
                        own = (array[turn] for array in (*layers, *gradients))
                        self._backpropagate(picked[at : at + _BATCH], labels[at : at + _BATCH], *own)
                self._hidden.gradients[:], self._last.gradients[:] = (np.tensordot(_SHARING.T, g, 1) for g in gradients)
                _share_gradients(self._is_met, _SHARED_ROWS, self._own.gradients, self._shared.gradients)
                for parameters in (self._own, self._shared, self._hidden, self._last):
                    parameters.descend(min((step + 1) / _WARM_UP, 1 - step / steps))
                bar.update()

    def packed(self) -> bytes:
        """The evaluator's file."""
        self._add_up_rows(rounded=True)
        parts = [np.rint(self._rows * ROW_ONE).astype("i1")]
        parts += (np.rint(layer.swapaxes(1, 2) * LAYER_ONE).astype("<i2") for layer in self._layers())
        packer = zlib.compressobj(level=9, memLevel=9, strategy=zlib.Z_RLE)  # suits small, random numbers
        return packer.compress(HEADING + b"".join(part.tobytes() for part in parts)) + packer.flush()

    def _add_up_rows(self, rounded: bool) -> None:
        _add_shared(self._is_met, _SHARED_ROWS, self._own.weights, self._shared.weights, rounded, self._rows)

    def _layers(self) -> list[np.ndarray]:
        return [np.tensordot(_SHARING, part.weights, 1) for part in (self._hidden, self._last)]

    def _backpropagate(
        self,
        picked: np.ndarray,
        labels: np.ndarray,
        hidden: np.ndarray,
        last: np.ndarray,
        hidden_gradients: np.ndarray,
        last_gradients: np.ndarray,
    ) -> None:
        """Add the gradient of these examples' log loss to each weight's."""
        sums, products = np.empty((len(picked), 2 * HALF), f32), np.empty((len(picked), HALF), f32)
        _embed(picked, self._rows, sums, products)
        units = np.maximum(products @ hidden[:-1] + hidden[-1], 0)
        errors = 0.5 + 0.5 * np.tanh((units @ last[:-1] + last[-1]) / 2) - labels / f32(TRUE)
        by_unit, ones = errors @ last[:-1].T * (units > 0), np.ones(len(picked), f32)
        for gradients, inputs, by_output in ((last_gradients, units, errors), (hidden_gradients, products, by_unit)):
            gradients[:-1] += inputs.T @ by_output
            gradients[-1] += ones @ by_output
        _add_row_gradients(picked, sums, by_unit @ hidden[:-1].T, np.empty(2 * HALF, f32), self._own.gradients)


@_quick
def _embed(picked: np.ndarray, rows: np.ndarray, sums: np.ndarray, products: np.ndarray) -> None:
    for example in range(len(picked)):
        a, b, c, d, e, f = picked[example]
        for at in range(2 * HALF):
            total = rows[a, at] + rows[b, at] + rows[c, at] + rows[d, at] + rows[e, at] + rows[f, at]
            sums[example, at] = min(max(total, f32(0)), f32(1))
        for at in range(HALF):
            products[example, at] = sums[example, at] * sums[example, HALF + at]


@_quick
def _add_row_gradients(
    picked: np.ndarray, sums: np.ndarray, by_product: np.ndarray, by_sum: np.ndarray, gradients: np.ndarray
) -> None:
    for example in range(len(picked)):
        for at in range(HALF):
            first, second, gradient = sums[example, at], sums[example, HALF + at], by_product[example, at]
            by_sum[at] = gradient * second * f32((first > 0) & (first < 1))
            by_sum[HALF + at] = gradient * first * f32((second > 0) & (second < 1))
        for row in picked[example]:
            _add(gradients[row], by_sum)


@_quick
def _add_shared(
    is_met: np.ndarray, shared_rows: np.ndarray, own: np.ndarray, shared: np.ndarray, rounded: bool, rows: np.ndarray
) -> None:
    for row in range(ROWS):
        if is_met[row]:
            total = rows[row]
            for at in range(2 * HALF):
                total[at] = own[row, at]
            if row < len(shared_rows):
                for part in shared_rows[row]:
                    _add(total, shared[part])
            if rounded:
                for at in range(2 * HALF):
                    total[at] = np.rint(total[at] * f32(ROW_ONE)) / f32(ROW_ONE)


@_quick
def _share_gradients(is_met: np.ndarray, shared_rows: np.ndarray, own: np.ndarray, shared: np.ndarray) -> None:
    for row in range(len(shared_rows)):
        if is_met[row]:
            for part in shared_rows[row]:
                _add(shared[part], own[row])


@compiled_with(fastmath=True, _nrt=False, inline="always")
def _add(total: np.ndarray, row: np.ndarray) -> None:
    for at in range(2 * HALF):
        total[at] += row[at]


@_quick
def _adam(weights: np.ndarray, gradients: np.ndarray, means: np.ndarray, squares: np.ndarray, rate: np.float32) -> None:
    """One step, with weight decay. It also clears the gradients."""
    for at in range(len(weights)):
        gradient, gradients[at] = gradients[at] + f32(1e-20), 0  # never 0: denormal floats are slow
        means[at] += f32(0.1) * (gradient - means[at])
        squares[at] += f32(0.01) * (gradient * gradient + f32(1e-20) - squares[at])
        weights[at] -= rate * (means[at] / (np.sqrt(squares[at]) + f32(1e-3)) + f32(_DECAY) * weights[at])
