"""The colours and symbols that a deck's rows name. A slip of the pen must not become a new one."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import permutations

from onelib.core.checks import quote
from onelib.doubleup.decks.rows import DEFAULT_NAMES, DeckRow, names_in
from onelib.doubleup.engine.legend import COLOR_COUNT, MAX_SYMBOLS

_LIMITS = {
    "color": (COLOR_COUNT, "a deck has exactly six colours"),
    "symbol": (MAX_SYMBOLS, f"the limit is {MAX_SYMBOLS} symbols"),
}
_RARE = 3  # a slip is on at most a third as many rows as the name that was meant
_ALIKE = 0.72


def make_singular(rows: list[DeckRow]) -> list[str]:
    """Change each name that is the plural of another, or of a default one, and return notes on that."""
    used = {name for row in rows for name in (row.color, row.symbol)}
    plurals = {name + end: name for name in sorted(names_in(rows)) for end in ("es", "s") if name + end in used}
    for row in rows:
        row.color, row.symbol = plurals.get(row.color, row.color), plurals.get(row.symbol, row.symbol)
    return [f"{quote(plural)} was read as {quote(name)}." for plural, name in plurals.items()]


def checked_names(rows: list[DeckRow], column: str) -> list[str]:
    """The different names in a column. If there are too many, the rarest is the likeliest slip."""
    uses = Counter(filter(None, (getattr(row, column) for row in rows)))
    first = {getattr(row, column): row for row in reversed(rows)}
    most, limit = _LIMITS[column]
    if len(uses) > most:
        raise first[uses.most_common()[-1][0]].bad(column, f"is one of {len(uses)} different names, but {limit}")
    for name, other in permutations(uses, 2):
        if _is_slip(name, other, _RARE * uses[name] <= uses[other]):
            advice = "Correct it, or give it a name less alike"
            raise first[name].bad(column, f"looks like a slip for {quote(other)}. {advice}")
    return list(uses)


def lone_symbols(rows: list[DeckRow]) -> Iterator[str]:
    """A warning for each symbol that only one row has, where others have many."""
    uses = Counter(row.symbol for row in rows if row.symbol)
    for row in rows:
        if uses[row.symbol] == 1 and max(uses.values()) > COLOR_COUNT:
            yield f"{row.place} is the only one with the symbol {quote(row.symbol)}."


def _is_slip(name: str, meant: str, is_rare: bool) -> bool:
    """Whether the name is the other one shortened, misspelt or with its letters out of order."""
    if name in DEFAULT_NAMES or not (is_rare or meant in DEFAULT_NAMES):
        return False
    words, meant_words = name.split("-"), meant.split("-")
    if len(words) == len(meant_words) > 1:  # of light-blue and light-green, compare only blue and green
        name, meant = (
            "".join(a for a, b in zip(*pair, strict=True) if a != b)
            for pair in ((words, meant_words), (meant_words, words))
        )
    if re.sub(r"\D", "", name) != re.sub(r"\D", "", meant) or len(meant) <= 2:
        return False
    letters = iter(meant)
    is_shortened = name[0] == meant[0] and all(letter in letters for letter in name)
    is_misspelt = abs(len(name) - len(meant)) <= 1 and SequenceMatcher(None, name, meant).ratio() >= _ALIKE
    return is_shortened or is_misspelt or sorted(name) == sorted(meant)
