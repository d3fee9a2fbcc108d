import pytest

from onelib import Rng, doubleup
from onelib.doubleup import Rules, advise, forecast, seen
from onelib.doubleup.forecasts import hint
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.shortlist import sensible_plays
from onelib.doubleup.simulator.trials import Trials
from tests.doubleup.setups import huge_hand, random_states

VIEW = seen("R3c G4s Y8c B2c W", "R7c", others=[4, 3])


def test_its_chances_are_the_advisers(either):
    advice, ahead = advise(VIEW), forecast(VIEW)
    advised = {option.move: option for option in advice.options}
    assert next(iter(ahead.outlooks)) == advice.options[0].move
    assert all(ahead[move].option == advised[move] for move in advised.keys() & ahead.outlooks.keys())
    assert hint(VIEW).options == advice.options
    moves = ["wild W=O6", advice.options[1].move]
    asked = forecast(VIEW, moves)
    assert list(asked.outlooks) == list(map(VIEW.check, moves)) and asked[moves[1]].option == advice.options[1]
    assert asked[moves[0]].option in advise(VIEW, moves=moves).options


def test_by_default_it_sets_different_plays_side_by_side():
    ahead = forecast(seen("R3c G4c Y8c B7s P10t", "R7c", others=[5, 5, 5]))
    shapes = [(move.kind, len(move.cards)) for move in ahead.outlooks]
    assert len(set(shapes)) == len(shapes) == 6 and {"symbol", "number"} <= {kind for kind, _ in shapes}


def test_a_play_meets_the_same_deals_whatever_it_is_set_beside():
    alone, among = (forecast(VIEW, moves)["color R3c"] for moves in (["color R3c"], ["symbol Y8c", "color R3c"]))
    assert alone == among != forecast(VIEW, ["color R3c"], seed=1)["color R3c"]


def test_both_engines_find_the_same_draws():
    causes = set()
    for seed, state in enumerate(list(random_states(range(40)))[::40]):
        view = state.view()
        trials = Trials(view, sensible_plays(view, Rng(0))[:2], seed, 2, "expert", 10, fits_history=True)
        found = rollouts.kernel().draws(trials, 1 + seed % 2)
        assert found == rollouts.readable_draws(trials, 1 + seed % 2)
        causes |= {cause for *_, cause, _ in found[1]}
    assert causes == {0, 1, 2}


def test_a_stack_that_comes_back_is_counted_and_later_turns_add_more():
    view = seen("R3c G4s Y7t B1", "R7c", others=[4])
    ahead, later = (forecast(view, "symbol R3c", rounds=rounds) for rounds in (1, 3))
    outlook, draws = ahead["symbol R3c"], ahead.draws
    assert list(draws) == ["move", "deal", "seat", "cause", "size"] and set(draws.move) == {"symbol R3c"}
    mine = draws.query("seat == 0")
    assert mine["size"].sum() / ahead.deals == outlook.mine.value < later["symbol R3c"].mine.low
    came_back, was_drawn = (len(draws.query(f"seat == {seat} and cause == 'stack'")) / ahead.deals for seat in (0, 1))
    assert 0.2 < came_back < outlook.odds.comes_back and 1 - outlook.odds.next_answers < was_drawn
    totals = later.draws.query("seat == 0").groupby("deal")["size"].sum()
    assert later["symbol R3c"].tail.value == (totals >= 5).sum() / later.deals > 0


def test_the_chart_has_a_row_for_each_play():
    ahead = forecast(VIEW)
    chart, best = ahead.chart(), ahead[ahead.options[0].move]
    assert f"you draw {best.mine.value:.1f} cards" in chart.title and "inferred deck" in chart.note
    chances = ", ".join(f"{each.option.chance:.0%}" for each in ahead.outlooks.values())
    assert chart.axes[3].get_label() == f"You win: {chances}"
    won = forecast(seen("R3c G4s", "R7c", others=[4]), "sum R3c G4s")
    assert won.draws.empty and won.chart().title.endswith("wins at once") and "image/png" in won._repr_mimebundle_()[0]


def test_a_huge_hand_and_a_far_target(either):
    for view in (huge_hand().view(), doubleup.deal(2, 1, Rules(target=1_000)).view()):
        assert hint(view).deals > 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"moves": []}, "moves is empty"),
        ({"moves": ["color R3c"] * 21}, "20 at most"),
        ({"moves": ["color G4s"]}, "green"),
        ({"rounds": 0}, "rounds"),
    ],
)
def test_a_slip_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        forecast(VIEW, **options)
