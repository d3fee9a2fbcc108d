"""From an environment to a tournament: `as_bot`, the Gymnasium view, and starts near a win."""

import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from onelib import BotError, Rng, doubleup, oneup, records, review, tournament
from onelib.core.bot_games import play_game
from onelib.envs import SingleAgentEnv, doubleup_env, oneup_env
from onelib.widgets import DoubleUpGame, OneUpGame
from tests.envs.test_envs import MAKERS, every_way, random_steps


def first(observation):
    return observation["action_mask"].argmax()


def anything(observation, rng):
    return rng.choice(np.flatnonzero(observation["action_mask"]).tolist())


def episode(solo, seed, **options):
    """Play at random, and give the seat and the last step's reward and endings."""
    rng, (observation, info) = Rng(seed), solo.reset(seed=seed, options=options)
    while True:
        assert solo.action_masks().tolist() == observation["action_mask"].astype(bool).tolist()
        assert solo.match.state.to_move == info["seat"]
        observation, *ending, _ = solo.step(anything(observation, rng))
        if any(ending):
            return info["seat"], *ending


@pytest.mark.parametrize("make", MAKERS)
def test_a_bot_sees_what_the_environment_shows_and_makes_the_same_moves(make):
    env, shown, seen, rng = make(), [], [], Rng(3)
    for _ in random_steps(env, 3):
        shown.append(env.observe(env.agent_selection))

    def policy(observation):
        seen.append(observation)
        return anything(observation, rng)

    match, bot = env.match, env.as_bot(policy)
    env.reset(seed=4)  # the bot owes nothing to the environment's own game
    for state, move in zip(match.states, match.moves, strict=False):
        assert getattr(state, "is_toss", False) or state.check(bot(state.view(), Rng())) == move
    np.testing.assert_equal(seen, shown)


@pytest.mark.parametrize(
    ("game", "make", "widget"), [(oneup, oneup_env, OneUpGame), (doubleup, doubleup_env, DoubleUpGame)]
)
def test_a_policy_enters_tournaments_and_games(game, make, widget):
    bot = make().as_bot(anything)
    result, again = (tournament(game, [bot, "random"], games=2, max_moves=30) for _ in range(2))
    assert result.names == ("anything", "random") and result.match(1).moves == again.match(1).moves
    panel = widget(seats=[bot, "you"], seed=0)
    panel.do_step("")
    assert panel.match.moves and panel.match.seats[0] == "anything"


def test_the_review_finds_a_policys_mistake():
    start = doubleup.position(["R3c G4s", "R9t"], rule="R7c", deck="O2t O3s")
    result = tournament(doubleup, [doubleup_env().as_bot(first), "greedy"], games=2, start=start)
    assert review(result.lost_game("first"), progress=lambda *_: None).mistakes[0].better.kind == "sum"


@pytest.mark.parametrize(
    ("env", "policy", "words"),
    [
        (doubleup_env, lambda _: doubleup_env().action_names.index("done"), r"\(done\) is masked. Take \d+ \("),
        (doubleup_env, lambda _: (np.array(3), None), "action must be a whole number"),
        (doubleup_env, lambda _: 1 / 0, "ZeroDivisionError in <lambda>"),
        (oneup_env, first, "is for ONE UP, but this game is Double Up"),
        (lambda: doubleup_env(3), first, "is for 3 players, but this game has 2"),
        (lambda: doubleup_env(2, doubleup.Rules(hand_size=7)), first, "differ in hand_size"),
    ],
)
def test_a_policy_that_cannot_play_is_told_why(env, policy, words):
    with pytest.raises(BotError, match=words):
        tournament(doubleup, [env().as_bot(policy), "greedy"], games=2)


@pytest.mark.filterwarnings("error", "ignore:A masked action", "ignore:.*not having a spec")
@pytest.mark.parametrize("mode", [None, "ansi"])
@pytest.mark.parametrize(
    ("make", "options"),
    [(oneup_env, {}), (oneup_env, {"near_win": 3}), (doubleup_env, {}), (doubleup_env, {"players": 4})],
)
def test_gymnasiums_own_checker(make, options, mode):
    check_env(SingleAgentEnv(make(**options, render_mode=mode), "greedy"))


def test_an_episode_is_the_game_that_the_same_bots_play_elsewhere():
    env = doubleup_env(3)
    solo, other, endings = SingleAgentEnv(env, "random"), SingleAgentEnv(env, "greedy"), set()
    for seed in range(12):
        (observation, info), is_over = solo.reset(seed=seed), False
        other.reset()
        while not is_over:
            observation, reward, is_over, _, _ = solo.step(first(observation))
        bots = [env.as_bot(first) if seat == info["seat"] else doubleup.bots.random for seat in range(3)]
        assert solo.match.moves == play_game(doubleup.deal(3, seed), bots, seed=seed).moves
        assert reward == (1 if solo.match.state.winner == info["seat"] else -0.5)
        endings.add((info["seat"], reward))
    assert {seat for seat, _ in endings} == {0, 1, 2} and {reward for _, reward in endings} == {1, -0.5}
    assert records.loads(records.dumps(solo.match)).seats[info["seat"]] == "agent"


@pytest.mark.parametrize("make", [oneup_env, doubleup_env])
def test_an_environment_can_be_sent_to_another_process(make):
    solo = SingleAgentEnv(make(max_moves=20), "greedy")
    twin = pickle.loads(pickle.dumps(solo))
    assert episode(solo, 1) == episode(twin, 1) and solo.match.moves == twin.match.moves
    assert "greedy" in twin.match.seats


def test_the_agent_is_the_mover_of_a_position_and_always_gets_a_turn():
    start = oneup.position(".GRG./PYPYP/RGRGR/.YPY.", to_move=1)
    solo = SingleAgentEnv(oneup_env(max_moves=3), "random")
    assert {episode(solo, seed, start=start) for seed in range(4)} == {(1, 0, False, True)}
    solo = SingleAgentEnv(oneup_env(max_moves=1), "random")
    assert {episode(solo, seed) for seed in range(4)} == {(0, 0, False, True)}


def test_a_masked_action_loses_and_says_so():
    solo = SingleAgentEnv(oneup_env(), "random")
    solo.reset(seed=0)
    with pytest.raises(ValueError, match="whole number"):
        solo.step(None)
    with pytest.warns(UserWarning, match="masked action"):
        *ending, info = solo.step(solo.action_masks().argmin())[1:]
    assert ending == [-1, True, False] and "is masked" in info["illegal"]
    with pytest.raises(ValueError, match="Call reset"):
        solo.step(0)


def test_bad_arguments_and_a_broken_opponent_are_reported():
    with pytest.raises(ValueError, match="bot's name must be"):
        SingleAgentEnv(oneup_env(), "saver")
    with pytest.raises(ValueError, match="policy must be a function"):
        oneup_env().as_bot("greedy")
    with pytest.raises(ValueError, match="near_win must be a whole number from 1 to 3"):
        oneup_env(oneup.Rules(counter_max=3), near_win=4)
    with pytest.raises(BotError, match="returned None"):
        episode(SingleAgentEnv(doubleup_env(), lambda view: None), 0)


def wins_this_turn(state, seat):
    if state.is_over or state.to_move != seat:
        return state.winner == seat
    return any(wins_this_turn(state.play(move), seat) for move in state.legal_moves())


@pytest.mark.parametrize("rules", every_way(oneup.Rules), ids=str)
def test_a_start_near_a_win_is_a_position_that_the_mover_can_win(rules):
    for moves, seeds in [(1, 20), (2, 10), (3, 2)]:
        env = oneup_env(rules, near_win=moves)
        for seed in range(seeds):
            env.reset(seed=seed)
            state = env.match.start
            assert state == oneup.position(state.diagram, rules, moves, state.to_move) and not state.is_over
            assert wins_this_turn(state, state.to_move)


def test_starts_near_a_win_vary_and_are_the_agents_to_play():
    solo, starts = SingleAgentEnv(oneup_env(near_win=2), "random"), []
    for seed in [*range(20), 0]:
        assert solo.reset(seed=seed)[1]["seat"] == solo.match.start.to_move
        starts.append(solo.match.start)
    assert len(set(starts)) == 20 and {start.to_move for start in starts} == {0, 1}
    assert records.loads(records.dumps(solo.match)).start == starts[0]
