"""Exact chances after one play, counted from what its player can see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, product
from math import comb, prod

from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.choices import playable_kinds
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import dealt_out, unseen_cards, with_whole_deck
from onelib.doubleup.odds import countable, stuck_by_size, unplayable

_MOST_LISTED = 200_000


@dataclass(frozen=True, repr=False)
class PlayOdds:
    """The chances after a play. With a stack pending nobody is stuck, and without one there is nothing to answer.

    next_stuck:   the next player has no play, and must flip (D12).
    next_answers: the next player can add to the stack (D14).
    comes_back:   every rival who plays before your next turn can.
    """

    next_stuck: Fraction = Fraction(0)
    next_answers: Fraction = Fraction(0)
    comes_back: Fraction = Fraction(0)

    def __repr__(self) -> str:
        return "\n".join(f"{name:13}{float(chance):7.2%} = {chance}" for name, chance in vars(self).items())


def odds_after(view: View, move: Move | str) -> PlayOdds:
    """What the rivals can do after this play, if the cards that you have not seen lie evenly.

    It counts your hand, the rule, the discards, the score piles and each rival's number of cards. It takes it that
    nobody else throws a wild, and that you name a wild that you flip so that the next player is most often stuck.

    >>> from onelib import doubleup
    >>> tiny = doubleup.Rules(deck="R7c G3c Y8s O2t P5s B6c R9t")
    >>> odds_after(doubleup.seen("G3c Y8s", rule="R7c", others=[2], rules=tiny), "symbol G3c").next_answers
    Fraction(1, 2)
    """
    view = with_whole_deck(view)
    countable(view.rules)
    move, unseen = view.check(move), unseen_cards(view)
    start = dealt_out(view, unseen, 0)  # any deal shows the rule, the stack and who is next
    after = start.play(move)
    while after.victim is not None and not after.is_over:
        after = after.play("pass")
    if after.is_over:
        return PlayOdds()
    if move.kind == "flip" or after.scores != view.scores:
        return PlayOdds(_stuck_after_flip(view, move, start, unseen))
    order = [(after.to_move + step) % after.players for step in range(after.players)]
    sizes = [view.counts[seat] for seat in order[: order.index(view.seat)]]
    if after.stack:
        answers = sum(card.symbol == after.rule.symbol for card in unseen) if view.rules.stacking else 0
        next_answers = _all_hold(answers, len(unseen), sizes[:1]) if sizes else Fraction(0)
        return PlayOdds(next_answers=next_answers, comes_back=_all_hold(answers, len(unseen), sizes))
    if not sizes:
        return PlayOdds()
    if move.kind == "double-up" and after.to_move == view.victim:
        return PlayOdds(_victim_stuck(view, move, after.rule, unseen))
    return PlayOdds(stuck_by_size(after.rule, sizes[0], view.rules, unseen)[-1])


def _all_hold(wanted: int, cards: int, sizes: Sequence[int]) -> Fraction:
    """The chance that every hand holds a wanted card, by inclusion and exclusion over the hands that hold none."""
    signs = Counter({0: 1})  # by the number of cards in those hands
    for size in sizes:
        signs.subtract({total + size: sign for total, sign in signs.items()})
    return Fraction(sum(sign * Fraction(comb(cards - wanted, n), comb(cards, n)) for n, sign in signs.items()))


def _stuck_after_flip(view: View, move: Move, start: State, unseen: list[Card]) -> Fraction:
    """A flip turns up the next rule, and so does a scored sum, which passes over wilds (D13, D19)."""
    size = view.counts[(view.seat + 1) % len(view.counts)]

    def can_turn_up(pile: Sequence[Card]) -> list[Card]:
        return [card for card in pile if move.kind == "flip" or not card.wild]

    def stuck(deck: tuple[Card, ...], rest: list[Card]) -> Fraction:
        after = replace(start, deck=deck, discards=(), scored=()).play(move)
        named = [after.play(name) for name in after.legal_moves()] if after.flipped else [after]
        return max(stuck_by_size(each.rule, size, view.rules, rest)[-1] for each in named)

    # The deck may hold no such card. Then one comes from the discards or the score piles, or the rule stays (D20).
    fitting, spare = can_turn_up(unseen), len(unseen) - size
    none_in_deck = Fraction(comb(len(unseen) - len(fitting), view.deck_size), comb(spare, view.deck_size))
    chance = Fraction(0)
    if len(fitting) <= size:  # a stuck hand would hold them all
        none_in_deck = Fraction(1)
    if none_in_deck:
        pile = can_turn_up(view.discards) or can_turn_up([*view.scored, *(card.unnamed for card in move.cards)])
        chances = [stuck((card,), unseen) for card in pile] or [stuck((), unseen)]
        chance += none_in_deck * sum(chances) / len(chances)
    for card, copies in Counter(fitting).items() if none_in_deck < 1 else ():
        # A stuck hand holds no wild, so it leaves the same number of cards that can turn up, all as likely.
        rest = unseen.copy()
        rest.remove(card)
        turns_up = Fraction(spare, len(unseen)) * (1 - none_in_deck) / (len(fitting) - size)
        chance += copies * turns_up * stuck((card,), rest)
    return chance


def _victim_stuck(view: View, throw: Move, rule: Rule, unseen: list[Card]) -> Fraction:
    """The victim of a Double Up draws first: from the deck, and when that runs out from the other piles (D20)."""
    rules, owed = view.rules, view.rules.double_up_draw
    if owed <= view.deck_size:
        return stuck_by_size(rule, 1 + owed, rules, unseen)[-1]
    covered = Counter(card.unnamed for card in (*view.rule.cards, *throw.cards))
    covered.subtract(card.unnamed for card in rule.cards)
    parts, owed = [(tuple(unseen), 1 + view.deck_size)], owed - view.deck_size
    for pile in ((*view.discards, *covered.elements()), view.scored):
        parts.append((pile, min(owed, len(pile))))
        owed -= parts[-1][1]
    useless = [(unplayable(rule, pile, rules), count) for pile, count in parts]
    if prod(comb(len(pile), count) for pile, count in useless) > _MOST_LISTED:
        raise ValueError(f"The victim would draw from the shuffled discards in over {_MOST_LISTED:,} ways: too many.")
    hands = (sorted(chain(*picks)) for picks in product(*(combinations(*part) for part in useless)))
    stuck = sum(not playable_kinds(view._replace(hand=tuple(hand), rule=rule)) for hand in hands)
    return Fraction(stuck, prod(comb(len(pile), count) for pile, count in parts))
