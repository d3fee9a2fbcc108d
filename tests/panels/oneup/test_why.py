import re

from onelib import oneup
from onelib.panels.oneup.why import why


def values(markup):
    return re.findall(r'data-action="why" data-value="([^"]*)"', markup)


def test_a_level_opens_and_closes():
    state = oneup.position(".GPR./RPYGY/GPYPY/.RGR.")
    first = why(state, "why")
    second = why(state, "why", values(first)[0])
    assert "within 5 turns" in first and "within 4 turns" in second
    back, deeper, *_ = values(second)
    assert back == "" and values(why(state, "why", deeper))[0] == values(first)[0]


def test_without_a_proved_win_it_shows_the_turn_or_says_why_not():
    three = oneup.Rules(players=3)
    assert "What can I do this turn?" in why(oneup.position(".GPR./RPYGY/GPYPY/.RGR.", three), "why")
    assert "all the bearings on the board" in why(oneup.start(three), "why")
