import pytest

from onelib import oneup
from onelib.core.bot_games import play_game
from onelib.core.rng import Rng
from onelib.oneup import Rules, book, bots
from onelib.oneup.analysis import analyse
from onelib.oneup.bots import perfect
from onelib.oneup.turns import turns_of

pytestmark = pytest.mark.usefixtures("no_tables", "small_budget")


def assert_wins_with_proof(match):
    assert (match.state.winner, match.state.counter <= 5) == (0, True)
    own_turns = (analyse(turn.state) for turn in turns_of(match) if turn.state.to_move == 0)
    assert {(found.result, found.proved) for found in own_turns} == {("win", True)}


@pytest.mark.parametrize(("defence", "games"), [("random", 60), ("greedy", 20), ("medium", 20), ("strong", 5)])
def test_it_beats_seeded_defences_from_the_empty_board(defence, games):
    for seed in range(games):
        assert_wins_with_proof(play_game(oneup.start(), [perfect, bots.BOTS[defence]], seed=seed))


def test_it_wins_set_ups_that_it_did_not_choose():
    won = [setup for setup in book.setups() if setup.verdict.winner == 0 and setup.verdict.round <= 5]
    for seed, setup in enumerate(won[::60]):
        assert_wins_with_proof(play_game(oneup.placing(setup.diagram), [perfect, bots.medium], seed=seed))


def test_it_wins_in_any_colours():
    assert_wins_with_proof(play_game(oneup.start(Rules(colors="YRGP")), [perfect, bots.medium], seed=1))


def test_it_opens_on_the_four_best_holes():
    assert sorted(map(str, book.best_placements(oneup.start()))) == ["b1", "b4", "d1", "d4"]
    assert bots.remark("perfect", oneup.start()) == ""


def test_without_a_proof_it_plays_as_expert_and_says_so():
    state = oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=6)
    assert not analyse(state).proved
    assert perfect(state, Rng(3)) == bots.expert(state, Rng(3))
    assert "playing as expert" in bots.remark("perfect", state)
