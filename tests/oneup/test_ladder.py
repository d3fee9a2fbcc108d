import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.oneup.ladder import tasks
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import Search
from tests.oneup.brute_force import win_length

pytestmark = pytest.mark.usefixtures("no_tables")


def whole_turns(state):
    """One line to each way that the turn can end."""
    lines = {state: ()}
    for _ in range(state.moves_left):
        lines = {at.play(move): (*line, move) for at, line in lines.items() for move in at.legal_moves()}
    return lines


def test_it_climbs_from_one_move_wins_to_traps():
    assert len({rung.key for rung in tasks()}) == len(tasks()) >= 25
    assert [rung.difficulty for rung in tasks()] == sorted(rung.difficulty for rung in tasks())
    assert tasks()[0].goal.endswith("win in 1 move.") and tasks()[-1].key.startswith(("trap", "escape"))


@pytest.mark.parametrize("rung", tasks(), ids=lambda rung: rung.key)
def test_each_answer_meets_its_task_and_another_as_good_passes(rung):
    state, kind = rung.state, rung.kind
    assert rung.judge(rung.solution).is_solved
    if kind == "win":
        assert Match(state, rung.solution).state.winner == state.to_move
        assert (win_length(state) if state.counter < 5 else len(oneup.shortest_win(state))) == state.counter
        return
    prover, ahead = Prover(Search(state.rules), bits=16), {"stop": 0, "trap": 1, "escape": 2}[kind]
    right, wrong = [], []
    for end, line in whole_turns(state).items():
        (right if not end.is_over and prover.is_forced(end, ahead)[0] == (kind == "trap") else wrong).append(line)
    assert Match(state, rung.solution).state in [Match(state, line).state for line in right]
    assert rung.judge(right[-1]).is_solved
    assert not all(rung.judge(line).is_solved for line in wrong)
