import pytest

from onelib.doubleup import position
from onelib.panels.doubleup.game import DoubleUpGamePanel
from tests.panels.screen import Screen, click


def picked(hand, rule, *cards):
    game = DoubleUpGamePanel(position([hand, "P9t P8t"], rule, "W O7s P2c"))
    for card in cards:
        click(game, "table.card", Screen(game).hand.index(card))
    return game


@pytest.mark.parametrize(("way", "number", "rule"), [("wild", 4, "W=G4"), ("tens", 1, "W=G1 R7c")])
def test_a_wild_is_laid_only_once_the_player_has_named_it(way, number, rule):
    game = picked("W G8s B9t", "R7c", "W")
    click(game, "table.play", way)
    assert "Which colour is the wild?" in Screen(game).text
    assert not Screen(game).controls("table.play")
    click(game, "table.color:2", "green")
    assert not game.match.moves
    click(game, "table.number:2", number)
    assert str(game.state.rule) == rule


def test_a_covered_wild_is_asked_only_its_number():
    game = picked("W G3t B9t Y9s", "R7c", "W", "G3t")
    assert [e["data-value"] for e in Screen(game).controls("table.play") if "ol-primary" in e["class"]] == ["sum"]
    click(game, "table.play", "sum")
    assert "Picked: wild + 3" in Screen(game).text
    click(game, "table.number:3", 5)
    assert "5 + 3 makes 8" in Screen(game).text
    click(game, "table.play", "sum")
    click(game, "table.number:3", 4)
    assert str(game.state.rule) == "G3t"


@pytest.mark.parametrize("back", [[("table.back", "")], [("table.card", 2), ("table.card", 2)]])
def test_going_back_forgets_the_name(back):
    game = picked("W G8s B9t", "R7c", "W")
    for action, value in [("table.play", "wild"), ("table.color:2", "green"), *back, ("table.play", "wild")]:
        click(game, action, value)
    assert "Which colour" in Screen(game).text


@pytest.mark.parametrize(("way", "reason"), [("color", "never matches"), ("symbol", "has no symbol")])
def test_a_way_that_takes_no_wild_is_refused_with_nothing_asked(way, reason):
    game = picked("W G8s B9t", "R7c", "W")
    click(game, "table.play", way)
    assert reason in Screen(game).text


def test_a_flipped_wild_is_asked_about_at_once():
    game = picked("G8s B9t", "R7c")
    for action, value in [("table.play", "flip"), ("table.color:-1", "blue"), ("table.number:-1", 5)]:
        click(game, action, value)
    assert str(game.state.rule) == "W=B5"
