"""Your own Double Up deck."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from onelib.core.reading import spreadsheets
from onelib.core.words import counted
from onelib.doubleup import Rules
from onelib.doubleup.decks import deck_csv, deck_workbook, read_table
from onelib.doubleup.engine.record import read_rules, write_rules
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS, most_players
from onelib.panels.components import Component
from onelib.panels.doubleup.deck_grid import DeckGrid
from onelib.panels.markup import button, column, note, paragraph, row, upload

_MOST_NOTES = 6


class OwnComponent(Component):
    rules: Rules

    @cached_property
    def grid(self) -> DeckGrid:
        return DeckGrid(self)

    def written(self) -> object:
        """As in a record, with the names of its colours and symbols."""
        return write_rules(self.rules)

    def read(self, kept: Any) -> Rules:
        return read_rules(kept) if isinstance(kept, dict) else Rules(deck=kept)  # the first release kept a list

    def use(self, read: Callable[[], Any]) -> bool:
        is_used = super().use(lambda: _dealable(read()))
        if is_used and (most := most_players(self.rules)) < MAX_PLAYERS:
            self._doubt(f"It can deal hands of {self.rules.hand_size} to at most {most} players.")
        return is_used

    def _doubt(self, words: str) -> None:
        self.panel.announce(f"{self.panel.announcement} {words}".strip())
        self.note += note(words, title="Please check.")

    def do_template(self, _: str) -> None:
        self.panel.download("deck.csv", deck_csv(self.rules.cards))

    def do_workbook(self, _: str) -> None:
        self.panel.download("deck.xlsx", deck_workbook(self.rules.cards))

    def do_deck_file(self, content: bytes) -> None:
        def read() -> Rules:
            self._table = read_table(content)
            return Rules(deck=self._table.cards)

        if self.use(read):
            self._doubt(" ".join(self._table.doubts[:_MOST_NOTES]))
            self.note += note(" ".join(self._table.notes[:_MOST_NOTES]), title="How it was read.")

    def do_our_deck(self, _: str) -> None:
        count = self.grid.count
        self.use(Rules)
        self.grid.keep(count)  # it may be in no file

    def facts(self) -> str:
        deck = self.rules.cards
        return (
            f"{'Our inferred deck' if self.is_ours else 'Your deck'} has {counted(len(deck), 'card')}, with "
            f"{counted(sum(card.is_wild for card in deck), 'wild')} and {counted(len(self._symbols()), 'symbol')}."
        )

    def captions(self) -> list[tuple[str, str]]:
        keys = {"Colours": self.rules.legend.colors, "Symbols": self._symbols()}
        letters = [(what, ", ".join(f"{key[name]} {name}" for name in key)) for what, key in keys.items()]
        return super().captions() + letters

    def render(self) -> str:
        return column(
            self.grid.render(),
            paragraph("Or download the table, correct it in any spreadsheet, then upload it as .csv or .xlsx."),
            row(
                button("Download the table", self.action("template")),
                button("As a workbook", self.action("workbook")),
                upload("Upload a deck", self.action("deck_file"), spreadsheets.MAX_BYTES, ".csv,.tsv,.txt,.xlsx"),
                button("Back to our deck", self.action("our_deck"), disabled=self.is_ours),
            ),
            paragraph(f"{self.facts()} When you type cards, these letters stand for their names:"),
            *(paragraph(f"{what}: {letters}.", quiet=True) for what, letters in self.captions()[1:]),
        )

    def _symbols(self) -> dict[str, str]:
        """The symbols that are on some card, with their letters."""
        used = {card.symbol for card in self.rules.cards}
        return {name: letter for name, letter in self.rules.legend.symbols.items() if name in used}


def _dealable(rules: Rules) -> Rules:
    if most_players(rules) < MIN_PLAYERS:
        raise ValueError(
            f"This deck is too small to deal: it has {counted(len(rules.cards), 'card')}, but two hands "
            f"of {rules.hand_size} and the first rule need {MIN_PLAYERS * rules.hand_size + 1}."
        )
    return rules
