"""Advice and bots with no compiler, against the compiled path."""

import subprocess
import sys

import pytest

from onelib import Rng, doubleup
from onelib.doubleup import Rules, advise, bots
from onelib.doubleup.hidden import unseen_cards
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.shortlist import sensible_plays
from onelib.doubleup.simulator.trials import UNFINISHED, Trials
from tests.doubleup.setups import huge_hand, random_states


def test_both_engines_play_the_same_rollouts():
    compared = 0
    for seed, state in enumerate(list(random_states(range(40)))[::12]):
        view = state.view()
        moves = [None, *sensible_plays(view, unseen_cards(view), Rng(0))[:2]]
        trials = Trials(view, moves, seed, 3, face_up=None if seed % 2 else state)
        for readable, compiled in zip(rollouts.readable_roll_out(trials), rollouts.roll_out(trials), strict=True):
            finished = [pair for pair in zip(readable, compiled, strict=False) if UNFINISHED not in pair]
            assert [one for one, _ in finished] == [other for _, other in finished]
            compared += len(finished)
    assert compared > 300


def test_advice_with_no_compiler_is_the_first_of_the_compiled_rollouts():
    view, asked = doubleup.deal(2, 4).view(), ["symbol B5t"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollouts, "kernel", lambda: None)
        small = advise(view, moves=asked)
    assert "budget is smaller" in small.note
    assert 30 < small.rollouts < 2_000
    full = advise(view, rollouts=small.rollouts, moves=[option.move for option in small.options])
    assert set(small.options) <= set(full.options)
    assert full.note == ""


def test_the_small_budget_holds_in_long_games(no_compiler):
    endless = advise(doubleup.deal(12, 1, Rules(target=1_000_000)).view())
    assert {option.unfinished for option in endless.options} == {endless.rollouts}
    assert endless.rollouts <= 12
    state = huge_hand()
    assert state.check(bots.strong(state.view(), Rng(0)))


def test_the_advice_the_bots_and_the_coach_need_only_the_standard_library():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numba", "numpy", "scipy", "pandas", "tqdm", "joblib"]))
from onelib import Match, Rng, doubleup
from onelib.doubleup.coach import ladder, reviewing
view = doubleup.seen("R2t R3c B5t", "R5t", [2])
print(doubleup.advise(view, rollouts=5).options[0].move.kind in view.kinds(), doubleup.bots.expert(view, Rng(0)).kind)
rung = ladder.rungs()[0]
print(reviewing.judge(rung.state, rung.answer, rung.answer).passed)
print(reviewing.review(Match(rung.state, rung.answer)).mistakes)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, encoding="utf-8")
    expert = bots.expert(doubleup.seen("R2t R3c B5t", "R5t", [2]), Rng(0))
    assert printed.split() == ["True", expert.kind, "True", "()"]
