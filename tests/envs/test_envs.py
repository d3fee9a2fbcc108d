import copy
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from onelib import IllegalMove, Rng, doubleup, oneup, records
from onelib.core.options import options_of
from onelib.envs import doubleup_env, oneup_env

# PettingZoo lists by name the games of its own that may have a dict for an observation, or a mask of zeros at the end.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def every_way(kind):
    """The default rules, and each other way to play that an option declares."""
    ways = [(name, way) for name, option in options_of(kind).items() for way in option.ways if way is not ...]
    return [kind(), *(kind(**{name: way}) for name, way in ways)]


MAKERS = [
    *(lambda rules=rules: oneup_env(rules, max_moves=60) for rules in every_way(oneup.Rules)),
    lambda: oneup_env(oneup.Rules(players=3, board="6x6", opening="toss", advanced=True), max_moves=60),
    *(lambda rules=rules: doubleup_env(3, rules, max_moves=40) for rules in every_way(doubleup.Rules)),
    lambda: doubleup_env(12),
    lambda: doubleup_env(2, doubleup.Rules(deck="R7c G3t Y4t W W-even R1 R1 B10s", hand_size=3), max_moves=60),
]


def open_actions(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def random_steps(env, seed):
    """Play a game, stopping before each action."""
    env.reset(seed=seed)
    rng = Rng(seed)
    while actions := open_actions(env):
        yield
        env.step(rng.choice(actions))


def reachable(env, state, chosen=()):
    """The move at the end of every path through the masks."""
    env.reset(options={"start": state})
    for action in chosen:
        env.step(action)
    if env.match.moves:
        return {env.match.moves[0]}
    actions = open_actions(env)
    assert actions, f"{chosen} is a dead end in {state!r}"
    return set().union(*(reachable(env, state, (*chosen, action)) for action in actions))


@pytest.mark.parametrize("make", MAKERS)
def test_pettingzoos_own_tests(make):
    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=15)


@pytest.mark.parametrize("make", MAKERS)
def test_every_legal_move_goes_to_actions_and_back(make):
    env = make()
    for _ in random_steps(env, 1):
        pass
    for state in env.match.states[:-1][:25]:
        if not getattr(state, "is_toss", False):
            env.reset(options={"start": state})
            moves = list(islice(state.legal_moves(), 40))
            assert [env.to_move(env.to_actions(str(move))) for move in moves] == moves


@pytest.mark.parametrize(
    "state",
    [
        doubleup.position(["R2s G2s G2s B4s W-red Y1", "P9s"], "B6s"),
        doubleup.position(["W-even W-odd G3t", "P9s"], "R1 G3c"),
        doubleup.position(["W W R2s", "P9s"], "B2t"),
        doubleup.position(["G2s G2s B4s W", "P9s"], "B6s", stack=2),
        doubleup.position(["P9s", "P9s"], "R1 G3c", deck="W-odd B1 B1").play("flip"),
        doubleup.position(["P9s", "P9s"], "G3c", deck="W-red B1 B1").play("flip"),
        doubleup.position(["G2s B4s", "W-even W-red"], "B6s").play("symbol G2s"),
        doubleup.position(["R2s O3s Y4c G5s W-blue", "P9s"], "P1"),
    ],
)
def test_the_masks_lead_to_every_legal_move_and_no_other(state):
    assert reachable(doubleup_env(), state) == set(state.legal_moves())


@pytest.mark.parametrize("rules", every_way(oneup.Rules), ids=str)
def test_one_ups_mask_is_its_legal_moves(rules):
    env = oneup_env(rules, max_moves=40)
    for _ in random_steps(env, 2):
        assert {env.action_names[each] for each in open_actions(env)} == set(map(str, env.match.state.legal_moves()))


def test_a_hand_with_millions_of_moves_is_played_in_steps():
    env, cards = doubleup_env(), doubleup.Rules().cards
    env.reset(options={"start": doubleup.position([cards[20:], cards[2:4]], "B1 B9c")})
    for action in env.to_actions("sum R2s R3c W=G4 Y1 W-odd=P9"):
        assert action in open_actions(env)
        env.step(action)
    assert str(env.match.state.rule) == "W-odd=P9"


def test_an_observation_does_not_change_with_the_hidden_cards():
    env, other, rng, asked = doubleup_env(3, render_mode="ansi"), doubleup_env(3, render_mode="ansi"), Rng(0), 0
    for seed in range(6):
        for _ in random_steps(env, seed):
            pass
        for state in env.match.states[:-1]:
            asked += state.victim is not None
            for seat, agent in enumerate(env.possible_agents):
                hidden = [*state.deck, *(card for at, hand in enumerate(state.hands) if at != seat for card in hand)]
                rng.shuffle(hidden)
                hands = [hand if at == seat else [hidden.pop() for _ in hand] for at, hand in enumerate(state.hands)]
                twin = replace(state, hands=tuple(tuple(sorted(hand)) for hand in hands), deck=tuple(hidden), seed=7)
                if seat != state.to_move:  # nor with whether anyone is being asked to throw a wild
                    twin = replace(twin, victim=None)
                env.reset(options={"start": state})
                other.reset(options={"start": twin})
                if seat != state.to_move:  # nor with a move that another has only begun
                    env.step(open_actions(env)[0])
                    if env.match.moves:
                        env.reset(options={"start": state})
                np.testing.assert_equal(env.observe(agent), other.observe(agent))
                assert (env.render(), env.infos) == (other.render(), other.infos)
    assert asked


def test_observations_show_the_position():
    env = doubleup_env()
    env.reset(seed=5)
    state, seen = doubleup.deal(2, 5), env.observe("player_1")["observation"]
    cards = [str(card) for card in dict.fromkeys(state.rules.cards)]
    assert env.match.state == state
    assert sorted(np.repeat(cards, seen[env.features["hand"]].astype(int))) == sorted(map(str, state.hands[1]))

    env = oneup_env()
    env.step(*env.to_actions("b1"))
    bearings = env.observe("player_1")["observation"][..., env.features["bearings"]]
    assert np.argwhere(bearings).tolist() == [[3, 1, 1]]


def test_the_winner_takes_what_the_others_lose_and_the_game_can_be_saved():
    env, totals = doubleup_env(3), {}
    for _ in random_steps(env, 0):
        pass
    for agent in env.agent_iter():
        _, totals[agent], is_over, is_cut_off, _ = env.last()
        assert (is_over, is_cut_off) == (True, False)
        env.step(None)
    assert totals.pop(f"player_{env.match.state.winner}") == 1 and list(totals.values()) == [-0.5, -0.5]
    assert records.loads(records.dumps(env.match)).state == env.match.state


def test_a_long_game_is_cut_off_and_not_drawn():
    env = oneup_env(max_moves=10)
    assert len(list(random_steps(env, 0))) == 10
    assert env.last()[1:4] == (0, False, True)


def test_the_seed_makes_the_toss():
    env = oneup_env(oneup.Rules(opening="toss"), max_moves=10)
    firsts = [[*random_steps(env, seed)] and env.match.state.first for seed in [*range(8), *range(8)]]
    assert set(firsts) == {0, 1} and firsts[:8] == firsts[8:]


def test_a_bad_action_is_refused_and_changes_nothing():
    env = doubleup_env()
    env.reset(seed=5)
    before = copy.deepcopy(env).observe("player_0")
    for action, words in [(env.action_names.index("draw"), "masked"), (10_000, "from 0 to"), (None, "whole number")]:
        with pytest.raises(ValueError, match=words):
            env.step(action)
    with pytest.raises(IllegalMove):
        env.to_actions("draw")
    with pytest.raises(ValueError, match="only the beginning"):
        env.to_move([env.action_names.index("color")])
    with pytest.raises(ValueError, match="environment's rules"):
        env.reset(options={"start": oneup.start()})
    np.testing.assert_equal(env.observe("player_0"), before)
