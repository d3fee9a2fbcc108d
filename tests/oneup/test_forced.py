from dataclasses import replace

import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Rules, book
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import Search
from tests.oneup.brute_force import label, tense_position, tense_positions, wins_by

pytestmark = pytest.mark.usefixtures("no_tables")

AMPLE = 600  # seconds; each search that is given this ends by itself
EARLY_WIN = "...G./GR.../.RRR./.G.G."
TWO_PLAYERS = [
    Rules(),
    Rules(reversal="own", advanced=True),
    Rules(board="4x4-outside", colors="PYRG"),
    Rules(board="5x5", counter_max=None),
]


def assert_line_wins_in_its_round(state, solution):
    end = Match(state, solution.line).state
    assert (solution.proved, end.winner, end.counter) == (True, solution.winner, solution.round)


@pytest.mark.parametrize("rules", TWO_PLAYERS, ids=label)
def test_proofs_and_refutations_agree_with_brute_force(rules):
    rng, prover, wanted = Rng(7), Prover(Search(rules), bits=12), {True: 3, False: 3}
    states = tense_positions(rules, rng, 1, steps=1)
    while any(wanted.values()):
        state = next(states)
        turns = 2 if rules.board == "5x5" and state.to_move == 0 else 1 + rng.below(2)
        rounds, seat = divmod(state.to_move + turns, 2)
        answer = prover.is_forced(state, turns)[0]
        if wanted[answer] and not oneup.shortest_win(state) and (rules.board != "5x5" or state.to_move == 0):
            wanted[answer] -= 1
            assert answer == wins_by(state, seat, 1 + rounds), (state, turns)


@pytest.mark.parametrize("rules", TWO_PLAYERS[:3], ids=label)
def test_solve_gives_the_earliest_round_and_a_line_that_lasts_until_it(rules):
    rng, prover, wanted = Rng(8), Prover(Search(rules), bits=12), {0, 1, 2}
    states = tense_positions(rules, rng, 2, steps=2, moves_left=1)
    while wanted:
        state = replace(next(states), to_move=0)
        turns = next((turns for turns in range(3) if prover.is_forced(state, turns)[0]), None)
        if turns in wanted:
            wanted.remove(turns)
            solution = oneup.solve(state, AMPLE)
            assert_line_wins_in_its_round(state, solution)
            assert wins_by(state, solution.winner, solution.round)
            assert not wins_by(state, solution.winner, solution.round - 1)
            assert f"can force a win by round {solution.round}: {solution.line[0]}" in repr(solution)


def test_rounds_go_on_counting_when_the_counter_has_stopped():
    rules, rng = Rules(counter_max=1), Rng(9)
    prover = Prover(Search(rules), bits=12)
    states = tense_positions(rules, rng, 1, steps=1)
    state = next(s for s in states if prover.is_forced(s, 4)[0] and not prover.is_forced(s, 2)[0])
    solution = oneup.solve(state, AMPLE)
    assert (solution.winner, solution.round, len(solution.line)) == (state.to_move, 3, 5)
    assert Match(state, solution.line).state.winner == state.to_move


def test_the_book_answers_without_a_search_and_search_goes_on_from_its_line():
    state = oneup.placing(EARLY_WIN)
    solution = oneup.solve(state, AMPLE)
    assert (solution.from_book, solution.winner, solution.round, solution.nodes) == (True, 0, 3, 0)
    later = oneup.solve(state := Match(state, solution.line).state, AMPLE)
    assert (later.from_book, later.winner, later.round) == (False, 0, 3)
    assert_line_wins_in_its_round(state, later)
    empty = oneup.solve(oneup.start(), seconds=0)
    assert (empty.proved, empty.winner, empty.round) == (True, 0, book.lookup(oneup.start()).round)
    assert len(empty.line) >= 9 and "and so on" in str(empty)


def test_search_agrees_with_the_book():
    solution = oneup.solve(oneup.placing(EARLY_WIN, Rules(counter_max=9)), AMPLE)
    assert (solution.from_book, solution.winner, solution.round, solution.looked) == (False, 0, 3, 2)


@pytest.mark.parametrize("diagram", ["...../.GGG./...../.RRR.", "...../RGGRG/..R../.....", "...G./.R.G./..RR./...G."])
def test_search_runs_through_the_placements(diagram):
    rules = Rules(advanced=True, counter_max=9)  # which no book is for
    prover = Prover(Search(rules), bits=16)

    def is_forced(state, turn):
        if state.is_over:
            return state.winner == turn % 2
        if not state.is_placing:
            return prover.is_forced(state, turn)[0]
        outcomes = (is_forced(state.play(move), turn) for move in state.legal_moves())
        return any(outcomes) if state.to_move == turn % 2 else all(outcomes)

    state = oneup.placing(diagram, rules)
    turn = next(turn for turn in range(7) if is_forced(state, turn))
    solution = oneup.solve(state, AMPLE)
    assert (solution.winner, solution.round) == (turn % 2, 1 + turn // 2)
    assert_line_wins_in_its_round(state, solution)


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_running_out_of_time_is_unknown_and_never_a_draw(seconds):
    solution = oneup.solve(oneup.start(Rules(board="6x6")), seconds)
    assert (solution.proved, solution.winner, solution.round, solution.line) == (False, None, None, ())
    assert str(solution).startswith("Unknown") and "draw" not in str(solution)


def test_a_win_this_turn_needs_no_time_at_any_counter():
    state = tense_position(Rules(counter_max=None), Rng(11), 10**9, steps=20)
    solution = oneup.solve(state, seconds=0)
    assert_line_wins_in_its_round(state, solution)
    assert len(solution.line) == len(oneup.shortest_win(state))
    assert "has won" in str(oneup.solve(Match(state, solution.line).state))


def test_bad_requests_are_refused():
    with pytest.raises(ValueError, match="two-player game, and this one has 3"):
        oneup.solve(oneup.start(Rules(players=3)))
    for seconds in (-1, float("nan"), float("inf"), 10**400, "2", None, True):
        with pytest.raises(ValueError, match="seconds must be"):
            oneup.solve(oneup.start(), seconds)
