"""Bots, hints and `solve` under the toss, the swap rule and the rising counter."""

from dataclasses import replace
from functools import reduce

import pytest

from onelib import Match, Rng, oneup, records, tournament
from onelib.core.bot_games import play_game
from onelib.oneup import Rules, State, analysis, bots, openings
from onelib.oneup.hints import hints
from tests.oneup.brute_force import tense_position

pytestmark = pytest.mark.usefixtures("small_budget")

SWAPPING, TOSSING = Rules(opening="swap"), Rules(opening="toss")
NEW_RULES = [
    SWAPPING,
    TOSSING,
    Rules(opening="ready", counter_rises="turn"),
    Rules(opening="swap", board="5x5"),
    Rules(opening="toss", players=3, counter_rises="turn"),
]


def after(moves, rules):
    return reduce(State.play, moves.split(), oneup.start(rules))


@pytest.mark.parametrize("name", bots.BOTS)
@pytest.mark.parametrize("rules", NEW_RULES, ids=lambda rules: f"{rules.opening}-{rules.board}-{rules.players}")
def test_every_bot_plays_every_opening(rules, name):
    start = oneup.start(rules)
    moves = (4 * rules.players + 1) * start.is_placing + 3
    match = play_game(start, [bots.BOTS[name]] * rules.players, seed=1, max_moves=moves)
    assert match.state.is_over or not match.state.is_placing
    assert all(isinstance(bots.remark(name, state), str) for state in match.states[:5])
    assert records.loads(records.dumps(match)).states == match.states


def test_no_bot_can_choose_how_the_toss_falls():
    def always_the_first_move(state):
        return state.legal_moves()[0]

    played = tournament(oneup, [always_the_first_move, "random"], 40, rules=TOSSING, max_moves=9)
    assert 10 <= sum(played.match(game).state.first for game in range(40)) <= 30


def test_under_the_swap_rule_only_the_middle_column_is_safe_to_start_in():
    assert {str(move) for move in openings.best_moves(oneup.start(SWAPPING))} == {"c1", "c4"}
    assert (openings.score(after("c4", SWAPPING)), openings.score(after("b3", SWAPPING))) == (0.5, 0)


def test_bots_swap_just_when_the_first_player_would_win():
    begun, swaps = after("c4 b2", SWAPPING), []
    for offered in map(begun.play, begun.legal_moves()):
        swaps.append(str(bots.greedy(offered, Rng())) == "swap")
        assert swaps[-1] == (oneup.book.lookup(offered.usual).winner == 0)
        assert oneup.solve(offered).winner == (1 if swaps[-1] else None)
        assert (str(hints(offered)[-1].moves[0]) == "swap") == swaps[-1]
    assert any(swaps) and not all(swaps)


@pytest.mark.parametrize("seed", range(4))
def test_perfect_never_places_its_way_into_a_lost_game(seed):
    for seat in range(2):
        seated = [bots.perfect, bots.random][:: -1 if seat else 1]
        state = play_game(oneup.start(SWAPPING), seated, seed=seed, max_moves=9).states
        assert oneup.solve(next(s for s in state if not s.is_placing)).winner in (None, seat)
        toss = play_game(oneup.start(TOSSING), seated, seed=seed, max_moves=8).state
        assert abs(openings.score(toss) - seat) >= 0.5


def test_solve_names_the_real_seat_and_does_not_guess_a_toss():
    toss = play_game(oneup.start(TOSSING), [bots.random] * 2, seed=0, max_moves=8).state
    for first, call in enumerate(toss.legal_moves()):
        found = oneup.solve(toss.play(call))
        assert found.winner == first and Match(found.state, found.line).moves
    with pytest.raises(ValueError, match="toss"):
        oneup.solve(toss)
    assert hints(toss)[-1].moves == ()


def forced_by(state, seat, turns):
    """Whether the seat can force a win within that many turns, by the ordinary engine alone."""
    if state.is_over or not turns:
        return state.winner == seat
    results = (forced_by(a, seat, turns - (a.to_move != state.to_move)) for a in map(state.play, state.legal_moves()))
    return any(results) if state.to_move == seat else all(results)


def test_solve_counts_the_turns_of_a_counter_that_rises_every_turn():
    rng, rules, seen = Rng(3), Rules(counter_rises="turn", counter_max=2), set()
    while len(seen) < 3:
        state = replace(tense_position(rules, rng, 1, steps=1), to_move=0)
        first_round = [seat for seat in range(2) if forced_by(state, seat, 2)]
        found = oneup.solve(state, seconds=0.2) if first_round else None
        seen.add(tuple(first_round))
        assert not found or (found.winner, found.round) == (first_round[0], 1)


def test_a_bots_move_owes_nothing_to_games_played_before():
    games = [play_game(oneup.start(), [bots.medium] * 2, seed=seed, max_moves=38) for seed in range(3)]
    mid_turn = [state for game in games for state in game.states if 0 < state.moves_left < state.counter]
    asked = [bots.medium(state, Rng(5)) for state in mid_turn]
    analysis._under_way.clear()
    assert asked == [bots.medium(state, Rng(5)) for state in reversed(mid_turn)][::-1]
