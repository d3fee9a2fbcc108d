"""Making one list of cards from all the sheets and tables in a file."""

import re
from collections import Counter
from collections.abc import Iterator

from onelib.core.checks import quote
from onelib.core.reading import spreadsheets
from onelib.core.reading.spreadsheets import Worksheet
from onelib.core.words import counted
from onelib.doubleup.decks.entries import DEFAULT_NAMES, Listing, listing_of, spells_a_card
from onelib.doubleup.decks.headers import CardTable, joined, no_header, tables_in, tidy_rows
from onelib.doubleup.decks.names import singulars
from onelib.doubleup.engine.cards import COLORS, EVEN, ODD

_Rows = dict[str, dict[int, str]]
_Headed = list[tuple[Worksheet, _Rows, list[CardTable]]]


def entries_in(content: bytes) -> tuple[list[Listing], list[str]]:
    """The tables that make up the deck, and notes on how they were read."""
    sheets, notes = _headed_sheets(content), list[str]()
    shown = [table for sheet, _, tables in sheets if not sheet.is_hidden for table in tables]
    if not shown:
        name = next(sheet.name for sheet, _, tables in sheets if tables)
        raise ValueError(f"The only deck is on the sheet {quote(name)}, which is hidden. Unhide it to use it.")
    read = [(table, listing_of(table)) for table in shown]
    for sheet, rows, tables in sheets:
        if sheet.is_hidden:
            _check_nothing_is_hidden(sheet, tables, [found for _, found in read])
            notes += [f"The sheet {quote(sheet.name)} is hidden, and was not read."] * bool(rows)
            continue
        taken = {place for table in tables for place in (table.place, *table.rows)}
        loose = {place: cells for place, cells in rows.items() if place not in taken}
        if table := _continued(sheet, loose, shown[0], [found for _, found in read]):
            read.append((table, listing_of(table)))
        elif rows and not tables:
            notes.append(f"The sheet {quote(sheet.name)} has no table of cards, and was not read.")

    plurals = singulars([entry for _, found in read for entry in found.entries])
    notes += [f"{quote(plural)} was read as {quote(name)}." for plural, name in plurals.items()]
    for _, found in read:
        found.entries[:] = [
            entry._replace(color=plurals.get(entry.color, entry.color), symbol=plurals.get(entry.symbol, entry.symbol))
            for entry in found.entries
        ]
    used = list(_each_card_once(read, notes))
    if skipped := [line for found in used for line in found.skipped]:
        first = f"{skipped[0].place}, {quote(skipped[0].text)}"
        notes.append(f"{counted(len(skipped), 'row')} of notes passed over. The first: {first}.")
    return used, notes


def _headed_sheets(content: bytes) -> _Headed:
    unheaded: list[_Rows] = []
    for sheets in spreadsheets.readings(content):
        tidy = [tidy_rows(sheet, sum(bool(each.rows) for each in sheets) > 1) for sheet in sheets]
        headed = [(sheet, rows, tables_in(rows)) for sheet, rows in zip(sheets, tidy, strict=True)]
        if any(tables for _, _, tables in headed):
            return headed
        unheaded += tidy
    raise no_header(unheaded)


def _continued(sheet: Worksheet, rows: _Rows, like: CardTable, read: list[Listing]) -> CardTable | None:
    """Rows under no header, as more of the first table, if there are cards among them."""
    entries = [entry for found in read for entry in found.entries]
    names = DEFAULT_NAMES | {name for entry in entries for name in (entry.color, entry.symbol)}
    for place, cells in rows.items():
        # Two cells are more likely a summary, such as how many cards are red.
        if (
            len(cells) > 2
            and spells_a_card(joined(cells), names)
            and not all(cell.isdigit() for cell in list(cells.values())[1:])
        ):
            return like._replace(place=place, rows=rows)
    wilds = {entry.wild for entry in entries if entry.wild}
    lacking = [kind for kind in (EVEN, ODD) if kind not in wilds] + ["wild", "joker", "any"] * (not wilds)
    text = " ".join([sheet.name, *map(joined, rows.values())]).lower()
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", text)}
    is_for_wilds = sheet.name.lower().startswith("wild") and len(rows) == len(sheet.rows)
    for place, cells in rows.items():
        if (is_for_wilds or not words.isdisjoint(lacking)) and any(map(_is_count, cells.values())):
            raise ValueError(f"{place} seems to list wilds, but under no header. Put color, number and count above.")
    return None


def _is_count(cell: str) -> bool:
    return re.fullmatch(r"[1-9]\d?(\.0)?", cell) is not None


def _check_nothing_is_hidden(sheet: Worksheet, tables: list[CardTable], read: list[Listing]) -> None:
    """A hidden sheet is an old draft, unless its cards are all missing from the deck."""
    try:
        hidden = {entry.kind for table in tables for entry in listing_of(table).entries if entry.copies}
    except ValueError:
        return
    shown = [entry for found in read for entry in found.entries]
    is_whole = len({color for color, number, _ in hidden if isinstance(number, int)}) >= len(COLORS)
    if hidden and not is_whole and hidden.isdisjoint(entry.kind for entry in shown):
        raise ValueError(f"The hidden sheet {quote(sheet.name)} has cards that no other has. Unhide it, or delete it.")


def _each_card_once(read: list[tuple[CardTable, Listing]], notes: list[str]) -> Iterator[Listing]:
    """Tables of different cards add up, and a copy counts once. Any other overlap could be meant either way."""
    first_in: dict[object, tuple[CardTable, Counter[object]]] = {}
    used = 0
    for table, found in read:
        counts = Counter[object]()
        for entry in found.entries:
            counts[entry.kind] += entry.copies
        counts = +counts
        if shared := next((entry for entry in found.entries if entry.copies and entry.kind in first_in), None):
            other, theirs = first_in[shared.kind]
            if counts != theirs:
                raise ValueError(
                    f"{shared.line.place} has a card that is also in the table at {other.place.replace('R', 'r', 1)}, "
                    "but the two tables differ. Keep one of them, or list each card in only one."
                )
            notes.append(f"{table.place} begins a copy of another table, which was counted once.")
            continue
        first_in |= dict.fromkeys(counts, (table, counts))
        used += bool(counts)
        yield found
    if used > 1:
        notes.append(f"The cards of {used} tables were put together.")
