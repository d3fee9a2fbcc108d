"""Setting up any Double Up position: click cards into each pile, or type them."""

from collections import Counter
from contextlib import suppress
from typing import Any

from onelib.core.checks import whole_number
from onelib.core.rng import Rng
from onelib.doubleup import Card, State
from onelib.doubleup.engine import record
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from onelib.panels.doubleup.card_piles import CardPiles, players_field
from onelib.panels.markup import box, checkbox, column, fold, select
from onelib.views.doubleup.words import card_words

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
_ANY_HAND = 3


class TableSetup(CardPiles):
    """Its fields are those of a record's start. Any card may be listed, as the box may differ from our deck."""

    _LABELS = _LABELS

    def show(self, state: State) -> None:
        fields = record.write_start(state)
        moment = "" if state.victim is None else f"victim {state.victim}"
        self._seed = fields["seed"]
        self.typed = {key: str(fields.get(key, "")) for key in (*_LABELS, "to_move")}
        self.typed |= {f"hands[{seat}]": hand for seat, hand in enumerate(fields["hands"])}
        self.typed |= {f"scores[{seat}]": str(score) for seat, score in enumerate(state.scores)}
        self.typed |= {"players": str(state.players), "moment": f"flipped {state.flipped}" if state.flipped else moment}
        self.typed["rest"] = ""
        self._open_pile = ""
        self.use_deck(state.rules)

    def follow_options(self) -> None:
        if self._options.base.cards != self.rules.cards:
            self.use_deck(self._options.base)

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

    def render(self, ending: str) -> str:
        seats = {str(seat): NAMES[seat] for seat in range(self._players)}
        is_scoring = True
        with suppress(ValueError):
            is_scoring = self._options.value("target") is not None
        scores = (self._stepper(key) for key in list(_SCORES)[: self._players] if is_scoring)
        return column(
            self._how_to(),
            *map(self._pile, self._piles[:-2]),
            box(
                "ol-form",
                players_field(self.action("players"), self.typed["players"]),
                select("Who must decide", self.action("set:to_move"), seats, str(self._to_move)),
                select("What has just happened", self.action("moment"), self._moments(), self.typed["moment"]),
                self._stepper("stack"),
                *scores,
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

    def do_fill(self, key: str, _: str) -> None:
        plain = [card for card in self._spare_cards() if not card.wild]
        self._write(key, " ".join(map(str, plain[:_ANY_HAND])))

    @property
    def _players(self) -> int:
        return whole_number("Players", int(self.typed["players"]), MIN_PLAYERS, MAX_PLAYERS)

    @property
    def _to_move(self) -> int:
        seat = int(self.typed["to_move"])
        return seat if seat < self._players else 0

    @property
    def _piles(self) -> list[str]:
        return ["rule", *(f"hands[{seat}]" for seat in range(self._players)), "deck", "discards", "scored"]

    def _spare_cards(self) -> list[Card]:
        listed = Counter(card.unnamed for key in self._piles for card in self._shown(key))
        listed.update(wild for wild in self._wilds() if self.typed["moment"] == f"flipped {wild}")
        spare = list((Counter(self.rules.cards) - listed).elements())
        Rng(0).shuffle(spare)
        return spare[: max(len(self.rules.cards) - listed.total(), 0)]

    def _moments(self) -> dict[str, str]:
        moments = {"": "A turn has begun"}
        moments |= {f"victim {seat}": f"{NAMES[seat]} laid down to 1 UP" for seat in range(self._players)}
        moments |= {f"flipped {wild}": f"Flipped: {card_words(wild)}" for wild in self._wilds()}
        return moments | {self.typed["moment"]: moments.get(self.typed["moment"], "No longer possible")}
