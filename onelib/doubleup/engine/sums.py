"""Which cards add up to a value (D6). Sets of totals are bit masks: bit n is set if n can be made."""

from collections.abc import Iterator, Sequence

from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.legend import Legend

_UP_TO_19 = 2**20 - 1


def can_sum(hand: Sequence[Card], value: int) -> bool:
    """Whether two or more of the cards add up to the value."""
    totals = 1
    for card in hand:  # a card worth the whole value is skipped, so reaching it takes two or more
        if number := card.number:
            if number < value:
                totals |= totals << number & _UP_TO_19
        else:
            without = totals
            for number in card.numbers:
                if number < value:
                    totals |= without << number & _UP_TO_19
    return totals >> value & 1 == 1


class Adder:
    """The totals that some sorted cards can make, and the ways to make each."""

    def __init__(self, cards: Sequence[Card], legend: Legend) -> None:
        self._cards, self._legend = cards, legend
        self._makeable = [1]  # at index i, the totals that cards[i:] can make
        for card in reversed(cards):
            totals = without = self._makeable[-1]
            for number in card.numbers if card.wild else (card.number,):
                totals |= without << number
            self._makeable.append(totals & _UP_TO_19)
        self._makeable.reverse()

    def can_make(self, total: int, first: int = 0) -> bool:
        """Whether some of the cards from index `first` on add up to the total."""
        return total >= 0 and self._makeable[first] >> total & 1 == 1

    def ways_to_make(self, total: int, first: int = 0, chosen: tuple[Card, ...] = ()) -> Iterator[tuple[Card, ...]]:
        """Each different way to follow `chosen` with cards from index `first` on that make the total, wilds named.

        Lazy, and it never walks into a dead end, so the first comes at once even when there are millions.
        """
        cards, legend = self._cards, self._legend
        for index in range(first, len(cards)):
            card = cards[index]
            if index > first and card == cards[index - 1]:
                continue  # a twin would only repeat the last card's sums
            # Alike wilds take their numbers in rising order, for the same reason.
            least = chosen[-1].number if card.wild and chosen and chosen[-1].wild == card.wild else 1
            for number in card.numbers if card.wild else (card.number,):
                if number >= least and self.can_make(total - number, index + 1):
                    laid = legend.named(card, legend.colors_for(card)[0], number) if card.wild else card
                    if number == total:
                        yield (*chosen, laid)
                    else:
                        yield from self.ways_to_make(total - number, index + 1, (*chosen, laid))
