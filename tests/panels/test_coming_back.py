"""What the course and the games keep, and what they do with it the next day."""

import json
from pathlib import Path

import pytest

from onelib import Match, doubleup, oneup, records
from onelib.learn import progress
from onelib.panels.course import CoursePanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.keeping_progress import ProgressPanel
from onelib.panels.oneup.game import OneUpGamePanel
from tests.panels.screen import Screen, click, drag, lay, let_bots_play, slide

START = oneup.position(".GRG./PYPYP/RGRGR/.YPY.")
TABLE = doubleup.position(["R3c B9t B8t", "P9t P8t P2t"], "R7c", "Y2t Y3t Y4t Y5t")
VERSION_1 = Path(__file__).parents[1] / "progress" / "version-1.json"


@pytest.fixture(autouse=True)
def kept():
    with progress.using(progress.Progress()) as kept:
        yield kept


def test_an_exercise_keeps_its_moves_wrong_tries_and_hints(kept):
    course = CoursePanel("oneup", chapter=2)
    click(course, "hint")
    drag(course, "c2-b1", "stage")
    drag(course, "c2-c1", "stage")
    course = CoursePanel("oneup", chapter=2)
    drag(course, "c1-b1", "stage")
    answer = ["c2-c1", "c1-b1"]
    expected = {"hints": 1, "misses": 1, "wrong": [["c2-b1"]], "moves": answer, "solved": answer}
    assert kept.get("exercise/oneup/two-moves") == expected
    click(course, "restart")
    assert CoursePanel("oneup").solved == ("two-moves",)


def test_a_course_opens_where_it_was_left_but_its_picture_does_not():
    course = CoursePanel("doubleup")
    picture = course.picture()
    course.press("chapter", "3")
    again = CoursePanel("doubleup")
    assert (again.exercise, again.picture()) == (course.exercise, picture)


def test_the_picture_of_a_chapter_gives_tasks_and_no_answers():
    for game in ("oneup", "doubleup"):
        course = CoursePanel(game, chapter=1)
        assert course.exercise.title in course.picture()
        assert not any(spoiler in course.picture() for spoiler in ("Answer", "ol-arrow", "Now:"))


def test_a_chapter_started_afresh_leaves_the_rest_and_can_be_brought_back(kept):
    kept.merge(VERSION_1.read_bytes())
    first, whole = CoursePanel("oneup", chapter=1), CoursePanel("oneup")
    for _ in range(2):
        click(first, "files.forget", "own")
    assert (first.solved, whole.solved) == ((), ("two-moves",))
    click(first, "files.bring_back")
    assert whole.solved == ("row", "two-moves")


def test_a_version_1_file_still_opens():
    summary, game = ProgressPanel(), DoubleUpGamePanel()
    summary.press("files.upload", VERSION_1.read_bytes())
    assert "2 of 17 in ONE UP" in Screen(summary).text and "1 game" in Screen(summary).text
    assert (game.match.start, len(game.match.moves), game.match.seats) == (doubleup.deal(2, 4), 1, ("Zoë", "greedy"))
    summary.press("files.upload", VERSION_1.read_bytes()[:-9])
    assert "Not opened." in Screen(summary).text and "2 of 17" in Screen(summary).text


@pytest.mark.parametrize("junk", [None, True, -1, 10**30, "x", [], [["x"]], ["a1-a1"], {}, {"record": 1}])
def test_a_section_with_nonsense_in_it_breaks_no_panel(kept, junk):
    kept.merge(VERSION_1.read_bytes())
    for name, section in kept.contents().sections.items():
        if name.startswith("game/"):
            for entry in section["game"]:
                kept.put(name, {"game": section["game"] | {entry: junk}, "last": junk})
                assert DoubleUpGamePanel().markup
        kept.put(name, dict.fromkeys([*section, "wrong", "misses"], junk))
    course = CoursePanel("oneup")
    assert course.solved == () and not DoubleUpGamePanel().match.moves
    click(course, "hint")
    drag(course, "c3-d3", "stage")
    assert kept.get("exercise/oneup/row")["wrong"][-1] == ["c3-d3"]


def test_a_game_is_taken_up_with_a_word_and_the_example_is_a_click_away():
    game = OneUpGamePanel(START, seed=3)
    picture = game.picture()
    game.press("seating.kind:1", "random")
    slide(game, "b1-a1")
    let_bots_play(game)
    click(game, "undo")
    assert not OneUpGamePanel(START, seed=4).match.length

    again = OneUpGamePanel(START, seed=3)
    assert "This is the game that you left." in Screen(again).text and again.picture() == picture
    click(again, "redo")
    assert (again.state, again.match.seats) == (game.match.go_to(2), ("you", "random"))
    click(again, "afresh")
    third = OneUpGamePanel(START, seed=3)
    assert (third.match.length, third.match.seats) == (0, ("you", "greedy"))
    click(third, "restore")
    assert third.state == game.state


def test_a_game_that_nobody_has_touched_is_not_kept(kept):
    let_bots_play(OneUpGamePanel(seats=["greedy", "you"]))
    OneUpGamePanel(Match(START, ["b1-a1"], ["Al", "Bo"])).press("nudge", "-1")
    assert not kept.storage


def test_a_shared_game_comes_back_covered_even_if_one_person_has_left():
    game = DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])
    click(game, "uncover")
    lay(game, "color R3c")
    assert "Hand the screen to Bo" in Screen(DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])).text
    game.press("seating.kind:1", "greedy")
    assert "Hand the screen to Al" in Screen(DoubleUpGamePanel(TABLE, seats=["Al", "Bo"])).text


def test_an_upload_keeps_both_games(kept):
    game = DoubleUpGamePanel()
    game.press("seed", "1")
    click(game, "new")
    lay(game, str(next(game.state.legal_moves())))
    kept.merge(VERSION_1.read_bytes())
    assert game.match.start == doubleup.deal(2, 1)
    assert len(kept.versions(game._section, "game")) == 2
    kept.forget()
    assert not game.match.moves and not Screen(game).controls("restore")


def test_a_kept_game_is_an_ordinary_record(kept):
    slide(OneUpGamePanel(START), "b1-a1")
    [section] = json.loads(kept.dumps())["sections"].values()
    assert records.loads(json.dumps(section["game"]["record"])).state == START.play("b1-a1")
