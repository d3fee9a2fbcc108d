"""Estimates with 95% intervals. The sample is the game: the turns of one game depend on each other.

numpy and scipy load on first use, so that `Estimate` and `proportion` work in a browser, which has neither.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from onelib.core.checks import whole_number
from onelib.core.words import counted

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Estimate", "mean", "paired_difference", "proportion", "ratio"]

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)  # standard errors in half an interval, for a large sample
FEWEST = 20  # a smaller sample says too little about its own spread


@dataclass(frozen=True, repr=False)
class Estimate:
    """A measured `value`, its 95% interval from `low` to `high`, and the size `n` of the sample."""

    value: float
    low: float
    high: float
    n: int
    percent: bool = False  # print 0.25 as 25%
    signed: bool = False  # a difference: print its sign, and percentages as points
    unit: str = "game"

    def covers(self, value: float) -> bool:
        """Whether the interval holds this value. An interval that could not be worked out rules nothing out."""
        return not (value < self.low or value > self.high)

    def side_of(self, value: float | Estimate) -> int:
        """1 if the whole interval is above this value or interval, -1 if it is below, and 0 if they meet."""
        low, high = (value.low, value.high) if isinstance(value, Estimate) else (value, value)
        return int(high < self.low) - int(low > self.high)

    def verdict(self, above: str = "up", below: str = "down") -> str:
        """A difference in a word: `above` or `below` if it is clearly on that side of 0, or else why it is not."""
        if self.n < FEWEST:
            return "too few to say"
        if self.low == self.high == 0:
            return "no change"
        return {1: above, -1: below, 0: "too close to call"}[self.side_of(0)]

    def __neg__(self) -> Estimate:
        return replace(self, value=-self.value, low=-self.high, high=-self.low)

    @property
    def figure(self) -> str:
        """The value alone: "51.2%"."""
        return self._show(self.value) + (" points" if self.percent and self.signed else "")

    @property
    def interval(self) -> str:
        """The interval alone: "50.1% to 52.3%"."""
        return f"{self._show(self.low)} to {self._show(self.high)}" if math.isfinite(self.high) else "unknown"

    @property
    def brief(self) -> str:
        """For places that state the sample size once: "51.2% (50.1% to 52.3%)"."""
        if self.signed and self.low == self.high:  # with no spread, "0 to 0" would claim too much
            return f"{self.figure} in every {self.unit}" if self.value else f"no {self.unit} differed"
        return "unknown" if math.isnan(self.value) else f"{self.figure} ({self.interval})"

    def __repr__(self) -> str:
        return f"{self.figure} ({CONFIDENCE:.0%} interval {self.interval}, {counted(self.n, self.unit)})"

    def _show(self, number: float) -> str:
        if math.isnan(number):
            return "unknown"
        if number == 0:
            return "0%" if self.percent and not self.signed else "0"
        scale = 100 if self.percent else 1
        width = (self.high - self.low) * scale
        digits = 1 if self.percent or abs(self.value) >= 10 else 2
        if 0 < width < math.inf:  # more if it takes more to tell the two ends apart
            digits = min(max(-math.floor(math.log10(width / 2)), digits), 4)
        shown = round(number * scale, digits) or 0.0  # never "-0.0"
        sign = "+" if self.signed and shown else ""
        return f"{shown:{sign},.{digits}f}{'%' * (self.percent and not self.signed)}"


def proportion(successes: int, n: int, *, unit: str = "game") -> Estimate:
    """The share of `n` independent trials that succeeded, with Wilson's interval.

    >>> proportion(30, 100)
    30.0% (95% interval 21.9% to 39.6%, 100 games)
    """
    n = whole_number("n", n, 1)
    successes = whole_number("successes", successes, 0, n)
    middle, margin = successes + Z**2 / 2, Z * math.sqrt(successes * (n - successes) / n + Z**2 / 4)
    low = (middle - margin) / (n + Z**2) if successes else 0.0
    high = (middle + margin) / (n + Z**2) if successes < n else 1.0
    return Estimate(successes / n, low, high, n, percent=True, unit=unit)


def win_shares(winners: pd.Series[Any], seats: int) -> list[Estimate]:
    """Each seat's share of these games, given the winner of each. A game with no winner counts for no seat."""
    return [proportion(int(winners.eq(seat).sum()), len(winners)) for seat in range(seats)]


def running_shares(happened: ArrayLike) -> list[Estimate]:
    """The share of games in which something happened, among the first 30 games, and then among more and more."""
    import numpy as np

    so_far = np.cumsum(np.asarray(happened, dtype=bool))
    if len(so_far) < 100:
        raise ValueError(f"It takes at least 100 games to see an estimate settle, not {len(so_far)}.")
    sizes = np.unique(np.geomspace(30, len(so_far), 80).round().astype(int))
    return [proportion(so_far[size - 1], size) for size in sizes]


def mean(values: ArrayLike, *, percent: bool = False, unit: str = "game") -> Estimate:
    """The average of one number from each game, with Student's t interval.

    >>> mean([12, 15, 11, 14]).brief
    '13.0 (10.1 to 15.9)'
    """
    (sample,) = _samples(values)
    return replace(_around(float(sample.mean()), sample), percent=percent, unit=unit)


def paired_difference(after: ArrayLike, before: ArrayLike, *, percent: bool = False, unit: str = "game") -> Estimate:
    """The average of `after - before`, where the two numbers in each place come from the same seed."""
    first, second = _samples(after, before)
    return replace(mean(first - second, percent=percent, unit=unit), signed=True)


def ratio(tops: ArrayLike, bottoms: ArrayLike, *, percent: bool = False, unit: str = "game") -> Estimate:
    """One total over another, such as cards per turn, given each game's part of both (the delta method).

    With `percent`, a share of a whole has an interval that stops at 0% and 100%.

    >>> ratio([3, 4, 2, 5], [3, 4, 3, 5], percent=True).brief
    '93.3% (70.6% to 100.0%)'
    """
    parts, wholes = _samples(tops, bottoms)
    found = replace(_around(*_linearised(parts, wholes)), percent=percent, unit=unit)
    is_share = percent and math.isfinite(found.high) and ((parts >= 0) & (parts <= wholes)).all()
    return replace(found, low=max(found.low, 0.0), high=min(found.high, 1.0)) if is_share else found


def paired_ratio_difference(
    after: tuple[ArrayLike, ArrayLike], before: tuple[ArrayLike, ArrayLike], *, percent: bool = False
) -> Estimate:
    """The change in a `ratio` between two runs on the same seeds. Each run gives its (tops, bottoms)."""
    columns = _samples(*after, *before)
    (new, new_errors), (old, old_errors) = _linearised(*columns[:2]), _linearised(*columns[2:])
    return replace(_around(new - old, new_errors - old_errors), percent=percent, signed=True)


def if_enough(estimate: Estimate) -> Estimate:
    """The estimate, without its interval if the sample is too small: two games that agree would look certain."""
    return estimate if estimate.n >= FEWEST else replace(estimate, low=-math.inf, high=math.inf)


def margins(deviations: ArrayLike, sizes: ArrayLike) -> NDArray[np.float64]:
    """Half the width of the interval of each mean, from its sample's standard deviation and size."""
    import numpy as np
    from scipy import special  # scipy.stats takes several times as long to import

    n = np.asarray(sizes)
    return np.asarray(special.stdtrit(n - 1, (1 + CONFIDENCE) / 2) * np.asarray(deviations) / np.sqrt(n))


def _linearised(tops: NDArray[np.float64], bottoms: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
    """The ratio, and each game's residual: the delta method takes the interval from their spread."""
    if not bottoms.any():
        return math.nan, tops * math.nan
    value = float(tops.sum() / bottoms.sum())
    return value, (tops - value * bottoms) / bottoms.mean()


def _around(value: float, sample: NDArray[np.float64]) -> Estimate:
    n = len(sample)
    if n < 2:
        return Estimate(value, -math.inf, math.inf, n)
    margin = float(margins(sample.std(ddof=1), n))
    return Estimate(value, value - margin, value + margin, n)


def _samples(*columns: ArrayLike) -> list[NDArray[np.float64]]:
    import numpy as np

    samples = [np.asarray(column, dtype=np.float64) for column in columns]
    if any(sample.ndim != 1 or not len(sample) for sample in samples):
        raise ValueError("A sample must be a list of numbers, one from each game, and cannot be empty.")
    if len({len(sample) for sample in samples}) > 1:
        sizes = " and ".join(f"{len(sample):,}" for sample in samples)
        raise ValueError(f"The samples must come from the same games, but their sizes are {sizes}.")
    if not all(np.isfinite(sample).all() for sample in samples):
        raise ValueError("A sample has a missing or infinite value. Decide what those games count as first.")
    return samples
