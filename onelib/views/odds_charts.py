"""Charts of Double Up's exact odds."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.ticker import FuncFormatter, PercentFormatter
from numpy.typing import ArrayLike

from onelib.core.checks import whole_number
from onelib.core.statistics import running_shares
from onelib.core.words import counted
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.odds import stuck_table
from onelib.doubleup.pressure import describe_rules
from onelib.views.charts import Chart, heat_map, legend, new_chart, write_on
from onelib.views.display import Drawing
from onelib.views.doubleup.pictures import card_svg
from onelib.views.palette import FELT, INK, SERIES, ramp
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
