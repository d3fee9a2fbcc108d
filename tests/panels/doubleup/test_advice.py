import pytest

from onelib import doubleup
from onelib.doubleup.engine.notation import offer_words
from onelib.learn.progress import Progress, using
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.doubleup.advice import TableAdvicePanel
from onelib.panels.doubleup.referee import DoubleUpRefereePanel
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


def test_it_says_who_will_draw():
    view = doubleup.seen("G3c Y8c B2c R9t", "P7c", others=[1, 4])
    panel, ahead = TableAdvicePanel(view), doubleup.forecast(view)
    click(panel, "advise")
    outlook = ahead[ahead.options[0].move]
    assert f"you draw about {outlook.mine.value:.1f}" in Screen(panel).text
    assert f"come back {float(outlook.odds.comes_back):.0%}" in Screen(panel).text
    assert any(element.get("aria-label", "").startswith("Cards drawn. You") for element in Screen(panel).elements)


def test_it_follows_the_referee_and_agrees_with_it():
    with using(Progress()):
        referee, early = DoubleUpRefereePanel(), TableAdvicePanel()
        click(referee, "page", "try")
        click(referee, "page", "setup")
        assert "referee's position" not in Screen(early).text
        for key, cards in {"hands[0]": "R2t B9c", "hands[1]": "G5s Y5t P8c", "rule": "B5c", "to_move": "1"}.items():
            referee.press(f"setup.set:{key}", cards)
        referee.press("options.set:target", "50")
        referee.press("setup.set:scores[1]", "30")
        late, apart = TableAdvicePanel(), TableAdvicePanel(doubleup.deal(2))
    for panel in (early, late):
        assert "referee's position, as Player 2 sees it" in Screen(panel).text
        assert panel.setup.view() == referee.setup.build().view()
    assert apart.setup.view() == doubleup.deal(2).view()

    click(referee, "page", "try")
    for panel in (referee, late):
        click(panel, "advise")
    assert referee.announcement == late.announcement and "Player 2's chance of winning" in Screen(referee).text
    click(late, "setup.step:other 1", 1)
    assert late.setup.view() == doubleup.seen("G5s Y5t P8c", "B5c", [3], rules=referee.state.rules, scores=[30, 0])
    referee.press("try", "number G5s")
    assert "chance of winning" not in Screen(referee).text and late.setup.view() == referee.state.view()


@pytest.mark.parametrize("action", ["referee", "analyse"])
def test_its_position_goes_on_to_the_referee_and_the_analysis_board(action):
    panel = asked(hand="B1 O5c", rule="B2c", other_1="2")
    click(panel, action)
    assert panel.guest.state.view() == panel.setup.view() and "are made up" in Screen(panel).text
    if action == "referee":
        click(panel, "analyse")
    assert "The coach is thinking" in Screen(panel).text
    click(panel, "leave")
    click(panel, "setup.clear:hand")
    click(panel, action)
    assert not panel.guest and "Your hand is missing" in Screen(panel).text
