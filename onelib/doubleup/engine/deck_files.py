"""Decks as tables with the columns color, number, symbol and count (D1). See docs/formats.md."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onelib.core import spreadsheets
from onelib.core.checks import quote
from onelib.core.files import PathLike, checked_path, read_at_most, write_whole
from onelib.core.words import listing
from onelib.doubleup.engine.cards import COLORS, DEFAULT_DECK, EVEN, FREE, NUMBERS, ODD, SYMBOLS, Card, wild_card
from onelib.doubleup.engine.legend import COLOR_COUNT, MAX_NAME, MAX_SYMBOLS, is_name, legend_for
from onelib.doubleup.engine.rules import MAX_CARDS, Rules

COLUMNS = ("color", "number", "symbol", "count")
_HEADINGS = {name: name for name in COLUMNS} | {"colour": "color"}
_OTHER_HEADINGS = {"copies": "count", "quantity": "count", "qty": "count"} | {f"{h}s": c for h, c in _HEADINGS.items()}
_NO_SYMBOL = ("", "-", "none")


class _Entry(NamedTuple):
    """One row of the table, checked."""

    row: int
    wild: str
    color: str
    number: int
    symbol: str
    copies: int
    typed: dict[str, str]


def read_deck(path: PathLike) -> tuple[Card, ...]:
    """The deck in a .csv or .xlsx file, for `Rules(deck=...)`. A bad file raises a ValueError that gives the row."""
    return deck_from_bytes(read_at_most(path, spreadsheets.MAX_BYTES))


def deck_from_bytes(content: bytes) -> tuple[Card, ...]:
    entries, total = [], 0
    for row, typed in _records(content):
        entry = _entry(row, typed)
        total += entry.copies
        if total > MAX_CARDS:
            raise _bad(row, "count", typed, f"takes the deck past the limit of {MAX_CARDS:,} cards")
        if entry.copies:
            entries.append(entry)
    if all(entry.wild for entry in entries):
        raise ValueError("The table lists no numbered cards below its header.")
    colors = _names(entries, "color", COLOR_COUNT, "a deck has exactly six colours")
    if len(colors) < COLOR_COUNT:
        raise ValueError(f"A deck has exactly six colours, but the table has {len(colors)}: {listing(colors)}.")
    legend = legend_for(colors, _names(entries, "symbol", MAX_SYMBOLS, f"the limit is {MAX_SYMBOLS} symbols"))
    cards = (
        wild_card(entry.wild) if entry.wild else legend.card(entry.color, entry.number, entry.symbol)
        for entry in entries
        for _ in range(entry.copies)
    )
    return tuple(sorted(cards))


def write_deck(path: PathLike, deck: Sequence[Card | str] = DEFAULT_DECK) -> None:
    """Write a deck as .csv, or as .xlsx if the name ends so. The default deck makes a template to correct."""
    if checked_path(path).suffix.lower() != ".xlsx":
        write_whole(path, deck_csv(deck).encode())
        return
    import openpyxl

    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in _rows(deck):
        workbook.worksheets[0].append(list(row))
    workbook.save(content)
    write_whole(path, content.getvalue())


def deck_csv(deck: Sequence[Card | str] = DEFAULT_DECK) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_rows(deck))
    return text.getvalue()


def _rows(deck: Sequence[Card | str]) -> Iterator[Sequence[str | int]]:
    rules = Rules(deck=deck)
    colors = [*rules.legend.colors, ""]
    yield COLUMNS
    counts = Counter(rules.cards)
    for card in sorted(counts, key=lambda card: (card.is_wild, colors.index(card.color))):
        number = card.number or (card.wild if card.wild in (EVEN, ODD) else "wild")
        yield card.color or "any", number, card.symbol, counts[card]


def _records(content: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header that says anything, with its number in the file."""
    nearest: tuple[int, dict[str, int], list[str]] = (0, {}, [])
    for rows in spreadsheets.readings(content):
        for header_row, header in enumerate(rows, 1):
            columns = _columns(header_row, header)
            if len(columns) == len(COLUMNS):
                for row, cells in enumerate(rows[header_row:], header_row + 1):
                    typed = {name: _tidy(cells[at]) if at < len(cells) else "" for name, at in columns.items()}
                    if any(typed.values()) and not _is_total(typed):
                        yield row, typed
                return
            if len(columns) > len(nearest[1]):
                nearest = header_row, columns, header
    row, columns, header = nearest
    if not columns:
        raise ValueError(f"The file has no header row with the columns {listing(COLUMNS)}.")
    missing = listing([repr(name) for name in COLUMNS if name not in columns], "or")
    raise ValueError(f"Row {row}: the header {quote(', '.join(filter(None, header)))} has no column {missing}.")


def _is_total(typed: dict[str, str]) -> bool:
    labels = [typed[name].lower().rstrip(":") for name in COLUMNS if name != "count" and typed[name]]
    return labels in (["total"], ["totals"], ["sum"])


def _columns(row: int, cells: list[str]) -> dict[str, int]:
    headings = [_tidy(cell).lower() for cell in cells]
    found = [(_HEADINGS[heading], at) for at, heading in enumerate(headings) if heading in _HEADINGS]
    columns = {_OTHER_HEADINGS[name]: at for at, name in enumerate(headings) if name in _OTHER_HEADINGS} | dict(found)
    if len(columns) == len(COLUMNS) and len(found) > len(dict(found)):
        repeated = Counter(name for name, _ in found).most_common(1)[0][0]
        raise ValueError(f"Row {row}: the header has the column {repeated!r} twice.")
    return columns


def _entry(row: int, typed: dict[str, str]) -> _Entry:
    color, number, symbol = _word(typed["color"], COLORS), typed["number"].lower(), _word(typed["symbol"], SYMBOLS)
    symbol = "" if symbol in _NO_SYMBOL else symbol
    copies, value = _whole(typed["count"]), _whole(number)
    is_wild = number in ("wild", EVEN, ODD)
    if not is_wild and value not in NUMBERS:
        raise _bad(row, "number", typed, "should be 1 to 10, wild, even or odd")
    if copies is None:
        raise _bad(row, "count", typed, "should be a whole number of cards")
    if is_wild and color in ("any", ""):
        color = ""
    elif number in (EVEN, ODD):
        raise _bad(row, "color", typed, f"should be any: an {number} wild has no fixed colour")
    elif not is_name(color):
        raise _bad(row, "color", typed, f"should be a colour's name, in at most {MAX_NAME} letters")
    if is_wild or value == 1:
        if symbol:
            raise _bad(row, "symbol", typed, "should be empty: 1s and wilds have none")
    elif not is_name(symbol):
        raise _bad(row, "symbol", typed, f"should be a symbol's name, in at most {MAX_NAME} letters: 2-10 all have one")
    wild = (color or FREE) if number == "wild" else number if is_wild else ""
    return _Entry(row, wild, color, value or 0, symbol, copies, typed)


def _tidy(cell: str) -> str:
    """A cell without stray spaces, and with full-width letters and digits made ordinary."""
    return unicodedata.normalize("NFKC", cell).replace("\ufeff", "").strip()


def _word(text: str, defaults: dict[str, str]) -> str:
    """A name in its one spelling. A default's letter stands for that default."""
    word = "-".join(text.lower().replace("_", " ").split())
    return next((name for name, letter in defaults.items() if letter.lower() == word), word)


def _whole(text: str) -> int | None:
    """A whole number as a spreadsheet may write it: 2, 2.0, 2,0 or 2E+00. But 1,000 is no 1."""
    if not re.fullmatch(r"[0-9]{1,30}(\.[0-9]*|,[0-9]{1,2})?([eE][+-]?[0-9]{1,2})?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else None


def _names(entries: list[_Entry], column: str, most: int, limit: str) -> list[str]:
    """The different names in a column. If there are too many, the rarest is the likeliest slip."""
    uses = Counter(filter(None, (getattr(entry, column) for entry in entries)))
    if len(uses) > most:
        rarest = uses.most_common()[-1][0]
        entry = next(entry for entry in entries if getattr(entry, column) == rarest)
        raise _bad(entry.row, column, entry.typed, f"is one of {len(uses)} different names, but {limit}")
    return list(uses)


def _bad(row: int, column: str, typed: dict[str, str], problem: str) -> ValueError:
    return ValueError(f"Row {row}: the {column.replace('color', 'colour')} {quote(typed[column])} {problem}.")
