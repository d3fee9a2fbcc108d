"""The compiled engine against the readable one, which is the authority."""

from collections import Counter
from dataclasses import dataclass

import pandas as pd
import pytest

from onelib import Rng, doubleup
from onelib.core.options import option
from onelib.doubleup.bots import BOTS
from onelib.doubleup.engine.moves import KINDS
from onelib.doubleup.engine.rules import MAX_CARDS
from onelib.doubleup.simulator.kernel.encoding import encode
from tests.doubleup.setups import SIMPLE_BOTS, made_up_deck, random_setup


def readable(name):
    """The same bot as a function that `simulate` does not know, so that it uses the readable engine."""
    return lambda view, rng: BOTS[name](view, rng)


def assert_engines_agree(games, names, rules, seed, max_turns):
    compiled, authority = (
        doubleup.simulate(games, len(names), bots, rules, seed, max_turns=max_turns, progress=False)
        for bots in (names, [readable(name) for name in names])
    )
    assert authority._moves and not compiled._moves, "each engine must have played"
    for table in ("games", "draws", "hand_sizes"):
        pd.testing.assert_frame_equal(getattr(compiled, table), getattr(authority, table), check_exact=True)
    return authority


def test_every_column_agrees_over_thousands_of_games_and_random_options():
    seen = Counter()
    for seed in range(120):
        (rules, players), rng = random_setup(seed), Rng(seed)
        names = [rng.choice(SIMPLE_BOTS) for _ in range(players)]
        result = assert_engines_agree(25, names, rules, rng.next(), max_turns=40)
        seen.update([*result.games.outcome, *result.draws.cause])
        seen.update(move.split()[0] for moves in result._moves for move in moves)
        seen["whole"] += sum(move.endswith("whole") for moves in result._moves for move in moves)
        seen["refill"] += result.games.drawn_refill.sum()
    cases = {"won", "drawn", "unfinished", "stuck", "stack", "double_up", "whole", "refill", *KINDS}
    assert {case for case in cases if seen[case] < 5} == set()


def test_the_expert_makes_the_same_moves_on_both_engines():
    for seed in range(40):
        rules, players = random_setup(seed)
        assert_engines_agree(3, (["expert", "random", "expert"] * 4)[:players], rules, seed, max_turns=30)


def test_the_kernel_refuses_an_option_that_it_does_not_know():
    @dataclass(frozen=True, repr=False)
    class WithMercy(doubleup.Rules):
        mercy: int = option(0, "Mercy", "D14", span=(0, 9), ways={})

    rules = WithMercy(mercy=2)
    with pytest.raises(ValueError, match=r'does not know "Mercy \(D14\): 2"'):
        doubleup.simulate(1, rules=rules)
    with pytest.raises(ValueError, match="does not know"):
        doubleup.advise(doubleup.deal(rules=rules).view())
    assert doubleup.simulate(20, rules=WithMercy()).games.equals(doubleup.simulate(20).games)


@pytest.mark.parametrize(
    "options", [{"hand_size": 300}, {"stuck_draw": 1_000, "may_pass": True}, {"hand_size": 499, "target": 200}]
)
def test_the_biggest_decks_agree(options):
    rules = doubleup.Rules(deck=made_up_deck(Rng(len(str(options))), MAX_CARDS), **options)
    assert_engines_agree(2, SIMPLE_BOTS, rules, 2**64 - 1, max_turns=20)


def test_encoded_cards_sort_as_cards_do():
    for seed in range(30):
        rules = doubleup.Rules(deck=made_up_deck(Rng(seed), 300))
        codes = encode(sorted(set(rules.cards)), rules.legend).tolist()
        assert codes == sorted(set(codes))
