"""Who sits where: people by name, and bots."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from onelib.core.bot_games import bot_name
from onelib.core.bots import Bot, with_rng
from onelib.core.checks import one_of, quote
from onelib.core.match import MAX_SEAT_NAME, Computer, Match, Person, is_bot
from onelib.panels.base import Part
from onelib.panels.markup import box, select, text_field

MAX_NAME = 40
_PERSON = "a person"


class Seat(NamedTuple):
    name: str
    bot: Bot | None


class SeatsForm(Part):
    """The seats of a game, and the fields that change them. A seat that nobody was given goes to `greedy`."""

    def __init__(self, seats: Sequence[str | Bot], bots: Mapping[str, Bot], on_change: Callable[[], None]) -> None:
        super().__init__("seating")
        self._on_change = on_change
        if isinstance(seats, str) or not isinstance(seats, Sequence):
            raise ValueError(f'seats must list a name or a bot for each seat, as ["Al", "greedy"], not {quote(seats)}.')
        self._built_in, self._bots = bots, dict(bots)
        self._kinds: dict[int, str] = {}
        self._names: dict[int, str] = {}
        for seat, player in enumerate(seats):
            if not isinstance(player, str):
                self._kinds[seat] = self._added(player)
            elif player.lower() in bots and not isinstance(player, Person):
                self._kinds[seat] = player.lower()
            elif len(player) > MAX_NAME:
                raise ValueError(f"The name {quote(player)} is over the limit of {MAX_NAME} characters.")
            else:
                self._seat(seat, player)

    def take(self, match: Match[Any]) -> None:
        """Seat the players of a match. If it does not say who they are, they are unnamed people."""
        for seat, name in enumerate(match.seats or [""] * match.start.players):
            self._seat(seat, name)

    def for_record(self, players: int) -> list[str]:
        """The first so many seats, as `Match.seats` names them."""
        return [self._recorded(seat, players) for seat in range(players)]

    def seats(self, players: int) -> list[Seat]:
        """The first so many seats. Those who would share a name are numbered."""
        names = [self._name(seat, players) for seat in range(players)]
        return [
            Seat(
                f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name,
                self._bots.get(self._kind(seat)),
            )
            for seat, name in enumerate(names)
        ]

    def render(self, players: int, labels: Mapping[str, str]) -> str:
        """`labels` are the menu's words for the built-in bots."""
        kinds = {_PERSON: "A person"} | {name: labels.get(name, f"Bot: {name}") for name in self._bots}
        fields = []
        for seat in range(players):
            both = [select(f"Player {seat + 1}", self.action(f"kind:{seat}"), kinds, self._kind(seat))]
            if self._kind(seat) == _PERSON:
                label = f"Name of player {seat + 1}"
                typed = self._own_name(seat, players)
                both.append(
                    text_field("Name", self.action(f"name:{seat}"), typed, maxlength=MAX_NAME, aria_label=label)
                )
            fields.append(box("ol-seat-fields", *both))
        return box("ol-form", *fields, data_key=self.name)

    def do_kind(self, seat: str, kind: str) -> None:
        self._kinds[int(seat)] = one_of("The player", kind, [_PERSON, *self._bots])
        self._on_change()

    def do_name(self, seat: str, name: str) -> None:
        self._names[int(seat)] = name.strip()[:MAX_NAME]
        self._on_change()

    def _seat(self, seat: int, name: str) -> None:
        if is_bot(name, self._built_in):
            self._kinds[seat] = name if name != _PERSON else f"{name}′"
            self._bots.setdefault(self._kinds[seat], _absent)
        else:
            unnamed = name == f"Player {seat + 1}"
            self._kinds[seat] = _PERSON
            self._names[seat] = "You" if name == "you" else "" if unnamed else name.strip()[:MAX_NAME]

    def _recorded(self, seat: int, players: int) -> str:
        if (kind := self._kind(seat)) != _PERSON:
            return str(kind) if kind in self._built_in else Computer(kind)
        name = self._name(seat, players)
        return Person(name) if name.lower() in self._built_in else "you" if name == "You" else name

    def _kind(self, seat: int) -> str:
        return self._kinds.get(seat, "greedy")

    def _own_name(self, seat: int, players: int) -> str:
        """A person's name, if they have one. "You" is no name where people share the screen."""
        name = self._names.get(seat, "")
        is_shared = sum(self._kind(other) == _PERSON for other in range(players)) > 1
        return "" if name == "You" and is_shared else name

    def _name(self, seat: int, players: int) -> str:
        kind = self._kind(seat)
        if kind == _PERSON:
            return self._own_name(seat, players) or f"Player {seat + 1}"
        return f"{kind.capitalize()} bot" if kind.isalpha() and "bot" not in kind else kind

    def _added(self, bot: Bot) -> str:
        """The name under which this function is now on offer."""
        with_rng(bot)  # refuses what cannot be a bot
        name = bot_name(bot)[: MAX_SEAT_NAME // 2]
        while self._bots.setdefault(name, bot) is not bot:
            name += "′"
        return name


def seats_of(match: Match[Any], bots: Mapping[str, Bot]) -> list[Seat]:
    """A match's seats, named as they were while it was played."""
    form = SeatsForm([], bots, lambda: None)
    form.take(match)
    return form.seats(match.start.players)


def _absent(_: object) -> NoReturn:
    raise LookupError("a record holds a bot's name, but not its code.")
