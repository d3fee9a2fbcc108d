"""Your own Double Up deck."""

from collections import Counter
from typing import Any

from onelib.core.reading import spreadsheets
from onelib.core.words import counted
from onelib.doubleup import Card, Rules
from onelib.doubleup.decks import deck_csv, deck_workbook, read_table
from onelib.doubleup.engine.record import read_rules, write_rules
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS, most_players
from onelib.panels.components import Component
from onelib.panels.markup import box, button, column, fold, note, paragraph, row, strong, upload
from onelib.views.doubleup.pictures import card_svg
from onelib.views.svg import escape, tag

_MOST_SHOWN, _MOST_NOTES = 240, 6


class OwnComponent(Component):
    rules: Rules

    def written(self) -> object:
        """As in a record, with the names of its colours and symbols."""
        return write_rules(self.rules)

    def read(self, kept: Any) -> Rules:
        return read_rules(kept) if isinstance(kept, dict) else Rules(deck=kept)  # the first release kept a list

    def do_template(self, _: str) -> None:
        self.panel.download("deck.csv", deck_csv(self.rules.cards))

    def do_workbook(self, _: str) -> None:
        self.panel.download("deck.xlsx", deck_workbook(self.rules.cards))

    def do_deck_file(self, content: bytes) -> None:
        def read() -> Rules:
            self._table = read_table(content)
            return _dealable(Rules(deck=self._table.cards))

        if self.use(read):
            most = most_players(self.rules)
            too_few = [f"It can deal hands of {self.rules.hand_size} to at most {most} players."] * (most < MAX_PLAYERS)
            doubts = " ".join([*self._table.doubts[:_MOST_NOTES], *too_few])
            self.panel.announce(f"{self.panel.announcement} {doubts}".strip())
            self.note += note(doubts, title="Please check.")
            self.note += note(" ".join(self._table.notes[:_MOST_NOTES]), title="How it was read.")

    def do_our_deck(self, _: str) -> None:
        self.use(Rules)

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
        copies = Counter(self.rules.cards)
        shown = list(copies)[:_MOST_SHOWN]
        left_out = f"The first {_MOST_SHOWN} of {len(copies):,} different cards." * (len(shown) < len(copies))
        return column(
            paragraph("Download the table, correct it in any spreadsheet, then upload it as .csv or .xlsx."),
            row(
                button("Download the table", self.action("template")),
                button("As a workbook", self.action("workbook")),
                upload("Upload a deck", self.action("deck_file"), spreadsheets.MAX_BYTES, ".csv,.tsv,.txt,.xlsx"),
                button("Back to our deck", self.action("our_deck"), disabled=self.is_ours),
            ),
            self.note,
            paragraph(f"{self.facts()} These letters stand for its colours and symbols:"),
            self._key("color", "Colours", dict(self.rules.legend.colors)),
            self._key("symbol", "Symbols", self._symbols()),
            fold(
                "Every card",
                box("ol-cards", *(self._tile(card, f"× {copies[card]}") for card in shown)),
                paragraph(left_out, quiet=True),
            ),
        )

    def _symbols(self) -> dict[str, str]:
        """The symbols that are on some card, with their letters."""
        used = {card.symbol for card in self.rules.cards}
        return {name: letter for name, letter in self.rules.legend.symbols.items() if name in used}

    def _key(self, field: str, label: str, letters: dict[str, str]) -> str:
        """One card of each colour or symbol, with its letter and how many cards have it."""
        tiles = []
        for name, letter in letters.items():
            if cards := [card for card in self.rules.cards if getattr(card, field) == name]:
                count = paragraph(counted(len(cards), "card"), quiet=True)
                tiles.append(self._tile(cards[0], strong(letter), escape(f" {name}"), count))
        return box("ol-cards ol-key", *tiles, role="group", aria_label=label)

    def _tile(self, card: Card, *caption: str) -> str:
        return box("ol-tile", tag("span", card_svg(card, self.rules.legend), class_="ol-card"), tag("div", *caption))


def _dealable(rules: Rules) -> Rules:
    if most_players(rules) < MIN_PLAYERS:
        raise ValueError(
            f"This deck is too small to deal: it has {counted(len(rules.cards), 'card')}, but two hands "
            f"of {rules.hand_size} and the first rule need {MIN_PLAYERS * rules.hand_size + 1}."
        )
    return rules
