import pickle
from pathlib import Path

import pytest

from onelib.games import GAMES
from onelib.learn import progress
from onelib.learn.progress import Progress
from onelib.panels.ladder import LadderPanel
from onelib.panels.oneup.puzzle import PuzzlesPanel
from tests.panels.coach.games import answer
from tests.panels.screen import Screen, click

both_games = pytest.mark.parametrize("game", list(GAMES))


@both_games
def test_a_solved_rung_is_still_solved_tomorrow(game):
    first, second, *_ = GAMES[game].ladder
    with progress.using(Progress()) as saved:
        today = LadderPanel(game)
        assert first.reason not in Screen(today).text
        answer(today, today, first.solution)
        tomorrow = LadderPanel(game)
    assert (tomorrow.solved, tomorrow.task) == ((first.key,), second)
    assert tomorrow.picture() == LadderPanel(game).picture()
    saved.forget()
    assert (tomorrow.solved, tomorrow.task) == ((), first)


@both_games
def test_copying_the_answer_earns_no_tick(game):
    ladder = LadderPanel(game)
    click(ladder, "show", "better")
    click(ladder, "restart")
    answer(ladder, ladder, ladder.task.solution)
    assert ladder.solved == ()
    assert "will come round again" in Screen(ladder).text


@both_games
def test_every_answer_can_be_shown(game):
    ladder = LadderPanel(game)
    for index, rung in enumerate(GAMES[game].ladder):
        ladder.press("go", str(index))
        ladder.press("show", "better")
        ladder.press("step", str(len(rung.solution)))
        assert f"Move {len(rung.solution)} of {len(rung.solution)}" in Screen(ladder).text


@both_games
def test_the_last_hint_gives_the_move_and_so_earns_no_tick(game):
    ladder = LadderPanel(game)
    (move,) = ladder.task.solution
    while Screen(ladder).controls("hint"):
        assert ladder.stage.advice(move) not in Screen(ladder).text
        click(ladder, "hint")
    assert ladder.stage.advice(move) in Screen(ladder).text
    answer(ladder, ladder, [move])
    assert ladder.judgement.is_solved and ladder.solved == ()


def test_a_chosen_puzzle_stays_when_another_tab_moves_on():
    with progress.using(Progress()):
        linked, other = LadderPanel("oneup"), LadderPanel("oneup")
    click(linked, "go", 5)
    answer(other, other, other.task.solution)
    linked.recall()
    assert linked.task is GAMES["oneup"].ladder[5] and len(linked.solved) == 1


def test_puzzles_solved_and_mistakes_kept_in_version_1_still_count():
    with progress.using(Progress()) as saved:
        saved.merge(Path(__file__).with_name("progress-1-puzzles.json").read_bytes())
        for key, game in GAMES.items():
            text = Screen(LadderPanel(key)).text
            assert f"Ladder: 1 of {len(game.ladder)}" in text and "Your mistakes: 1 of 1" in text
        puzzles = PuzzlesPanel("win", 2)
        assert "Puzzle number 1, where you left off" in Screen(puzzles).text
        click(puzzles, "first")
        answer(puzzles, puzzles, puzzles.task.solution)
        assert "You have solved 1 puzzle." in Screen(puzzles).text


@both_games
def test_a_puzzle_can_be_sent_to_the_python_that_answers_while_the_coach_compiles(game):
    assert pickle.loads(pickle.dumps(GAMES[game].ladder)) == GAMES[game].ladder


def test_an_empty_shelf_says_how_to_fill_it():
    ladder = LadderPanel("oneup")
    click(ladder, "shelf", "own")
    assert "press Review" in Screen(ladder).text
