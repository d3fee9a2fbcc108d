import json
from pathlib import Path

import pytest

from onelib import doubleup
from onelib.games import GAMES
from onelib.learn import progress
from onelib.panels.first_game import FirstGamePanel
from tests.panels.coach.games import answer
from tests.panels.screen import Screen, click

MOST_WORDS = 550  # under three minutes at 200 a minute, which leaves two for the moves


def steps(first):
    """Each step as it opens. It is then answered as the script has it, unless the caller has answered it."""
    while not first.game:
        yield (task := first.task)
        if first.task is task and not first.judgement.is_finished:
            answer(first, first, task.solution)
        if first.task is task:
            click(first, "next")


def opened(game, title):
    first = FirstGamePanel(game)
    next(task for task in steps(first) if task.title == title)
    return first


def ways(first):
    return {e["data-value"] for e in Screen(first).elements if e.get("data-action") == "stage.play"}


@pytest.mark.parametrize("game", GAMES)
def test_it_is_one_short_game_that_is_won_and_leads_to_a_real_one(game):
    first = FirstGamePanel(game)
    tasks = list(steps(first))
    assert tasks[0].title == "Set up"
    assert first.stage.state.winner == 0
    assert sum(len(f"{task.lesson} {task.goal} {task.reason}".split()) for task in tasks) < MOST_WORDS
    assert (first.game.match.seats[0], first.game.match.length) == ("you", 0)
    assert first.game.markup in first.markup


def test_the_deal_is_from_the_whole_deck():
    start = FirstGamePanel("doubleup").task.state
    assert sorted([*start.hands[0], *start.hands[1], *start.rule.cards, *start.deck]) == sorted(doubleup.Rules().cards)


def test_a_way_has_a_button_only_once_it_is_taught():
    first, taught = FirstGamePanel("doubleup"), set()
    for task in steps(first):
        taught |= {move.split()[0] for move in task.solution}
        assert ways(first) == ({"double-up", "pass"} if task.state.victim else taught - {"double-up"})


@pytest.mark.parametrize(
    ("game", "title", "passes"),
    [("doubleup", "Add up to it", 2), ("doubleup", "Wilds", 10), ("doubleup", "Double Up!", 60)],
)
def test_a_choice_that_the_words_leave_open_is_the_learners(game, title, passes):
    task = opened(game, title).task
    assert sum(task.judge([move]).is_solved for move in task.state.legal_moves()) == passes


def test_the_game_goes_on_from_the_learners_own_choice():
    first = opened("doubleup", "Double Up!")
    answer(first, first, ["double-up W=B3"])
    assert str(first.stage.state.rule) == "W=B3"
    assert [task.title for task in steps(first)] == ["Double Up!", "Go out"]


@pytest.mark.parametrize(
    ("title", "holes", "words"),
    [
        ("Keep them apart", ["c3"], "c3 touches your red on b2"),
        ("Not in a corner", ["a1"], "a1 is an access square"),
        ("No going straight back", ["b3", "b4"], "the last move may not be reversed"),
        ("Set up", ["c3"], "The rules allow that, but this game needs another move. Place a bearing on b2."),
    ],
)
def test_a_wrong_move_gets_its_reason_and_changes_nothing(title, holes, words):
    first = opened("oneup", title)
    for hole in holes:
        click(first, "stage.hole", hole)
    assert words in Screen(first).text
    assert first.stage.state == first.task.state


def test_hint_gives_the_move():
    first = opened("doubleup", "Go out")
    click(first, "hint")
    assert "Add up" in Screen(first).text


@pytest.mark.parametrize("game", GAMES)
def test_it_comes_back_as_it_was_left(game):
    with progress.using(progress.Progress()):
        first = FirstGamePanel(game)
        for task in steps(first):
            assert FirstGamePanel(game).markup == first.markup
            answer(first, first, task.solution)
            assert FirstGamePanel(game).markup == first.markup


def test_the_real_game_comes_back_and_outlasts_the_guide():
    with progress.using(progress.Progress()):
        first = FirstGamePanel("oneup")
        for action, value in [("skip", ""), ("board.hole", "c2")]:
            click(first, action, value)
        later = FirstGamePanel("oneup")
    assert later.game.state.at("c2") == "R"
    click(later, "guided")
    later.press("think", "1")  # the game's timer, come late
    assert (later.game, later.task.title) == (None, "Set up")
    click(later, "skip")
    assert later.game.state.at("c2") == "R"


def test_a_real_game_that_is_forgotten_leaves_the_screen():
    first = FirstGamePanel("oneup")
    for action, value in [("skip", ""), ("board.hole", "c2")]:
        click(first, action, value)
    first.progress.forget("game")
    assert "c2, empty" in first.markup


def test_the_real_game_has_its_own_guests_and_messages():
    first = FirstGamePanel("oneup")
    click(first, "skip")
    first.press("next")  # a late click
    first.outbox.clear()
    click(first, "analyse")
    assert first.outbox == [({"reveal": True}, [])]
    click(first, "leave")
    click(first, "board.hole", "c2")
    assert first.announcement == first.game.announcement


def kept(change):
    sections = json.loads(Path(__file__).with_name("progress-1-guide.json").read_text(encoding="utf-8"))["sections"]
    store = progress.Progress()
    for name, section in sections.items():
        store.put(name, {"guide": section["guide"] | change})
    with progress.using(store):
        return FirstGamePanel("oneup")


def test_the_first_version_of_what_is_kept_still_opens():
    first = kept({})
    assert (first.task.title, first.stage.state.at("a4")) == ("Slide one step", "R")


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"step": 99}, {"step": 0}, {"before": 3}, {"before": [1]}, {"moves": ["d4-e4"]}, {"moves": [[]]}],
)
def test_what_is_damaged_is_said_to_be(change):
    first = kept(change)
    assert first.task.title == "Set up"
    assert "is damaged" in Screen(first).text
