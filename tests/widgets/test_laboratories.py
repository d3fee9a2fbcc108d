import gc
from collections import Counter

import pytest
from ipywidgets import Widget
from matplotlib.figure import Figure

from onelib.doubleup import Rules, forecast, seen, simulate, studies
from onelib.widgets import HandLab, HouseRuleLab, PressureLab
from onelib.widgets.laboratories import CHARTS
from tests.panels.screen import Screen, let_bots_play


def work(lab, action, value=""):
    assert Screen(lab).controls(action), f"{action} is not on screen"
    lab.press(action, value)


def actions(lab):
    return {element["data-action"] for element in Screen(lab).elements if "data-action" in element}


def test_every_control_of_the_pressure_lab_reaches_the_simulation():
    lab, options = PressureLab(games=200), {}
    changes = [
        ("rule:hand_size", "7", 7),
        ("rule:stuck_draw", "4", 4),
        ("options.set:rainbow", "False", False),
        ("rule:double_up_draw", "0", 0),
        ("options.set:double_up", "if_stuck", "if_stuck"),
        ("options.set:two_digit", "sum", "sum"),
        ("options.set:may_pass", "True", True),
        ("options.set:stacking", "False", False),
        ("options.set:after_double_up", "victim", "victim"),
    ]
    others = {"players": "6", "bots": "saver", "reseed": "", "scoring": "on"}
    assert actions(lab) == {*(action for action, _, _ in changes), *others, "chart", "reset"}
    for action, typed, value in changes:
        picture = lab.picture()
        work(lab, action, typed)
        options[action.partition(":")[2]] = value
        assert lab.run.rules == Rules(**options)
        assert lab.picture() != picture
    for action, typed in others.items():
        work(lab, action, typed)
    assert lab.run.games.equals(simulate(200, 6, "saver", Rules(**options, target=50), 1, max_turns=300).games)
    work(lab, "reset")
    assert (lab.run.rules, lab.run.players) == (Rules(), 6)


def test_another_chart_shows_the_same_games():
    lab, findings = PressureLab(games=220), set()
    run = lab.run
    for chart in CHARTS:
        work(lab, "chart", chart)
        findings.add(lab.finding)
        (picture,) = (element for element in Screen(lab).elements if element["tag"] == "img")
        assert picture["alt"].startswith(lab.finding)
    assert len(findings) == len(CHARTS)
    assert lab.run is run


def test_a_table_that_the_deck_cannot_deal_is_refused_and_the_chart_stays():
    lab = PressureLab(Rules(deck=Rules().cards[::4]), games=50, chart="players")
    picture = lab.picture()
    assert "table of 5" in lab.finding
    work(lab, "players", "9")
    assert "need 46 cards, but the deck has 27" in Screen(lab).text
    assert lab.picture() == picture
    work(lab, "rule:hand_size", "2")
    assert "need 46" not in Screen(lab).text
    assert "table of 12" in lab.finding


def test_every_control_of_the_house_rule_lab_reaches_the_comparison():
    lab = HouseRuleLab(games=200)
    assert (lab.comparison.before.rules, lab.comparison.after.rules) == (Rules(), Rules(stacking=False))
    controls = {
        "after.set:stuck_draw": "3",
        "before.set:hand_size": "4",
        "players": "3",
        "bots": "random",
        "reseed": "",
    }
    assert {action for action in actions(lab) if ".set:" not in action} == {
        "players",
        "bots",
        "reseed",
        "clear",
        "show",
    }
    for action, typed in controls.items():
        picture = lab.picture()
        work(lab, action, typed)
        assert lab.picture() != picture
    rules = Rules(hand_size=4), Rules(stacking=False, stuck_draw=3)
    assert lab.comparison.table.equals(studies.compare(*rules, 200, players=3, bots="random", seed=1).table)
    work(lab, "clear")
    assert lab.comparison.after.rules == Rules(hand_size=4)
    assert lab.finding.startswith("No change")


def test_other_guesses_leave_the_rule_being_compared_alone():
    lab = HouseRuleLab(after=Rules(double_up_draw=5), games=300)
    work(lab, "show", "cards from Double Up")
    assert lab.finding == "Cards from Double Up: up in 10 of 10 trials"
    assert "same games" in Screen(lab).text
    work(lab, "after.set:two_digit", "sum")
    assert lab.finding.endswith("of 9 trials")
    assert lab.comparison.after.rules == Rules(double_up_draw=5, two_digit="sum")


@pytest.mark.parametrize(("typed", "cause"), [("<b>", "whole number"), ("0", "from 1 to"), ("40", "need 161 cards")])
def test_impossible_house_rules_are_refused_and_nothing_is_lost(typed, cause):
    lab = HouseRuleLab(games=20)
    picture = lab.picture()
    work(lab, "after.set:hand_size", typed)
    assert cause in Screen(lab).text
    assert "<b>" not in lab.markup
    assert lab.picture() == picture
    work(lab, "after.set:hand_size", "6")
    assert lab.comparison.after.rules == Rules(hand_size=6, stacking=False)


def test_the_charts_numbers_are_also_text_and_long_games_are_played_out():
    lab = HouseRuleLab(after=Rules(target=150), games=100)
    assert all(words in Screen(lab).text for words in lab.comparison.table.to_numpy().flat)
    assert lab.comparison.after.games.winner.notna().all()
    work(lab, "show", "drawn games")
    assert lab.finding.startswith("Drawn games: no change in")
    assert "no game differed" in Screen(lab).text


def test_endless_games_get_a_smaller_sample_that_says_so(monkeypatch):
    monkeypatch.setattr("onelib.widgets.laboratories._WORK", 1_000_000)
    assert len(HouseRuleLab(games=1_000).comparison.after.games) == 1_000
    lab = HouseRuleLab(after=Rules(hand_size=20, target=1_000_000), games=1_000)
    games = len(lab.comparison.after.games)
    assert games < 1_000
    assert lab.sample.startswith(f"{games:,} games")
    assert "cut short" in lab.finding


@pytest.mark.parametrize("kind", [PressureLab, HouseRuleLab])
def test_figures_and_widgets_stay_flat(kind):
    def alive():
        gc.collect()
        counts = Counter(map(type, gc.get_objects()))
        return sum(count for each, count in counts.items() if issubclass(each, Figure | Widget))

    lab = kind(games=50)
    before = alive()
    for players in "235":
        work(lab, "players", players)
    assert alive() == before
    assert lab.markup.count("<img") == 1
    assert "image/png" in lab._repr_mimebundle_()[0]


@pytest.mark.parametrize("kind", [PressureLab, HouseRuleLab])
@pytest.mark.parametrize("options", [{"players": 1}, {"bots": "strong"}, {"games": 10**6}, {"seed": -1}], ids=str)
def test_bad_arguments_are_named(kind, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must"):
        kind(**options)


def test_the_laboratories_go_on_from_a_position():
    view = seen("R3c G4s B9t", "R7c", others=[4, 2])
    lab = PressureLab(start=view, games=100)
    work(lab, "rule:stuck_draw", "4")
    assert lab.run.games.equals(simulate(100, start=view._replace(rules=Rules(stuck_draw=4)), max_turns=300).games)
    assert "from one position" in lab.sample and not {"players", "rule:hand_size"} & actions(lab)
    lab = HouseRuleLab(start=view, games=100)
    work(lab, "show", "turns a game")
    assert lab.comparison.after.start == view._replace(rules=Rules(stacking=False))
    with pytest.raises(ValueError, match="another deck"):
        PressureLab(Rules(deck=Rules().cards[::2]), start=view)


def test_the_hand_lab_follows_each_click():
    lab = HandLab(seen("R3c G4s B9t", "R7c", others=[4]))
    first = lab.picture()
    for action, value in [("setup.remove:hand", "0"), ("setup.step:other 1", "-1"), ("rounds", "2")]:
        work(lab, action, value)
    let_bots_play(lab, 2)
    assert not Screen(lab).timers and lab.forecast == forecast(seen("R3c G4s", "R7c", others=[3]), rounds=2)
    assert lab.picture() == first
    work(lab, "setup.clear:rule")
    let_bots_play(lab, 2)
    assert "The rule is missing" in Screen(lab).text and "<img" not in lab.markup
