import pytest

from onelib import oneup
from onelib.oneup.picture_plan import picture_of
from onelib.panels.oneup.plan_drill import PlanDrillPanel, turn_task
from tests.panels.screen import Screen, click

PLAN = oneup.winning_plan()
FIRST_OF_ROUND_FOUR = next(picture for picture in PLAN.pictures if picture.round == 4)


def play(panel, moves):
    for move in moves:
        for hole in filter(None, move):
            click(panel, "stage.hole", hole)


def play_to_the_win(panel):
    while not panel.stage.state.is_over:
        if Screen(panel).controls("reply"):
            click(panel, "reply")
        else:
            play(panel, panel.task.solution)


def test_a_whole_game_earns_ticks_that_are_kept():
    panel = PlanDrillPanel()
    play_to_the_win(panel)
    assert "You have won in round" in Screen(panel).text and len(panel.learnt) >= 3
    later = PlanDrillPanel()
    later.progress.merge(panel.progress.dumps())
    assert later.learnt == panel.learnt and "unaided: ✓" in Screen(later).text


@pytest.mark.parametrize("help_", ["hint", "show", "miss"])
def test_a_helped_turn_earns_no_tick(help_):
    panel = PlanDrillPanel()
    for _ in range(4):
        play(panel, panel.task.solution)
    if help_ == "miss":
        play(panel, [next(move for move in panel.task.state.legal_moves() if not panel.task.judge([move]).is_solved)])
    else:
        click(panel, help_)
    panel.press("restart")
    play(panel, panel.task.solution)
    assert "That is picture 1" in Screen(panel).text and panel.learnt == ()


def test_a_wrong_placement_is_told_the_rule():
    panel = PlanDrillPanel()
    click(panel, "stage.hole", "c2")
    assert "The plan places elsewhere" in Screen(panel).text and panel.stage.state.placed == 1


def test_practice_comes_to_every_picture():
    panel = PlanDrillPanel()
    for _ in PLAN.pictures:
        click(panel, "missing")
        play(panel, panel.task.solution)
    assert panel.learnt == tuple(picture.name for picture in PLAN.pictures)


def test_a_picture_that_is_not_safe_fails():
    state = oneup.position("..P.R/RGPGP/PYGYY/YRG.R", counter=4, last_move="a4-a3")
    task, wanted = turn_task(state)
    judgement = task.judge(risky := "d3-d4 a3-a4 a2-a3 a1-a2")
    assert picture_of(task.attempt(risky.split())[0].state) in FIRST_OF_ROUND_FOUR.images()
    assert not judgement.is_solved and "not safe" in judgement.text and judgement.reply
    assert wanted.name == "4C" and task.judge(task.solution).is_solved


def test_only_the_first_picture_in_reach_passes():
    picture = next(picture for picture in PLAN.pictures if picture.name == "2A")
    task, _ = turn_task(oneup.position(picture.example[0], counter=2, last_move=picture.example[1]))
    for end, line in oneup.endings(task.state).items():
        assert task.judge(line).is_solved == (picture_of(end) in picture.images())
