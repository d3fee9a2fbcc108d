import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.learn import progress
from onelib.panels.oneup import puzzle
from onelib.widgets import Puzzles


def click(widget, moves):
    for move in moves:
        widget.press("stage.hole", move.source)
        widget.press("stage.hole", move.target)


@pytest.mark.parametrize("kind", ["win", "stop"])
@pytest.mark.parametrize("rules", [oneup.Rules(), oneup.Rules(players=3, board="4x4-outside", colors="YPGR")])
def test_clicking_an_answer_solves_it_once(kind, rules):
    widget = Puzzles(kind, 2, rules=rules)
    for _ in range(2):
        widget.press("restart")
        assert not widget.judgement.is_finished
        click(widget, widget.puzzle.solution)
        assert widget.judgement.is_solved
        assert "You have solved 1 puzzle." in widget.markup


def test_a_failed_defence_shows_the_reply_and_can_be_undone():
    widget = Puzzles("stop", 1)
    wrong = next(move for move in widget.puzzle.state.legal_moves() if widget.puzzle.judge([move]).reply)
    click(widget, [wrong])
    assert "Not quite." in widget.markup
    assert "ol-arrow" in widget.markup
    click(widget, widget.judgement.reply)
    assert widget.stage.state == widget.puzzle.state.play(wrong)
    widget.press("undo")
    assert widget.stage.state == widget.puzzle.state


def test_a_forbidden_move_is_explained_and_costs_nothing():
    widget = Puzzles("win", 3)
    first = widget.puzzle.solution[0]
    click(widget, [first, oneup.Move(first.target, first.source)])
    assert "U5" in widget.markup
    assert widget.judgement.text == "2 moves to go."


@pytest.mark.parametrize("kind", ["win", "stop"])
def test_help_comes_only_when_asked_for_and_a_shown_answer_does_not_count(kind):
    widget = Puzzles(kind, 2)
    assert "Hint 1." not in widget.markup
    widget.press("hint")
    assert "Hint 1." in widget.markup
    assert "ol-arrow" not in widget.markup
    widget.press("show", "better")
    assert widget.markup.count("ol-arrow") == 2
    widget.press("restart")
    click(widget, widget.puzzle.solution)
    assert widget.judgement.is_solved
    assert "You have solved 0 puzzles." in widget.markup


def test_the_controls_bring_new_puzzles():
    widget = Puzzles("win", 3, seed=5)
    widget.press("next")
    assert widget.puzzle == Puzzles("win", 3, seed=6).puzzle
    widget.press("moves", "8")
    assert Match(widget.puzzle.state, widget.puzzle.solution).length == 8
    widget.press("kind", "stop")
    assert (widget.puzzle.kind, widget.puzzle.state.moves_left) == ("stop", 5)


def test_if_no_puzzle_turns_up_the_old_one_stays(monkeypatch):
    def none_found(*_, **__):
        raise ValueError("No win in 3 turned up.")

    widget = Puzzles()
    before = widget.puzzle
    monkeypatch.setattr(puzzle, "win_in", none_found)
    widget.press("next")
    assert widget.puzzle == before
    assert "No win in 3 turned up." in widget.markup


@pytest.mark.parametrize("options", [{"kind": "mate"}, {"moves": 11}, {"seed": -1}, {"rules": "4x5"}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Puzzles(**options)


def test_a_linked_puzzle_stays_and_no_tick_is_lost_when_another_tab_moves_on():
    sent = oneup.puzzles.win_in(2, seed=9)
    with progress.using(progress.Progress()):
        linked, other = Puzzles().posing("win", sent.state), Puzzles()
    click(other, other.puzzle.solution)
    other.press("next")
    linked.recall()
    assert linked.puzzle.state == sent.state
    click(linked, sent.solution)
    assert "You have solved 2 puzzles." in linked.markup


def test_the_puzzle_in_hand_and_the_count_are_there_on_the_next_visit():
    with progress.using(progress.Progress()):
        first = Puzzles("win", 2)
        example, stand_in = first.puzzle, first.picture()
        click(first, example.solution)
        first.press("next")
        later = Puzzles("win", 2)
        assert later.puzzle == first.puzzle != example
        assert "where you left off. You have solved 1 puzzle." in later.markup
        assert later.picture() == stand_in
        assert Puzzles("win", 3).puzzle.state.moves_left == 3
        later.press("first")
        assert later.puzzle == example
