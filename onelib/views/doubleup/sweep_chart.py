"""A sweep as a heat map."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from onelib.core.checks import one_of
from onelib.core.options import options_of
from onelib.core.statistics import Estimate
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.sweeps import EDGE, options_swept
from onelib.views.charts import Chart, panel_title
from onelib.views.palette import PAPER, ink_on, ramp

MAX_COLUMNS, MAX_ROWS = 8, 40

_TITLES = {"players": "Players", "bots": "Bots", "house_rule": "House rule"}
_PARTS = slice(1), slice(1, 2), slice(2, None)  # the options that go down, across, and from panel to panel


def sweep_chart(table: pd.DataFrame, measure: str = EDGE) -> Chart:
    """A heat map of one measure of `studies.sweep`, with each cell's interval.

    The first option runs down, and the second across. Each combination of any others gets a panel of its own.
    An option with too many values to run across comes first.
    """
    options = sorted(options_swept(table), key=lambda name: len(set(table[name])) <= MAX_COLUMNS)
    kind = table.attrs["measures"][one_of("measure", measure, list(table.attrs["measures"]))]
    cells = {
        tuple(_words(name, row[name]) for name in options): Estimate(
            row[measure], row[f"{measure} low"], row[f"{measure} high"], row["games"], **kind
        )
        for row in table.sort_index().to_dict("records")
    }
    down, across, groups = (list(dict.fromkeys(key[part] for key in cells)) for part in _PARTS)
    if len(across) > MAX_COLUMNS or len(down) * len(groups) > MAX_ROWS:
        raise ValueError(
            f"A heat map has room for {MAX_COLUMNS} values of the second option and {MAX_ROWS} rows in all. "
            "Chart some of the table's rows."
        )
    key = "In points. Darker is further from 0; bold cannot be told from 0." if kind["signed"] else "Darker is more."
    note = f"{key} The ranges are 95% intervals. {table.attrs['note']}"
    chart = Chart(_finding(measure, cells), note, size=(8, len(groups) * (0.85 + 0.45 * len(down))))
    sizes = [abs(cell.value) for cell in cells.values() if math.isfinite(cell.value)] or [0.0]
    span = 0.0 if kind["signed"] else min(sizes), max(sizes)
    for axes, group in zip(chart.panels(len(groups)), groups, strict=True):
        _paint(axes, [[cells.get(row + column + group) for column in across] for row in down], *span)
        axes.set_yticks(range(len(down)), [row[0] for row in down], parse_math=False)
        axes.set_xticks(range(len(across)), ["".join(column) for column in across], parse_math=False)
        axes.set(ylabel=_title(options[0]), xlabel=_title(options[1]) if options[1:] else "")
        panel_title(axes, "; ".join(f"{_title(name)}: {words}" for name, words in zip(options[2:], group, strict=True)))
    return chart


def _paint(axes: Axes, grid: list[list[Estimate | None]], least: float, most: float) -> None:
    paints = np.full((len(grid), len(grid[0]), 3), to_rgb(PAPER))
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            if cell is None or math.isnan(cell.value):
                continue
            paint = ramp((abs(cell.value) - least) / (most - least or 1))
            paints[y, x] = to_rgb(paint)
            style: dict[str, Any] = {"ha": "center", "color": ink_on(paint)}
            weight = "bold" if cell.signed and cell.covers(0) else "normal"
            axes.text(x, y, cell.figure.removesuffix(" points"), va="bottom", size=10, weight=weight, **style)
            axes.text(x, y + 0.06, cell.interval, va="top", size=8 if len(row) < 7 else 7, **style)
    axes.imshow(paints, aspect="auto", interpolation="nearest")
    axes.grid(visible=False)


def _finding(measure: str, cells: dict[tuple[str, ...], Estimate]) -> str:
    known = sorted((cell for cell in cells.values() if not math.isnan(cell.value)), key=lambda cell: cell.value)
    name = measure[0].upper() + measure[1:]
    if len(known) < 2:
        return f"{name}: {known[0].brief if known else 'unknown'}"
    return f"{name}: from {known[0].figure.removesuffix(' points')} to {known[-1].figure}"


def _title(name: str) -> str:
    return _TITLES.get(name) or options_of(Rules)[name].title


def _words(name: str, value: Any) -> str:
    return str(value) if name in ("deck", *_TITLES) else options_of(Rules)[name].words(value)
