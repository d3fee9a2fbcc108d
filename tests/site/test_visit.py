import json

from onelib.site.visit import Visit
from tests.site.tabs import Tab, finish_first_lesson, game_in_hand, play_on, start_game


def test_a_later_visit_carries_on_and_another_browser_does_not():
    tab = Tab()
    finish_first_lesson(tab, "oneup")
    start_game(tab, "oneup")
    play_on(tab, "oneup", most=2)
    for stored, solved, is_resumed in ((tab.stored, "1 of", True), ({}, "0 of", False)):
        later = Tab(stored)
        later.open("oneup/learn")
        assert solved in later.text
        later.open("oneup/play")
        assert ("the game that you left" in later.text) == is_resumed


def test_a_tab_takes_up_what_another_has_stored():
    first, second = Tab(), Tab()
    second.open("oneup/learn")
    finish_first_lesson(first, "oneup")
    second.ask(stored=first.stored)
    second.open("oneup/learn")
    assert "1 of" in second.text


def test_your_own_board_reaches_the_referee_and_the_next_game_on_this_visit_and_the_next():
    tab = Tab()
    tab.open("oneup/play")
    tab.open("box")
    tab.tap("oneup.draw", "5x5")
    assert "Run" not in tab.text
    for each in (Tab(dict(tab.stored)), tab):
        each.open("oneup/referee")
        assert "e5" in each.markup
        each.open("oneup/play")
        each.tap("board.hole", "c5")
        assert game_in_hand(each, "oneup").start.rules.board == "5x5"
        each.open("oneup/start")
        each.tap("skip")
        assert "e5" in each.markup


def test_a_damaged_box_is_ours_again():
    tab = Tab()
    tab.open("box")
    tab.tap("oneup.draw", "5x5")
    tab.fill("doubleup.our_deck", "")
    later = Tab(
        {name: text.replace('"5x5"', "[5]").replace('"deck": [', '"deck": [7, ') for name, text in tab.stored.items()}
    )
    later.open("box")
    assert "20 holes" in later.text


def test_a_fault_is_reported_and_the_click_is_still_answered():
    visit, answers = Visit(), []
    request = {"address": "oneup/learn", "message": {"action": "nothing", "value": "", "view": "v"}}
    visit.handle(json.dumps(request), lambda answer: answers.append(json.loads(answer)))
    assert answers[0]["message"] == {"done": "v"}
    assert "no action" in answers[1]["fault"]
