"""Exact chances, found by counting hands. Each is about a hand dealt at random from the cards not on the table.

A hand later in a game is not random, for its owner chose what to keep: `simulate` measures those.
`play_odds.py` counts from what one player has seen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb, prod

from onelib.core.checks import whole_number
from onelib.core.options import refuse_unknown
from onelib.core.words import counted
from onelib.doubleup.counting import copies_of, sumless_hands, sumless_picks
from onelib.doubleup.engine import choices
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.engine.positions import position
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.engine.state import State

VALUES = range(1, 20)
MAX_HAND = 200
_COUNTED = ("deck", "hand_size", "rainbow", "two_digit", "stacking", "target")
_IRRELEVANT = ("stuck_draw", "may_pass", "double_up_draw", "after_double_up", "double_up")  # to a dealt hand's plays


@dataclass(frozen=True, repr=False)
class Odds:
    """The chances that a hand has no play (D12), wins at once with a rainbow (D10), and holds the rule's symbol."""

    stuck: Fraction
    rainbow: Fraction
    symbol: Fraction

    def __repr__(self) -> str:
        chances = {"stuck": self.stuck, "rainbow": self.rainbow, "symbol": self.symbol}
        return "\n".join(f"{name:8}{float(chance):7.2%} = {chance}" for name, chance in chances.items())


@dataclass(frozen=True, repr=False)
class OpeningOdds(Odds):
    """The odds over all deals. `by_rule` gives them for each first rule: `by_rule["R7c"].stuck`."""

    by_rule: Mapping[str, Odds]


def opening_odds(rules: Rules | None = None) -> OpeningOdds:
    """The first player's odds on the first turn. They are the same for any number of players.

    >>> print(f"{float(opening_odds().stuck):.2%}")
    1.70%
    """
    rules = countable(rules)
    size = _checked_size(None, rules, len(rules.cards) - 1)
    copies = Counter(card for card in rules.cards if not card.wild)
    odds = {card: _odds_against(Rule(card), size, rules) for card in copies}
    stuck, rainbow, symbol = (
        _average([(getattr(odds[card], name), count) for card, count in copies.items()])
        for name in ("stuck", "rainbow", "symbol")
    )
    return OpeningOdds(stuck, rainbow, symbol, {str(card): each for card, each in odds.items()})


def stuck_odds(rule: int | Rule | str, hand_size: int | None = None, rules: Rules | None = None) -> Fraction:
    """The chance that a hand has no play. `hand_size` is by default that of the deal.

    `rule` is a rule such as "B1 R7c", or a value from 1 to 19, which stands for a random rule of plain cards.

    >>> stuck_odds("R7c", rules=Rules(deck="R7c O2t G3t Y4t P5s B6c R9t", hand_size=2))
    Fraction(4, 15)
    """
    rules = countable(rules)
    if isinstance(rule, Rule | str):
        weights = {position([rules.cards[:1]] * 2, rule, rules=rules).rule: 1}
    elif not (weights := dict(_rules_of_value(whole_number("rule", rule, VALUES[0], VALUES[-1]), rules))):
        raise ValueError(f"The plain cards of this deck cannot make a rule of {rule}.")
    size = _checked_size(hand_size, rules, len(_rest(next(iter(weights)), rules)))
    return _average([(stuck_by_size(each, size, rules)[size], weight) for each, weight in weights.items()])


def stuck_table(largest: int = 10, rules: Rules | None = None) -> dict[int, dict[int, Fraction]]:
    """`stuck_odds` as `table[value][hand_size]`, for hands of 1 to `largest` cards.

    Values that the deck cannot make, and hands that it cannot deal, are left out.
    """
    rules, largest = countable(rules), whole_number("largest", largest, 1, MAX_HAND)
    table = {}
    for value in VALUES:
        if rows := [(stuck_by_size(rule, largest, rules), weight) for rule, weight in _rules_of_value(value, rules)]:
            sizes = range(1, len(rows[0][0]))
            table[value] = {size: _average([(row[size], weight) for row, weight in rows]) for size in sizes}
    return table


def answer_odds(stack: int = 1, hand_size: int | None = None, rules: Rules | None = None) -> Fraction:
    """The chance that a hand can add to a stack instead of drawing it (D14).

    The stack's cards and the rule that they were laid on, any `stack + 1` cards with one symbol, are out of the deck.
    """
    rules = countable(rules)
    shown = whole_number("stack", stack, 1) + 1
    copies = [count for count in Counter(card.symbol for card in rules.cards if card.symbol).values() if count >= shown]
    if not copies:
        raise ValueError(f"A stack of {stack:,} takes {shown:,} cards with one symbol, and this deck has too few.")
    left = len(rules.cards) - shown
    size = _checked_size(hand_size, rules, left)
    if not rules.stacking:
        return Fraction(0)
    return _average([(_holds_any(count - shown, left, size), comb(count, shown)) for count in copies])


def countable(given: Rules | None) -> Rules:
    rules = checked_rules(given)
    refuse_unknown(rules, (*_COUNTED, *_IRRELEVANT), "The exact count")
    return rules


def _odds_against(rule: Rule, size: int, rules: Rules) -> Odds:
    rest = _rest(rule, rules)
    with_symbol = sum(card.symbol == rule.symbol for card in rest) if rule.symbol else 0
    return Odds(
        stuck=stuck_by_size(rule, size, rules)[size],
        rainbow=Fraction(_rainbows(rule, rest, rules) if size == _rainbow_size(rule) else 0, comb(len(rest), size)),
        symbol=_holds_any(with_symbol, len(rest), size),
    )


def stuck_by_size(rule: Rule, largest: int, rules: Rules, rest: Sequence[Card] | None = None) -> list[Fraction]:
    """For hands dealt from `rest`. A stuck one has no card that plays alone, holds no sum, and is not a rainbow."""
    rest = _rest(rule, rules) if rest is None else tuple(rest)
    useless, largest = unplayable(rule, rest, rules), min(largest, len(rest))
    hands = list(sumless_hands(copies_of(card.number for card in useless), rule.value, largest))
    if _rainbow_size(rule) <= largest and (colors := _missing_colors(rule, rules)):
        groups = sorted(copies_of(card.number for card in useless if card.color == color) for color in colors)
        hands[_rainbow_size(rule)] -= sumless_picks(tuple(groups), rule.value)
    return [Fraction(count, comb(len(rest), size)) for size, count in enumerate(hands)]


def unplayable(rule: Rule, cards: tuple[Card, ...], rules: Rules) -> list[Card]:
    """The cards that cannot be played alone. The engine says which those are."""
    view = State(rules, (cards, ()), rule, deck=(), scores=(0, 0), seed=0).view()
    kinds = ("wild",) if choices.takes_only_sums(view) else ("color", "number", "tens", "symbol", "wild")
    playable = {card for kind in kinds for card in choices.matching(view, kind)}
    return [card for card in cards if card not in playable]


def _rainbows(rule: Rule, rest: tuple[Card, ...], rules: Rules) -> int:
    """One card each of some missing colours, and wilds of no fixed colour for the others."""
    missing, copies = _missing_colors(rule, rules), Counter(card.color for card in rest)
    return sum(
        prod(copies[color] for color in held) * comb(copies[""], len(missing) - count)
        for count in range(len(missing) + 1 if missing else 0)
        for held in combinations(missing, count)
    )


def _rainbow_size(rule: Rule) -> int:
    return COLOR_COUNT - len(rule.cards)


def _missing_colors(rule: Rule, rules: Rules) -> list[str]:
    """The colours that a hand needs for a rainbow; none if this rule can be part of no rainbow."""
    missing = [color for color in rules.legend.colors if all(card.color != color for card in rule.cards)]
    return missing if rules.allows_rainbow and len(missing) == _rainbow_size(rule) else []


def _rules_of_value(value: int, rules: Rules) -> Iterator[tuple[Rule, int]]:
    """Each rule of plain cards with this value, and the number of ways to take it from the deck."""
    copies = Counter(card for card in rules.cards if not card.wild)
    ones = [card for card in copies if card.number == 1]
    for units, count in copies.items():
        if units.number == value:
            yield Rule(units), count
        elif units.number == value - 10:
            yield from ((Rule(units, one), ways) for one in ones if (ways := count * (copies[one] - (one == units))))


def _rest(rule: Rule, rules: Rules) -> tuple[Card, ...]:
    rest = list(rules.cards)
    for card in rule.cards:
        if card.unnamed not in rest:
            raise ValueError(f"The deck has too few of {card.unnamed} to make the rule {rule}.")
        rest.remove(card.unnamed)
    return tuple(rest)


def _holds_any(wanted: int, cards: int, size: int) -> Fraction:
    return 1 - Fraction(comb(cards - wanted, size), comb(cards, size))


def _average(weighted: list[tuple[Fraction, int]]) -> Fraction:
    return Fraction(sum(chance * weight for chance, weight in weighted), sum(weight for _, weight in weighted))


def _checked_size(hand_size: int | None, rules: Rules, cards_left: int) -> int:
    size = whole_number("hand_size", rules.hand_size if hand_size is None else hand_size, 1, MAX_HAND)
    if size > cards_left:
        raise ValueError(f"hand_size is {size}, but the deck has only {counted(cards_left, 'card')} left to deal.")
    return size
