"""Charts about making ONE UP fair. Each title is worked out from the numbers that it heads."""

from collections.abc import Mapping, Sequence
from math import isfinite
from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import PercentFormatter

from onelib.core.statistics import Estimate
from onelib.core.words import listing
from onelib.oneup.playouts import Playouts
from onelib.oneup.studies import describe, mean_length, order_shares, unfinished_share
from onelib.views import palette
from onelib.views.charts import Chart, counts_chart, legend, new_chart, panel_title, series_look

__all__ = ["cures_chart", "order_shares", "rule_card", "swap_chart", "toss_chart"]

_EXACT = "Exact, for two players on the 4 x 5 board that we inferred."
_PAINTS = {"win": palette.SERIES[0], "draw": palette.SERIES[7], "unknown": palette.GRID, "loss": palette.SERIES[1]}
_OUTCOMES = {"win": "the first mover wins", "loss": "the second mover wins", "draw": "a draw", "unknown": "unknown"}
_PLACES = ("1st", "2nd", "3rd", "4th")


def toss_chart(table: pd.DataFrame) -> Chart:
    """The set-ups of `fairness.toss_table`, by what best play gives after each result of the toss."""
    counts: dict[str, int] = {}
    for one, other in ((row, column) for row in table.index for column in table.columns):
        results = [_OUTCOMES[result] for result in _PAINTS if result in (one, other)]
        words = f"{results[0]} either way" if one == other else f"{results[0]} one way,\n{results[1]} the other"
        words = words.capitalize()
        counts[words] = counts.get(words, 0) + int(table[other][one])
    total, decided = sum(counts.values()), sum(int(table[each][each]) for each in ("win", "loss") if each in table)
    title = f"With best play, the toss alone picks the winner in {decided / total:.0%} of the {total:,} set-ups"
    return counts_chart(title, _EXACT, counts, x="Set-ups", pitch=0.5, height=0.6)


def swap_chart(table: pd.DataFrame) -> Chart:
    """The positions of `fairness.swap_table` after each placement, by what best play gives."""
    totals = table.sum(axis=1)
    even = table["draw"] if "draw" in table else totals * 0
    title = "No position in the set-up is a proved draw"
    if even.any():
        first = even[even > 0].index[0]
        title = f"Draws first appear at placement {first}: {even[first]:,} of {totals[first]:,} positions"
    chart, axes = new_chart(title, _EXACT, x="Bearings placed", y="Share of the positions", size=(8, 2.8))
    below = totals * 0.0
    for result in table.columns:
        shares = table[result] / totals
        axes.bar(table.index, shares, 0.7, bottom=below, color=_PAINTS[result], label=_OUTCOMES[result].capitalize())
        below += shares
    axes.set_xticks(list(table.index))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend(axes, loc="upper left", bbox_to_anchor=(1, 1), reverse=True)
    return chart


def cures_chart(runs: Mapping[str, Sequence[Playouts]]) -> Chart:
    """Balance, length and unfinished games: a row for each set of rules, which has one run for each bot."""
    players = listing([str(size) for size in sorted({row[0].start.players for row in runs.values()})], "or")
    bots = [run.bot for run in next(iter(runs.values()))]
    worst = {name: max(_lead(run)[1].value for run in row) for name, row in runs.items()}
    leads = [_lead(run)[1].value for row in runs.values() for run in row if any(run.wins)] or [1]
    title = f"With {players} players, the best-off player takes from {min(leads):.0%} to {max(leads):.0%} of the wins"
    samples = " ".join(describe(column) for column in zip(*runs.values(), strict=True))
    note = (
        f"{samples} The board is our inference. Lines are 95% intervals, and the dashed one is a fair share. "
        "1st means whoever moved first."
    )
    chart = Chart(title, note, size=(9, 1.15 + 0.24 * len(bots) * len(runs)))
    balance, length, unfinished = panels = chart.panels(1, 3, sharey=True, width_ratios=(1.35, 1, 1))
    for row, cure in enumerate(runs.values()):
        for number, run in enumerate(cure):
            y, (place, lead) = row + 0.8 * ((number + 0.5) / len(bots) - 0.5), _lead(run)
            if any(run.wins):
                moves = mean_length(run, "moves")
                _dot(balance, y, number, lead, f"{lead.value:.0%} ({_PLACES[place]})")
                _dot(length, y, number, moves, f"{moves.value:.0f}")
            left = unfinished_share(run)
            _dot(unfinished, y, number, left, f"{left.value:.1%}" if run.unfinished else "none")
        balance.vlines(1 / cure[0].start.players, row - 0.5, row + 0.5, palette.MUTED, "--", linewidth=1)
        for axes in panels:
            axes.axhline(row + 0.5, color=palette.GRID, linewidth=0.8)
    headings = ("Wins of the best-off player", "Moves in a game won", "Games unfinished")
    for axes, heading in zip(panels, headings, strict=True):
        panel_title(axes, heading)
        axes.grid(visible=False)
        low, high = axes.get_xlim()
        axes.set_xlim(low, high + 0.3 * (high - low))  # room for the figures
    for axes in (balance, unfinished):
        axes.set_xticks([tick for tick in axes.get_xticks() if 0 <= tick <= min(1, axes.get_xlim()[1])])
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    balance.set_yticks(range(len(runs)), [fill(name, 22) for name in runs], parse_math=False)
    balance.set(ylim=(len(runs) - 0.5, -0.5), label="; ".join(f"{name}: {most:.0%}" for name, most in worst.items()))
    keys = [Line2D([], [], markersize=5, label=f"{bot} bots", **series_look(at)) for at, bot in enumerate(bots)]
    chart.legend(handles=keys, loc="outside lower center", ncols=len(bots), frameon=False, fontsize=9)
    return chart


def rule_card(title: str, *lines: str, footer: str = "") -> Chart:
    """A house rule to print and keep in the box, 5 by 3 inches. `savefig` writes it as a PDF or a PNG."""
    card = Chart("", size=(5, 2.85), fit=False)
    card.title, card.note = title, " ".join([*lines, footer])
    axes = card.add_axes((0, 0, 1, 1), xlim=(0, 5), ylim=(3, 0))
    axes.set_axis_off()
    axes.add_patch(FancyBboxPatch((0.2, 0.2), 4.6, 2.6, "round,pad=0.1", fill=False, edgecolor=palette.WOOD_DARK, lw=2))
    for place, paint in enumerate(palette.BEARINGS.values()):
        axes.plot(3.95 + 0.22 * place, 0.45, "o", color=paint, markersize=11)
    axes.text(0.35, 0.45, title, va="center", size=14, weight="bold", color=palette.INK, parse_math=False)
    body = "\n\n".join(fill(line, 46) for line in lines)
    axes.text(0.35, 0.8, body, va="top", size=12, color=palette.INK, linespacing=1.1, parse_math=False)
    axes.text(0.35, 2.75, fill(footer, 76), va="bottom", size=7.5, color=palette.MUTED, parse_math=False)
    return card


def _lead(run: Playouts) -> tuple[int, Estimate]:
    """The place in the order of play that won most, and its share. With no game won, nothing speaks for the rules."""
    return max(enumerate(order_shares(run)), key=lambda each: each[1].value, default=(0, Estimate(1, 0, 1, 0)))


def _dot(axes: Axes, y: float, number: int, estimate: Estimate, words: str) -> None:
    end = estimate.high if isfinite(estimate.high) else estimate.value
    axes.plot(
        [estimate.low, estimate.value, estimate.high], [y] * 3, markevery=[1], markersize=5, **series_look(number)
    )
    axes.annotate(words, (end, y), (6, 0), textcoords="offset points", va="center", size=8, color=palette.INK)
