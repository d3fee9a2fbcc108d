"""Picking the cards for a kind of move without listing its moves, of which there may be millions."""

from collections.abc import Sequence

from onelib.core.rng import Rng
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.choices import matching, numbers_for
from onelib.doubleup.engine.moves import WITHOUT_CARDS, Move
from onelib.doubleup.engine.notation import standard_form
from onelib.doubleup.engine.view import View

IMPOSSIBLE = -100  # as a count of cards, it stays below zero however many a sum adds to it


def any_move(view: View, kind: str, rng: Rng) -> Move:
    """A move of a kind that is open. Every one has some chance."""
    return _pick(view, kind, rng, biggest=False)


def biggest_move(view: View, kind: str, rng: Rng) -> Move:
    """A move of a kind that is open, with as many cards as possible."""
    return _pick(view, kind, rng, biggest=True)


def most_cards(view: View, kind: str) -> int:
    """How many cards the biggest move of an open kind sheds."""
    if kind == "sum":
        return _longest_sums(view.hand, view.rule.value)[0][view.rule.value]
    if kind == "symbol":
        return len(matching(view, kind))
    return 0 if kind in WITHOUT_CARDS or kind == "name" else 1


def _pick(view: View, kind: str, rng: Rng, biggest: bool) -> Move:
    if kind in WITHOUT_CARDS:
        return Move(kind)
    legend = view.rules.legend
    if view.flipped:
        face = _named(view, view.flipped, rng.choice(view.flipped.numbers), rng)
        whole = view.rule.tens is not None and rng.below(2) == 1
        return Move(kind, (legend.card(face.color, face.number),), whole)
    if kind == "sum":
        cards = _sum(view, rng, biggest)
    elif kind == "symbol":
        cards = matching(view, kind)
        rng.shuffle(cards)
        cards = cards if biggest else cards[: 1 + rng.below(len(cards))]
    else:
        card = rng.choice(matching(view, kind))
        return Move(kind, (_named(view, card, rng.choice(numbers_for(view, kind, card)), rng) if card.wild else card,))
    return standard_form(Move(kind, tuple(cards)), legend)


def _named(view: View, wild: Card, number: int, rng: Rng) -> Card:
    legend = view.rules.legend
    return legend.named(wild, rng.choice(legend.colors_for(wild)), number)


def _sum(view: View, rng: Rng, biggest: bool) -> list[Card]:
    """Go through the shuffled hand, and take each card after which the sum can still be finished."""
    value = wanted = view.rule.value
    hand = [card for card in view.hand if card.number < value]
    rng.shuffle(hand)
    longest = _longest_sums(hand, value)
    laid = []
    for index, card in enumerate(hand):
        still_needed = longest[index][wanted] - 1 if biggest else 0
        rest = longest[index + 1]
        numbers = [n for n in card.numbers if n < value and n <= wanted and rest[wanted - n] >= still_needed]
        if numbers:
            laid.append(_named(view, card, rng.choice(numbers), rng) if card.wild else card)
            wanted -= laid[-1].number
            if not wanted:
                break
    return laid


def _longest_sums(cards: Sequence[Card], value: int) -> list[list[int]]:
    """A table whose entry [i][total] is the most cards from cards[i:] that add up to that total.

    A card worth the whole value is left out, so a sum that reaches the value has two cards or more (D6).
    """
    rows = [[0] + [IMPOSSIBLE] * value]
    for card in reversed(cards):
        rest, row = rows[-1], rows[-1].copy()
        for number in card.numbers:
            if number < value:
                for total in range(number, value + 1):
                    if rest[total - number] >= row[total]:
                        row[total] = rest[total - number] + 1
        rows.append(row)
    return rows[::-1]
