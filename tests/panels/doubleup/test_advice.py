import pytest

from onelib import doubleup
from onelib.doubleup.engine.notation import offer_words
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.doubleup.advice import TableAdvicePanel
from tests.panels.screen import Screen, click


def asked(**typed):
    panel = TableAdvicePanel()
    for key, words in typed.items():
        panel.press(f"setup.set:{key.replace('_', ' ')}", words)
    click(panel, "advise")
    return panel


def test_the_form_gives_the_advisers_advice_until_it_is_changed():
    panel = asked(hand="blue 1, O5c", rule="B2c", players="3", other_1="4", other_2="2", discards="R7c")
    best = doubleup.advise(doubleup.seen("B1 O5c", "B2c", others=[4, 2], discards="R7c")).options[0]
    assert f"{offer_words(best.move)} {best.chance:.0%}" in Screen(panel).text
    assert "our inferred deck" in Screen(panel).text and "chance of winning" in Screen(panel).text
    click(panel, "setup.step:stack", 1)
    assert "chance of winning" not in Screen(panel).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hand": ""}, "Your hand is missing"),
        ({"rule": "<b>"}, "The rule: "),
        ({"other_1": "few"}, "Cards of the next player must be a whole number"),
        ({"other_1": "0"}, "Cards of the next player must be"),
    ],
)
def test_a_slip_is_named_in_the_forms_words(typed, cause):
    panel = asked(**typed)
    assert f"No advice. {cause}" in Screen(panel).text
    assert "<b>" not in panel.markup


def test_it_takes_up_the_readers_deck():
    box = OwnComponentsPanel(deck=doubleup.Rules().cards[:60])
    panel = TableAdvicePanel(components=box)
    assert panel.options.rules().cards == box.deck
    box.press("doubleup.our_deck")
    assert panel.options.rules().cards == doubleup.Rules().cards


def test_a_winning_play_says_that_it_wins():
    text = Screen(asked(hand="R3c G4s", rule="R7c")).text
    assert text.count("That wins at once.") == 1 and "close call" not in text
