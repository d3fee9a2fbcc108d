"""Making one list of cards from all the sheets and tables in a file."""

import re
from collections import Counter
from collections.abc import Iterator

from onelib.core.checks import quote
from onelib.core.reading import spreadsheets
from onelib.core.reading.spreadsheets import Worksheet
from onelib.core.words import counted
from onelib.doubleup.decks.headers import CardTable, Rows, joined, no_header, tables_in, tidy_rows
from onelib.doubleup.decks.names import make_singular
from onelib.doubleup.decks.rows import DeckRow, Listing, names_in, spells_a_card
from onelib.doubleup.engine.cards import COLORS, EVEN, ODD

_COUNT = re.compile(r"[1-9]\d?(\.0)?")


def listings_in(content: bytes) -> tuple[list[Listing], list[str]]:
    """The tables that make up the deck, and notes on how they were read."""
    sheets, notes = _headed_sheets(content), list[str]()
    shown = [table for sheet, _, tables in sheets if not sheet.is_hidden for table in tables]
    if not shown:
        name = next(sheet.name for sheet, _, tables in sheets if tables)
        raise ValueError(f"The only deck is on the sheet {quote(name)}, which is hidden. Unhide it to use it.")
    listings = [Listing(table) for table in shown]
    cards = [row for found in listings for row in found.cards]
    for sheet, rows, tables in sheets:
        taken = {place for table in tables for place in (table.place, *table.rows)}
        loose = {place: cells for place, cells in rows.items() if place not in taken}
        if sheet.is_hidden:
            _check_nothing_is_hidden(sheet, tables, cards)
            notes += [f"The sheet {quote(sheet.name)} is hidden, and was not read."] * bool(rows)
        elif place := _first_loose_card(sheet, loose, cards):  # they are read by the first table's header
            listings.append(Listing(shown[0]._replace(place=place, rows=loose)))
            cards += listings[-1].cards
        elif rows and not tables:
            notes.append(f"The sheet {quote(sheet.name)} has no table of cards, and was not read.")
    notes += make_singular(cards)
    listings = list(_each_card_once(listings, notes))
    if skipped := [row for found in listings for row in found.skipped]:
        first = f"{skipped[0].place}, {quote(skipped[0].text)}"
        notes.append(f"{counted(len(skipped), 'row')} of notes passed over. The first: {first}.")
    return listings, notes


def _headed_sheets(content: bytes) -> list[tuple[Worksheet, Rows, list[CardTable]]]:
    unheaded: list[Rows] = []
    for sheets in spreadsheets.readings(content):
        tidy = [tidy_rows(sheet, sum(bool(each.rows) for each in sheets) > 1) for sheet in sheets]
        if any(tables := [tables_in(rows) for rows in tidy]):
            return list(zip(sheets, tidy, tables, strict=True))
        unheaded += tidy
    raise no_header(unheaded)


def _first_loose_card(sheet: Worksheet, rows: Rows, cards: list[DeckRow]) -> str:
    """The place of the first card among rows that are under no header, or "" if they list none."""
    names = names_in(cards)
    for place, cells in rows.items():
        # Two cells, or a name and figures, are more likely a summary, such as how many cards are red.
        is_summary = len(cells) <= 2 or all(cell.isdigit() for cell in list(cells.values())[1:])
        if not is_summary and spells_a_card(joined(cells), names):
            return place
    wilds = {row.wild for row in cards if row.wild}
    lacking = [kind for kind in (EVEN, ODD) if kind not in wilds] + ["wild", "joker", "any"] * (not wilds)
    text = " ".join([sheet.name, *map(joined, rows.values())]).lower()
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", text)}
    is_for_wilds = sheet.name.lower().startswith("wild") and len(rows) == len(sheet.rows)
    for place, cells in rows.items():
        if (is_for_wilds or not words.isdisjoint(lacking)) and any(map(_COUNT.fullmatch, cells.values())):
            raise ValueError(f"{place} seems to list wilds, but under no header. Put color, number and count above.")
    return ""


def _check_nothing_is_hidden(sheet: Worksheet, tables: list[CardTable], cards: list[DeckRow]) -> None:
    """A hidden sheet is an old draft, unless its cards are all missing from the deck."""
    try:
        hidden = {row.kind for table in tables for row in Listing(table).cards if row.copies}
    except ValueError:
        return
    is_whole = len({color for color, number, _ in hidden if isinstance(number, int)}) >= len(COLORS)
    if hidden and not is_whole and hidden.isdisjoint(row.kind for row in cards):
        raise ValueError(f"The hidden sheet {quote(sheet.name)} has cards that no other has. Unhide it, or delete it.")


def _each_card_once(listings: list[Listing], notes: list[str]) -> Iterator[Listing]:
    """Tables of different cards add up, and a copy counts once. Any other overlap could be meant either way."""
    first_in: dict[object, tuple[str, Counter[object]]] = {}  # for each card, the place and the counts of its table
    used = 0
    for found in listings:
        rows, counts = [row for row in found.cards if row.copies], Counter[object]()
        for row in rows:
            counts[row.kind] += row.copies
        if shared := next((row for row in rows if row.kind in first_in), None):
            place, theirs = first_in[shared.kind]
            if counts != theirs:
                raise ValueError(
                    f"{shared.place} has a card that is also in the table at {place.replace('R', 'r', 1)}, "
                    "but the two tables differ. Keep one of them, or list each card in only one."
                )
            notes.append(f"{found.place} begins a copy of another table, which was counted once.")
        else:
            first_in |= dict.fromkeys(counts, (found.place, counts))
            used += bool(counts)
            yield found
    if used > 1:
        notes.append(f"The cards of {used} tables were put together.")
