"""Which cards add up to a value (D6). Sets of totals are bit masks: bit n is set if n can be made."""

from collections.abc import Iterator, Sequence

from onelib.doubleup.cards import Card
from onelib.doubleup.legend import Legend

_UP_TO_19 = 2**20 - 1


def can_sum(hand: Sequence[Card], value: int) -> bool:
    """Whether two or more of the cards add up to the value."""
    singles = several = 0
    for card in hand:
        so_far = singles | several
        for number in card.numbers if card.wild else (card.number,):
            singles |= 1 << number
            several |= so_far << number & _UP_TO_19
        if several >> value & 1:
            return True
    return False


def ways_to_add(cards: Sequence[Card], total: int, legend: Legend) -> Iterator[tuple[Card, ...]]:
    """Each different choice from these sorted cards that adds up to `total`, its wilds named.

    Lazy, and it never walks into a dead end, so the first comes at once even when there are millions.
    """
    makeable = [1] * (len(cards) + 1)  # makeable[i]: the totals that cards[i:] can make
    for index in reversed(range(len(cards))):
        makeable[index] = makeable[index + 1]
        for number in cards[index].numbers:
            makeable[index] |= makeable[index + 1] << number & _UP_TO_19

    def extend(first: int, wanted: int, chosen: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
        if not wanted:
            yield chosen
            return
        for index in range(first, len(cards)):
            card = cards[index]
            if index > first and card == cards[index - 1]:
                continue  # a twin would only repeat the last card's sums
            # Alike wilds take their numbers in rising order, for the same reason.
            least = chosen[-1].number if card.wild and chosen and chosen[-1].wild == card.wild else 1
            for number in card.numbers:
                if least <= number <= wanted and makeable[index + 1] >> (wanted - number) & 1:
                    laid = legend.named(card, legend.colors_for(card)[0], number) if card.wild else card
                    yield from extend(index + 1, wanted - number, (*chosen, laid))

    return extend(0, total, ())
