"""Piles of cards in a form: pick cards into each, or type them."""

from typing import Any

from onelib.core.errors import NotationError
from onelib.core.words import counted
from onelib.doubleup import Card, Rules
from onelib.doubleup.engine.cards import EVEN, FREE, NUMBERS, ODD, wild_card
from onelib.doubleup.engine.legend import Legend
from onelib.doubleup.engine.notation import parse_cards
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from onelib.panels.doubleup.felt import chip
from onelib.panels.markup import box, button, column, control, group, paragraph, row, select
from onelib.panels.setup_form import SetupForm
from onelib.views import palette
from onelib.views.doubleup.pictures import card_svg
from onelib.views.doubleup.words import card_words
from onelib.views.svg import tag

_HINTS = {"rule": "red 7 circle, or B1 R7c for 17", "deck": "the top card first", "discards": "none", "scored": "none"}
_MOST_SHOWN = 30


def example_card(legend: Legend) -> Card:
    """A card in this deck's own names, to show how one is typed."""
    symbol = "circle" if "circle" in legend.symbols else next(iter(legend.symbols), "")
    return legend.card(next(iter(legend.colors)), 7, symbol)


def players_field(action: str, count: str) -> str:
    return select("Players", action, map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)), count)


class CardPiles(SetupForm[Any]):
    """A form some of whose fields hold cards. A subclass calls `use_deck` before it is drawn."""

    _open_pile = ""

    def use_deck(self, rules: Rules) -> None:
        self.rules, self._color = rules, ""
        self._last_read: dict[str, tuple[Card, ...]] = {}

    def do_open(self, key: str, _: str) -> None:
        self._open_pile = "" if key == self._open_pile else key

    def do_color(self, color: str) -> None:
        self._color = color

    def do_add(self, key: str, card: str) -> None:
        cards = [self.typed[key].strip(), card]
        if key == "rule" and self._is_readable(key):
            # A 1 and a 1-9 make a two-digit rule, in either order. Anything else starts afresh.
            pair = sorted([*self._read(key), *parse_cards(card, self.rules.legend)], key=lambda each: each.number)
            is_two_digit = len(pair) == 2 and pair[0].number == 1 and pair[1].number < 10
            cards = list(map(str, pair)) if is_two_digit else [card]
        self._write(key, " ".join(cards).strip())

    def do_remove(self, key: str, place: str) -> None:
        if self._is_readable(key):
            self._write(key, " ".join(str(card) for at, card in enumerate(self._read(key)) if at != int(place)))

    def do_clear(self, key: str, _: str) -> None:
        self._write(key, "")

    def _read(self, key: str) -> tuple[Card, ...]:
        try:
            self._last_read[key] = parse_cards(self.typed[key], self.rules.legend, self.rules.cards)
        except NotationError as error:
            raise ValueError(f"{self._LABELS[key]}: {error}") from None
        return self._last_read[key]

    def _is_readable(self, key: str) -> bool:
        try:
            self._read(key)
        except ValueError:
            return False
        return True

    def _shown(self, key: str) -> tuple[Card, ...]:
        """The pile's cards; while a card is half typed, those from before."""
        self._is_readable(key)
        return self._last_read.get(key, ())

    def _write(self, key: str, cards: str) -> None:
        self.typed[key] = cards
        self._announce(
            f"{self._LABELS[key]}: {', '.join(map(card_words, self._shown(key)[:_MOST_SHOWN])) or 'no cards'}."
        )

    def _wilds(self) -> list[Card]:
        return [wild_card(kind) for kind in (FREE, EVEN, ODD, *self.rules.legend.colors)]

    def _pile(self, key: str) -> str:
        label, cards, is_open = self._LABELS[key], self._shown(key), key == self._open_pile
        is_stale = not self._is_readable(key)
        faces = [
            self._card(card, f"remove:{key}", place, f"Take away {card_words(card)}", disabled=is_stale)
            for place, card in enumerate(cards[:_MOST_SHOWN])
        ]
        if len(cards) > _MOST_SHOWN:
            faces.append(paragraph(f"and {counted(len(cards) - _MOST_SHOWN, 'more card')}", quiet=True))
        add = button(
            "Done" if is_open else "Add",
            self.action(f"open:{key}"),
            primary=is_open,
            aria_expanded=is_open,
            aria_label=f"Add to {label}",
            data_focus=is_open,
        )
        tools = [add]
        if self.typed[key].strip():
            tools.append(button("Clear", self.action(f"clear:{key}"), aria_label=f"Clear {label}", data_key="other"))
        elif key.startswith("hands"):
            name = f"Any cards for {label}"
            tools.append(button("Any cards", self.action(f"fill:{key}"), aria_label=name, data_key="other"))
        return box(
            "ol-pile-row",
            self._field(key, placeholder=_HINTS.get(key, "R3c G4s W")),
            row(*tools),
            box("ol-cards", *faces, role="group", aria_label=f"{label}: cards", data_arrows="list"),
            self._picker(key) if is_open else "",
            data_key=key,
        )

    def _picker(self, key: str) -> str:
        """Every card that there could be in one colour."""
        legend = self.rules.legend
        color = self._color or next(iter(legend.colors))
        chips = (
            chip(name, self.action("color"), paint=paint, aria_pressed=name == color)
            for name, paint in palette.card_colors(legend.colors).items()
        )
        wilds = [wild for wild in self._wilds() if wild.color in ("", color)]
        if key == "rule":  # once a wild is named, its kind makes no difference
            wilds = [legend.named(wilds[0], color, number) for number in NUMBERS]
        lines = [[legend.card(color, number, symbol) for number in NUMBERS[1:]] for symbol in legend.symbols]
        faces = (
            box("ol-cards", *(self._card(card, f"add:{key}", card, card_words(card)) for card in line))
            for line in [*lines, [legend.card(color, 1), *wilds]]
        )
        return box(
            "ol-naming",
            group("Colour of the card to add", *chips, data_arrows="list"),
            column(*faces, role="group", aria_label="Card to add", data_arrows=True),
            paragraph("For a two-digit rule, pick both of its cards.", quiet=True) if key == "rule" else "",
        )

    def _card(self, card: Card, verb: str, value: object, label: str, *, disabled: bool = False) -> str:
        face = tag("span", card_svg(card, self.rules.legend), class_="ol-card")
        return control(face, self.action(verb), value, disabled=disabled, class_="ol-pick", aria_label=label)

    def _how_to(self) -> str:
        symbols = ", ".join(f"{letter} {name}" for name, letter in self.rules.legend.symbols.items())
        colors = ", ".join(f"{letter} {name}" for name, letter in self.rules.legend.colors.items())
        example = example_card(self.rules.legend)
        typing = f"Or type them, in words or in short: {example} is {card_words(example)}."
        return column(
            paragraph(f"Pick a card to take it away, and Add to pick others. {typing}"),
            paragraph(f"{colors}; {symbols}. Wilds: W, W-even, W-odd, or W- and a colour's name.", quiet=True),
        )
