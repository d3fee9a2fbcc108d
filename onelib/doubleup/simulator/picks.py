"""Picking the cards for a kind of move without listing its moves, of which there may be millions."""

from collections.abc import Sequence

from onelib.core.rng import Rng
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.choices import matching, numbers_for
from onelib.doubleup.engine.moves import WITHOUT_CARDS, Move
from onelib.doubleup.engine.notation import standard_form
from onelib.doubleup.engine.view import View

_BARE = {kind: Move(kind) for kind in WITHOUT_CARDS}

# A set of sums is one integer, with a row of bits for each count of cards: bit `_ROW * count + total`.
_ROW = 30
_EVERY_COUNT = sum(1 << _ROW * count for count in range(20))
_UP_TO_19 = (2**20 - 1) * _EVERY_COUNT


def biggest_move(view: View, kind: str, rng: Rng) -> Move:
    """A move of a kind that is open, with as many cards as possible."""
    return any_move(view, kind, rng, biggest=True)


def most_cards(view: View, kind: str) -> int:
    """How many cards the biggest move of an open kind sheds."""
    if kind == "sum":
        return _longest(_sums(view.hand, view.rule.value, _ROW)[0], view.rule.value)
    if kind == "symbol":
        return len(matching(view, kind))
    return 0 if kind in WITHOUT_CARDS or kind == "name" else 1


def any_move(view: View, kind: str, rng: Rng, biggest: bool = False) -> Move:
    """A move of a kind that is open. Every one has some chance, unless it must be among the biggest."""
    if kind in WITHOUT_CARDS:
        return _BARE[kind]
    if view.flipped:
        face = _named(view, view.flipped, rng.choice(view.flipped.numbers), rng)
        whole = view.rule.tens is not None and rng.below(2) == 1
        return Move(kind, (view.rules.legend.card(face.color, face.number),), whole)
    if kind == "sum":
        cards = _sum(view, rng, biggest)
    elif kind == "symbol":
        cards = matching(view, kind)
        rng.shuffle(cards)
        cards = cards if biggest else cards[: 1 + rng.below(len(cards))]
    else:
        cards = matching(view, kind)
        card = cards[rng.below(len(cards))]
        cards = [_named(view, card, rng.choice(numbers_for(view, kind, card)), rng) if card.wild else card]
    move = tuple.__new__(Move, (kind, tuple(cards), False))  # quicker than Move(...)
    return standard_form(move, view.rules.legend) if len(cards) > 1 else move


def _named(view: View, wild: Card, number: int, rng: Rng) -> Card:
    legend = view.rules.legend
    return legend.named(wild, rng.choice(legend.colors_for(wild)), number)


def _sum(view: View, rng: Rng, biggest: bool) -> list[Card]:
    """Go through the shuffled hand, and take each card after which the sum can still be finished."""
    value = wanted = view.rule.value
    hand = [card for card in view.hand if card.number < value]
    rng.shuffle(hand)
    sums = _sums(hand, value, _ROW * biggest)
    more = _longest(sums[0], value) if biggest else 0
    laid = []
    for index, card in enumerate(hand, 1):
        rest = sums[index] >> _ROW * (more - 1) if biggest else sums[index]  # of as many cards as must follow this one
        if card.wild:
            numbers = [n for n in card.numbers if n < value and n <= wanted and rest >> wanted - n & 1]
            if not numbers:
                continue
            card = _named(view, card, rng.choice(numbers), rng)
        elif card.number > wanted or not rest >> wanted - card.number & 1:
            continue
        laid.append(card)
        wanted, more = wanted - card.number, more - 1
        if not wanted:
            break
    return laid


def _sums(cards: Sequence[Card], value: int, row: int) -> list[int]:
    """At index i, the sums that cards[i:] can make. With a `row` of 0, their cards are not counted.

    A card worth the whole value is left out, so a sum that reaches the value has two cards or more (D6).
    """
    found = [sums := 1]
    for card in reversed(cards):
        without = sums << row
        for number in card.numbers if card.wild else (card.number,):
            if number < value:
                sums |= without << number & _UP_TO_19
        found.append(sums)
    return found[::-1]


def _longest(sums: int, total: int) -> int:
    return (sums >> total & _EVERY_COUNT).bit_length() // _ROW
