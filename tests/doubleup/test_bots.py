"""The readable bots, held against the full list of legal moves."""

import subprocess
import sys
from itertools import islice

import pytest

from onelib import Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.doubleup import Rules, bots, position
from tests.doubleup.setups import SIMPLE_BOTS, huge_hand, random_states


@pytest.fixture(scope="module")
def choices():
    """States whose legal moves are few enough to list, with those moves."""
    listed = [(state, list(islice(state.legal_moves(), 200))) for state in random_states(range(90), 20)]
    return [(state, moves) for state, moves in listed if len(moves) < 200]


def shed(move):
    return 0 if move.kind == "name" else len(move.cards)


def wins(state, move):
    return state.play(move).winner == state.to_move


def lays_wild(move):
    return any(card.is_wild for card in move.cards)


def test_every_bot_wins_when_it_can_and_otherwise_keeps_its_habit(choices):
    ways_to_win = set()
    for index, (state, moves) in enumerate(choices):
        picked = {name: bots.BOTS[name](state.view(), Rng(index)) for name in SIMPLE_BOTS}
        assert set(picked.values()) <= set(moves)
        if any(wins(state, move) for move in moves):
            assert all(wins(state, picked[name]) for name in ("greedy", "saver", "stacker"))
            assert wins(state, bots.strong(state.view(), Rng(index)))
            ways_to_win.add((picked["greedy"].kind, state.rules.target is not None))
            continue
        most = max(map(shed, moves))
        assert shed(picked["greedy"]) == most
        plain = [move for move in moves if shed(move) and not lays_wild(move)]
        assert shed(picked["saver"]) == max(map(shed, plain), default=most)
        assert not (plain and lays_wild(picked["saver"]))
        symbols = [move for move in moves if move.kind == "symbol"]
        assert shed(picked["stacker"]) == max(map(shed, symbols), default=most)
        assert not symbols or picked["stacker"].kind == "symbol"
    assert {("rainbow", False), ("sum", False), ("sum", True), ("double-up", False)} <= ways_to_win


def test_greedy_takes_a_small_sum_that_reaches_the_target_over_a_big_stack():
    start = {"hands": ["R2t G5t B8t Y9t", "R4c"], "rule": "P7t", "rules": Rules(target=50)}
    assert bots.greedy(position(**start, scores=[43, 0]).view(), Rng(0)).kind == "sum"
    assert bots.greedy(position(**start, scores=[42, 0]).view(), Rng(0)).kind == "symbol"


@pytest.mark.parametrize(
    "state",
    [
        position(["R1 R2t G2t G2t B4t W-red", "R4c"], "R4t", rules=Rules(may_pass=True, rainbow=False)),
        position(["W-red W-red W-odd", "R4c"], "G3c"),
        position(["R2t G3t B4t", "R4c"], "P9t", stack=2),
        position(["R2t", "R4c"], "G1 G9s", deck="W-even").play("flip"),
        position(["R2t G5s", "W-even W-blue R4c"], "R9s").play("color R2t"),
    ],
    ids=["every kind", "wilds", "stack", "name", "double-up"],
)
def test_random_reaches_every_legal_move_and_no_other(state):
    view, rng = state.view(), Rng(0)
    assert {bots.random(view, rng) for _ in range(2_500)} == set(state.legal_moves())


@pytest.mark.parametrize("name", bots.BOTS)
def test_bots_play_a_hand_with_too_many_moves_to_list(name):
    state = huge_hand()
    move = bots.BOTS[name](state.view(), Rng(0))
    assert state.check(move) == move


def test_greedy_finds_the_longest_sum_in_a_huge_hand():
    state = doubleup.position([[card for card in huge_hand().hands[0] if card.symbol != "triangle"], "R2s"], "R1 G9t")
    ones = sum(1 in card.numbers for card in state.hands[0])
    assert ones >= 19
    assert len(bots.greedy(state.view(), Rng(0)).cards) == 19


def test_the_simple_bots_need_only_the_standard_library():
    code = (
        "import sys; from onelib import Rng, doubleup; doubleup.bots.saver(doubleup.deal().view(), Rng(0));"
        "sys.exit(bool({'numba', 'numpy', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_strong_is_the_yardstick_and_so_plays_as_it_was_released():
    states = play_game(doubleup.deal(2, 0), [bots.greedy] * 2, seed=0).states[:4]
    moves = [str(bots.strong(state.view(), Rng(seed))) for seed, state in enumerate(states)]
    assert moves == ["sum Y1 W-red=R1", "color R6c", "number P6t", "symbol O5c"]
