"""The expert's plays, its network, and its training. `test_kernel.py` compares its two engines."""

from dataclasses import replace
from itertools import islice

import pytest

from onelib import Rng, doubleup
from onelib.doubleup import Rules, bots, position, studies
from onelib.doubleup.simulator.codes import encode
from onelib.doubleup.simulator.expert import player
from onelib.doubleup.simulator.expert.features import FEATURES, VALUES, describe, rule_after
from tests.doubleup.setups import random_states


@pytest.fixture(scope="module")
def states():
    return [state for state in random_states(range(45)) if len(state.view().hand) <= 12][::2]


def test_it_lists_legal_moves_of_every_open_kind(states):
    for state in states:
        view = state.view()
        moves = list(player.chances(view))
        assert [view.check(move) for move in moves] == moves
        if len(moves) < 60:
            assert {move.kind for move in moves} == set(view.kinds()) - {"rainbow"}


def test_its_features_are_in_range_and_foresee_the_engines_rule(states):
    for state in states:
        view = state.view()
        game = player._packed(view)
        for move in islice(view.legal_moves(), 0, 40, 3):
            game.plays[0] = kind, _, _, face, whole = player._play(view, move)
            features = describe(game, 0)
            assert len(features) == FEATURES
            assert min(features) >= 0 and max(features) < VALUES
            if (foreseen := rule_after(game, kind, face, whole)) != (0, 0):
                rule = state.play(move).rule
                assert list(foreseen) == encode([rule.tens, rule.units], view.rules.legend)


def test_it_never_sees_a_hidden_card(states):
    for seed, state in enumerate(states[::5]):
        other = doubleup.imagine(state.view(), Rng(seed))
        assert bots.expert(other.view(), Rng(0)) == bots.expert(state.view(), Rng(0))


def test_it_remembers_that_a_player_had_no_triangle():
    # Seat 1 draws a stack of one, so of its three cards only the new one can be a triangle.
    state = position(["G4t B8t Y3t O9c P7s R10c", "R2c G6s"], "R5t", deck="B3c").play("symbol G4t").play("draw")
    move = state.check("symbol B8t Y3t")
    assert player.chances(state.view(), [move])[move] > player.chances(replace(state, pages=()).view(), [move])[move]


@pytest.mark.parametrize(("players", "rules", "least"), [(2, None, 0.7), (4, None, 0.31), (3, Rules(target=50), 0.5)])
def test_it_is_far_ahead_of_greedy(players, rules, least):
    assert studies.challenge("expert", "greedy", 3_000, players=players, rules=rules, seed=5).win_rate.low > least
