"""Decks as tables with the columns color, number, symbol and count (D1). See docs/formats.md."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onelib.core.files import PathLike, checked_path, read_at_most, write_whole
from onelib.core.reading import spreadsheets
from onelib.core.words import listing
from onelib.doubleup.decks.headers import COLUMNS
from onelib.doubleup.decks.names import checked_names, lone_symbols
from onelib.doubleup.decks.sheets import listings_in
from onelib.doubleup.engine.cards import DEFAULT_DECK, EVEN, ODD, Card, wild_card
from onelib.doubleup.engine.legend import COLOR_COUNT, legend_for
from onelib.doubleup.engine.rules import MAX_CARDS, Rules


class DeckReading(NamedTuple):
    cards: tuple[Card, ...]
    notes: list[str]  # what was passed over, joined or put right
    doubts: list[str]  # what may be a mistake in the file


def read_deck(path: PathLike) -> tuple[Card, ...]:
    """The deck in a .csv or .xlsx file, for `Rules(deck=...)`. A bad file raises a ValueError that gives the row.

    >>> import tempfile
    >>> from onelib import doubleup
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     doubleup.write_deck(f"{folder}/deck.csv")
    ...     len(doubleup.read_deck(f"{folder}/deck.csv"))
    108
    """
    reading = read_table(read_at_most(path, spreadsheets.MAX_BYTES))
    for doubt in reading.doubts:
        warnings.warn(doubt, stacklevel=2)
    return reading.cards


def read_table(content: bytes) -> DeckReading:
    listings, notes = listings_in(content)
    listed, total = [row for found in listings for row in found.cards], 0
    for row in listed:
        if (total := total + row.copies) > MAX_CARDS:
            raise row.bad("count", f"takes the deck past the limit of {MAX_CARDS:,} cards")
    doubts = [doubt for found in listings for doubt in found.doubted_totals(total)]
    rows = [row for row in listed if row.copies]
    if all(row.wild for row in rows):
        raise ValueError("The table lists no numbered cards below its header.")
    colors = checked_names(rows, "color")
    if len(colors) < COLOR_COUNT:
        if len({row.color for row in listed} - {""}) < COLOR_COUNT:
            raise ValueError(f"A deck has exactly six colours, but the table has {len(colors)}: {listing(colors)}.")
        doubts.append(f"Only {listing(colors)} have any cards, so no hand can be a rainbow.")
    legend = legend_for(colors, checked_names(rows, "symbol"))
    cards = (
        wild_card(row.wild) if row.wild else legend.card(row.color, int(row.number), row.symbol)
        for row in rows
        for _ in range(row.copies)
    )
    return DeckReading(tuple(sorted(cards)), notes, [*doubts, *lone_symbols(rows)])


def write_deck(path: PathLike, deck: Sequence[Card | str] = DEFAULT_DECK) -> None:
    """Write a deck as .csv, or as .xlsx if the name ends so. The default deck makes a template to correct."""
    is_workbook = checked_path(path).suffix.lower() == ".xlsx"
    write_whole(path, deck_workbook(deck) if is_workbook else deck_csv(deck).encode())


def deck_workbook(deck: Sequence[Card | str]) -> bytes:
    return spreadsheets.workbook_bytes(_rows(deck))


def deck_csv(deck: Sequence[Card | str] = DEFAULT_DECK) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_rows(deck))
    # Without this mark Excel does not take the file for UTF-8, and garbles accents.
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def _rows(deck: Sequence[Card | str]) -> Iterator[Sequence[str | int]]:
    rules = Rules(deck=deck)
    colors = [*rules.legend.colors, ""]
    yield COLUMNS
    counts = Counter(rules.cards)
    for card in sorted(counts, key=lambda card: (card.is_wild, colors.index(card.color))):
        number = card.number or (card.wild if card.wild in (EVEN, ODD) else "wild")
        yield card.color or "any", number, card.symbol, counts[card]
    for color in rules.legend.colors:
        if all(card.color != color for card in counts):
            yield color, 1, "", 0  # a table names all six
