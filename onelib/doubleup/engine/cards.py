"""Cards, the rule that they make, and the default deck (D1, D2, D4)."""

from functools import lru_cache
from typing import NamedTuple

# Names and their letters in notation.
COLORS = {"red": "R", "orange": "O", "yellow": "Y", "green": "G", "blue": "B", "purple": "P"}
SYMBOLS = {"triangle": "t", "circle": "c", "square": "s"}

FREE, EVEN, ODD = "free", "even", "odd"
NUMBERS = range(1, 11)
_WILD_NUMBERS = {EVEN: range(2, 11, 2), ODD: range(1, 11, 2)}


class Card(NamedTuple):
    """One card. `str(card)` is its notation.

    wild:   "" for a plain card; else "free", "even", "odd" or the name of its fixed colour.
    color:  a name such as "red"; "" for a wild that has none yet.
    number: 1-10; 0 for a wild that has not been named.
    symbol: a name such as "circle"; "" for 1s and wilds.

    Cards sort by these fields in this order. Shuffles start from that order, so saved games depend on it.
    """

    wild: str
    color: str
    number: int
    symbol: str
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.text}>"

    @property
    def is_wild(self) -> bool:
        return bool(self.wild)

    @property
    def fixed_color(self) -> str:
        """The colour printed on the card; "" for a wild that may take any."""
        return "" if self.wild in (FREE, EVEN, ODD) else self.wild or self.color

    @property
    def numbers(self) -> range:
        """The numbers that this card may count as."""
        return _WILD_NUMBERS.get(self.wild, NUMBERS) if self.wild else range(self.number, self.number + 1)

    @property
    def unnamed(self) -> "Card":
        """The card as it is in a hand or the deck: a wild forgets its name."""
        return wild_card(self.wild) if self.wild else self


class Rule(NamedTuple):
    """What must be matched: one card, or a 1 (the tens card) in front of a units card."""

    units: Card
    tens: Card | None = None

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"<Rule {self}>"

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.tens, self.units) if self.tens else (self.units,)

    @property
    def value(self) -> int:
        return self.units.number + 10 if self.tens else self.units.number

    @property
    def symbol(self) -> str:
        return self.units.symbol

    @property
    def takes_tens(self) -> bool:
        """Whether a 1 can go in front: never three digits (D4)."""
        return self.tens is None and self.units.number < 10

    def covered_by(self, card: Card) -> "Rule":
        """The card covers the units card and any tens card stays, but a 10 replaces both (D11, D13)."""
        return tuple.__new__(Rule, (card, None if card.number == 10 else self.tens))  # quicker than Rule(...)


@lru_cache(maxsize=64)
def wild_card(kind: str) -> Card:
    """An unnamed wild: `kind` is "free", "even", "odd" or a colour's name."""
    color = "" if kind in (FREE, EVEN, ODD) else kind
    return Card(kind, color, 0, "", "W" if kind == FREE else f"W-{kind}")


def _default_deck() -> tuple[Card, ...]:
    cards = [wild_card(kind) for kind in (*COLORS, EVEN, EVEN, ODD, ODD, FREE, FREE)]
    for index, (color, letter) in enumerate(COLORS.items()):
        for number in NUMBERS:
            for copy in range(2 if number <= 6 else 1):
                symbol = list(SYMBOLS)[(index + number + copy) % 3] if number > 1 else ""
                cards.append(Card("", color, number, symbol, f"{letter}{number}{SYMBOLS.get(symbol, '')}"))
    return tuple(sorted(cards))


# Our inference: we have no list of the real cards (D1).
DEFAULT_DECK = _default_deck()
