import subprocess
import sys
from dataclasses import replace

import pytest

from onelib import oneup
from onelib.core.bot_games import play_game
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Rules, analysis, bots
from onelib.oneup.search import planning
from onelib.oneup.turns import turn_of
from tests.oneup.brute_force import RULES, label, tense_position, tense_positions, turn_ends, win_length

pytestmark = pytest.mark.usefixtures("no_tables", "small_budget")


@pytest.fixture(autouse=True)
def forgetful_bots():
    yield
    forget()


def forget():
    planning.plan.cache_clear()
    analysis._under_way.clear()


def after_turn(bot, state, rng):
    for _ in range(state.moves_left):
        state = state if state.is_over else state.play(bot(state, rng))
    return state


def threatened(rules, rng, counter):
    """A position where the mover cannot win, and the next player could as the board stands."""
    states = tense_positions(rules, rng, counter, steps=counter)
    while True:
        state = next(states)
        if not oneup.shortest_win(state) and oneup.shortest_win(turn_of(state, (state.to_move + 1) % rules.players)):
            return state


def test_the_plain_bots_load_no_compiler():
    code = (
        "import sys; from onelib import oneup; from onelib.core.rng import Rng; state = oneup.start();"
        "oneup.bots.greedy(state, Rng()); oneup.bots.remark('greedy', state);"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_every_bot_plays_legally_from_the_empty_board(rules):
    for names in (("strong", "easy", "medium", "greedy"), ("expert", "random", "perfect", "quick")):
        match = play_game(oneup.start(rules), [bots.BOTS[name] for name in names[: rules.players]], max_moves=26)
        assert match.state.is_over or match.length == 26


@pytest.mark.parametrize("rules", RULES, ids=label)
@pytest.mark.parametrize("bot", [bots.medium, bots.strong, bots.expert])
def test_a_win_is_never_missed(rules, bot):
    rng, wins = Rng(12), 0
    states = tense_positions(rules, rng, rules.counter_max or 12, steps=6)
    while wins < 4:
        state = next(states)
        if oneup.shortest_win(state):
            wins += 1
            assert after_turn(bot, state, rng).winner == state.to_move


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_strong_leaves_no_win_unless_every_turn_does(rules):
    rng = Rng(13)
    for number in range(15):
        state = threatened(rules, rng, 1 + number % (3 if len(rules.layout.holes) == 20 else 2))
        end = after_turn(bots.strong, state, rng)
        assert bots.remark("strong", state) == ""
        if end.is_over or oneup.shortest_win(end):
            assert all(oneup.shortest_win(other) for other in turn_ends(state)), state
        elif end.moves_left <= 2:
            assert win_length(end) is None


def test_strong_defends_at_the_top_counter_and_plans_once_a_turn():
    rng, stopped = Rng(14), 0
    for _ in range(4):
        state = threatened(Rules(), rng, 10)
        is_stopped = oneup.shortest_win(after_turn(bots.strong, state, rng)) is None
        assert is_stopped != ("limit of positions" in bots.remark("strong", state))
        stopped += is_stopped
    assert stopped >= 2
    assert planning.plan.cache_info().misses == 4


def test_strong_says_when_it_reached_its_limit(monkeypatch):
    monkeypatch.setattr(planning, "_BEAM_NODES", (10,))
    rng = Rng(15)
    state = next(s for s in (threatened(Rules(), rng, 8) for _ in range(50)) if not planning.plan(s).is_safe)
    assert "limit of positions" in bots.remark("strong", state)
    assert "limit of positions" in bots.remark("strong", state.play(bots.strong(state, rng)))


def test_a_win_that_the_exact_search_gave_up_on_is_still_taken(monkeypatch):
    monkeypatch.setattr(planning, "WIN_NODES", 0)
    state = tense_position(Rules(board="6x6"), Rng(16), 10, steps=10)
    assert after_turn(bots.strong, state, Rng()).winner == state.to_move


def test_a_forcing_turn_really_leaves_no_defence():
    rng = Rng(17)
    states = tense_positions(Rules(), rng, 2, steps=2)
    state = next(state for state in states if planning.plan(state).forces_win)
    end = after_turn(bots.strong, state, rng)
    assert win_length(end) is None
    assert all(oneup.shortest_win(reply) for reply in turn_ends(end))


def test_easy_sees_only_short_wins():
    rng, results = Rng(18), {3: [], 7: []}
    states = tense_positions(Rules(), rng, 7, steps=10)
    while min(map(len, results.values())) < 10:
        state = next(states)
        if (length := len(oneup.shortest_win(state) or ())) in results:
            results[length].append(
                after_turn(bots.easy, replace(state, moves_left=length), rng).winner == state.to_move
            )
    assert all(results[3]) and not all(results[7])


def test_a_seed_gives_the_same_game_whatever_was_played_before():
    def game(seed):
        return play_game(oneup.start(), [bots.strong, bots.medium], seed=seed, max_moves=30).moves

    first, other, again = game(1), game(2), game(1)
    forget()
    assert first == again == game(1) != other


def test_strong_places_better_than_chance():
    def lead(bot):
        starts = (play_game(oneup.start(), [bot, bots.random], seed=seed, max_moves=8).state for seed in range(25))
        return sum(oneup.distance(start, 1) - oneup.distance(start, 0) for start in starts)

    assert lead(bots.strong) > lead(bots.random) + 25


@pytest.mark.parametrize("players", [2, 3, 4])
def test_strong_beats_greedy_from_every_seat(players):
    wins = 0
    for seed in range(12):
        seats = [bots.strong if seat == seed % players else bots.greedy for seat in range(players)]
        wins += play_game(oneup.start(Rules(players=players)), seats, seed=seed).state.winner == seed % players
    assert wins >= 11


def test_every_bot_is_described_for_the_menu_in_order():
    assert list(bots.DESCRIPTIONS) == list(bots.BOTS)


def test_perfect_says_when_it_has_no_proof_and_no_bot_moves_after_the_end():
    assert bots.remark("perfect", oneup.start()) == ""
    assert "playing as strong" in bots.remark("perfect", oneup.start(Rules(board="5x5")))
    over = Match(oneup.position("GPYG./RRR.P/YGPRY/.PGY."), ["d2-d3"]).state
    assert bots.remark("strong", over) == ""
    with pytest.raises(ValueError, match="game is over"):
        bots.strong(over, Rng())
