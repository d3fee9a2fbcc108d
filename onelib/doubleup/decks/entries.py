"""Telling a table's cards from its totals and notes. A row that may be cards is never passed over."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from onelib.core.checks import quote
from onelib.core.reading.spreadsheets import MERGED
from onelib.doubleup.decks.headers import CardTable, Line, lacking
from onelib.doubleup.engine.cards import COLORS, EVEN, FREE, NUMBERS, ODD, SYMBOLS
from onelib.doubleup.engine.legend import MAX_NAME, is_name

DEFAULT_NAMES = {*COLORS, *SYMBOLS}

_NOTHING = re.compile(r"[-‐‑‒–—―−_/.]*|\(?(none|no|nil|n/?a|n\.a\.|blank|no (symbol|colou?r|number|shape))\)?", re.I)
_ANY_COLOR = re.compile(r"(any|all|multi)(-?colou?r(s|ed)?)?")
_WILD = re.compile(r"wild(s|cards?)?|jokers?")
_TOTAL = re.compile(r"\b((sub)?totals?|sum|summe|altogether|in all|all cards)\b|Σ", re.I)
_NOT_PLAYED = re.compile(r"[-:=, ]+$|(instruction|rule|reference|blank|spare|advert)s?\b", re.I)  # or a ruled line
_DITTO = (MERGED, '"', "''", "〃", "″", "′′", "”", "ditto")
_GLYPHS = dict.fromkeys("▲△", "triangle") | dict.fromkeys("●○◯", "circle") | dict.fromkeys("■□", "square")


class Entry(NamedTuple):
    """One row of cards, checked."""

    line: Line
    color: str  # "" for a wild that may take any
    number: int | str  # or "wild", "even" or "odd"
    symbol: str
    copies: int

    @property
    def kind(self) -> tuple[str, int | str, str]:
        return self.color, self.number, self.symbol

    @property
    def wild(self) -> str:
        return "" if isinstance(self.number, int) else (self.color or FREE) if self.number == "wild" else self.number


class Listing(NamedTuple):
    """A table's rows, sorted into cards, totals and notes."""

    entries: list[Entry]
    totals: list[tuple[Line, int]]  # each with how many entries come before it
    skipped: list[Line]


def listing_of(table: CardTable) -> Listing:
    lines = list(_filled_in(table.lines))
    names = DEFAULT_NAMES | {
        word for line in lines if _number(line.typed) is not None for word in (_color(line), _symbol(line)) if word
    }
    # A row that says only "Wild, 12" is a total if other rows list those wilds.
    wilds = {_number(line.typed) for line in lines if line.typed["number"]} - {None}
    found, cards = Listing([], [], []), list[Line]()
    for line in lines:
        if _NOT_PLAYED.match(line.text) and _number(line.typed) is None:
            found.skipped.append(line)
        elif _is_total(line, names) or (not line.typed["number"] and _number(line.typed) in wilds):
            found.totals.append((line, len(cards)))
        elif _is_cards(line, names):
            cards.append(line)
        else:
            found.skipped.append(line)
    if _has_no_counts(cards) and _is_a_row_a_card(table, cards):
        cards = [line._replace(typed=line.typed | {"count": "1"}) for line in cards]
    if "symbol" not in table.columns and any(_number(line.typed) in NUMBERS[1:] for line in cards):
        raise lacking(table)
    found.entries.extend(map(_entry, cards))
    return found


def doubted_totals(found: Listing, whole_deck: int) -> Iterator[str]:
    """A warning for each stated total that matches no section, colour, number or symbol, nor the whole deck.

    If it has no label, it may be a row of cards half filled in, and that is an error.
    """
    entries, running = found.entries, [0]
    sums = Counter[tuple[object, ...]]()
    for entry in entries:
        running.append(running[-1] + entry.copies)
        parts = [("color", entry.color), ("number", entry.number), ("symbol", entry.symbol), (bool(entry.wild),)]
        sums.update(dict.fromkeys([*parts, (entry.color, bool(entry.wild))], entry.copies))
    marks = [0, *(before for _, before in found.totals), len(entries)]
    for at, (line, before) in enumerate(found.totals, 1):
        stated, here = _copies(line.typed["count"]), running[before]
        fits = {whole_deck, running[-1], here, here - running[marks[at - 1]], running[marks[at + 1]] - here}
        if _TOTAL.search(line.text) or (stated or 0) > 2:  # 1 or 2 is far likelier a count that has lost its card
            fits |= set(sums.values())
        elif line.typed["color"]:
            fits = {whole_deck}
        if stated and stated not in fits:
            if not _TOTAL.search(line.text):
                raise bad(line, "count", f"is for no card, and is no total: the rows add up to {running[-1]:,}")
            yield f"{line.place} gives a total of {stated:,}, but the rows add up to {running[-1]:,}."


def spells_a_card(text: str, names: set[str]) -> bool:
    """Whether the text is a card and nothing else, such as a row in the wrong columns."""
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)*", text.lower())
    numbers = [word for word in words if word.isdigit() or word in ("wild", EVEN, ODD)]
    named = [word for word in words if word in names or word == "any"]
    return bool(numbers and named) and len(numbers) + len(named) == len(words)


def bad(line: Line, column: str, problem: str) -> ValueError:
    return ValueError(f"{line.place}: the {column.replace('color', 'colour')} {quote(line.typed[column])} {problem}.")


def _filled_in(lines: list[Line]) -> Iterator[Line]:
    """The lines, with each merged cell or ditto mark replaced by what stands above it.

    So are the empty cells of a column that has many, where a colour or number is written once for a group of rows.
    """
    numbered = [line for line in lines if _number(line.typed) in NUMBERS or _symbol(line) in SYMBOLS]
    empty = Counter(name for line in numbered for name in ("color", "number") if not line.typed[name])
    grouped = {name for name, times in empty.items() if times > max(2, len(numbered) // 5)}
    says_any = any(_ANY_COLOR.fullmatch(_word(line.typed["color"])) for line in lines)
    above = dict.fromkeys(("color", "number", "symbol", "count"), "")
    for line in lines:
        typed = {name: above[name] if cell.lower() in _DITTO else cell for name, cell in line.typed.items()}
        number = _number(typed)
        if line.typed["count"] == MERGED and number is not None:
            raise ValueError(f"{line.place}: the count is merged with the one above. Give each row its own.")
        if "number" in grouped and not typed["number"] and _symbol(line):
            typed["number"], number = above["number"], _number(above)
        if "color" in grouped and not typed["color"] and number not in (None, EVEN, ODD):
            if number == "wild" and not says_any:
                raise bad(line, "color", f"could mean {quote(above['color'])}, as above, or any. Write which")
            typed["color"] = above["color"]
        above = typed | {name: above[name] for name in grouped if not typed[name]}
        yield line._replace(typed=typed)


def _is_total(line: Line, names: set[str]) -> bool:
    typed, count = line.typed, line.typed["count"]
    if _TOTAL.search(" ".join(typed.values())):
        return _number(typed) is None or _color(line) not in names
    if _copies(count) is None or not count or _symbol(line):
        return False
    # AutoSum may have added up the numbers too.
    return _number(typed) is None and (not typed["number"] or not typed["color"])


def _is_cards(line: Line, names: set[str]) -> bool:
    typed = line.typed
    has_count = bool(typed["count"]) and _copies(typed["count"]) is not None
    is_heading = _number(typed) == "wild" and len([cell for cell in typed.values() if cell]) == 1
    return not is_heading and (
        _number(typed) is not None
        or has_count
        or _symbol(line) in names
        or (_color(line) in names and bool(typed["count"] or _whole(typed["number"])))
        or spells_a_card(line.text, names)
    )


def _has_no_counts(cards: list[Line]) -> bool:
    """Whether the counts are empty, or only number the rows, as a column headed # may."""
    counts = [_whole(line.typed["count"]) for line in cards]
    is_running = len(cards) > len(NUMBERS) and counts == list(range(counts[0] or 0, (counts[0] or 0) + len(cards)))
    return is_running or not any(line.typed["count"] for line in cards)


def _is_a_row_a_card(table: CardTable, cards: list[Line]) -> bool:
    """Whether rows with no count are one card each. If none is repeated, the counts may be elsewhere, or lost."""
    if len({(_color(line), _number(line.typed), _symbol(line)) for line in cards}) < len(cards):
        return True
    if "count" in table.columns:
        return any(line.typed["count"] for line in cards)
    others = {at for line in cards for at in table.rows[line.place]} - set(table.columns.values())
    for at in sorted(others):
        values = [_whole(table.rows[line.place].get(at, "")) for line in cards]
        counts = [value for value in values if value is not None]
        if 2 * len(counts) > len(cards) and len(set(counts)) < len(counts):  # a running number has no repeats
            raise lacking(table, f" If that is {quote(table.header.get(at, f'column {at + 1}'))}, call it count.")
    return True


def _entry(line: Line) -> Entry:
    color, number, symbol, copies = _color(line), _number(line.typed), _symbol(line), _copies(line.typed["count"])
    if number is None:
        raise bad(line, "number", "should be 1 to 10, wild, even or odd")
    if copies is None:
        raise bad(line, "count", "should be a whole number of cards")
    is_wild = isinstance(number, str)
    if is_wild and (not color or _ANY_COLOR.fullmatch(color) or _wild(color)):
        color = ""
    elif number in (EVEN, ODD):
        raise bad(line, "color", f"should be any: an {number} wild has no fixed colour")
    elif not is_name(color):
        raise bad(line, "color", f"should be a colour's name, in at most {MAX_NAME} letters")
    if is_wild or number == 1:
        if symbol:
            raise bad(line, "symbol", "should be empty: 1s and wilds have none")
    elif not is_name(symbol):
        raise bad(line, "symbol", f"should be a symbol's name, in at most {MAX_NAME} letters: 2-10 all have one")
    return Entry(line, color, number, symbol, copies)


def _color(line: Line) -> str:
    return _word(line.typed["color"], COLORS)


def _symbol(line: Line) -> str:
    return _GLYPHS.get(line.typed["symbol"]) or _word(line.typed["symbol"], SYMBOLS)


def _number(typed: dict[str, str]) -> int | str | None:
    if _NOTHING.fullmatch(typed["number"]):  # "Wild" may be written across two columns; "Wilds" heads a section
        return None if typed["color"].lower().endswith(("s", ":")) else _wild(typed["color"])
    value = _whole(typed["number"])
    return value if value in NUMBERS else _wild("wild" if typed["number"] in "Ww" else typed["number"])


def _wild(text: str) -> str | None:
    """The kind of wild that the words give, as in "Wild card" or "wild (even)"."""
    words = set(re.findall(r"\w+", text.lower())) - {"card", "cards", "w", FREE}
    kinds = {"wild" if _WILD.fullmatch(word) else word.removesuffix("s") for word in words}
    return next((kind for kind in ("wild", EVEN, ODD) if kind in kinds and kinds <= {kind, "wild"}), None)


def _word(text: str, defaults: dict[str, str] | None = None) -> str:
    """A name in its one spelling, or "" for a dash. A default's letter stands for that default."""
    word = "" if _NOTHING.fullmatch(text) else "-".join(text.lower().replace("_", " ").split()).rstrip(".:")
    return next((name for name, letter in (defaults or {}).items() if letter.lower() == word), word)


def _copies(text: str) -> int | None:
    """A count, which may be written "x2", "2 cards" or "2 (one bent)". A dash is none."""
    if re.fullmatch("[-–—]+|none", text.lower()):
        return 0
    return _whole(re.sub(r"^[x×] ?|( ?[x×]| cards?| copy| copies)?( ?\([^()]*\))?$", "", text[:200].lower()))


def _whole(text: str) -> int | None:
    """A whole number as a spreadsheet may write it: 2, 2.0, 2,0 or 2E+00. But 1,000 is no 1."""
    if not re.fullmatch(r"[0-9]{1,30}(\.[0-9]*|,[0-9]{1,2})?([eE][+-]?[0-9]{1,2})?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else None
