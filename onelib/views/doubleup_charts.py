"""Charts of draw pressure. Each title is worked out from the run that the chart shows.

Their margins are fixed rather than fitted, so that a slider can redraw them quickly.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator, PercentFormatter

from onelib.core.statistics import Estimate, margins
from onelib.core.words import counted
from onelib.doubleup import pressure
from onelib.doubleup.pressure import CAUSES, describe
from onelib.views.charts import Chart, legend, panel_title
from onelib.views.palette import INK, MUTED, SERIES

__all__ = ["cards_drawn_chart", "hand_size_chart", "players_chart", "seat_chart", "stack_chart", "turn_chart"]

if TYPE_CHECKING:
    from onelib.doubleup.simulation import Simulation

# In the order in which they are piled up.
COLORS = {"stack": SERIES[0], "stuck": SERIES[1], "double_up": SERIES[3], "house_rule": SERIES[2]}
LABELS = {cause: words[0].upper() + words[1:] for cause, words in CAUSES.items()} | {"house_rule": "House rule"}

_UPRIGHT: dict[str, Any] = {"ha": "center", "rotation": 90, "size": 8, "color": MUTED}
_RARE = 0.05  # the title names the biggest stack that this share of games reaches
_FEW_LEFT = 0.05  # charts over time stop when only this share of games is still going


def cards_drawn_chart(run: "Simulation") -> Chart:
    """For each cause, how many cards it forces on the table in a game."""
    means, total = pressure.by_cause(run), pressure.measure(run, "cards drawn a game")
    causes = pressure.causes(run.games)
    most = max(means, key=lambda cause: means[cause].value)
    title = f"The players together draw {total.figure} cards a game, {means[most].figure} from {causes[most]}"
    chart, panels = _chart(title, describe(run), columns=len(causes), top=0.55, wspace=0.12)
    drawn = {cause: pressure.cards_drawn(run.games, cause) for cause in causes}
    last = max(int(np.quantile(cards, 0.99)) for cards in drawn.values())
    for axes, cause in zip(panels, causes, strict=True):
        _histogram(axes, drawn[cause], last, COLORS[cause])
        panel_title(axes, f"{LABELS[cause]}\n")
        axes.text(0, 1.03, f"mean {means[cause].brief}", transform=axes.transAxes, size=9, color=INK)
        axes.set_xlabel("Cards drawn in a game")
    tallest = max(axes.get_ylim()[1] for axes in panels)
    widest = max(axes.get_xlim()[1] for axes in panels)
    for axes in panels:  # one scale, so that the causes can be compared by eye
        axes.set(xlim=(-1, widest), ylim=(0, tallest))
        axes.tick_params(labelleft=axes is panels[0])
    panels[0].set_ylabel("Share of games")
    return chart


def turn_chart(run: "Simulation") -> Chart:
    """The cards drawn on each turn of a game, by cause."""
    rates, table = pressure.by_cause(run, per_turn=True), pressure.by_turn(run).iloc[: _turns_shown(run)]
    title = f"A turn forces {pressure.measure(run, 'cards drawn a turn').brief} cards on average"
    chart, (axes,) = _chart(title, describe(run))
    edges, floor = np.arange(len(table) + 1) + 0.5, np.zeros(len(table))
    for cause in filter(rates.__contains__, COLORS):
        ceiling = floor + table[cause].to_numpy()
        label = f"{LABELS[cause]}\n{rates[cause].brief}"
        axes.stairs(ceiling, edges, baseline=floor, fill=True, color=COLORS[cause], label=label)
        floor = ceiling
    axes.set(xlabel="Turn (one player's go)", ylabel="Cards drawn, in games still going", xlim=edges[[0, -1]])
    axes.set_ylim(0, floor.max() * 1.35 or 1)
    legend(axes, ncols=len(rates), loc="upper center")
    return chart


def stack_chart(run: "Simulation") -> Chart:
    """How big a stack is when it is drawn, and how often a game has a big one."""
    if not (at_least := pressure.stack_tail(run)):
        chart, (axes,) = _chart("Nobody drew from a stack in these games", describe(run))
        axes.set_axis_off()
        return chart
    rare = max((size for size, share in at_least.items() if share.value >= _RARE), default=1)
    title = (
        f"A stack averages {pressure.stack_size(run).brief} cards, and "
        f"{at_least[rare].brief} of games have one of {rare} or more"
    )
    chart, (common, tail) = _chart(title, describe(run), columns=2, top=0.35, wspace=0.42)
    _histogram(common, pressure.stacks(run)["size"].to_numpy(), max(at_least), COLORS["stack"])
    panel_title(common, "How big is a stack when drawn?")
    common.set(xlabel="Cards in the stack", ylabel="Share of stacks")
    shares = [share.value for share in at_least.values()]
    tail.semilogy(list(at_least), shares, "o-", color=COLORS["stack"], markersize=4)
    panel_title(tail, "The tail: how rare is a big one?")
    tail.set(xlabel="A stack of at least this many cards", ylabel="Games that have one")
    tail.set_ylim(min(shares[-1] / 2, 0.08), 1.4)
    tail.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"1 in {1 / share:,.0f}" if share < 1 else "all"))
    tail.yaxis.set_minor_locator(NullLocator())
    return chart


def hand_size_chart(run: "Simulation") -> Chart:
    """The average hand as the game goes on, beside the share of games that last so long."""
    table = run.hand_sizes.iloc[: _turns_shown(run)]
    turns, cards = table.turn.to_numpy(), table["mean"].to_numpy()
    dealt = f"{cards[0]:.1f} cards" if run.start else counted(run.rules.hand_size, "card")
    title = f"Hands start at {dealt} and average {cards[-1]:.1f} on turn {turns[-1]}"
    chart, (hands, going) = _chart(title, describe(run), columns=2, top=0.35, wspace=0.3)
    spread = table["std"].fillna(0).to_numpy()
    hands.fill_between(turns, cards - spread, cards + spread, color=SERIES[4], alpha=0.3, linewidth=0, label="± 1 s.d.")
    hands.errorbar(turns, cards, margins(spread, table.games.to_numpy()), color=SERIES[0], label="Mean, 95% interval")
    panel_title(hands, "Hands, in the games still going")
    hands.set(xlabel="Turn", ylabel="Cards a player", ylim=(0, (cards + spread).max() * 1.1))
    legend(hands, loc="lower left")
    going.plot(turns, table.games / len(run.games), color=MUTED)
    panel_title(going, "How many games last that long?")
    going.set(xlabel="Turn", ylabel="Games still going", ylim=(0, 1.05))
    going.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return chart


def seat_chart(run: "Simulation") -> Chart:
    """The cards that each seat draws in a game, by cause."""
    totals, gap = pressure.seat_totals(run)
    verdict = {1: "more than", -1: "fewer than", 0: "about as many as"}[gap.side_of(0)]
    chart, (axes,) = _chart(f"The first seat draws {verdict} the last: {gap.brief} cards a game", describe(run))
    heights = {cause: pressure.by_seat(run, cause).mean(axis=0).tolist() for cause in pressure.causes(run.games)}
    _stacked_bars(axes, range(run.players), heights, totals)
    axes.set(xlabel=f"Seat ({run.first_state(0).to_move} plays first)", ylabel="Cards drawn in a game")
    return chart


def players_chart(runs: Sequence["Simulation"]) -> Chart:
    """The cards that one player draws in a game, by cause, given a run for each size of table."""
    if not runs:
        raise ValueError("runs must list a simulation for each number of players, but it is empty.")
    each = [pressure.per_player(run) for run in runs]
    title = (
        f"Each player draws {each[0].figure} cards a game at a table of {runs[0].players}, "
        f"and {each[-1].figure} at a table of {runs[-1].players}"
    )
    chart, (axes,) = _chart(title, describe(*runs))
    causes = dict.fromkeys(cause for run in runs for cause in pressure.causes(run.games))
    heights = {c: [float(np.mean(run.games.get(f"drawn_{c}", 0))) / run.players for run in runs] for c in causes}
    _stacked_bars(axes, [run.players for run in runs], heights, each)
    axes.set(xlabel="Players", ylabel="Cards drawn by a player in a game")
    return chart


def _chart(title: str, note: str, *, columns: int = 1, top: float = 0.15, **gaps: float) -> tuple[Chart, list[Axes]]:
    chart = Chart(title, note, size=(8, 3.3), fit=False)
    chart.set_margins(0.8, 0.25, 0.6, top, **gaps)
    panels = chart.panels(1, columns)
    for axes in panels:
        axes.xaxis.set_major_locator(MaxNLocator(12 // columns + 1, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.locator_params(axis="y", nbins=5)
    return chart, panels


def _histogram(axes: Axes, values: pressure.Column, last: int, color: str) -> None:
    """A bar for each whole number up to `last`. If any values lie beyond, a grey bar after it holds them all."""
    last = max(last, 4)
    shares = np.bincount(np.minimum(values, last + 1), minlength=last + 2) / len(values)
    axes.stairs(shares[:-1], np.arange(last + 2) - 0.5, fill=True, color=color)
    if shares[-1]:
        axes.bar(last + 1, shares[-1], width=1, color=MUTED)
        axes.annotate("more", (last + 1, shares[-1]), (1, 3), textcoords="offset points", **_UPRIGHT)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _stacked_bars(axes: Axes, places: Sequence[int], heights: dict[str, list[float]], totals: list[Estimate]) -> None:
    floor = np.zeros(len(places))
    for cause in filter(heights.__contains__, COLORS):
        axes.bar(places, heights[cause], 0.7, floor, color=COLORS[cause], label=LABELS[cause])
        floor += heights[cause]
    axes.vlines(places, [t.low for t in totals], [t.high for t in totals], INK, linewidth=2, label="95% interval")
    for place, total in zip(places, totals, strict=True):
        above = (place, total.high if total.n > 1 else total.value)
        axes.annotate(total.figure, above, (0, 3), textcoords="offset points", ha="center", size=9, color=INK)
    axes.set(xticks=places, ylim=(0, floor.max() * 1.35 or 1))
    legend(axes, ncols=len(heights) + 1, loc="upper center")


def _turns_shown(run: "Simulation") -> int:
    return int((run.hand_sizes.games >= _FEW_LEFT * len(run.games)).sum())
