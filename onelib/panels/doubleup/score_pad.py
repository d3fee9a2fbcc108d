"""The score pad, for the scoring game with real cards."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onelib.core.words import counted, listing
from onelib.doubleup.engine.cards import DEFAULT_DECK, NUMBERS
from onelib.doubleup.engine.legend import legend_of
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from onelib.doubleup.score_sheet import MAX_NAME, MAX_TYPED, ScoreSheet, Sum, read_numbers, read_sheet
from onelib.panels.components import OwnComponentsPanel, checked_box
from onelib.panels.kept import KeptPanel
from onelib.panels.markup import (
    box,
    button,
    control,
    fold,
    group,
    note,
    paragraph,
    row,
    stand_in,
    strong,
    text_field,
    typed_number,
)
from onelib.views.svg import escape, tag


class ScorePadPanel(KeptPanel):
    """Keeps the score of Double Up's scoring game at a real table. It is saved with your progress, as a game is.

    components: an `OwnComponents`, so that cards can be typed in your own deck's names.

    >>> pad = ScorePadPanel()
    >>> pad.press("player", "1"), pad.press("typed", "3 + 4"), pad.press("score"), pad.sheet.scores
    (None, None, None, (0, 7))
    """

    sheet: ScoreSheet
    _seat: int | None  # who laid the sum that is being put in

    def __init__(self, *, components: OwnComponentsPanel | None = None) -> None:
        self._box = checked_box(components)
        super().__init__()
        self._restore(None)
        self._keep_as("pad", "doubleup", "")

    def _packed(self) -> Any:
        return None if self.sheet == ScoreSheet() else self.sheet.written()

    def _restore(self, packed: Any) -> None:
        self.sheet = ScoreSheet() if packed is None else read_sheet(packed)
        self._seat, self._typed, self._refusals = None, "", dict[str, str]()

    def _open(self, packed: Any) -> bool:
        if not (is_sound := super()._open(packed)):
            self._set_aside(packed)  # a later release may read it
        return is_sound

    def _worth_returning_to(self) -> Any:
        return self._packed() if self.sheet.sums else None

    def _includes(self, newer: Any, older: Any) -> bool:
        match newer, older:
            case {"names": names, "sums": list(sums)}, {"sums": list(before)}:
                return not before or (names == older.get("names") and sums[: len(before)] == before)
        return False

    @contextmanager
    def _refusing(self, where: str) -> Iterator[None]:
        self._refusals[where] = ""
        try:
            yield
        except ValueError as error:
            self._refusals[where] = note(str(error), "bad")

    def do_player(self, seat: str) -> None:
        self._seat = int(seat)

    def do_typed(self, typed: str) -> None:
        self._typed = typed

    def do_card(self, number: str) -> None:
        self._typed = f"{self._typed.rstrip(' +')} + {number}".lstrip(" +")

    def do_erase(self, _: str) -> None:
        self._typed = re.sub(r"\D*(\d+\D*)?$", "", self._typed[:MAX_TYPED])

    def do_score(self, _: str) -> None:
        with self._refusing("sum"):
            if self._seat is None:
                raise ValueError("Choose who laid the sum.")
            numbers = read_numbers(self._typed, legend_of(self._box.deck if self._box else DEFAULT_DECK))
            self.sheet, self._seat, self._typed = self.sheet.after(self._seat, numbers), None, ""
            self.announce(f"{self._sum_words(self.sheet.sums[-1])} {self._result()}")

    def do_undo(self, _: str) -> None:
        """The sum goes back into the form, to be put right or scored again."""
        if self.sheet.sums:
            last, self.sheet = self.sheet.sums[-1], self.sheet.undone()
            self._seat, self._typed, self._refusals = last.seat, " + ".join(map(str, last.numbers)), {}
            self.announce(f"Taken back. {self._sum_words(last)}")

    def do_name(self, seat: str, typed: str) -> None:
        with self._refusing("players"):
            names = [typed if at == int(seat) else name for at, name in enumerate(self.sheet.typed_names)]
            self.sheet = self.sheet.changed(names=names)

    def do_players(self, more: str) -> None:
        count = len(self.sheet.names) + int(more)
        with self._refusing("players"):
            if any(self.sheet.scores[count:]):
                raise ValueError(f"{self.sheet.names[-1]} has scored, and stays until a new game.")
            self.sheet, self._seat = self.sheet.changed(names=[*self.sheet.typed_names, ""][:count]), None

    def do_target(self, typed: str) -> None:
        with self._refusing("players"):
            self.sheet = self.sheet.changed(target=typed_number("Points to win", typed.strip()))

    def do_afresh(self, _: str) -> None:
        """The same people play again."""
        self._change_to(self.sheet.changed(sums=[]).written())

    def render(self) -> str:
        sheet = self.sheet
        last = paragraph(self._sum_words(sheet.sums[-1]) if sheet.sums else "No sums yet.", quiet=True)
        back = button("Back to the last score pad", "restore", data_once=True)
        earlier = [button(_summary(pad), "restore", at, data_once=True) for at, pad in enumerate(self._earlier)]
        return "".join(
            [
                self._kept_note,
                paragraph(f"First to {counted(sheet.target, 'point')}. Who laid a sum?"),
                box("ol-scores", *map(self._player, range(len(sheet.names))), role="group", aria_label="Who laid it"),
                self._entry() if sheet.winner is None else note(self._result(), "good"),
                row(
                    button("Undo", "undo", disabled=not sheet.sums, data_once=True),
                    button("New game", "afresh", disabled=not sheet.sums, primary=sheet.winner is not None),
                    back if earlier and not sheet.sums else last,
                    data_key="ways",
                ),
                self._players(),
                fold("Every sum", *(paragraph(self._sum_words(each)) for each in sheet.sums)) * bool(sheet.sums),
                fold("Earlier score pads", row(*earlier)) * bool(earlier),
            ]
        )

    def _player(self, seat: int) -> str:
        score, is_won = self.sheet.scores[seat], self.sheet.winner is not None
        return control(
            tag("span", escape(self.sheet.names[seat])) + strong(score),
            "player",
            seat,
            class_="ol-button",
            aria_pressed=seat == (self.sheet.winner if is_won else self._seat),
            style=f"--ol-share:{min(score / self.sheet.target, 1):.0%}",
        )

    def _entry(self) -> str:
        who = "" if self._seat is None else f" for {self.sheet.names[self._seat]}"
        label = "The cards of the sum (a wild counts as named)"
        return box(
            "ol-column ol-sum",
            group("Numbers on the cards", *(button(str(number), "card", number) for number in NUMBERS)),
            row(
                text_field(label, "typed", self._typed, enter="score", placeholder="such as 3 + 4"),
                button("⌫", "erase", aria_label="Take away the last card"),
            ),
            button(f"Score it{who}", "score", primary=True, data_once=True),
            self._refusals.get("sum", ""),
        )

    def _players(self) -> str:
        names = self.sheet.typed_names
        fields = (
            text_field(f"Player {at + 1}", f"name:{at}", name, maxlength=MAX_NAME, autocapitalize="words")
            for at, name in enumerate(names)
        )
        target = text_field("Points to win", "target", str(self.sheet.target), inputmode="numeric")
        return fold(
            "Names and target",
            box("ol-names", *fields, target),
            self._refusals.get("players", ""),
            row(
                button("Add a player", "players", 1, disabled=len(names) == MAX_PLAYERS),
                button("One fewer", "players", -1, disabled=len(names) == MIN_PLAYERS),
            ),
            is_open=not self.sheet.sums,
        )

    def _sum_words(self, laid: Sum) -> str:
        return f"{self.sheet.names[laid.seat]}: {' + '.join(map(str, laid.numbers))}, now {laid.scores[laid.seat]}."

    def _result(self) -> str:
        seat = self.sheet.winner
        return "" if seat is None else f"{self.sheet.names[seat]} won with {counted(self.sheet.scores[seat], 'point')}!"

    def _picture(self) -> str:
        return stand_in("Score pad", "Run this cell to keep the score: names, a target, each sum's cards, and undo.")


def _summary(packed: Any) -> str:
    try:
        sheet = read_sheet(packed)
    except (ValueError, TypeError):
        return "One that cannot be read"
    return listing([f"{name} {score}" for name, score in zip(sheet.names, sheet.scores, strict=True)])
