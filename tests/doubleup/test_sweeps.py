from dataclasses import replace

import pytest

from onelib.doubleup import Rules, pressure, simulate, studies
from onelib.views.strategy_charts import sweep_chart


@pytest.fixture(scope="module")
def table():
    return studies.sweep({"hand_size": [3, 5], "target": [None, 20], "players": range(2, 4)}, games=400, seed=3)


def test_each_row_is_the_simulation_of_its_options(table):
    assert table.columns[:3].tolist() == ["hand_size", "target", "players"]
    assert len(table) == 8
    for row in table.to_dict("records"):
        run = simulate(400, row["players"], rules=Rules(hand_size=row["hand_size"], target=row["target"]), seed=3)
        estimates = {name: pressure.measure(run, name) for name in pressure.MEASURES}
        for name, estimate in (estimates | {"first seat's edge": studies.seat_gap(run)}).items():
            assert (row[name], row[f"{name} low"], row[f"{name} high"]) == (estimate.value, estimate.low, estimate.high)
        shares = [share.value for share in studies.seat_wins(run).values()]
        assert row["widest seat gap"] == pytest.approx(max(shares) - min(shares))


def test_the_widest_gap_seldom_finds_unfairness_in_a_fair_game():
    def lottery(before, move, after):
        return replace(after, winner=after.seed % 6)

    lows = [
        studies.sweep({"house_rule": [lottery]}, 60, players=6, seed=seed)["widest seat gap low"][0]
        for seed in range(20)
    ]
    assert sum(low > 0 for low in lows) <= 3


def test_decks_bots_and_house_rules_are_named():
    grid = {"deck": [Rules().deck, Rules().deck[::2]], "bots": ["saver", ["greedy", "random"]], "house_rule": [None]}
    table = studies.sweep(grid, 30, players=2)
    assert table.iloc[-1, :3].tolist() == ["deck 2", "greedy, random", "none"]
    assert len(sweep_chart(table, "turns a game").axes[0].texts) == 2 * 4


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({}, "grid must give"),
        ({"handsize": [5]}, "must be 'deck', 'hand_size'"),
        ({"hand_size": 5}, "one or more values of hand_size"),
        ({"two_digit": "sum"}, "one or more values of two_digit"),
        ({"hand_size": [5, 40]}, "need 161 cards"),
        ({"bots": ["greedy", "best"]}, "A bot's name"),
        ({"hand_size": range(10**9)}, "more than 1,000 combinations"),
    ],
)
def test_a_bad_grid_is_refused_before_any_game_is_played(grid, message, monkeypatch):
    monkeypatch.setattr("onelib.doubleup.studies.simulate", lambda *_, **__: pytest.fail("A game was played."))
    with pytest.raises(ValueError, match=message):
        studies.sweep(grid)


def test_the_heat_map_puts_each_value_in_its_cell(table):
    chart = sweep_chart(table.sort_values("turns a game"), "turns a game")
    assert [axes.get_title("left") for axes in chart.axes] == ["Players: 2", "Players: 3"]
    for row in table.to_dict("records"):
        place = (row["target"] is not None, row["hand_size"] == 5)
        (text,) = [text for text in chart.axes[row["players"] - 2].texts if text.get_position() == place]
        assert float(text.get_text()) == pytest.approx(row["turns a game"], abs=0.05)
    assert "400 games a cell, greedy bots, seed 3" in chart.note
    assert len(sweep_chart(table[table.players == 2]).axes) == 1
    with pytest.raises(ValueError, match="measure must be"):
        sweep_chart(table, "fun")
    with pytest.raises(ValueError, match=r"studies\.sweep returned"):
        sweep_chart(simulate(5).games)


def test_rows_are_replayed_with_their_own_options_on_fresh_seeds(table):
    rows = table[table.players == 3].sort_values("turns a game").reset_index(drop=True).iloc[[0, -1]]
    runs = studies.replay(rows, 10)
    assert next(iter(runs)) == "hand_size=3, target=None, players=3"
    assert [(run.rules.target, run.players, run.seed) for run in runs.values()] == [(None, 3, 4), (20, 3, 4)]


def test_an_option_with_many_values_runs_down_the_heat_map():
    table = studies.sweep({"stacking": [True], "hand_size": range(1, 10)}, games=2)
    assert len(sweep_chart(table).axes[0].get_yticks()) == 9
