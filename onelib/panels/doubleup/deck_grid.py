"""A grid to count the real cards into."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from onelib.core.words import counted
from onelib.doubleup import Card, Rules
from onelib.doubleup.decks import deck_csv, read_table
from onelib.doubleup.decks.counts import DeckCount, count_of, read_count
from onelib.doubleup.engine.cards import DEFAULT_DECK, EVEN, FREE, NUMBERS, ODD, wild_card
from onelib.doubleup.engine.notation import card_words
from onelib.panels.base import Part
from onelib.panels.components import Component
from onelib.panels.markup import box, button, column, control, fold, group, note, paragraph, row, strong, text_field
from onelib.views import palette
from onelib.views.doubleup.pictures import card_svg
from onelib.views.svg import escape, tag


class DeckGrid(Part):
    """It shows the deck in use until a card is tapped. From then on each tap is kept, until the count is used."""

    def __init__(self, deck: Component) -> None:
        super().__init__(deck.action("grid"))
        self._deck, self._page, self._step = deck, 0, 1
        self._undone: list[DeckCount] = []
        self._notes: dict[str, str] = {}

    @property
    def count(self) -> DeckCount:
        with suppress(ValueError):
            return read_count(self._deck.panel.progress.get(self._deck.panel.section).get("count"))
        return count_of(self._deck.rules)

    def keep(self, count: DeckCount) -> None:
        written = None if count == count_of(self._deck.rules) else count.written()
        self._deck.panel.progress.update(self._deck.panel.section, count=written)
        self._notes = {}

    def _change(self, change: Callable[[DeckCount], DeckCount], where: str = "grid") -> None:
        try:
            count = change(before := self.count)
        except ValueError as error:
            self._notes = {where: note(str(error), "bad")}
        else:
            self._undone += [before] * (count != before)
            self._deck.note = ""
            self.keep(count)
            self._deck.panel.announce(f"{counted(len(count.cards), 'card')} in all.")

    def do_page(self, page: str) -> None:
        self._page = int(page)

    def do_step(self, step: str) -> None:
        self._step = int(step)

    def do_card(self, card: str) -> None:
        self._change(lambda count: count.added(card, self._step))

    def do_color(self, old: str, typed: str) -> None:
        self._change(lambda count: count.renamed(old, typed), "names")

    def do_symbol(self, old: str, typed: str) -> None:
        self._change(lambda count: count.renamed(old, typed, is_symbol=True), "names")

    def do_empty(self, _: str) -> None:
        self._step = 1
        self._change(lambda count: count._replace(cards=()))

    def do_drop(self, _: str) -> None:
        self._change(lambda _: count_of(self._deck.rules))

    def do_undo(self, _: str) -> None:
        if self._undone:
            self.keep(self._undone.pop())

    def do_use(self, _: str) -> None:
        if self._deck.use(self._as_table):
            self.keep(count_of(self._deck.rules))

    def _as_table(self) -> Rules:
        """The count goes in by way of its table, so that it is sure to open again from a file."""
        cards = self.count.cards
        if all(card.wild for card in cards):
            raise ValueError("No numbered cards have been counted.")
        try:
            read = read_table(deck_csv(cards).encode()).cards
        except ValueError as error:
            raise ValueError(re.sub(r"^Row \d+: t", "T", str(error))) from None
        if changed := Counter(map(card_words, cards)) - Counter(map(card_words, read)):
            raise ValueError(f"A table would misread the card {next(iter(changed))}. Choose another name.")
        return Rules(deck=read)

    def render(self) -> str:
        count = self.count
        is_new, legend, copies = count != count_of(self._deck.rules), count.legend, Counter(count.cards)
        pages = {
            color: [[legend.card(color, 1)], *([legend.card(color, n, s) for s in legend.symbols] for n in NUMBERS[1:])]
            for color in legend.colors
        } | {"wild": [[wild_card(kind)] for kind in (FREE, EVEN, ODD, *legend.colors)]}
        paints, tabs = palette.card_colors(legend.colors), []
        for at, (name, page) in enumerate(pages.items()):
            words = tag("span", escape(name)) + strong(sum(copies[card] for cards in page for card in cards))
            paint = paints.get(name, palette.INK)
            style = f"background:{paint};color:{palette.ink_on(paint)}"
            tabs.append(control(words, self.action("page"), at, aria_pressed=at == self._page, style=style))

        def cell(card: Card) -> str:
            face = tag("span", card_svg(card, legend), class_="ol-card") + tag("b", str(copies[card] or ""))
            label = f"{card_words(card)}: {copies[card]}"
            return control(face, self.action("card"), card, class_="ol-pick", aria_label=label)

        cells = (tag("div", *map(cell, cards)) for cards in list(pages.values())[self._page])
        steps = {1: "Tap to add", -1: "Tap to take away"}
        state = "Not in use yet." if is_new else "Our guess." if self._deck.is_ours else "In use."
        return box(
            "ol-column ol-counter",
            tag("div", strong(counted(len(count.cards), "card")), f" of the rulebook's {len(DEFAULT_DECK)}. {state}"),
            group("Which cards", *tabs, data_key="pages"),
            box("ol-grid", *cells, role="group", aria_label="Cards to count", data_arrows=True),
            row(
                *(button(steps[n], self.action("step"), n, aria_pressed=n == self._step) for n in steps),
                button("Undo", self.action("undo"), disabled=not self._undone),
                data_key="steps",
            ),
            row(
                button("Use this deck", self.action("use"), primary=True, disabled=not is_new, data_once=True),
                button("From zero", self.action("empty"), disabled=not count.cards),
                button("Discard", self.action("drop"), disabled=not is_new),
                data_key="ways",
            ),
            self._notes.get("grid", ""),
            self._deck.note,
            fold("Other colours or symbols", self._names(count)),
            data_reveal=True,
        )

    def _names(self, count: DeckCount) -> str:
        colors = (text_field("Colour", self.action(f"color:{name}"), name) for name in count.legend.colors)
        symbols = (text_field("Symbol", self.action(f"symbol:{name}"), name) for name in count.legend.symbols)
        fields = box("ol-names", *colors, *symbols, text_field("One more symbol", self.action("symbol:+")))
        return column(paragraph("Write over a name that your cards do not have."), fields, self._notes.get("names", ""))
