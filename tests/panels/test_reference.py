import dataclasses

import pytest

from onelib import doubleup, oneup
from onelib.core.options import option, options_of
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.reference import ReferenceCardPanel
from onelib.views.doubleup.reference import examples
from onelib.views.reference import Reference
from tests.doubleup.random_play import OWN_DECK
from tests.oneup.random_play import NOTCHED
from tests.options import possible, values_of
from tests.panels.fields import enter
from tests.panels.screen import Screen, click
from tests.site.tabs import Tab

each_game = pytest.mark.parametrize("kind", [oneup.Rules, doubleup.Rules], ids=["oneup", "doubleup"])


@each_game
def test_every_value_of_every_option_gives_a_card_of_its_own_with_the_change_marked(kind):
    usual = Reference(kind()).html()
    assert "<mark>" not in usual and "†" in usual
    for name in options_of(kind):
        others = filter(None, (possible(kind, {name: value}) for value in values_of(kind, name)[1:]))
        cards = [Reference(rules) for rules in others]
        assert len({usual, *(card.html() for card in cards)}) == len(cards) + 1, name
        assert all("{" in str(card.lines) and "{}" not in str(card.lines) for card in cards), name


def test_an_option_that_the_card_has_never_heard_of_shows_too():
    @dataclasses.dataclass(frozen=True)
    class Later(doubleup.Rules):
        song: bool = option(False, "Song", "D5", choices={False: "No", True: "Yes"}, ways={True: "The loser <sings>."})
        verses: int = option(1, "Verses", "D5", span=(1, 9), ways={2: "Two verses."})

    assert "The loser <sings>. ★ Verses: 3. ★" in Screen(ReferenceCardPanel(Later(song=True, verses=3))).text


@pytest.mark.parametrize("deck", [doubleup.Rules().deck, OWN_DECK, OWN_DECK[::3], "R1", "R10t G10c B1 W"])
def test_each_picture_is_a_legal_play_with_cards_of_the_deck(deck):
    rules = doubleup.Rules(deck=deck)
    rule, plays = examples(rules)
    assert len(rules.cards) < 100 or all(plays.values())
    for kind, cards in plays.items():
        if hand := [card for card in cards if card != rule]:
            assert {rule, *hand} <= set(rules.cards)
            state = doubleup.position([hand, hand], rule, rules=rules)
            assert any(len(move.cards) == len(hand) for move in state.legal_moves(kind))
    assert ReferenceCardPanel(rules).picture()


def test_the_card_follows_the_box_and_is_not_printed_with_impossible_rules():
    box = OwnComponentsPanel()
    card = ReferenceCardPanel(oneup.Rules(advanced=True), components=box)
    enter(box, "oneup.board_file", NOTCHED.encode())
    assert card.rules == oneup.Rules(advanced=True, board=NOTCHED)
    enter(card, "options.set:opening", "ready")
    assert "ready-made set-up is for the 4 × 5 board" in Screen(card).text and not Screen(card).controls("print")
    click(card, "usual")
    enter(ready := ReferenceCardPanel(oneup.Rules(opening="ready"), components=box), "options.set:opening", "toss")
    assert ready.rules == oneup.Rules(opening="toss", board=NOTCHED)
    click(card, "print")
    assert card.outbox[-1][0]["print"].count(Reference(card.rules).html()) == 4


def test_on_the_site_it_has_the_rules_of_the_game_and_keeps_its_own_changes():
    tab = Tab()
    tab.open("doubleup/play")
    tab.fill("options.set:stuck_draw", 3)
    tab.fill("new", "")
    tab.open("doubleup/card")
    tab.fill("options.set:hand_size", 7)
    tab = Tab(tab.stored)
    tab.open("doubleup/card")
    assert "Deal 7 cards each. ★" in tab.text and "Then draw 3. ★" in tab.text
