"""Whatever is typed or chosen, a message calls an option what its control calls it."""

import re

import pytest

from onelib import doubleup, oneup
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.doubleup.referee import DoubleUpRefereePanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from tests.panels.screen import Screen

CODE = re.compile(r"\b[a-z]+_[a-z_]+\b|(?<!-)\b[a-z]+=\S|\b(True|False)\b|\bnot None\b|\b[a-z]+\(")


def entries(panel):
    """Every choice of every list, and numbers that are too small, too large or none for every field."""
    action = ""
    for element in Screen(panel).elements:
        action = element.get("data-action", action)
        if element["tag"] == "option":
            yield action, element["value"]
        elif element.get("type") == "text":
            yield from ((action, typed) for typed in ("0", "99", "x"))


@pytest.mark.parametrize(
    ("kind", "go"),
    [
        (OneUpGamePanel, ("new", "")),
        (DoubleUpGamePanel, ("new", "")),
        (OneUpRefereePanel, ("page", "try")),
        (DoubleUpRefereePanel, ("page", "try")),
    ],
)
def test_no_message_speaks_python(kind, go):
    refusals, slips = 0, set()
    for entry in entries(kind()):
        panel = kind()
        panel.press(*entry)
        panel.press(*go)
        text = f"{Screen(panel).text} {panel.announcement}"
        refusals += 'role="alert"' in panel.markup
        slips |= {text[max(found.start() - 40, 0) : found.end() + 40] for found in CODE.finditer(text)}
    assert refusals and not slips


@pytest.mark.parametrize("game", [oneup, doubleup])
def test_no_ruling_speaks_python(game):
    for ruling in game.RULINGS.values():
        words = [ruling.book, ruling.ours, *(variant.effect for variant in ruling.variants)]
        assert not CODE.search(" ".join([*words, *(question.answer for question in ruling.questions)])), ruling.id
