"""Charts about ONE UP strategy. Each title is worked out from the numbers that it heads."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.ticker import PercentFormatter

from onelib.core.statistics import Estimate
from onelib.core.words import counted, listing
from onelib.oneup import studies
from onelib.oneup.graphs import board_graph
from onelib.oneup.playouts import Playouts
from onelib.oneup.studies import Histogram, hole_rates, mean_distance, seat_shares, within_reach
from onelib.views import palette
from onelib.views.charts import Chart, draw_intervals, interval_chart, legend, new_chart, panel_title, series_look
from onelib.views.graph_charts import hole_chart

__all__ = [
    "distance_chart",
    "ending_chart",
    "hole_rates",
    "holes_chart",
    "rules_chart",
    "seat_shares",
    "seats_chart",
    "setups_chart",
    "within_reach",
]

_FEWEST_GAMES = 30  # for a row of its own
_DISTANCE = "Distance: the fewest moves that line a colour up"


def distance_chart(histograms: Mapping[str, Histogram]) -> Chart:
    """The share of arrangements at each distance, under one set of rules or several."""
    total = sum(next(iter(histograms.values())).values())
    if len(histograms) == 1:
        (only,) = histograms.values()
        title = f"A colour is {mean_distance(only):.1f} moves from a line on average, and never more than {max(only)}"
    else:
        title = "Average distance: " + listing([f"{mean_distance(h):.1f} in {name}" for name, h in histograms.items()])
    note = f"Exact, over all {total:,} ways to choose a colour's four holes and the four empty ones."
    chart, axes = new_chart(title, note, x=_DISTANCE, y="Share of arrangements", size=(8, 3))
    width = 0.84 / len(histograms)
    for number, (name, histogram) in enumerate(histograms.items()):
        shift = (number - (len(histograms) - 1) / 2) * width
        shares = np.array(list(histogram.values())) / sum(histogram.values())
        bars = axes.bar(np.array(list(histogram)) + shift, shares, width, label=f"{name} (at most {max(histogram)})")
        if len(histograms) == 1:
            too_low_to_see = [f"{count:,}" if count < total / 200 else "" for count in histogram.values()]
            axes.bar_label(bars, too_low_to_see, size=8, color=palette.INK)
    axes.set_xticks(range(max(map(max, histograms.values())) + 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if len(histograms) > 1:
        legend(axes)
    return chart


def ending_chart(histogram: Histogram, runs: Sequence[Playouts]) -> Chart:
    """Round by round: the share of arrangements that one turn could win, and of games that are over."""
    rules, rounds = runs[0].start.rules, range(1, runs[0].max_rounds + 1)
    reach = [within_reach(histogram, min(number, rules.counter_max or number)) for number in rounds]
    half = next((number for number, share in zip(rounds, reach, strict=True) if share >= 0.5), None)
    title = f"From round {half}, most arrangements are within one turn of a line" if half else "When do games end?"
    note = f"{studies.describe(runs)} Shaded bands are 95% intervals."
    chart, axes = new_chart(title, note, x="Round", y="Share", size=(8, 3.6))
    axes.bar(rounds, reach, color=palette.GRID, label="Arrangements within one turn (exact)")
    for at, run in enumerate(runs):
        over = [studies.won_by_round(run, number) for number in rounds]
        name = f"Games over: {run.bot} bots ({run.unfinished:,} unfinished)"
        (line,) = axes.plot(rounds, [share.value for share in over], markersize=4, label=name, **series_look(at))
        lows, highs = [share.low for share in over], [share.high for share in over]
        axes.fill_between(rounds, lows, highs, color=line.get_color(), alpha=0.3, linewidth=0)
    axes.set(xticks=rounds, ylim=(0, 1.03), xlim=(0.4, len(rounds) + 0.6))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend(axes, loc="center right", frameon=True, facecolor=palette.PAPER, edgecolor=palette.GRID, framealpha=1)
    return chart


def holes_chart(run: Playouts, seat: int = 0) -> Chart:
    """`hole_rates`, drawn on the board."""
    rates, name = hole_rates(run, seat), run.start.rules.color_name(seat).capitalize()
    values = {hole: rate.value for hole, rate in rates.items()}
    margin = max(max(rate.high - rate.value, rate.value - rate.low) for rate in rates.values())
    title = f"{name} wins {min(values.values()):.0%} to {max(values.values()):.0%} of games, by where a bearing starts"
    note = f"{studies.describe([run])} Every 95% interval is within {100 * margin:.1f} points of its figure."
    return hole_chart(board_graph(run.start.rules), values, title, note, form="{:.0%}")


def setups_chart(run: Playouts, seat: int = 0) -> Chart:
    """How often the seat won, by its distance before the first step."""
    rates = {moves: rate for moves, rate in studies.distance_rates(run, seat).items() if rate.n >= _FEWEST_GAMES}
    if not rates:
        raise ValueError(f"No distance came up in {_FEWEST_GAMES} games or more. Play more games.")
    rows = {f"{moves} moves ({counted(rate.n, 'game')})": rate for moves, rate in rates.items()}
    name = run.start.rules.color_name(seat).capitalize()
    note = f"{studies.describe([run])} 95% intervals; distances met in under {_FEWEST_GAMES} games are left out."
    nearest, furthest = (f"{rates[moves].value:.1%} from {moves}" for moves in (min(rates), max(rates)))
    return interval_chart(f"{name} wins {nearest} moves away, and {furthest}", note, rows, x=f"Games won by {name}")


def seats_chart(runs: Sequence[Playouts]) -> Chart:
    """A panel for each run: every seat's share of the wins, against a fair share."""
    shares = [seat_shares(run) for run in runs]
    ahead = [str(run.start.players) for run in runs if studies.first_mover_leads(run)]
    title = f"Moving first is an advantage with {listing(ahead)} players" if ahead else "Is moving first an advantage?"
    note = f"{studies.describe(runs)} Shares of the games won, with 95% intervals. The dashed line is a fair share."
    heights = [len(seats) for seats in shares]
    chart = Chart(title, note, size=(8, 0.6 * len(runs) + 0.3 * sum(heights)))
    for axes, run, seats in zip(chart.panels(len(runs), sharex=True, height_ratios=heights), runs, shares, strict=True):
        names = [f"Seat {seat} ({run.start.rules.color_name(seat)})" for seat in range(len(seats))]
        draw_intervals(axes, dict(zip(names, seats, strict=True)), reference=1 / len(seats))
        panel_title(axes, f"{len(seats)} players: {sum(run.wins):,} games won, {run.unfinished:,} unfinished")
        axes.set_xlim(0, 1)
    return chart


def rules_chart(runs: Mapping[str, Playouts]) -> Chart:
    """The same bots under different rules: how many games never finish, how long the rest are, and who wins them."""
    left = listing([f"{run.unfinished:,} in {name.lower()}" for name, run in runs.items()])
    note = f"{studies.describe(list(runs.values()))} 95% intervals."
    chart = Chart(f"Games left unfinished: {left}", note, size=(8, 3.6))
    measures: dict[str, Callable[[Playouts], Estimate]] = {
        "Games left unfinished": studies.unfinished_share,
        "The average round in which a game is won": lambda run: studies.mean_length(run, "round"),
        "The first seat's share of the wins": lambda run: seat_shares(run)[0],
    }
    for axes, (title, measure) in zip(chart.panels(len(measures)), measures.items(), strict=True):
        draw_intervals(axes, {name: measure(run) for name, run in runs.items()})
        panel_title(axes, title)
    return chart
