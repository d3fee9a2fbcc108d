"""Charts of who wins and why: seats, luck, choices, house rules and tournaments."""

import math
import textwrap
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import product
from typing import TYPE_CHECKING, Any

import pandas as pd
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from onelib.core.checks import one_of
from onelib.core.options import options_of
from onelib.core.statistics import FEWEST, Estimate
from onelib.core.words import counted, listing
from onelib.doubleup import pressure, studies
from onelib.doubleup.engine.rules import Rules
from onelib.views.charts import Chart, draw_interval, heat_map, interval_chart, panel_title, write_on
from onelib.views.palette import ALERT, GRID, INK, MUTED, PAPER, SERIES, blend, ramp

if TYPE_CHECKING:
    from onelib.doubleup.dilemmas import Weighing
    from onelib.doubleup.robustness import Survival
    from onelib.doubleup.simulation import Simulation
    from onelib.tournaments import Tournament

__all__ = ["dilemma_chart", "fairness_chart", "luck_chart", "standings_chart", "survival_chart", "sweep_chart"]

MAX_CLAIMS = 8
MAX_COLUMNS, MAX_ROWS = 8, 40

_NOT_RULES = {"players": "Players", "bots": "Bots", "house_rule": "House rule"}
_PARTS = slice(1), slice(1, 2), slice(2, None)  # the options that go down, across, and from panel to panel
_SEATS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh".split()  # noqa: SIM905
_AXIS_END = 1.08  # a comparison's axis stops just past 100%, or one huge change would flatten the rest
_FAIR = "Share of games won, with its 95% interval; the dashed line is an equal share"
_MARKS = {1: ("✓", blend(PAPER, SERIES[0], 0.2)), 0: ("?", PAPER), -1: ("✗", blend(PAPER, ALERT, 0.45))}


def fairness_chart(run: "Simulation") -> Chart:
    """Each seat's share of the wins."""
    gap = studies.seat_gap(run)
    verdict = {1: "wins more often than", -1: "wins less often than", 0: "cannot be told from"}[gap.side_of(0)]
    shares = dict(zip([*_SEATS[: run.players - 1], "last"], studies.seat_wins(run).values(), strict=True))
    equal = float(run.games.winner.notna().mean()) / run.players
    title = f"The first seat {verdict} the last: {gap.brief}"
    return interval_chart(title, pressure.describe(run), shares, x=_FAIR, reference=equal)


def luck_chart(run: "Simulation") -> Chart:
    """A player's chance of winning, by the wilds that they are dealt."""
    groups = studies.wins_by_wilds(run)
    shares = {f"{label} ({counted(share.n, 'game')})": share for label, share in groups.items()}
    title = "What is a wild in the deal worth?"
    return interval_chart(title, pressure.describe(run), shares, x=_FAIR, reference=1 / run.players)


def dilemma_chart(weighing: "Weighing") -> Chart:
    """What a choice adds to the chance of winning, case by case."""
    if not weighing.gains:
        return Chart(f"Nobody had the chance to {weighing.choice}", weighing.note, size=(8, 0.2), fit=False)
    sides = {gain.side_of(0) for gain in weighing.gains.values()}
    title = f"When does it pay to {weighing.choice}?"
    if sides == {1}:
        title = f"In each of these cases it pays to {weighing.choice}"
    gains = {
        f"{case}\n({counted(gain.n, 'game')}{': too few to say' * (gain.n < FEWEST)})": gain
        for case, gain in weighing.gains.items()
    }
    label = f"Points of winning chance gained, against “{weighing.instead_of}”".replace("$", r"\$")
    return interval_chart(title, weighing.note, gains, x=label, reference=0)


def comparison_chart(comparison: studies.Comparison) -> Chart:
    """What a change of rules does to each measure. A hollow dot is a change that the sample cannot tell from none."""
    chart = Chart(_length_finding(comparison), comparison.summary, size=(8, 3.7), fit=False)
    chart.set_margins(1.85, 3.75, 0.55, 0.35)
    (axes,) = chart.panels()
    place: dict[str, Any] = {"transform": axes.get_yaxis_transform(), "va": "center", "size": 9, "color": INK}
    label = "Change, as a share of the value before"
    for row, name in enumerate(pressure.MEASURES):
        before, change = pressure.measure(comparison.before, name).value, comparison.change(name)
        is_clear = not change.covers(0)
        if change.value > before:  # as is any rise from nothing
            axes.plot(1, row, ">", color=SERIES[0], markersize=8, markerfacecolor=SERIES[0] if is_clear else PAPER)
            label = "Change, as a share of the value before (▶ over 100%)"
        elif before and not math.isnan(change.value):
            draw_interval(axes, row, change, is_clear=is_clear, scale=1 / before)
        figures = " → ".join(pressure.figure(run, name) for run in (comparison.before, comparison.after))
        axes.text(1.05, row, figures.replace("at least ", "≥"), **place)
        axes.text(1.62, row, change.brief, **place)
    axes.text(1.05, -1.1, "Before → after", weight="bold", **place)
    axes.text(1.62, -1.1, "Change (95% interval)", weight="bold", **place)
    axes.axvline(0, color=MUTED, linestyle="--", linewidth=1)
    axes.set_yticks(range(len(pressure.MEASURES)), list(map(pressure.label, pressure.MEASURES)))
    left, right = axes.get_xlim()
    axes.set(
        xlim=(max(left, -_AXIS_END), min(right, _AXIS_END)), ylim=(len(pressure.MEASURES) - 0.4, -0.6), xlabel=label
    )
    axes.locator_params(axis="x", nbins=4)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return chart


def _length_finding(comparison: studies.Comparison) -> str:
    length = comparison.change("turns a game")
    cut = [pressure.cut_short(run) for run in (comparison.before, comparison.after)]
    words, (cut_shorter, cut_longer) = ("longer", cut) if length.value > 0 else ("shorter", cut[::-1])
    # If the shorter games were cut too, the true gap could be on either side of this one.
    bound = "at least " if cut_longer and not cut_shorter else ""
    title = f"Games are {bound}{abs(length.value):.1f} turns {words} after the change"
    title = title if length.side_of(0) else "No change in the length of a game can be seen"
    return f"{title}, but {sum(cut):,} had to be cut short" if any(cut) else title


def guesses_chart(measure: str, changes: Mapping[str, Estimate], note: str, repeats: Collection[str] = ()) -> Chart:
    """One house rule's effect on one measure, under each deck and reading. `repeats` replayed the first row's games."""
    verdicts = Counter(change.verdict() for guess, change in changes.items() if guess not in repeats)
    tally = listing([f"{verdict} in {count}" for verdict, count in verdicts.most_common()])
    title = f"{measure[0].upper()}{measure[1:]}: {tally} of {verdicts.total()} trials"
    rows = {guess + ": same games" * (guess in repeats): change for guess, change in changes.items()}
    return interval_chart(title, note, rows, x="After minus before, with its 95% interval", reference=0)


def survival_chart(survival: "Survival") -> Chart:
    """A row for each deck or reading and a column for each claim, marked as holding, reversed or too close to call."""
    claims = survival.estimates
    if len(claims) > MAX_CLAIMS:
        raise ValueError(f"A chart has room for {MAX_CLAIMS} claims, not {len(claims)}. Try them a few at a time.")
    guesses, columns = list(next(iter(claims.values()))), max(len(claims), 4)
    held, overturned = len(survival.survivors), sum(bool(survival.guesses_where(claim, -1)) for claim in claims)
    tally = {"upheld": held, "unsettled": len(claims) - held - overturned, "reversed": overturned}
    chart = Chart(
        f"Conclusions under other decks and readings: {', '.join(f'{n} {fate}' for fate, n in tally.items())}",
        f"✓ holds, ✗ reversed, ? too close to call; 95% intervals in brackets. {survival.note}",
        size=(2.6 + 1.35 * columns, 0.8 + 0.4 * len(guesses)),
        fit=False,
    )
    chart.set_margins(2.45, 0.15, 0.1, 0.7)
    (axes,) = chart.panels()
    for column, (claim, row) in enumerate(claims.items()):
        heading = textwrap.fill(claim, 17 * columns // len(claims), max_lines=3, placeholder="…")
        axes.text(column + 0.5, -0.15, heading, ha="center", size=8.5, weight="bold", color=INK, parse_math=False)
        for place, (guess, estimate) in enumerate(row.items()):
            mark, paint = _MARKS[estimate.side_of(0)]
            words = f"{mark} {estimate.brief}".replace(" (", "\n(")
            if guess in survival.repeats[claim]:
                words, paint = "same games\nas the first row", PAPER
            axes.add_patch(Rectangle((column, place), 1, 1, facecolor=paint, edgecolor=GRID))
            axes.text(column + 0.5, place + 0.53, words, ha="center", va="center", size=8, color=INK)
    for place, guess in enumerate(guesses):
        axes.text(-0.04, place + 0.5, guess, ha="right", va="center", size=9, color=INK)
    axes.set(xlim=(0, len(claims)), ylim=(len(guesses), 0))
    axes.set_axis_off()
    return chart


def standings_chart(result: "Tournament") -> Chart:
    """Each bot's share of wins in a tournament of either game."""
    rates = {name: result.win_rate(name) for name in result.standings.index}
    first, second = list(rates)[:2]
    is_clear = rates[first].side_of(rates[second]) > 0
    title = f"{first} comes first" if is_clear else f"{first} or {second}? Their intervals overlap"
    note = f"{result.summary}. {result.setting}"
    return interval_chart(title, note, rates, x=_FAIR, reference=1 / result.players)


def sweep_chart(table: pd.DataFrame, measure: str = studies.EDGE) -> Chart:
    """A heat map of one measure of `studies.sweep`, with each cell's interval.

    The first option runs down, and the second across. Each combination of any others gets a panel of its own.
    An option with too many values to run across comes first.
    """
    options = sorted(studies.options_swept(table), key=lambda name: len(set(table[name])) <= MAX_COLUMNS)
    kind = table.attrs["measures"][one_of("measure", measure, list(table.attrs["measures"]))]
    cells = {
        tuple(_value_words(name, row[name]) for name in options): Estimate(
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
    chart = Chart(_range_finding(measure, cells), note, size=(8, len(groups) * (0.85 + 0.45 * len(down))))
    sizes = [abs(cell.value) for cell in cells.values() if math.isfinite(cell.value)] or [0.0]
    least, most = 0.0 if kind["signed"] else min(sizes), max(sizes)
    for axes, group in zip(chart.panels(len(groups)), groups, strict=True):
        paints = {}
        for (y, row), (x, column) in product(enumerate(down), enumerate(across)):
            if (cell := cells.get(row + column + group)) and not math.isnan(cell.value):
                paints[x, y] = paint = ramp((abs(cell.value) - least) / (most - least or 1))
                weight = "bold" if cell.signed and cell.covers(0) else "normal"
                write_on(axes, x, y, cell.figure.removesuffix(" points"), paint, va="bottom", size=10, weight=weight)
                write_on(axes, x, y + 0.06, cell.interval, paint, va="top", size=8 if len(across) < 7 else 7)
        heat_map(axes, paints, range(len(across)), range(len(down)))
        axes.set_yticks(range(len(down)), [row[0] for row in down], parse_math=False)
        axes.set_xticks(range(len(across)), ["".join(column) for column in across], parse_math=False)
        axes.set(ylabel=_option_title(options[0]), xlabel=_option_title(options[1]) if options[1:] else "")
        panel_title(
            axes, "; ".join(f"{_option_title(name)}: {words}" for name, words in zip(options[2:], group, strict=True))
        )
    return chart


def _range_finding(measure: str, cells: dict[tuple[str, ...], Estimate]) -> str:
    known = sorted((cell for cell in cells.values() if not math.isnan(cell.value)), key=lambda cell: cell.value)
    name = measure[0].upper() + measure[1:]
    if len(known) < 2:
        return f"{name}: {known[0].brief if known else 'unknown'}"
    return f"{name}: from {known[0].figure.removesuffix(' points')} to {known[-1].figure}"


def _option_title(name: str) -> str:
    return _NOT_RULES.get(name) or options_of(Rules)[name].title


def _value_words(name: str, value: Any) -> str:
    return str(value) if name in ("deck", *_NOT_RULES) else options_of(Rules)[name].words(value)
