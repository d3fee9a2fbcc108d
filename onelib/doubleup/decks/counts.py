"""A deck while it is being counted. Unlike a finished one, it may lack any cards, or all of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from onelib.core.checks import quote
from onelib.doubleup.engine.cards import Card, wild_card
from onelib.doubleup.engine.legend import COLOR_COUNT, MAX_NAME, Legend, is_name, legend_for, stored_legend
from onelib.doubleup.engine.notation import parse_cards
from onelib.doubleup.engine.rules import MAX_CARDS, Rules, check_unnamed


class DeckCount(NamedTuple):
    """The cards so far, and the names that cards may have. A change returns a new count, or raises ValueError.

    >>> count = count_of(Rules()).renamed("purple", "Pink").added("I7c")
    >>> len(count.cards), list(count.legend.colors)[-1]
    (109, 'pink')
    """

    cards: tuple[Card, ...]
    legend: Legend

    def added(self, card: str, copies: int = 1) -> "DeckCount":
        """With more of a card, or fewer."""
        counts = Counter(self.cards)
        counts.update(dict.fromkeys(parse_cards(card, self.legend), copies))
        if counts.total() > MAX_CARDS:
            raise ValueError(f"A deck has at most {MAX_CARDS:,} cards.")
        return self._replace(cards=tuple(sorted(counts.elements())))

    def renamed(self, old: str, typed: str, *, is_symbol: bool = False) -> "DeckCount":
        """With another name for a colour or a symbol. If there is no `old` symbol, one is added."""
        new = "-".join(typed.lower().replace("_", " ").split())
        names = self.legend.symbols if is_symbol else self.legend.colors
        if new == old:
            return self
        if not is_name(new):
            raise ValueError(f"{quote(typed)} cannot be a name. Use up to {MAX_NAME} letters, as in light blue.")
        if new in names:
            raise ValueError(f"The name {quote(typed)} is taken.")
        colors, symbols = {name: name for name in self.legend.colors}, {name: name for name in self.legend.symbols}
        (symbols if is_symbol else colors)[old] = new
        legend = _legend(list(colors.values()), list(symbols.values()))
        cards = (
            wild_card(colors.get(card.wild, card.wild))
            if card.wild
            else legend.card(colors[card.color], card.number, symbols[card.symbol] if card.symbol else "")
            for card in self.cards
        )
        return DeckCount(tuple(sorted(cards)), legend)

    def written(self) -> dict[str, Any]:
        names = {"colors": dict(self.legend.colors), "symbols": dict(self.legend.symbols)}
        return {"version": 1, **names, "cards": " ".join(map(str, self.cards))}


def count_of(rules: Rules) -> DeckCount:
    used = {card.symbol for card in rules.cards} - {""} or rules.legend.symbols
    symbols = {name: letter for name, letter in rules.legend.symbols.items() if name in used}
    return DeckCount(rules.cards, Legend(rules.legend.colors, symbols))


def read_count(fields: Any) -> DeckCount:
    match fields:
        case {"version": 1, "colors": colors, "symbols": symbols, "cards": str(text)}:
            legend = stored_legend(colors, symbols)
            check_unnamed("The count", cards := parse_cards(text, legend))
            if len(legend.colors) == COLOR_COUNT and len(cards) <= MAX_CARDS:
                return DeckCount(cards, legend)
    raise ValueError("It is no count of cards, or one from a later release.")


def _legend(colors: Sequence[str], symbols: Sequence[str]) -> Legend:
    """Just these names, in this order, so that nothing moves on screen."""
    letters = legend_for(colors, symbols)
    return Legend({name: letters.colors[name] for name in colors}, {name: letters.symbols[name] for name in symbols})
