import pytest

from onelib import IllegalMove, oneup
from onelib.core.match import Match
from onelib.oneup import Rules
from onelib.oneup.puzzles import MAX_DEFENCE, MAX_WIN, stop_the_threat, win_in
from tests.oneup.brute_force import RULES, label, win_length


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_puzzles_hold_up_under_brute_force(rules):
    win, stop = win_in(2, rules=rules), stop_the_threat(2, rules=rules)
    assert win_length(win.state) == 2 and win.judge(win.solution).is_solved
    assert win_length(stop.state) is None and stop.judge(stop.solution).is_solved
    assert win_length(Match(stop.state, stop.solution).state) is None
    assert Match(oneup.position(stop.state.diagram, rules, 2, 1), stop.threat).state.winner == 1


@pytest.mark.parametrize(("make", "longest"), [(win_in, MAX_WIN), (stop_the_threat, MAX_DEFENCE)])
def test_every_length_is_on_offer_and_a_seed_fixes_the_puzzle(make, longest):
    for moves in range(1, longest + 1):
        puzzle = make(moves, seed=moves)
        assert len(puzzle.solution) == puzzle.state.moves_left == moves
        assert puzzle.judge(" ".join(map(str, puzzle.solution))).is_solved
    assert make(2, seed=1) == make(2, seed=1) != make(2, seed=2)
    for moves in (0, longest + 1):
        with pytest.raises(ValueError, match="moves must be"):
            make(moves)
    with pytest.raises(ValueError, match="from 1 to 2"):
        make(3, rules=Rules(counter_max=2))


@pytest.mark.parametrize("make", [win_in, stop_the_threat])
def test_every_answer_is_judged_by_the_goal(make):
    puzzle, verdicts = make(2, seed=3), []
    for first in puzzle.state.legal_moves():
        middle = puzzle.state.play(first)
        assert puzzle.judge([first]).is_finished == middle.is_over
        for second in middle.legal_moves():
            end, judgement = middle.play(second), puzzle.judge([first, second])
            is_safe = puzzle.kind == "stop" and not end.is_over and win_length(end) is None
            assert (judgement.is_finished, judgement.is_solved) == (True, end.winner == 0 or is_safe)
            assert not judgement.reply or Match(end, judgement.reply).state.winner == 1
            verdicts.append(judgement.is_solved)
    assert 0 < sum(verdicts) < len(verdicts) / 2


def test_forbidden_or_extra_moves_are_refused():
    puzzle = win_in(1)
    with pytest.raises(IllegalMove):
        puzzle.judge("a1-e4")
    with pytest.raises(ValueError, match="has 1 move, not 2"):
        puzzle.judge([*puzzle.solution, "a1-a2"])
