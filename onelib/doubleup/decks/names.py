"""The colours and symbols that a deck's rows name. A slip of the pen must not become a new one."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from onelib.core.checks import quote
from onelib.doubleup.decks.entries import DEFAULT_NAMES, Entry, bad
from onelib.doubleup.engine.legend import COLOR_COUNT, MAX_SYMBOLS

_LIMITS = {
    "color": (COLOR_COUNT, "a deck has exactly six colours"),
    "symbol": (MAX_SYMBOLS, f"the limit is {MAX_SYMBOLS} symbols"),
}
_RARE = 3  # a slip is on at most a third as many rows as the name that was meant
_ALIKE = 0.72


def singulars(entries: list[Entry]) -> dict[str, str]:
    """Each name that is the plural of another, or of a default one, with that name."""
    used = {name for entry in entries for name in (entry.color, entry.symbol)}
    known = used | DEFAULT_NAMES
    return {f"{name}{end}": name for name in sorted(known) for end in ("es", "s") if name and f"{name}{end}" in used}


def checked_names(entries: list[Entry], column: str) -> list[str]:
    """The different names in a column. If there are too many, the rarest is the likeliest slip."""
    uses = Counter(filter(None, (getattr(entry, column) for entry in entries)))
    most, limit = _LIMITS[column]

    def refusal(name: str, problem: str) -> ValueError:
        return bad(next(entry.line for entry in entries if getattr(entry, column) == name), column, problem)

    if len(uses) > most:
        raise refusal(uses.most_common()[-1][0], f"is one of {len(uses)} different names, but {limit}")
    for name, times in uses.items():
        for other in uses:
            if other != name and _is_slip(name, other, _RARE * times <= uses[other]):
                raise refusal(name, f"looks like a slip for {quote(other)}. Correct it, or give it a name less alike")
    return list(uses)


def lone_symbols(entries: list[Entry]) -> Iterator[str]:
    """A warning for each symbol that only one row has, where others have many."""
    rows = Counter(entry.symbol for entry in entries if entry.symbol)
    for entry in entries:
        if rows[entry.symbol] == 1 and max(rows.values()) > COLOR_COUNT:
            yield f"{entry.line.place} is the only one with the symbol {quote(entry.symbol)}."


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
