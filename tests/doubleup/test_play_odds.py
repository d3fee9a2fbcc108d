"""The odds after a play are held against every deal of a tiny deck, played on the engine."""

from collections import Counter
from dataclasses import astuple, replace
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

from onelib import IllegalMove, Rng, doubleup
from onelib.doubleup import PlayOdds, Rules, odds_after, seen
from onelib.doubleup.engine.choices import playable_kinds
from onelib.doubleup.engine.table import Table
from onelib.doubleup.hidden import dealt_out, unseen_cards
from tests.options import random_rules


def outcome(state, seat):
    """Whether the next player is stuck, whether they can answer, and whether all can, if nobody throws a wild."""
    while state.victim is not None:
        state = state.play("pass")
    if state.is_over:
        return 0, 0, 0
    seats = [(state.to_move + step) % state.players for step in range((seat - state.to_move) % state.players)]
    if state.stack:
        answers = ["symbol" in replace(state, to_move=each).view().kinds() for each in seats]
        return 0, any(answers[:1]), all(answers)
    return bool(seats) and not playable_kinds(state.view()), 0, 0


def enumerated(view, move, monkeypatch):
    """Over every order of the unseen cards, and of each pile that gets shuffled. A flipped wild takes its best name."""
    totals, count, by_name = [0, 0, 0], 0, {}
    monkeypatch.setattr(Table, "shuffled", lambda _, pile: tuple(shuffle(sorted(pile))))

    def shuffle(pile):
        orders.append(len(pile))
        return [pile[at] for at in (chosen[len(orders) - 1] if len(orders) <= len(chosen) else range(len(pile)))]

    for cards in permutations(unseen_cards(view)):
        start, shuffles = dealt_out(view, cards, 0), [((), Fraction(1))]
        count += 1
        while shuffles:
            (chosen, weight), orders = shuffles.pop(), []
            after = start.play(move)
            if len(orders) > len(chosen):
                ways = list(permutations(range(orders[len(chosen)])))
                shuffles += [((*chosen, way), weight / len(ways)) for way in ways]
            elif after.flipped:
                for name in after.legal_moves():
                    stuck = outcome(after.play(name), view.seat)[0]
                    by_name.setdefault(after.flipped, Counter())[name] += weight * stuck
            else:
                totals = [total + weight * flag for total, flag in zip(totals, outcome(after, view.seat), strict=True)]
    totals[0] += sum(max(names.values()) for names in by_name.values())
    return tuple(Fraction(total) / count for total in totals)


def tiny_positions(seeds):
    """From random games with eight or nine cards, which soon run the deck out."""
    plain = [card for card in Rules().cards if not card.wild]
    for seed in seeds:
        rng = Rng(seed)
        deck = [rng.choice(plain) for _ in range(7)] + [rng.choice(Rules().cards[-12:]) for _ in range(1 + seed % 2)]
        rules = random_rules(
            Rules,
            rng,
            deck=deck,
            hand_size=2,
            stuck_draw=1,
            double_up_draw=rng.below(4),
            target=[None, 90][seed % 3 == 0],
        )
        state = doubleup.deal(2 + seed // 2 % 2, seed, rules)
        for _ in range(12):
            if state.is_over:
                break
            move = doubleup.bots.random(view := state.view(), rng)
            if len(unseen_cards(view)) <= 4 and len(view.discards) <= 3 and len(view.scored) <= 2:
                yield view, move
            state = state.play(move)


def test_every_kind_of_play_matches_every_deal(monkeypatch):
    met = Counter()
    for view, move in list(tiny_positions(range(260))):
        case = move.kind, bool(view.rules.target), not view.deck_size, bool(view.stack)
        if met[case] < 3:
            exact = astuple(odds_after(view, move))
            assert exact == enumerated(view, move, monkeypatch), (view, move)
            met[case] += any(0 < chance < 1 for chance in exact)
    uncertain = [case for case in met if met[case]]
    assert {kind for kind, *_ in uncertain} >= {"color", "symbol", "sum", "flip", "draw", "name", "double-up", "pass"}
    assert {("sum", True, True, False), ("flip", False, True, False), ("double-up", False, True, False)} <= {*uncertain}


def test_a_rainbow_is_a_play():
    rules = Rules(deck="R7c R3s B9t O4t Y6t G8t B10t P5t P6c")
    view = seen("R3s B9t", "R7c", [5], rules=rules)
    kinds = [doubleup.position([hand, hand], "R3s").view().kinds() for hand in combinations(unseen_cards(view), 5)]
    assert kinds.count(["rainbow"]) == 2
    assert odds_after(view, "color R3s").next_stuck == Fraction(kinds.count(["flip"]), 6)


def test_the_hand_the_discards_and_each_rivals_count_matter():
    view = seen("G3c Y8c B2t", "R7c", others=[4, 1], discards="B6c R2s")
    odds, unseen, circles = odds_after(view, "symbol G3c"), 108 - 6, 28 - 4
    none = [Fraction(comb(unseen - circles, size), comb(unseen, size)) for size in range(6)]
    assert odds == PlayOdds(0, 1 - none[4], 1 - none[4] - none[1] + none[5])


def test_a_win_leaves_no_odds_and_a_slip_is_named():
    state = doubleup.position(["R3c G4s", "B1"], "R7c")
    assert odds_after(state.view(), "sum R3c G4s") == PlayOdds()
    with pytest.raises(IllegalMove):
        odds_after(state.view(), "color G4s")
    with pytest.raises(ValueError, match=r"state\.view"):
        odds_after(state, "color R3c")
