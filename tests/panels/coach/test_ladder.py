import pytest

from onelib import reviews
from onelib.learn import progress
from onelib.learn.progress import Progress
from onelib.panels.coach.ladder import LadderPanel
from tests.panels.coach.games import answer
from tests.panels.screen import Screen, click

both_games = pytest.mark.parametrize("game", list(reviews.GAMES))


@both_games
def test_a_solved_rung_is_still_solved_tomorrow(game):
    first, second, *_ = reviews.rungs(game)
    with progress.using(Progress()) as saved:
        today = LadderPanel(game)
        assert first.reason not in Screen(today).text
        answer(today, today.task, first.answer)
        tomorrow = LadderPanel(game)
    assert (tomorrow.solved, tomorrow.task.puzzle) == ((first.key,), second)
    assert tomorrow.picture() == LadderPanel(game).picture()
    saved.forget()
    assert (tomorrow.solved, tomorrow.task.puzzle) == ((), first)


@both_games
def test_copying_the_answer_earns_no_tick(game):
    ladder = LadderPanel(game)
    click(ladder, "task.show", "better")
    click(ladder, "task.again")
    answer(ladder, ladder.task, ladder.task.puzzle.answer)
    assert ladder.solved == ()
    assert "will come round again" in Screen(ladder).text


@both_games
def test_every_answer_can_be_shown(game):
    ladder = LadderPanel(game)
    for index, rung in enumerate(reviews.rungs(game)):
        ladder.press("go", str(index))
        ladder.press("task.show", "better")
        ladder.press("task.step", str(len(rung.answer)))
        assert f"Move {len(rung.answer)} of {len(rung.answer)}" in Screen(ladder).text


def test_an_empty_shelf_says_how_to_fill_it():
    ladder = LadderPanel("oneup")
    click(ladder, "shelf", "own")
    assert "press Review" in Screen(ladder).text
