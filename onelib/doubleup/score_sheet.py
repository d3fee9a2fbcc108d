"""The score of a game with real cards (D19). Each sum is laid in the engine, which checks it and scores it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from onelib.core.checks import quote, typed_text, whole_number
from onelib.core.errors import NotationError
from onelib.doubleup.engine.cards import NUMBERS
from onelib.doubleup.engine.legend import DEFAULT_LEGEND, Legend
from onelib.doubleup.engine.notation import parse_cards
from onelib.doubleup.engine.positions import position
from onelib.doubleup.engine.rules import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, Rules

MAX_SUMS, MAX_NAME, MAX_TYPED = 1_000, 30, 200
_HIGHEST_RULE = 19


class Sum(NamedTuple):
    seat: int
    numbers: tuple[int, ...]
    scores: tuple[int, ...]  # everyone's, after it


@dataclass(frozen=True)
class ScoreSheet:
    """Who plays, to what target, and the sums so far. A change returns a new sheet, or raises ValueError.

    >>> sheet = ScoreSheet(("Al", "Bo"), target=10).after(1, [3, 4]).after(1, [2, 2])
    >>> sheet.scores, sheet.winner
    ((0, 11), 1)
    """

    typed_names: tuple[str, ...] = ("", "")
    target: int = 50
    sums: tuple[Sum, ...] = ()
    winner: int | None = None

    @property
    def names(self) -> list[str]:
        return [name or f"Player {seat}" for seat, name in enumerate(self.typed_names, 1)]

    @property
    def scores(self) -> tuple[int, ...]:
        return self.sums[-1].scores if self.sums else (0,) * len(self.typed_names)

    def after(self, seat: int, numbers: Sequence[int]) -> "ScoreSheet":
        """The sheet once that seat has laid cards with these numbers."""
        if self.winner is not None:
            raise ValueError(
                f"{self.names[self.winner]} reached {self.target:,} before the last sum, and would have won."
            )
        if len(self.sums) == MAX_SUMS:
            raise ValueError(f"A score pad holds {MAX_SUMS:,} sums.")
        if not (total := sum(whole_number("A card's number", number, 1, NUMBERS[-1]) for number in numbers)):
            raise ValueError("Give the cards of the sum first.")
        if total > _HIGHEST_RULE:
            raise ValueError(f"Those cards make {total}, but a rule is never more than {_HIGHEST_RULE}.")
        # Only numbers count in a sum, so wilds stand in for the real cards.
        hands, rule = [" W" * len(numbers)] * len(self.scores), f"W=R{total}" if total <= 10 else f"R1 W=R{total - 10}"
        before = position(hands, rule, to_move=seat, scores=self.scores, rules=Rules(target=self.target))
        state = before.play("sum " + " ".join(f"W=R{number}" for number in numbers))
        return replace(self, sums=(*self.sums, Sum(seat, tuple(numbers), state.scores)), winner=state.winner)

    def undone(self) -> "ScoreSheet":
        return replace(self, sums=self.sums[:-1], winner=None)

    def written(self) -> dict[str, Any]:
        sums = [[seat, list(numbers)] for seat, numbers, _ in self.sums]
        return {"version": 1, "names": list(self.typed_names), "target": self.target, "sums": sums}

    def changed(self, **fields: Any) -> "ScoreSheet":
        """With other `names`, `target` or `sums`, as they are written."""
        return read_sheet(self.written() | fields)


def read_sheet(fields: Any) -> ScoreSheet:
    """A sheet as it is written. No score is stored: every sum is laid again."""
    match fields:
        case {"version": 1, "names": list(typed), "target": target, "sums": list(sums)}:
            whole_number("The number of players", len(typed), MIN_PLAYERS, MAX_PLAYERS)
            names = tuple(" ".join(typed_text("A name", name, MAX_NAME).split()) for name in typed)
            sheet = ScoreSheet(names, whole_number("Points to win", target, 1, MAX_TARGET))
            if len({name.casefold() for name in sheet.names}) < len(names):
                raise ValueError("Two players would have the same name.")
            for seat, numbers in sums:
                sheet = sheet.after(seat, numbers)
            return sheet
    raise ValueError("It is no score pad, or one from a later release.")


def read_numbers(typed: str, legend: Legend = DEFAULT_LEGEND) -> list[int]:
    """The numbers of a sum's cards, which may be given in full.

    >>> read_numbers("3+4 = 7"), read_numbers("red 3, wild 4"), read_numbers("R3c W=B4")
    ([3, 4], [3, 4], [3, 4])
    """
    text = " ".join(typed_text("The sum", typed, MAX_TYPED).lower().split())
    stated = re.fullmatch(r"(.*\d) ?= ?(\d+)", text)
    numbers = _numbers(stated[1] if stated else text, legend)
    if not all(numbers):
        raise ValueError(f"Cannot read {quote(typed)} as cards. Give each one's number, a wild's too, as in 3 + 4.")
    if stated and sum(numbers) != int(stated[2]):
        raise ValueError(f"The cards in {quote(typed)} make {sum(numbers)}, not {stated[2]}.")
    return numbers


def _numbers(text: str, legend: Legend) -> list[int]:
    """With a 0 for whatever has no number."""
    try:
        return [card.number for card in parse_cards(text, legend)]
    except NotationError:  # a card needs no colour or symbol here
        before, after = (
            "|".join(name.replace("-", "[ -]") for name in sorted(names, key=len, reverse=True))
            for names in ([*legend.colors, "wild", "w", "even", "odd", "as"], legend.symbols)
        )
        card = rf"(?:(?:{before})[ =-]*)*+(\d+)(?: ?(?:{after}))?(?:(?:[ ,;+&]|and)+|$)"
        return [0] if re.sub(card, "", text) else [int(number) for number in re.findall(card, text)]
