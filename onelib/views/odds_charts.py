"""Charts of Double Up's exact odds, and of the forecast for one hand."""

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from matplotlib.ticker import FuncFormatter, PercentFormatter
from numpy.typing import ArrayLike

from onelib.core.checks import whole_number
from onelib.core.statistics import running_shares
from onelib.core.words import counted
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.notation import offer_words
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.forecasts import MANY, Forecast
from onelib.doubleup.odds import stuck_table
from onelib.doubleup.pressure import describe_rules
from onelib.views.charts import Chart, heat_map, legend, new_chart, panel_title, write_on
from onelib.views.display import Drawing
from onelib.views.doubleup.outlooks import odds_words, percent
from onelib.views.doubleup.pictures import card_svg
from onelib.views.doubleup_charts import COLORS, LABELS
from onelib.views.palette import FELT, INK, MUTED, SERIES, ramp
from onelib.views.svg import picture, placed, rect

__all__ = ["draw_hands", "settling_chart", "stuck_heat_map"]

MAX_ROWS = 20


def stuck_heat_map(rules: Rules | None = None, largest: int = 8) -> Chart:
    """The chance of having no play, for each value of the rule and each size of hand up to `largest`."""
    rules = checked_rules(rules)
    table = stuck_table(whole_number("largest", largest, 1, MAX_ROWS), rules)
    chances = {(value, size): float(chance) for value, row in table.items() for size, chance in row.items()}
    if not chances:
        raise ValueError("The deck has no card left to deal once the rule is flipped.")
    rows = max(size for _, size in chances)
    size = min(rules.hand_size, rows)
    worst = max((value for value in table if size in table[value]), key=lambda value: table[value][size])
    chart = Chart(
        f"With {counted(size, 'card')}, the hardest rule to meet is {worst}: "
        f"{chances[worst, size]:.1%} of hands are stuck",
        f"Exact chance of having no play, in per cent, for a hand dealt at random. {describe_rules(rules)}",
        size=(8, 0.8 + 0.31 * max(rows, 4)),
        fit=False,
    )
    chart.set_margins(0.6, 0.15, 0.6, 0.15)
    (axes,) = chart.panels()
    paints = {place: ramp(chance**0.5) for place, chance in chances.items()}  # the root keeps small chances apart
    heat_map(axes, paints, range(1, max(table) + 1), range(1, rows + 1))
    for place, chance in chances.items():
        write_on(axes, *place, _per_cent(chance), paints[place], size=8)
    axes.set(xlabel="The rule's value", ylabel="Cards in hand", xticks=list(table), yticks=range(1, rows + 1))
    return chart


def settling_chart(happened: ArrayLike, exact: Fraction | float, *, what: str, note: str = "") -> Chart:
    """How the share of games in which something `happened` closes in on its exact chance as games are added."""
    estimates = running_shares(happened)
    sizes = [each.n for each in estimates]
    verdict = "agrees with" if estimates[-1].covers(float(exact)) else "misses"
    title = f"{what}: the simulation's {estimates[-1].brief} {verdict} the exact {float(exact):.2%}"
    chart, axes = new_chart(title, note, x="Games so far", y="Share of those games")
    lows, highs = [each.low for each in estimates], [each.high for each in estimates]
    axes.fill_between(sizes, lows, highs, color=SERIES[4], alpha=0.3, linewidth=0, label="95% interval")
    axes.semilogx(sizes, [each.value for each in estimates], label="Simulated")
    axes.axhline(float(exact), color=INK, linestyle="--", linewidth=1, label="Exact")
    axes.set_xlim(sizes[0], sizes[-1])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda games, _: f"{games:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend(axes)
    return chart


def forecast_chart(forecast: Forecast) -> Chart:
    """A row for each play: the cards that you and your rivals draw, your risk of many, and your chance of winning."""
    outlooks, rows = list(forecast.outlooks.values()), range(len(forecast.outlooks))
    source = counted(forecast.rollouts, "deal") if forecast.rollouts else "the expert's network"
    chart = Chart(
        _forecast_title(forecast),
        f"Cards drawn by {forecast.period}, as experts play on from {counted(forecast.deals, 'imagined deal')}. Wins "
        f"are Hint's, from {source}. Seed {forecast.seed}; lines are 95% intervals. The odds in grey are "
        f"counted, as if the unseen cards lay evenly. {describe_rules(forecast.view.rules)} {forecast.note}",
        size=(8, 0.95 + 0.62 * len(rows)),
        fit=False,
    )
    chart.set_margins(2.55, 0.25, 0.6, 0.35, wspace=0.16)
    panels = mine, rivals, tail, winning = chart.panels(1, 4)
    for axes in (mine, rivals):
        floor = [0.0] * len(rows)
        for cause in ("stack", "stuck", "double_up"):
            cards = [sum(each.cards(mine=axes is mine, causes=[cause])) / each.deals for each in outlooks]
            axes.barh(rows, cards, 0.36, floor, color=COLORS[cause], label=LABELS[cause])
            floor = [below + size for below, size in zip(floor, cards, strict=True)]
    columns = {
        "You draw": [(each.value, each.low, each.high) for each in (outlook.mine for outlook in outlooks)],
        "Rivals draw": [(each.value, each.low, each.high) for each in (outlook.rivals for outlook in outlooks)],
        f"You draw {MANY}+": [(each.value, each.low, each.high) for each in (outlook.tail for outlook in outlooks)],
        "You win": [(each.option.chance, each.option.low, each.option.high) for each in outlooks],
    }
    most_cards = max(high for name in list(columns)[:2] for _, _, high in columns[name])
    for axes, (title, column) in zip(panels, columns.items(), strict=True):
        values, lows, highs = zip(*column, strict=True)
        is_chance = axes in (tail, winning)
        figures = [percent(value) if is_chance else f"{value:.1f}" for value in values]
        left, right = 0, max(max(highs), 0.1) if is_chance else max(most_cards, 1)
        if is_chance:
            left = max(min(lows) - 0.06, 0) * (axes is winning)
            axes.plot(values, rows, "o", color=INK, markersize=4, clip_on=False)
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.hlines(rows, lows, highs, INK, linewidth=1.5)
        for row, figure in enumerate(figures):
            x = values[row] if axes is winning else highs[row]
            shift, align = ((0, 9), "center") if axes is winning else ((4, 0), "left")
            axes.annotate(figure, (x, row), shift, textcoords="offset points", ha=align, va="center", size=9, color=INK)
        right = min(right + 0.06, 1) if axes is winning else right * 1.4
        axes.set(xlim=(left, right), ylim=(len(rows) - 0.5, -0.5), yticks=[], label=f"{title}: {', '.join(figures)}")
        axes.locator_params(axis="x", nbins=2 if is_chance else 3, steps=[1, 2, 5, 10])
        panel_title(axes, title)
    for row, (move, outlook) in enumerate(forecast.outlooks.items()):
        words = textwrap.wrap(offer_words(move), 38)
        words = words if len(words) <= 2 else textwrap.wrap(str(move), 36, max_lines=2, placeholder=" …")
        odds, middle = odds_words(outlook.odds, move.kind), row - 0.1 + 0.12 * len(words)
        place: dict[str, Any] = {
            "transform": mine.get_yaxis_transform(),
            "ha": "right",
            "parse_math": False,
            "size": 8.5,
        }
        mine.text(-0.08, middle, "\n".join(words), va="bottom", color=INK, **place)
        mine.text(-0.08, middle + 0.03, odds, va="top", color=MUTED, **place)
    legend(mine, ncols=3, loc="upper left", bbox_to_anchor=(-0.1, -0.24 / (0.62 * len(rows))), columnspacing=1)
    return chart


def _forecast_title(forecast: Forecast) -> str:
    """It names a play only if that is the coach's, and says what it costs."""
    if (best := forecast.options[0].move) not in forecast.outlooks:
        return f"Who draws after {'this play' if len(forecast.outlooks) == 1 else 'each play'}, and who wins"
    outlook = forecast[best]
    cost = f"you draw {outlook.mine.value:.1f} cards, and your rivals {outlook.rivals.value:.1f}"
    return f"{offer_words(best)}: {'that wins at once' if outlook.option.low == 1 else cost}"


def _per_cent(chance: float) -> str:
    """Only what cannot happen is shown as 0, and only what must as 100."""
    if 0 < chance < 0.001:
        return "<.1"
    if 0.99 < chance < 1:
        return ">99"
    return f"{chance * 100:.1f}" if 0 < chance < 0.0995 else f"{chance * 100:.0f}"


def draw_hands(hands: Sequence[Sequence[Card]]) -> Drawing:
    """Small hands of one size, five abreast, to count by eye."""
    width, height = 56 * len(hands[0]) + 24, 96
    cards = (
        placed(12 + number % 5 * width + 56 * at, 12 + number // 5 * height, card_svg(card, width=52))
        for number, hand in enumerate(hands)
        for at, card in enumerate(hand)
    )
    size = 5 * width, -(-len(hands) // 5) * height + 2
    label = f"{counted(len(hands), 'hand')}: {'; '.join(' '.join(map(str, hand)) for hand in hands)}."
    return Drawing(picture(*size, label, rect(0, 0, *size, FELT, rx=12), *cards), counted(len(hands), "hand"))
