"""The imagined deals, and the rollouts of the readable engine against the compiled ones."""

import subprocess
import sys
from itertools import islice

import pytest

from onelib import Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.doubleup import Rules, advise, bots
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.codes import encode
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.kernel.rollouts import truncated
from onelib.doubleup.simulator.shortlist import sensible_plays
from onelib.doubleup.simulator.trials import UNFINISHED, Trials, traits
from tests.doubleup.setups import huge_hand, random_setup, random_states


def test_both_engines_play_the_same_rollouts():
    compared = 0
    for seed, state in enumerate(list(random_states(range(40)))[::12]):
        view = state.view()
        moves = [None, *sensible_plays(view, Rng(0))[:2]]
        trials = Trials(view, moves, seed, 3, face_up=None if seed % 3 else state, fits_history=seed % 3 == 1)
        for readable, compiled in zip(rollouts.readable_roll_out(trials), rollouts.roll_out(trials), strict=True):
            finished = [pair for pair in zip(readable, compiled, strict=False) if UNFINISHED not in pair]
            assert [one for one, _ in finished] == [other for _, other in finished]
            compared += len(finished)
    assert compared > 300


def test_a_truncated_rollout_ends_in_the_networks_guess_for_the_same_deal_and_history():
    compared = 0
    for state in play_game(doubleup.deal(3, 2), [bots.greedy] * 3).states[:-1]:
        view = state.view()
        trials = Trials(view, [bots.greedy(view, Rng(0))], 0, 4, "expert", fits_history=True)
        for deal, value in zip(trials.deals(), truncated(trials, horizon=0)[0], strict=True):
            later = deal.play(*trials.moves)
            while not later.is_over and later.to_move != view.seat:
                later = later.play(bots.expert(later.view(), Rng(0)))
            if not later.is_over:
                guesses = chances(later.view(), [bots.greedy(later.view(), Rng(0))])
                assert value == pytest.approx(max(guesses.values()), abs=1e-5)
                compared += 1
    assert compared > 15


def test_a_player_who_flipped_is_dealt_no_card_that_they_could_have_played():
    state = doubleup.position(["G9s Y9s P8t", "B2t O3s"], "R7c", deck=Rules().cards[20:], to_move=1).play("flip")
    fitting = {card for card in Rules().cards if card.wild or card.number in (1, 7) or {"red", "circle"} & set(card)}
    deals = Trials(state.view(), [], 0, 200, fits_history=True).deals()
    # Of its four cards, only the two that it has drawn since
    assert {sum(card in fitting for card in deal.hands[1]) for deal in deals} == {0, 1, 2}


def test_deals_are_tried_until_the_rival_would_have_made_its_last_play():
    # Holding a circle, the expert would have gone out with both cards. So its last card is none, and cannot answer.
    state = doubleup.position(["G8c Y9s P7s", "B5c O2t"], "R9c", deck=Rules().cards[:90], to_move=1).play("symbol B5c")
    trials = Trials(state.view(), [state.check("symbol G8c")], 0, 500, "expert")
    lost = [(truncated(trials._replace(tries=tries), horizon=0) == 0).mean() for tries in (1, 30)]
    assert lost[0] > 0.2 and lost[1] == 0


def test_the_real_hands_fit_what_the_history_rules_out():
    ruled_out = 0
    for seed in range(40):
        rules, players = random_setup(seed)
        for state in play_game(doubleup.deal(players, seed, rules), [bots.greedy] * players, max_moves=25).states[
            :-1:3
        ]:
            lacks = iter(Trials(state.view(), [], 0, 1, fits_history=True).lacks())
            for hand in state.hands[: state.to_move] + state.hands[state.to_move + 1 :]:
                held = [traits(card) for card in encode(hand, rules.legend)]
                wanted = list(islice(lacks, len(hand)))
                for lacked in set(wanted):
                    as_strict = sum(other & lacked == lacked for other in wanted)
                    assert sum(not card & lacked for card in held) >= as_strict
                    ruled_out += lacked > 0
    assert ruled_out > 100


def test_the_small_budget_holds_in_long_games(no_compiler):
    (ended,) = rollouts.roll_out(Trials(doubleup.deal(12, 1, Rules(target=1_000_000)).view(), [None], 0, 2_000))
    assert set(ended) == {UNFINISHED} and len(ended) <= 12
    state = huge_hand()
    assert state.check(bots.strong(state.view(), Rng(0)))
    assert {(option.low, option.high) for option in advise(state.view()).options} == {(0, 1)}


def test_the_advice_the_bots_and_the_coach_need_only_the_standard_library():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numba", "numpy", "scipy", "pandas", "tqdm", "joblib"]))
from onelib import Match, Rng, doubleup
from onelib.doubleup import ladder, reviewing
view = doubleup.seen("R2t R3c B5t", "R5t", [2])
advice = doubleup.advise(view)
print("smaller search" in advice.note, advice.options[0].move.kind)
task = ladder.tasks()[0]
print(task.judge(task.solution).is_solved)
print(reviewing.review(Match(task.state, task.solution), lambda *_: None, print).mistakes)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, encoding="utf-8")
    expert = bots.expert(doubleup.seen("R2t R3c B5t", "R5t", [2]), Rng(0))
    assert printed.split() == ["True", expert.kind, "True", "()"]
