"""What we had to guess, guessed differently: other decks that fit the rulebook, and our other readings of it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from onelib.doubleup.engine.cards import COLORS, EVEN, FREE, NUMBERS, ODD, SYMBOLS, Card, wild_card
from onelib.doubleup.engine.legend import legend_for
from onelib.doubleup.engine.rules import Rules, checked_rules

_OUR_WILDS = (*COLORS, EVEN, EVEN, ODD, ODD, FREE, FREE)


def _deck(
    extra: tuple[int, ...] = (1, 2, 3, 4, 5, 6),
    wilds: tuple[str, ...] = _OUR_WILDS,
    symbols: tuple[str, ...] = tuple(SYMBOLS),
    symbol_of: Callable[[int, int, int], int] = lambda color, number, copy: color + number + copy,
) -> tuple[Card, ...]:
    """Each colour has 1 to 10 once, and the `extra` numbers again. The defaults make our own deck (D1)."""
    legend, cards = legend_for(COLORS, symbols), [wild_card(kind) for kind in wilds]
    for place, color in enumerate(COLORS):
        for number in NUMBERS:
            for copy in range(1 + extra.count(number)):
                symbol = symbols[symbol_of(place, number, copy) % len(symbols)] if number > 1 else ""
                cards.append(legend.card(color, number, symbol))
    return tuple(sorted(cards))


# Each has 108 cards, six colours, the numbers 1 to 10, and wilds of every sort that the book names.
DECKS = {
    "high numbers twice": _deck(extra=(5, 6, 7, 8, 9, 10)),
    "three 1s a colour": _deck(extra=(1, 1, 2, 3, 4, 5)),
    "6 wilds": _deck(extra=(1, 2, 3, 4, 5, 6, 7), wilds=("red", "blue", EVEN, ODD, FREE, FREE)),
    "18 wilds": _deck(extra=(1, 2, 3, 4, 5), wilds=(*COLORS, *(EVEN, ODD, FREE) * 4)),
    "a symbol for each number": _deck(symbol_of=lambda color, number, copy: number),
    "a fourth symbol": _deck(symbols=(*SYMBOLS, "diamond")),
}

READINGS: Mapping[str, Mapping[str, Any]] = {
    "two digits take only sums (D11)": {"two_digit": "sum"},
    "anyone may flip (D12)": {"may_pass": True},
    "Double Up only if stuck (D15)": {"double_up": "if_stuck"},
    "play follows the victim (D17)": {"after_double_up": "victim"},
    "rainbow beats scores (D10)": {"rainbow": True},
}


def other_guesses(rules: Rules | None = None) -> dict[str, dict[str, Any]]:
    """The options to change for each other deck and reading. Those that would change nothing are left out."""
    rules = checked_rules(rules)
    guesses: dict[str, dict[str, Any]] = {f"deck: {name}": {"deck": deck} for name, deck in DECKS.items()}
    guesses |= {name: dict(options) for name, options in READINGS.items()}
    if rules.rainbow is not None or rules.target is None:
        del guesses["rainbow beats scores (D10)"]
    return {name: options for name, options in guesses.items() if replace(rules, **options) != rules}
