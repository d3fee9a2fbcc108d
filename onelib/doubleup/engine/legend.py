"""Which colours and symbols a deck has, and the letter that stands for each."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from onelib.core.checks import quote
from onelib.core.words import listing
from onelib.doubleup.engine.cards import COLORS, EVEN, FREE, ODD, SYMBOLS, Card

COLOR_COUNT = 6
MAX_SYMBOLS = 20
MAX_NAME = 30

_COLOR_LETTERS = ascii_uppercase.replace("W", "")  # W begins a wild
_SYMBOL_LETTERS = ascii_uppercase.lower()


@dataclass(frozen=True)
class Legend:
    """Names and their letters, the default ones first: six colours, and any number of symbols."""

    colors: Mapping[str, str]
    symbols: Mapping[str, str]

    def card(self, color: str, number: int, symbol: str = "") -> Card:
        """A plain card. With no symbol it also serves as the face that a `name` move gives."""
        return Card("", color, number, symbol, f"{self.colors[color]}{number}{self.symbols.get(symbol, '')}")

    def named(self, wild: Card, color: str, number: int) -> Card:
        """The wild as it is laid, counting as this colour and number (D2)."""
        return Card(wild.wild, color, number, "", f"{wild.text.partition('=')[0]}={self.colors[color]}{number}")

    def colors_for(self, card: Card) -> tuple[str, ...]:
        """The colours that the card may count as."""
        return (card.fixed_color,) if card.fixed_color else tuple(self.colors)


DEFAULT_LEGEND = Legend(COLORS, SYMBOLS)


def legend_for(colors: Iterable[str], symbols: Iterable[str]) -> Legend:
    """Letters for these names: default names keep theirs, and each new one gets a letter of its own."""
    return _completed({}, {}, set(colors), set(symbols))


def legend_of(deck: Iterable[Card]) -> Legend:
    """The legend that the cards are written in. Default colours make up any that the deck lacks."""
    cards = set(deck)
    plain = [card for card in cards if not card.wild]
    colors = _one_letter_each("colour", {(card.color, card.text[0]) for card in plain})
    symbols = _one_letter_each("symbol", {(card.symbol, card.text[-1]) for card in plain if card.symbol})
    return _completed(colors, symbols, {card.color for card in cards if card.color}, set(symbols))


def stored_legend(colors: object, symbols: object) -> Legend:
    """The legend that a record gives, checked."""
    return Legend(_stored("colors", colors, _COLOR_LETTERS), _stored("symbols", symbols, _SYMBOL_LETTERS))


def is_name(name: str) -> bool:
    """Whether a colour or symbol can have this name: lower-case words joined by hyphens, as in W-light-blue."""
    letters = "".join(sign for sign in name if not unicodedata.category(sign).startswith("M"))  # accents, vowel signs
    fits = len(name) <= MAX_NAME and name == name.lower() and re.fullmatch(r"[^\W_]+(-[^\W_]+)*", letters)
    return bool(fits) and name not in (FREE, EVEN, ODD, "any", "wild")


def _stored(field: str, letters: object, alphabet: str) -> dict[str, str]:
    if not isinstance(letters, dict):
        raise ValueError(f"{field} must give a letter for each name, not {quote(letters)}.")
    unused = list(alphabet)
    for name, letter in letters.items():
        if not is_name(name):
            raise ValueError(f"{field} has the name {quote(name)}; a name is lower-case words joined by hyphens.")
        if letter not in unused:
            raise ValueError(f"{field} gives {name} the letter {quote(letter)}, which is taken or not allowed.")
        unused.remove(letter)
    return letters


def _completed(colors: dict[str, str], symbols: dict[str, str], used: set[str], drawn: set[str]) -> Legend:
    if len(used) > COLOR_COUNT:
        raise ValueError(f"The deck has {len(used)} colours, but the game has six: {quote(sorted(used))}.")
    if len(drawn) > MAX_SYMBOLS:
        raise ValueError(f"The deck has {len(drawn)} symbols; the limit is {MAX_SYMBOLS}.")
    spare = [name for name in COLORS if name not in used and COLORS[name] not in colors.values()]
    all_colors = used.union(spare[: COLOR_COUNT - len(used)])
    all_symbols = drawn.union(name for name in SYMBOLS if SYMBOLS[name] not in symbols.values())
    return Legend(
        _lettered(all_colors, colors, COLORS, _COLOR_LETTERS), _lettered(all_symbols, symbols, SYMBOLS, _SYMBOL_LETTERS)
    )


def _lettered(names: set[str], known: dict[str, str], defaults: dict[str, str], alphabet: str) -> dict[str, str]:
    # A new name never takes a default's letter, even a missing one's: R is always red.
    letters = {name: known.get(name, letter) for name, letter in defaults.items() if name in names}
    for name in sorted(names - defaults.keys()):
        taken = {*defaults.values(), *known.values(), *letters.values()}
        candidates = (letter for letter in name + name.upper() + alphabet if letter in alphabet)
        letters[name] = known.get(name) or next(letter for letter in candidates if letter not in taken)
    return letters


def _one_letter_each(what: str, pairs: set[tuple[str, str]]) -> dict[str, str]:
    letters = dict(pairs)
    if not len(pairs) == len(letters) == len(set(letters.values())):
        shown = listing([f"{name} ({letter})" for name, letter in sorted(pairs)])
        raise ValueError(f"The deck mixes cards that give {what}s different letters: {shown}.")
    return letters
