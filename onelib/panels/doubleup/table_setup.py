"""Setting up any Double Up position: click cards into each pile, or type them."""

from collections import Counter
from contextlib import suppress
from typing import Any

from onelib.core.errors import NotationError
from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.doubleup import Card, Rules, State
from onelib.doubleup.engine import record
from onelib.doubleup.engine.cards import EVEN, FREE, NUMBERS, ODD, wild_card
from onelib.doubleup.engine.legend import Legend
from onelib.doubleup.engine.notation import parse_cards
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from onelib.panels.doubleup.felt import chip
from onelib.panels.markup import button, checkbox, column, control, fold, paragraph, row, select
from onelib.panels.parts.setup_form import SetupForm
from onelib.views import palette
from onelib.views.doubleup.pictures import card_svg
from onelib.views.doubleup.words import card_words
from onelib.views.svg import tag

NAMES = tuple(f"Player {seat + 1}" for seat in range(MAX_PLAYERS))

_PILES = {"rule": "The rule", "deck": "The top of the deck", "discards": "The discards", "scored": "The score piles"}
_PILES |= {f"hands[{seat}]": f"{name}'s hand" for seat, name in enumerate(NAMES)}
_SCORES = {f"scores[{seat}]": f"{name}'s score" for seat, name in enumerate(NAMES)}
# The engine's errors begin with the name of the field at fault.
_LABELS = _PILES | _SCORES | {"stack": "The stack", "empty_flips": "Flips that found no card"}
_IMPOSSIBLE_MOMENTS = {
    "victim": "For a Double Up, the player at 1 UP must hold one card, and the player to decide must be someone else "
    "who holds a wild.",
    "flipped": "Nobody flips while a stack is pending. Set the stack to 0, or choose another moment.",
}
_HINTS = {"rule": "red 7 circle, or B1 R7c for 17", "deck": "the top card first", "discards": "none", "scored": "none"}
_MOST_SHOWN, _ANY_HAND = 30, 3


def example_card(legend: Legend) -> Card:
    """A card in this deck's own names, to show how one is typed."""
    symbol = "circle" if "circle" in legend.symbols else next(iter(legend.symbols), "")
    return legend.card(next(iter(legend.colors)), 7, symbol)


class TableSetup(SetupForm[State]):
    """Its fields are those of a record's start. Any card may be listed, as the box may differ from our deck."""

    _LABELS, _LEAST = _LABELS, 0

    def show(self, state: State) -> None:
        fields = record.write_start(state)
        moment = "" if state.victim is None else f"victim {state.victim}"
        self._seed, self.rules = fields["seed"], state.rules
        self.typed = {key: str(fields.get(key, "")) for key in (*_LABELS, "to_move")}
        self.typed |= {f"hands[{seat}]": hand for seat, hand in enumerate(fields["hands"])}
        self.typed |= {f"scores[{seat}]": str(score) for seat, score in enumerate(state.scores)}
        self.typed |= {"players": str(state.players), "moment": f"flipped {state.flipped}" if state.flipped else moment}
        self.typed["rest"] = ""
        self._last_read: dict[str, tuple[Card, ...]] = {}
        self._open_pile = self._color = ""

    def build(self, **changes: Any) -> State:
        rules, seats = self._options.rules(**changes), range(self._players)
        piles = {key: self._read(key) for key in self._piles}
        if not piles["rule"]:
            raise ValueError("The rule is missing: add the card that lies face up.")
        fields: dict[str, Any] = {
            "hands": [piles[f"hands[{seat}]"] for seat in seats],
            "rule": self.typed["rule"],
            "deck": (*piles["deck"], *self.unlisted()),
            "discards": piles["discards"],
            "scored": piles["scored"],
            "to_move": self._to_move,
            "scores": [self._number(key) if rules.target else 0 for key in list(_SCORES)[: len(seats)]],
            "seed": self._seed,
        } | {key: self._number(key) for key in ("stack", "empty_flips")}
        if self.typed["moment"]:
            key, value = self.typed["moment"].split()
            fields[key] = int(value) if key == "victim" else value
        try:
            return record.read_start(fields, rules)
        except ValueError as error:
            key, _, rest = str(error).partition(" ")
            raise ValueError(_IMPOSSIBLE_MOMENTS.get(key) or f"{_LABELS.get(key, key)} {rest}") from None

    def unlisted(self) -> list[Card]:
        """The cards that are taken to lie under the top of the deck."""
        return self._spare_cards() if self.typed["rest"] else []

    def use_deck(self, rules: Rules) -> None:
        self.rules, self._last_read, self._color = rules, {}, ""

    def render(self, ending: str) -> str:
        seats = {str(seat): NAMES[seat] for seat in range(self._players)}
        counts = map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1))
        is_scoring = True
        with suppress(ValueError):
            is_scoring = self._options.value("target") is not None
        scores = (self._stepper(key) for key in list(_SCORES)[: self._players] if is_scoring)
        symbols = ", ".join(f"{letter} {name}" for name, letter in self.rules.legend.symbols.items())
        colors = ", ".join(f"{letter} {name}" for name, letter in self.rules.legend.colors.items())
        example = example_card(self.rules.legend)
        typing = f"Or type them, in words or in short: {example} is {card_words(example)}."
        return column(
            paragraph(f"Click a card to take it away, and Add to pick others. {typing}"),
            paragraph(f"{colors}; {symbols}. Wilds: W, W-even, W-odd, or W- and a colour's name.", quiet=True),
            *map(self._pile, self._piles[:-2]),
            tag(
                "div",
                select("Players", self.action("players"), counts, self.typed["players"]),
                select("Who must decide", self.action("set:to_move"), seats, str(self._to_move)),
                select("What has just happened", self.action("moment"), self._moments(), self.typed["moment"]),
                self._stepper("stack"),
                *scores,
                class_="ol-form",
            ),
            ending,
            fold(
                "When the deck runs out",
                checkbox(
                    "All unlisted cards lie under the top ones", self.action("set:rest"), bool(self.typed["rest"])
                ),
                *map(self._pile, self._piles[-2:]),
                self._stepper("empty_flips"),
            ),
        )

    def do_players(self, count: str) -> None:
        """New players get some cards, since a dispute seldom turns on theirs."""
        self.typed["players"] = count
        for key in self._piles:
            if key.startswith("hands") and not self.typed[key].strip():
                self.do_fill(key, "")

    def do_moment(self, moment: str) -> None:
        """At a 1 UP, the choice goes to the first holder of a wild after that player (D15)."""
        self.typed["moment"] = moment
        if moment.startswith("victim"):
            seats = ((int(moment.split()[1]) + step) % self._players for step in range(1, self._players))
            holders = (seat for seat in seats if any(card.wild for card in self._shown(f"hands[{seat}]")))
            self.typed["to_move"] = str(next(holders, self._to_move))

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

    def do_fill(self, key: str, _: str) -> None:
        plain = [card for card in self._spare_cards() if not card.wild]
        self._write(key, " ".join(map(str, plain[:_ANY_HAND])))

    @property
    def _players(self) -> int:
        return int(self.typed["players"])

    @property
    def _to_move(self) -> int:
        seat = int(self.typed["to_move"])
        return seat if seat < self._players else 0

    @property
    def _piles(self) -> list[str]:
        return ["rule", *(f"hands[{seat}]" for seat in range(self._players)), "deck", "discards", "scored"]

    def _read(self, key: str) -> tuple[Card, ...]:
        try:
            self._last_read[key] = parse_cards(self.typed[key], self.rules.legend)
        except NotationError as error:
            raise ValueError(f"{_PILES[key]}: {error}") from None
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
        self._announce(f"{_PILES[key]}: {', '.join(map(card_words, self._shown(key)[:_MOST_SHOWN])) or 'no cards'}.")

    def _spare_cards(self) -> list[Card]:
        listed = Counter(card.unnamed for key in self._piles for card in self._shown(key))
        listed.update(wild for wild in self._wilds() if self.typed["moment"] == f"flipped {wild}")
        spare = list((Counter(self.rules.cards) - listed).elements())
        Rng(0).shuffle(spare)
        return spare[: max(len(self.rules.cards) - listed.total(), 0)]

    def _wilds(self) -> list[Card]:
        return [wild_card(kind) for kind in (FREE, EVEN, ODD, *self.rules.legend.colors)]

    def _moments(self) -> dict[str, str]:
        moments = {"": "A turn has begun"}
        moments |= {f"victim {seat}": f"{NAMES[seat]} laid down to 1 UP" for seat in range(self._players)}
        moments |= {f"flipped {wild}": f"Flipped: {card_words(wild)}" for wild in self._wilds()}
        return moments | {self.typed["moment"]: moments.get(self.typed["moment"], "No longer possible")}

    def _pile(self, key: str) -> str:
        label, cards, is_open = _PILES[key], self._shown(key), key == self._open_pile
        is_hand, is_stale = key.startswith("hands"), not self._is_readable(key)
        faces = [
            self._card(card, f"remove:{key}", place, f"Take away {card_words(card)}", disabled=is_stale)
            for place, card in enumerate(cards[:_MOST_SHOWN])
        ]
        if len(cards) > _MOST_SHOWN:
            faces.append(paragraph(f"and {counted(len(cards) - _MOST_SHOWN, 'more card')}", quiet=True))
        more = {"aria_expanded": str(is_open).lower(), "aria_label": f"Add to {label}", "data_focus": is_open}
        tools = [
            button("Done" if is_open else "Add", self.action(f"open:{key}"), primary=is_open, disabled=False, **more)
        ]
        if self.typed[key].strip():
            tools.append(button("Clear", self.action(f"clear:{key}"), aria_label=f"Clear {label}", data_key="other"))
        elif is_hand:
            name = f"Any cards for {label}"
            tools.append(button("Any cards", self.action(f"fill:{key}"), aria_label=name, data_key="other"))
        return tag(
            "div",
            self._field(key, placeholder=_HINTS.get(key, "R3c G4s W")),
            row(*tools),
            tag("div", *faces, class_="ol-cards", role="group", aria_label=f"{label}: cards", data_arrows="list"),
            self._picker(key) if is_open else "",
            class_="ol-pile-row",
            data_key=key,
        )

    def _picker(self, key: str) -> str:
        """Every card that there could be in one colour."""
        legend = self.rules.legend
        color = self._color or next(iter(legend.colors))
        chips = (
            chip(name, self.action("color"), is_chosen=name == color, paint=paint)
            for name, paint in palette.card_colors(legend.colors).items()
        )
        wilds = [wild for wild in self._wilds() if wild.color in ("", color)]
        if key == "rule":  # once a wild is named, its kind makes no difference
            wilds = [legend.named(wilds[0], color, number) for number in NUMBERS]
        lines = [[legend.card(color, number, symbol) for number in NUMBERS[1:]] for symbol in legend.symbols]
        faces = (
            tag("div", *(self._card(card, f"add:{key}", card, card_words(card)) for card in line), class_="ol-cards")
            for line in [*lines, [legend.card(color, 1), *wilds]]
        )
        return tag(
            "div",
            row(*chips, role="group", aria_label="Colour of the card to add", data_arrows="list"),
            column(*faces, role="group", aria_label="Card to add", data_arrows=True),
            paragraph("For a two-digit rule, pick both of its cards.", quiet=True) if key == "rule" else "",
            class_="ol-naming",
        )

    def _card(self, card: Card, verb: str, value: object, label: str, *, disabled: bool = False) -> str:
        face = tag("span", card_svg(card, self.rules.legend), class_="ol-card")
        return control(face, self.action(verb), value, disabled=disabled, class_="ol-pick", aria_label=label)
