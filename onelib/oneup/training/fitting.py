"""Fitting one of the evaluator's networks further, by backpropagation and Adam.

The file holds the rows as small whole numbers, so the fitting sees them rounded (quantisation-aware training).
"""

import zlib
from math import ceil

import numpy as np

from onelib.core.jit import compiled_with
from onelib.core.progress_bars import progress_bar
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluator import HALF, HIDDEN, LAYER_ONE, OUTPUTS, ROW_ONE, ROWS, Weights
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.endings import TURNS
from onelib.oneup.training.examples import TRUE, Examples, examples

_STAGES = 0.08, 0.17, 0.75  # shares of the steps. Each stage first draws more examples, guided by the weights so far
_BATCH, _BATCHES = 256, 512  # few enough examples for the processor's cache, and so many of those in a step
_ROW_RATE, _LAYER_RATE = 4e-3, 2e-3
_ROW_DECAY, _LAYER_DECAY = 0.03, 0.003
_WARM_UP = 200
_MOST_PASSES = 6  # over the examples, in one stage: with more, a network learns them by heart
_LARGE_ERROR = 0.5
_quick = compiled_with(fastmath=True, error_model="numpy", _nrt=False)
f32, i16 = np.float32, np.int16


def fit(tables: Tables, turns: range, size: int, steps: int, seed: int) -> bytes:
    """A new file for the network of these turns, fitted to up to about `size` positions in all."""
    network, rng = Network(turns), np.random.default_rng(seed)
    drawn: dict[int, Examples] = {}
    for share in _STAGES:
        more = examples(tables, turns, network.weights(), size // len(turns) // len(_STAGES), rng)
        with progress_bar(len(turns), "Drawing positions", unit="turn") as bar:
            for turn, new in zip(turns, more, strict=True):
                both = zip(drawn[turn], new, strict=True) if turn in drawn else zip(new)
                drawn[turn] = Examples(*map(np.concatenate, both))
                bar.update()
        network.learn(drawn, round(share * steps), rng)
    packer = zlib.compressobj(level=9, memLevel=9, strategy=zlib.Z_RLE)  # suits small, random numbers
    return packer.compress(evaluator.HEADING + b"".join(network.weights())) + packer.flush()


class Parameters:
    """Weights, with their gradients and Adam's running means of those and of their squares."""

    def __init__(self, weights: np.ndarray, rate: float, decay: float) -> None:
        self._rate, self._decay, self._arrays = rate, decay, np.zeros((4, *weights.shape), f32)
        self.weights, self.gradients = self._arrays[:2]
        self.weights[:] = weights

    def descend(self, share_of_rate: float) -> None:
        weights, gradients, means, squares = self._arrays.reshape(4, -1)
        _adam(weights, gradients, means, squares, f32(self._rate * share_of_rate), f32(self._decay))


class Network:
    """A shipped network in floating point. In `_hidden` a unit is a column, and in `_last` a row. Biases come last."""

    def __init__(self, turns: range) -> None:
        rows, hidden, last = map(np.array, evaluator.read_weights(evaluator.FILES[turns]))
        scale = np.isin(range(TURNS), turns)[:, None, None] / LAYER_ONE  # other turns' layers are left at 0
        self._grain = 2 if turns == evaluator.WHOLE_GAME else 1  # coarser rows make a smaller file for the site
        self._rounded = rows.reshape(ROWS, 2 * HALF)
        self._rows = Parameters(self._rounded / ROW_ONE, _ROW_RATE, _ROW_DECAY)
        self._hidden = Parameters(scale * hidden.reshape(TURNS, HIDDEN, -1).swapaxes(1, 2), _LAYER_RATE, _LAYER_DECAY)
        self._last = Parameters(scale * last.reshape(TURNS, OUTPUTS, -1), _LAYER_RATE, _LAYER_DECAY)

    def weights(self) -> Weights:
        layers = self._hidden.weights.swapaxes(1, 2), self._last.weights
        return Weights(self._rounded.flatten(), *(np.rint(layer * LAYER_ONE).astype(i16).ravel() for layer in layers))

    def learn(self, drawn: dict[int, Examples], steps: int, rng: np.random.Generator) -> None:
        """With a rate that falls to nothing. The examples are by turn, in random order."""
        size = sum(len(picked) for picked, _ in drawn.values())
        steps = min(steps, ceil(_MOST_PASSES * size / (_BATCH * _BATCHES)))
        with progress_bar(steps, "Fitting the evaluator") as bar:
            for step in range(steps):
                for turn, (picked, labels) in drawn.items():
                    batches = ceil(_BATCHES * len(picked) / size)
                    starts = rng.integers(max(len(picked) - _BATCH, 1), size=batches).tolist()
                    for at, draws in zip(starts, rng.random((batches, _BATCH), f32), strict=True):
                        self._backpropagate(turn, picked[at : at + _BATCH], labels[at : at + _BATCH], draws)
                for parameters in (self._rows, self._hidden, self._last):
                    parameters.descend(min((step + 1) / _WARM_UP, 1 - step / steps))
                _round(self._rows.weights.ravel(), self._grain, self._rounded.ravel())
                bar.update()

    def _backpropagate(self, turn: int, picked: np.ndarray, labels: np.ndarray, draws: np.ndarray) -> None:
        """Add the gradient of these examples' log loss to each weight's.

        To save time, an example with a small error is often left out, and counts for more when it is not
        (importance sampling). The `draws` are random numbers below 1 that decide this.
        """
        hidden, hidden_gradients = self._hidden.weights[turn], self._hidden.gradients[turn]
        sums, products = np.empty((len(picked), 2 * HALF), np.int8), np.empty((len(picked), HALF), f32)
        _embed(picked, self._rounded, sums, products)
        units, errors = products @ hidden[:-1], np.empty((len(picked), OUTPUTS), f32)
        _find_errors(units, hidden[-1], self._last.weights[turn], labels, draws, errors)
        kept = np.flatnonzero(errors.any(axis=1))
        by_unit = np.empty((len(kept), HIDDEN), f32)
        last = self._last.weights[turn], self._last.gradients[turn]
        _add_last_gradients(kept, units, errors, *last, hidden_gradients[-1], by_unit)
        hidden_gradients[:-1] += products.take(kept, axis=0).T @ by_unit
        by_product = by_unit @ hidden[:-1].T.copy()
        _add_row_gradients(kept, picked, sums, by_product, np.empty(2 * HALF, f32), self._rows.gradients)


@_quick
def _embed(picked: np.ndarray, rows: np.ndarray, sums: np.ndarray, products: np.ndarray) -> None:
    for example in range(len(picked)):
        a, b, c, d, e, f = picked[example]
        for at in range(2 * HALF):
            total = i16(rows[a, at] + rows[b, at] + rows[c, at] + rows[d, at] + rows[e, at] + rows[f, at])
            sums[example, at] = min(max(total, i16(0)), i16(ROW_ONE))
    for example in range(len(picked)):
        for at in range(HALF):
            products[example, at] = f32(sums[example, at]) * f32(sums[example, HALF + at]) / f32(ROW_ONE**2)


@_quick
def _find_errors(
    units: np.ndarray, biases: np.ndarray, last: np.ndarray, labels: np.ndarray, draws: np.ndarray, errors: np.ndarray
) -> None:
    """Finish the hidden units, and write each output's error, which is 0 for an example that is left out."""
    for example in range(len(units)):
        for at in range(HIDDEN):
            units[example, at] = max(units[example, at] + biases[at], f32(0))
        size = f32(0)
        for output in range(OUTPUTS):
            odds = last[output, HIDDEN]
            for at in range(HIDDEN):
                odds += last[output, at] * units[example, at]
            chance = f32(1) / (f32(1) + np.exp(min(-odds, f32(30))))
            errors[example, output] = chance - f32(labels[example, output]) / f32(TRUE)
            size += abs(errors[example, output])
        share_kept = min(size / f32(_LARGE_ERROR), f32(1))
        for output in range(OUTPUTS):
            errors[example, output] = errors[example, output] / share_kept if draws[example] < share_kept else 0


@_quick
def _add_last_gradients(
    kept: np.ndarray,
    units: np.ndarray,
    errors: np.ndarray,
    last: np.ndarray,
    gradients: np.ndarray,
    bias_gradients: np.ndarray,
    by_unit: np.ndarray,
) -> None:
    """Also write the gradient by each hidden unit, which is that of its bias."""
    for place, example in enumerate(kept):
        by_unit[place] = 0
        for output in range(OUTPUTS):
            error = errors[example, output]
            gradients[output, HIDDEN] += error
            for at in range(HIDDEN):
                gradients[output, at] += error * units[example, at]
            for at in range(HIDDEN):
                by_unit[place, at] += error * last[output, at] * f32(units[example, at] > 0)
        for at in range(HIDDEN):
            bias_gradients[at] += by_unit[place, at]


@_quick
def _add_row_gradients(
    kept: np.ndarray,
    picked: np.ndarray,
    sums: np.ndarray,
    by_product: np.ndarray,
    by_sum: np.ndarray,
    gradients: np.ndarray,
) -> None:
    for place, example in enumerate(kept):
        for at in range(HALF):
            first, second = f32(sums[example, at]), f32(sums[example, HALF + at])
            gradient = by_product[place, at] / f32(ROW_ONE)
            by_sum[at] = gradient * second * f32((first > 0) & (first < f32(ROW_ONE)))
            by_sum[HALF + at] = gradient * first * f32((second > 0) & (second < f32(ROW_ONE)))
        for row in picked[example]:
            total = gradients[row]
            for at in range(2 * HALF):
                total[at] += by_sum[at]


@_quick
def _adam(
    weights: np.ndarray,
    gradients: np.ndarray,
    means: np.ndarray,
    squares: np.ndarray,
    rate: np.float32,
    decay: np.float32,
) -> None:
    """One step, with weight decay. It also clears the gradients."""
    for at in range(len(weights)):
        gradient, gradients[at] = gradients[at] + f32(1e-20), 0  # never 0: denormal floats are slow
        means[at] += f32(0.1) * (gradient - means[at])
        squares[at] += f32(0.01) * (gradient * gradient + f32(1e-20) - squares[at])
        weights[at] -= rate * (means[at] / (np.sqrt(squares[at]) + f32(1e-3)) + decay * weights[at])


@_quick
def _round(weights: np.ndarray, grain: int, rounded: np.ndarray) -> None:
    for at in range(len(weights)):
        rounded[at] = min(max(np.rint(weights[at] * f32(ROW_ONE / grain)) * f32(grain), f32(-126)), f32(126))
