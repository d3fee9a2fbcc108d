import re

import pytest

from onelib import doubleup, oneup
from onelib.core.options import options_of
from onelib.panels.doubleup.strategy_card import StrategyCardPanel
from onelib.panels.reference import ReferenceCardPanel
from onelib.views.reference import Reference
from tests.options import possible, values_of

ROOM = 552  # pixels between the site's links and its tab bar, on a screen 720 high


def wordiest(kind):
    """The rules whose every option in turn makes the card longest."""
    options = {}
    for name in options_of(kind):
        tries = filter(None, (possible(kind, options | {name: value}) for value in values_of(kind, name)))
        options[name] = getattr(max(tries, key=lambda rules: len(str(Reference(rules).lines))), name)
    return kind(**options)


@pytest.mark.parametrize("kind", [oneup.Rules, doubleup.Rules], ids=["oneup", "doubleup"])
def test_even_the_wordiest_card_fits_a_phone_and_prints_four_to_a_page(show, kind):
    card = show(ReferenceCardPanel(wordiest(kind)), width=386, height=720)
    assert card.locator("article").bounding_box()["height"] <= ROOM
    card.get_by_text("Print four to a page").click()
    printed = card.page.frame_locator(".ol-printer").locator("article")
    printed.nth(3).wait_for(state="attached")
    card.page.set_content(card.page.locator(".ol-printer").get_attribute("srcdoc"))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", card.page.pdf(format=paper))) == 1


def test_both_strategy_cards_print_on_one_side_of_a_sheet(show):
    page = show(StrategyCardPanel()).page
    page.set_content(StrategyCardPanel().sheet())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
