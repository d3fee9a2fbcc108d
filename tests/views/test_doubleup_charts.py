import base64
import gc
import weakref

import pytest
from IPython.core.formatters import DisplayFormatter

from onelib import doubleup
from onelib.core.statistics import Estimate, proportion
from onelib.doubleup import Rules, dilemmas, pressure, robustness, simulate, studies
from onelib.tournaments import tournament
from onelib.views import doubleup_charts, odds_charts, strategy_charts
from onelib.views.charts import interval_chart

OF_A_RUN = [
    doubleup_charts.cards_drawn_chart,
    doubleup_charts.turn_chart,
    doubleup_charts.stack_chart,
    doubleup_charts.hand_size_chart,
    doubleup_charts.seat_chart,
    lambda run: doubleup_charts.players_chart([run]),
    strategy_charts.fairness_chart,
    strategy_charts.luck_chart,
]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def run():
    return simulate(1_000, seed=7)


def assert_nothing_is_clipped(chart):
    chart.canvas.draw()
    drawn, (width, height) = chart.get_tightbbox(), chart.get_size_inches()
    assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) >= 0


def test_a_chart_shows_once_as_a_png_and_is_not_kept():
    chart = interval_chart("Costs $5 or $^", "a long note " * 40, {"$x^$": proportion(3, 9)}, reference=0.5)
    assert_nothing_is_clipped(chart)
    shown, _ = DisplayFormatter().format(chart)
    assert set(shown) == {"image/png", "text/plain"}
    assert base64.b64decode(shown["image/png"]).startswith(b"\x89PNG")
    remains = weakref.ref(chart)
    del chart
    gc.collect()
    assert remains() is None


@pytest.mark.parametrize("draw", OF_A_RUN)
def test_a_chart_states_its_sample_and_fits(draw, run):
    chart = draw(run)
    assert all(words in chart.note for words in ("1,000 games", "seed 7", "0 unfinished", "inferred deck"))
    assert_nothing_is_clipped(chart)


@pytest.mark.parametrize("draw", OF_A_RUN)
def test_one_game_in_which_nobody_draws_can_be_charted(draw):
    assert_nothing_is_clipped(draw(simulate(1, 2, rules=Rules(deck="R2t R3c R4s", hand_size=1))))


def test_the_bars_account_for_every_game(run):
    for axes, cause in zip(doubleup_charts.cards_drawn_chart(run).axes, pressure.CAUSES, strict=True):
        steps, *more = axes.patches
        assert steps.get_data().values[0] == (run.games[f"drawn_{cause}"] == 0).mean()
        assert steps.get_data().values.sum() + sum(bar.get_height() for bar in more) == pytest.approx(1)


def test_the_causes_of_draws_share_their_scales(run):
    assert len({axes.axis() for axes in doubleup_charts.cards_drawn_chart(run).axes}) == 1


def test_the_tail_is_the_share_of_games_with_such_a_stack(run):
    (line,) = doubleup_charts.stack_chart(run).axes[1].lines
    assert all(share == pressure.stack_tail(run)[size].value for size, share in line.get_xydata())


def test_titles_follow_the_results(run):
    assert "from stacks" in doubleup_charts.cards_drawn_chart(run).title
    assert "from being stuck" in doubleup_charts.cards_drawn_chart(simulate(300, rules=Rules(stuck_draw=20))).title
    for bots, verdict in ((["greedy", "random"], "more often"), (["random", "greedy"], "less often")):
        assert verdict in strategy_charts.fairness_chart(simulate(300, 2, bots)).title
    for exact, verdict in ((doubleup.opening_odds().symbol, "agrees with"), (0.5, "misses")):
        assert verdict in odds_charts.settling_chart(run.games.opening_symbol, exact, what="A symbol").title
    cut_short = studies.compare(None, Rules(target=50), 50, max_turns=40)
    assert "longer after the change, but" in strategy_charts.comparison_chart(cut_short).title


def test_the_heat_map_prints_the_exact_odds_and_leaves_gaps_for_a_small_deck():
    cells = {text.get_position(): text.get_text() for text in odds_charts.stuck_heat_map().axes[0].texts}
    assert len(cells) == 19 * 8
    assert cells[7, 3] == f"{100 * float(doubleup.stuck_odds(7, 3)):.1f}"
    assert cells[7, 8] == "<.1"
    small = odds_charts.stuck_heat_map(Rules(deck="R1 G3c B5t"))
    assert {text.get_position()[0] for text in small.axes[0].texts} == {1, 3, 5, 13, 15}


def test_the_seats_have_the_names_that_the_title_uses(run):
    (axes,) = strategy_charts.fairness_chart(run).axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["first", "second", "third", "last"]


def test_a_huge_change_or_a_rise_from_nothing_is_an_arrow_at_the_edge():
    chart = strategy_charts.comparison_chart(studies.compare(None, Rules(target=150), 100, max_turns=300))
    (axes,) = chart.axes
    arrows = {list(pressure.MEASURES)[line.get_ydata()[0]] for line in axes.lines if line.get_marker() == ">"}
    assert arrows >= {"turns a game", "unfinished games"}
    assert max(map(abs, axes.get_xlim())) < 1.1
    assert chart.title.startswith("Games are at least")


def test_the_strategy_charts_fit():
    claims = {
        f"A claim with a rather long name, number {side}": lambda _, s=side: Estimate(s, s - 0.5, s + 0.5, 9)
        for side in (1, 0, -1)
    }
    survival = strategy_charts.survival_chart(robustness.survival(claims, 100))
    assert survival.title.endswith("1 upheld, 1 unsettled, 1 reversed")
    assert sum(text.get_text().startswith("same games") for text in survival.axes[0].texts) == 3
    assert [text.get_text()[0] for text in survival.axes[0].texts if "\n(" in text.get_text()][::10] == ["✓", "?", "✗"]
    for chart in (
        survival,
        strategy_charts.survival_chart(robustness.survival(dict.fromkeys("abcdef", lambda _: proportion(1, 2)), 1)),
        strategy_charts.comparison_chart(studies.compare(None, Rules(target=50), 50)),
        strategy_charts.dilemma_chart(dilemmas.weigh("keep a wild", 20)),
        strategy_charts.dilemma_chart(dilemmas.weigh("answer a stack", 1, rules=Rules(stacking=False))),
        strategy_charts.standings_chart(tournament(doubleup, ["greedy", "random"], 4)),
    ):
        assert_nothing_is_clipped(chart)
