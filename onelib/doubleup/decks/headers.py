"""Finding the tables on a sheet by their headers."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import islice, pairwise, starmap
from typing import NamedTuple, TypeVar

from onelib.core.checks import quote
from onelib.core.reading.spreadsheets import MERGED, Worksheet, check_rows
from onelib.core.words import listing

COLUMNS = ("color", "number", "symbol", "count")

_WORDS = {
    "color": "colou?r|suit",
    "number": "number|value|rank|digit|num",
    "symbol": "symbol|shape|icon|picture",
    "count": "count(?:ed)?|copy|copies|quantity|qty|amount|frequency|tally",
}
_HOW_MANY = re.compile(
    r"\bhow many\b|(?:\b(?:number|num|no)|#) (?:of(?: cards| copies|$)|in\b)|\btotal (?:cards|number)"
)
_LAST_RESORTS = {
    "color": "col",
    "number": "no|nr|card|face|type|kind|wild",
    "symbol": "sym|sign",
    "count": "total|times|n|#|pcs|(# )?cards|(cards )?in (the )?(box|deck)",
}
_LONGEST_HEADING = 60
_ROWS_TRIED, _MOST_TABLES = 100, 200
_UNSURE = 3  # the rank of a heading that only _LAST_RESORTS knows

T = TypeVar("T")
Rows = dict[str, dict[int, str]]  # by place, such as "Row 3", and then by column


class CardTable(NamedTuple):
    """A header, the columns that it names, and the rows below it."""

    place: str
    header: dict[int, str]
    columns: dict[str, int]
    rows: Rows

    @property
    def span(self) -> range:
        return range(min(self.columns.values()), max(self.columns.values()) + 1)

    def lacking(self, more: str = "") -> ValueError:
        missing = listing([repr(name) for name in COLUMNS if name not in self.columns], "or")
        return ValueError(f"{self.place}: the header {quote(joined(self.header))} has no column {missing}.{more}")


def tidy_rows(sheet: Worksheet, is_named: bool) -> Rows:
    """The rows by their place, without stray spaces, and with full-width letters and digits made ordinary."""
    return {
        f"Row {number}" + (f" of the sheet {quote(sheet.name)}" if is_named else ""): {
            at: _tidy(cell) for at, cell in cells.items()
        }
        for number, cells in sheet.rows.items()
    }


def tables_in(rows: Rows) -> list[CardTable]:
    """Every table, whether they stand one under another or side by side."""
    tables: list[CardTable] = []
    current: list[tuple[CardTable, range]] = []
    lines = 0
    for above, (place, cells) in zip([{}, *rows.values()], rows.items(), strict=False):
        # A heading may be merged over two rows.
        if headed := _headed(place, {at: above.get(at, "") if cell == MERGED else cell for at, cell in cells.items()}):
            taken = {at for table, _ in headed for at in table.span}
            kept = [(table, span) for table, span in current if taken.isdisjoint(table.span)]
            current = [(table, table.span if kept else span) for table, span in (*kept, *headed)]
            tables += [table for table, _ in headed]
            if len(tables) > _MOST_TABLES:
                raise ValueError(f"{place}: the sheet is over the limit of {_MOST_TABLES} tables.")
        for table, span in current:
            if table.place != place and joined(own := _within(cells, span)):
                table.rows[place] = own
                check_rows(lines := lines + 1)
    return [table for table in tables if table.rows] or tables[:1]


def no_header(readings: list[Rows]) -> ValueError:
    """The error for a file in which no row is a header, however it is read. It quotes the nearest."""
    tries = (
        CardTable(place, cells, {name: at for at, (rank, name) in _headings(cells).items() if rank < _UNSURE}, {})
        for rows in readings
        for place, cells in islice(rows.items(), _ROWS_TRIED)
    )
    nearest = max(tries, key=lambda table: len(table.columns), default=None)
    if nearest and nearest.columns:
        return nearest.lacking()
    return ValueError(f"The file has no header row with the columns {listing(COLUMNS)}.")


def joined(cells: dict[int, str]) -> str:
    return ", ".join(cell for cell in cells.values() if cell and cell != MERGED)


def _tidy(cell: str) -> str:
    # A spreadsheet that took UTF-8 for Western text has saved é as Ã©. No real word turns back like that.
    for mistaken in ("cp1252", "latin-1"):
        with suppress(UnicodeError):
            cell = cell.encode(mistaken).decode("utf-8")
            break
    return unicodedata.normalize("NFKC", cell).replace("\ufeff", "").strip()


def _headed(place: str, cells: dict[int, str]) -> list[tuple[CardTable, range]]:
    """The tables that this row is the header of, each with the columns that it may use."""
    headings = _headings(cells)
    if all(name != "number" for _, name in headings.values()):
        headings |= {at: (_UNSURE, "number") for at, cell in cells.items() if cell == "#"}
    if not _is_enough({name for _, name in headings.values()}):
        return []
    starts, seen = [0], set[str]()
    for at, (_, name) in headings.items():
        rest = {name for later, (_, name) in headings.items() if later >= at}
        if name in seen and _is_enough(seen) and _is_enough(rest):
            starts, seen = [*starts, at], set()
        seen.add(name)
    spans = starmap(range, pairwise([*starts, 2**20]))
    return [(CardTable(place, _within(cells, span), _best(place, _within(headings, span)), {}), span) for span in spans]


def _within(cells: dict[int, T], span: range) -> dict[int, T]:
    return {at: cell for at, cell in cells.items() if at in span}


def _is_enough(names: set[str]) -> bool:
    """A list of wilds needs no symbols, and one with a row for each card needs no counts."""
    return {"color", "number"} < names


def _best(place: str, headings: dict[int, tuple[int, str]]) -> dict[str, int]:
    """Where each column is, by its surest heading."""
    times, columns = Counter(headings.values()), dict[str, int]()
    for (rank, name), at in sorted((heading, at) for at, heading in headings.items()):
        if name not in columns and times[rank, name] > 1:
            raise ValueError(f"{place}: the header has the column {name!r} twice. Keep one of them.")
        columns.setdefault(name, at)
    return columns


def _headings(cells: dict[int, str]) -> dict[int, tuple[int, str]]:
    return {at: heading for at, cell in cells.items() if (heading := _heading(cell))}


@lru_cache(maxsize=1024)
def _heading(cell: str) -> tuple[int, str] | None:
    """The column that a cell names, after a rank: the lower, the surer."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", cell[: 5 * _LONGEST_HEADING]).lower()
    whole = " ".join(re.findall(r"[^\W\d_]+|#", spaced))
    words = " ".join(re.findall(r"[^\W\d_]+|#", re.split(r"(?<=\w)\s*[(\[:\n]|\s[-–]\s", spaced)[0]))
    if not words or len(words) > _LONGEST_HEADING:
        return None
    if (name := cell.lower().replace("colour", "color")) in COLUMNS:
        return 0, name
    if _HOW_MANY.search(words):
        return 2, "count"
    for text in (words, whole):
        named = [name for name, pattern in _WORDS.items() if re.search(rf"\b(?:{pattern})s?\b", text)]
        if len(named) == 1:
            return 2 if " " in text else 1, named[0]
    return next(((_UNSURE, name) for name, pattern in _LAST_RESORTS.items() if re.fullmatch(pattern, words)), None)
