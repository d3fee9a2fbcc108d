import pytest

from onelib import oneup
from onelib.oneup.playouts import play_games
from onelib.views import oneup_charts

HISTOGRAM = {0: 1, 1: 2, 2: 4, 3: 1}


@pytest.fixture(scope="module")
def run():
    return play_games(300, seed=3, max_rounds=8)


def test_distance_charts_state_the_mean_and_the_worst():
    assert oneup_charts.within_reach(HISTOGRAM, 1) == 3 / 8
    assert oneup_charts.distance_chart({"a": HISTOGRAM}).title.endswith(
        "1.6 moves from a line on average, and never more than 3"
    )
    assert oneup_charts.distance_chart({"a": HISTOGRAM, "b": {1: 8}}).title.endswith("1.6 in a and 1.0 in b")


def test_unfinished_games_never_count_as_over(run):
    chart = oneup_charts.ending_chart(HISTOGRAM, [run])
    assert run.unfinished > 0
    assert chart.axes[0].lines[0].get_ydata()[-1] == sum(run.wins) / 300
    assert chart.title.startswith("From round 2,")
    assert f"300 games ({run.unfinished} unfinished)" in chart.note
    assert "seed 3" in chart.note


def test_every_run_gets_a_line_of_its_own_colour(run):
    assert len({line.get_color() for line in oneup_charts.ending_chart(HISTOGRAM, [run] * 5).axes[0].lines}) == 5


def test_a_holes_rate_matches_replayed_games():
    run = play_games(40, seed=1)
    with_b1 = [match for match in map(run.match, range(40)) if match.states[8].at("b1") == "G"]
    rate = oneup_charts.hole_rates(run, seat=1)["b1"]
    assert (rate.n, rate.value) == (len(with_b1), sum(match.state.winner == 1 for match in with_b1) / len(with_b1))
    assert oneup_charts.holes_chart(run, seat=1).title.startswith("Green wins")


def test_the_title_claims_an_advantage_only_where_the_interval_shows_one(run):
    assert sum(share.value for share in oneup_charts.seat_shares(run)) == pytest.approx(1)
    too_few = play_games(3, oneup.Rules(players=3), seed=0)
    assert oneup_charts.seats_chart([run]).title == "Moving first is an advantage with 2 players"
    for unclear in (too_few, play_games(50, bot=["quick", "random"])):
        assert oneup_charts.seats_chart([unclear]).title == "Is moving first an advantage?"


def test_set_ups_and_rules_are_compared_from_the_games(run):
    commonest = run.seats.query("seat == 0")["distance"].value_counts()
    labels = [label.get_text() for label in oneup_charts.setups_chart(run).axes[0].get_yticklabels()]
    assert f"{commonest.index[0]} moves ({commonest.iloc[0]} games)" in labels
    assert oneup_charts.rules_chart({"Ours": run}).title == f"Games left unfinished: {run.unfinished} in ours"


def test_too_little_to_chart_is_said():
    nothing = play_games(2, bot="random", max_rounds=1)
    with pytest.raises(ValueError, match="No game was won"):
        oneup_charts.seats_chart([nothing])
    with pytest.raises(ValueError, match="Play more games"):
        oneup_charts.setups_chart(nothing)
