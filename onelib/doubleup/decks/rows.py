"""Telling a table's cards from its totals and notes. A row that may be cards is never passed over."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from onelib.core.checks import quote
from onelib.core.reading.spreadsheets import MERGED
from onelib.doubleup.decks.headers import COLUMNS, CardTable, joined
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


class DeckRow:
    """A row under a header. `typed` has its cell in each of the four columns, and `text` all that it says."""

    def __init__(self, place: str, typed: dict[str, str], text: str) -> None:
        self.place, self.typed, self.text = place, typed, text
        self.color = _name(typed["color"], COLORS)
        self.number = _number(typed)  # 1 to 10, "wild", "even" or "odd", or "" if it is none of them
        self.symbol = _GLYPHS.get(typed["symbol"]) or _name(typed["symbol"], SYMBOLS)
        copies = _copies(typed["count"])
        self.has_count, self.copies = copies is not None, copies or 0

    @property
    def kind(self) -> tuple[str, int | str, str]:
        return self.color, self.number, self.symbol

    @property
    def wild(self) -> str:
        return "" if isinstance(self.number, int) else (self.color or FREE) if self.number == "wild" else self.number

    def bad(self, column: str, problem: str) -> ValueError:
        cell = f"{column.replace('color', 'colour')} {quote(self.typed[column])}"
        return ValueError(f"{self.place}: the {cell} {problem}.")

    def check(self) -> None:
        """Refuse a row that is no card. A wild that may take any colour is left with none."""
        if not self.number:
            raise self.bad("number", "should be 1 to 10, wild, even or odd")
        if not self.has_count:
            raise self.bad("count", "should be a whole number of cards")
        if self.wild and (not self.color or _ANY_COLOR.fullmatch(self.color) or _wild(self.color)):
            self.color = ""
        elif self.number in (EVEN, ODD):
            raise self.bad("color", f"should be any: an {self.number} wild has no fixed colour")
        elif not is_name(self.color):
            raise self.bad("color", f"should be a colour's name, in at most {MAX_NAME} letters")
        if self.wild or self.number == 1:
            if self.symbol:
                raise self.bad("symbol", "should be empty: 1s and wilds have none")
        elif not is_name(self.symbol):
            raise self.bad("symbol", f"should be a symbol's name, in at most {MAX_NAME} letters: 2-10 all have one")

    def is_total(self, names: set[str]) -> bool:
        if _TOTAL.search(" ".join(self.typed.values())):
            return not self.number or self.color not in names
        is_bare = not self.typed["number"] or not self.typed["color"]  # AutoSum may have added up the numbers too
        return is_bare and self.has_count and not self.symbol and not self.number

    def may_be_cards(self, names: set[str]) -> bool:
        if self.number == "wild" and sum(map(bool, self.typed.values())) == 1:  # a heading
            return False
        is_half_typed = self.color in names and bool(self.typed["count"] or _whole(self.typed["number"]))
        is_plain = bool(self.number) or self.has_count or self.symbol in names
        return is_plain or is_half_typed or spells_a_card(self.text, names)


class Listing:
    """A table's rows, sorted into checked `cards`, `totals` and the notes that are `skipped`."""

    def __init__(self, table: CardTable) -> None:
        self.place = table.place
        self.cards: list[DeckRow] = []
        self.totals: list[tuple[DeckRow, int]] = []  # each with how many rows of cards come before it
        self.skipped: list[DeckRow] = []
        rows = list(_filled_in(table))
        names = names_in([row for row in rows if row.number])
        # A row that says only "Wild, 12" is a total if other rows list those wilds.
        listed = {row.number for row in rows if row.typed["number"]} - {""}
        for row in rows:
            if _NOT_PLAYED.match(row.text) and not row.number:
                self.skipped.append(row)
            elif row.is_total(names) or (not row.typed["number"] and row.number in listed):
                self.totals.append((row, len(self.cards)))
            else:
                (self.cards if row.may_be_cards(names) else self.skipped).append(row)
        if _is_a_row_a_card(table, self.cards):
            self.cards = [DeckRow(row.place, row.typed | {"count": "1"}, row.text) for row in self.cards]
        if "symbol" not in table.columns and any(row.number in NUMBERS[1:] for row in self.cards):
            raise table.lacking()
        for row in self.cards:
            row.check()

    def doubted_totals(self, whole_deck: int) -> Iterator[str]:
        """A warning for each stated total that matches no section, colour, number or symbol, nor the whole deck.

        If it has no label, it may be a row of cards half filled in, and that is an error.
        """
        running = list(accumulate((row.copies for row in self.cards), initial=0))
        sums = Counter[tuple[object, ...]]()
        for row in self.cards:
            parts = [("color", row.color), ("number", row.number), ("symbol", row.symbol), (bool(row.wild),)]
            sums.update(dict.fromkeys([*parts, (row.color, bool(row.wild))], row.copies))
        cuts = [0, *(running[before] for _, before in self.totals), running[-1]]
        for (row, _), above, here, below in zip(self.totals, cuts, cuts[1:], cuts[2:], strict=False):
            fits = {whole_deck, running[-1], here, here - above, below - here}
            if _TOTAL.search(row.text) or row.copies > 2:  # 1 or 2 is far likelier a count that has lost its card
                fits |= set(sums.values())
            elif row.typed["color"]:
                fits = {whole_deck}
            if row.copies and row.copies not in fits:
                if not _TOTAL.search(row.text):
                    raise row.bad("count", f"is for no card, and is no total: the rows add up to {running[-1]:,}")
                yield f"{row.place} gives a total of {row.copies:,}, but the rows add up to {running[-1]:,}."


def names_in(rows: list[DeckRow]) -> set[str]:
    """The colours and symbols of these rows, and the default ones."""
    return DEFAULT_NAMES | {name for row in rows for name in (row.color, row.symbol) if name}


def spells_a_card(text: str, names: set[str]) -> bool:
    """Whether the text is a card and nothing else, such as a row in the wrong columns."""
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)*", text.lower())
    numbers = [word for word in words if word.isdigit() or word in ("wild", EVEN, ODD)]
    named = [word for word in words if word in names or word == "any"]
    return bool(numbers and named) and len(numbers) + len(named) == len(words)


def _filled_in(table: CardTable) -> Iterator[DeckRow]:
    """The rows, with each merged cell or ditto mark replaced by what stands above it.

    So are the empty cells of a column that has many, where a colour or number is written once for a group of rows.
    """
    rows = [
        DeckRow(place, {name: cells.get(table.columns.get(name, -1), "") for name in COLUMNS}, joined(cells))
        for place, cells in table.rows.items()
    ]
    numbered = [row for row in rows if row.number in NUMBERS or row.symbol in SYMBOLS]
    empty = Counter(name for row in numbered for name in ("color", "number") if not row.typed[name])
    grouped = {name for name, times in empty.items() if times > max(2, len(numbered) // 5)}
    says_any = any(_ANY_COLOR.fullmatch(row.color) for row in rows)
    above = dict.fromkeys(COLUMNS, "")
    for row in rows:
        typed = {name: above[name] if cell.lower() in _DITTO else cell for name, cell in row.typed.items()}
        number = _number(typed)
        if row.typed["count"] == MERGED and number:
            raise ValueError(f"{row.place}: the count is merged with the one above. Give each row its own.")
        if "number" in grouped and not typed["number"] and row.symbol:
            typed["number"], number = above["number"], _number(above)
        if "color" in grouped and not typed["color"] and number not in ("", EVEN, ODD):
            if number == "wild" and not says_any:
                raise row.bad("color", f"could mean {quote(above['color'])}, as above, or any. Write which")
            typed["color"] = above["color"]
        above = typed | {name: above[name] for name in grouped if not typed[name]}
        yield row if typed == row.typed else DeckRow(row.place, typed, row.text)


def _is_a_row_a_card(table: CardTable, cards: list[DeckRow]) -> bool:
    """Whether the rows have no counts, because each is one card. If none is repeated, the counts may be lost."""
    counts = [_whole(row.typed["count"]) for row in cards]
    # A column headed # may only number the rows.
    is_running = len(cards) > len(NUMBERS) and counts == list(range(counts[0] or 0, (counts[0] or 0) + len(cards)))
    if not is_running and any(row.typed["count"] for row in cards):
        return False
    if is_running or len({row.kind for row in cards}) < len(cards):
        return True
    if "count" in table.columns:
        return False
    for at in sorted({at for row in cards for at in table.rows[row.place]} - set(table.columns.values())):
        values = [value for row in cards if (value := _whole(table.rows[row.place].get(at, ""))) is not None]
        if 2 * len(values) > len(cards) and len(set(values)) < len(values):  # a running number has no repeats
            raise table.lacking(f" If that is {quote(table.header.get(at, f'column {at + 1}'))}, call it count.")
    return True


def _number(typed: dict[str, str]) -> int | str:
    if _NOTHING.fullmatch(typed["number"]):  # "Wild" may be written across two columns; "Wilds" heads a section
        return "" if typed["color"].lower().endswith(("s", ":")) else _wild(typed["color"])
    value = _whole(typed["number"]) or 0
    return value if value in NUMBERS else _wild("wild" if typed["number"] in "Ww" else typed["number"])


def _wild(text: str) -> str:
    """The kind of wild that the words give, as in "Wild card" or "wild (even)"."""
    words = set(re.findall(r"\w+", text.lower())) - {"card", "cards", "w", FREE}
    kinds = {"wild" if _WILD.fullmatch(word) else word.removesuffix("s") for word in words}
    return next((kind for kind in ("wild", EVEN, ODD) if kind in kinds and kinds <= {kind, "wild"}), "")


def _name(text: str, defaults: dict[str, str]) -> str:
    """A name in its one spelling, or "" for a dash. A default's letter stands for that default."""
    word = "" if _NOTHING.fullmatch(text) else "-".join(text.lower().replace("_", " ").split()).rstrip(".:")
    return next((name for name, letter in defaults.items() if letter.lower() == word), word)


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
