"""The counts are held against listing every hand and asking the engine, and the simulator against the counts."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from onelib import Rng, doubleup
from onelib.doubleup import Rule, Rules, State, answer_odds, opening_odds, stuck_odds
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.odds import stuck_table

# Few cards that match each other, so that sums and rainbows decide; twins; and each sort of wild.
SPARSE = "R1 G1 R2t O3c Y4s G5t B6c P7s O8t Y9c P10t B6c"
WILD = "R1 R1 O2t Y2c G3s B7t P9c W W-even W-odd W-blue"
THREE_COLOURS = "R1 G1 B1 R2t G2t B4c R4s G6c B8t R9s"
OPTIONS = [{}, {"rainbow": False}, {"target": 50}, {"target": 50, "rainbow": True}]


def kinds_of_every_hand(rules, rule, size, stack=0, gone=()):
    rest = list(rules.cards)
    for card in (*rule.cards, *gone):
        rest.remove(card.unnamed)
    for hand in combinations(rest, size):
        yield State(rules, (hand, hand), rule, (), (0, 0), 0, stack=stack).view().kinds()


def share(flags):
    flags = list(flags)
    return Fraction(sum(flags), len(flags))


def test_the_default_deck():
    odds = opening_odds(Rules())
    assert odds.stuck == Fraction(28885531, 1700937056)
    assert odds.rainbow == Fraction(2360759, 53154283)
    assert odds.symbol == Fraction(3164175, 4672904)
    assert "1.70% = 28885531/1700937056" in repr(odds)


@pytest.mark.parametrize("deck", [SPARSE, WILD, THREE_COLOURS])
@pytest.mark.parametrize("options", [*OPTIONS, {"hand_size": 1}, {"hand_size": 3}, {"hand_size": 7}], ids=str)
def test_opening_odds_match_every_deal(deck, options):
    rules = Rules(deck=deck, **options)
    odds, everything = opening_odds(rules), []
    for card in (card for card in rules.cards if not card.wild):
        kinds = list(kinds_of_every_hand(rules, Rule(card), rules.hand_size))
        everything += kinds
        check_against(odds.by_rule[str(card)], kinds)
    check_against(odds, everything)


def check_against(odds, kinds):
    assert odds.stuck == share("flip" in each for each in kinds)
    assert odds.rainbow == share("rainbow" in each for each in kinds)
    assert odds.symbol == share("symbol" in each for each in kinds)


def random_deck(seed):
    cards = list(DEFAULT_DECK)
    Rng(seed).shuffle(cards)
    return [*cards[:9], "Y1"]


@pytest.mark.parametrize("options", [{}, {"two_digit": "sum"}, {"two_digit": "sum", "target": 50}], ids=str)
@pytest.mark.parametrize("deck", [SPARSE, WILD, THREE_COLOURS, random_deck(1), random_deck(2)])
def test_stuck_for_each_value_and_hand_size_matches_every_hand(deck, options):
    rules = Rules(deck=deck, **options)
    plain = [card for card in rules.cards if not card.wild]
    every_rule = [Rule(card) for card in plain]
    every_rule += [Rule(units, one) for units, one in permutations(plain, 2) if one.number == 1 and units.number < 10]
    table = stuck_table(6, rules)
    assert set(table) == {rule.value for rule in every_rule}
    for value, row in table.items():
        for size in (1, 2, 4, 5, 6):
            alike = [rule for rule in every_rule if rule.value == value]
            listed = share("flip" in kinds for rule in alike for kinds in kinds_of_every_hand(rules, rule, size))
            assert row[size] == stuck_odds(value, size, rules) == listed


def test_a_rainbow_is_a_way_out():
    rules = Rules(deck="R2t O3c Y4c G5c B6c P7c")
    assert stuck_odds("R2t", 5, rules) == 0
    assert stuck_odds("R2t", 4, rules) == stuck_odds("R2t", 5, replace(rules, rainbow=False)) == 1


@pytest.mark.parametrize("rule", ["W=G9", "W-even=R1 G3s", "R1 W-odd=R5"])
def test_a_rule_may_hold_a_wild(rule):
    rules = Rules(deck=WILD)
    parsed = doubleup.position(["R1", "R1"], rule, rules=rules).rule
    assert stuck_odds(rule, 2, rules) == share("flip" in kinds for kinds in kinds_of_every_hand(rules, parsed, 2)) > 0


@pytest.mark.parametrize("options", [{}, {"stacking": False}, {"two_digit": "sum"}], ids=str)
@pytest.mark.parametrize(("stack", "size"), [(1, 1), (1, 4), (2, 3), (3, 2)])
def test_answering_a_stack_matches_every_hand(stack, size, options):
    rules = Rules(deck=SPARSE, **options)
    piles = [
        pile for pile in combinations(rules.cards, stack + 1) if {card.symbol for card in pile} == {pile[0].symbol}
    ]
    hands = [
        kinds
        for top, *under in piles
        if top.symbol
        for kinds in kinds_of_every_hand(rules, Rule(top), size, stack, under)
    ]
    assert answer_odds(stack, size, rules) == share("symbol" in kinds for kinds in hands)


@pytest.mark.parametrize(
    ("players", "rules"),
    [(4, Rules()), (9, Rules(hand_size=2)), (2, Rules(deck=SPARSE, target=9)), (3, Rules(deck=f"{WILD} {SPARSE}"))],
)
def test_the_simulator_agrees(players, rules):
    games, odds = doubleup.simulate(40_000, players, rules=rules, max_turns=1).games, opening_odds(rules)
    for name in ("stuck", "rainbow", "symbol"):
        exact = getattr(odds, name)
        assert abs(games[f"opening_{name}"].mean() - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / len(games))


def test_the_simulators_first_draws_are_those_of_stuck_players():
    draws = doubleup.simulate(40_000, rules=Rules(hand_size=2), max_turns=2).draws
    exact = opening_odds(Rules(hand_size=2)).stuck
    found = ((draws.turn == 1) & (draws.cause == "stuck")).sum() / 40_000
    assert abs(found - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / 40_000)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: stuck_odds(20), "from 1 to 19"),
        (lambda: stuck_odds(7, 0), "hand_size"),
        (lambda: stuck_odds(7, 108), "only 107 cards"),
        (lambda: stuck_odds(13, 1, Rules(deck="R3t G3c")), "cannot make a rule of 13"),
        (lambda: stuck_odds("R3c", 1, Rules(deck="R3t G3c")), "too few of R3c"),
        (lambda: stuck_odds("R2t R3t"), "impossible"),
        (lambda: answer_odds(30), "31 cards with one symbol"),
        (lambda: opening_odds(Rules(deck=DEFAULT_DECK * 5, hand_size=201)), "from 1 to 200"),
        (lambda: opening_odds("default"), "doubleup.Rules"),
    ],
)
def test_impossible_questions_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
