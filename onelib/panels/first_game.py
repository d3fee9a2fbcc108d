"""A first game that teaches: a short scripted game, and then a real one in its place.

The script is the game's `first_game.toml`. It has a `start` as a record writes it, the players' `names`, the game that
`then` follows, and steps. A step is like an exercise in `lessons.toml`, but goes on from where the last one ended:

    opening  the rival's moves before it
    answer   the learner's move, if any. Another passes too if the rest of the script can still be played and won
    moral    said afterwards. Without one, the next step follows at once
    guide    false if the answer is not to be pointed out
"""

import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import Any

from onelib.core.checks import whole_number
from onelib.core.errors import IllegalMove
from onelib.core.match import Match
from onelib.games import named
from onelib.learn import progress
from onelib.learn.tasks import Task
from onelib.panels.base import Panel
from onelib.panels.kept import KeptPanel
from onelib.panels.markup import box, button, fold, paragraph, row, strong
from onelib.panels.player import Player
from onelib.panels.ruling_cards import ruling_fold
from onelib.views.svg import escape, tag

_VERSION = 1  # of what is kept in the learner's progress


class FirstGamePanel(KeptPanel, Player):
    """A guided game of "oneup" or "doubleup", of about five minutes, and then a real one against an easy bot.

    >>> first = FirstGamePanel("oneup")
    >>> first.press("stage.hole", "b2")
    >>> first.task.title
    'Keep them apart'
    """

    game: KeptPanel | None  # the real game, once it has taken the script's place

    def __init__(self, game: str) -> None:
        self._game = named(game)
        self._script = tomllib.loads((files(self._game.module("")) / "first_game.toml").read_text(encoding="utf-8"))
        self._steps: list[dict[str, Any]] = self._script["step"]
        self._start = self._game.record.read_start(self._script["start"], self._game.rules_type())
        super().__init__()
        self._restore(None)
        self._keep_as("guide", self._game.key, "")

    # The script

    def _begin(self, number: int, before: Sequence[Any]) -> None:
        """Open a step, counted from 0. `before` is every move of the steps before it."""
        step, self._number, self._before = self._steps[number], number, list(before)
        self._so_far = Match(self._start, [*before, *step.get("opening", ())])
        answer = tuple(step.get("answer", ()))
        taught = (move.split()[0] for earlier in self._steps[: number + 1] for move in earlier.get("answer", ()))
        self.pose(
            Task(
                key=f"first {self._game.key}",
                state=self._so_far.state,
                goal=step.get("task", ""),
                limit=len(answer),
                solution=answer,
                reason=step.get("moral", ""),
                names=tuple(self._script.get("names", ())),
                conditions=((_leads_to_the_win, self._moves_from(number + 1)),),
                is_small=True,
                title=step["title"],
                lesson=step["lesson"],
                rulings=tuple(step["rulings"]),
                is_our_reading=step.get("ours", False),
                controls=frozenset(taught),
            )
        )
        self._guide = float(step.get("guide", True))
        self.stage.follow(self._so_far)  # so that the rival's move is seen

    def _moves_from(self, number: int) -> list[str]:
        return [move for step in self._steps[number:] for move in (*step.get("opening", ()), *step.get("answer", ()))]

    def _try(self, move: Any) -> None:
        if self._is_open and self.task.way_to_finish([*self._moves, move]) is None:
            advice = self.stage.advice(self._next_move()[0])
            self.stage.refusal = ValueError(f"The rules allow that, but this game needs another move. {advice}")
        else:
            super()._try(move)

    def _answered(self) -> None:
        if not self.task.reason:
            self.do_next("")

    def _verdict_title(self) -> str:
        return ""

    def do_next(self, _: str) -> None:
        if self._is_open:  # a late click
            return
        if self._number + 1 == len(self._steps):
            return self.do_skip("")
        self._begin(self._number + 1, [*self._so_far.moves, *self._match.moves])
        self.announce(f"{self._opening_words()} {self.task.title}. {self.task.lesson} {self.task.goal}".strip())
        self.bring_into_view()

    # The real game

    def do_skip(self, _: str) -> None:
        self.game = self.game or self._real_game()
        self.announce("A real game begins.")
        self.bring_into_view()

    def do_guided(self, _: str) -> None:
        self._restore(None)
        self.bring_into_view()

    def do_think(self, _: str) -> None:
        """A timer of the real game may come after the game has gone."""

    def _real_game(self) -> KeptPanel:
        """The game keeps itself, so this also takes up one that was left."""
        with progress.using(self.progress):
            game: KeptPanel = self._game_for(["you", self._script["then"]["bot"]])
        game.send = self._send_on  # type: ignore[method-assign]
        return game

    def _game_for(self, seats: list[str]) -> Any:
        return getattr(self._game.module("game", "panels"), self._script["then"]["panel"])(seats=seats)

    def _send_on(self, content: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        """The host may put in its own `send` only after a game that was left has been taken up."""
        self.send(content, buffers)

    def _handler(self, action: str) -> Callable[[Any], None] | None:
        if self.game and action != "guided" and (self.game.guest or self.game._handler(action)):
            return partial(self._pass_on, self.game, action)
        return super()._handler(action)

    def _pass_on(self, game: Panel, action: str, value: str | bytes) -> None:
        game.press(action, value)
        self.announcement = game.announcement

    # Keeping it

    def _packed(self) -> Any:
        if not (self._number or self._moves or self.game):
            return None
        moves = {"before": list(map(str, self._before)), "moves": list(map(str, self._match.moves))}
        return {"version": _VERSION, "step": self._number, **moves, "real": self.game is not None}

    def _restore(self, packed: Any) -> None:
        self.game = None
        if packed is None:
            return self._begin(0, [])
        whole_number("version", packed["version"], 1, _VERSION)
        self._begin(whole_number("step", packed["step"], 0, len(self._steps) - 1), packed["before"])
        if packed["moves"]:
            self._replay(list(packed["moves"]))
        rest = [*self.task.solution[len(self._moves) :], *self._moves_from(self._number + 1)]
        if shortfall := _leads_to_the_win(self._match, rest):
            raise ValueError(shortfall)
        if packed["real"]:
            self.game = self._real_game()

    def _progress_changed(self) -> None:
        if self.markup and self.game:  # it would hear only after this panel had been drawn
            self.game._progress_changed()
        super()._progress_changed()

    def _picture(self) -> str:
        return self.game.picture() if self.game else self.stage.still()

    # Markup

    def render(self) -> str:
        if self.game:
            return (
                self._kept_note + self.game.markup + row(button("Take the guided game again", "guided", data_once=True))
            )
        tools = row(
            button("Hint", "hint", disabled=self._is_move_hinted or not self._is_open),
            button("Start again", "guided", disabled=self._packed() is None),
            button("Skip the guide", "skip", data_once=True),
        )
        rules = fold("The rules in full", *(ruling_fold(self._game.rulings[name]) for name in self.task.rulings))
        return box(
            "ol-lesson ol-first",
            box("ol-brief ol-column", *self._brief(), data_steady="brief", data_reveal=True),
            box("ol-stage", self._drawn_stage(), data_reveal=True),
            box("ol-feedback ol-column", self._kept_note, self.stage.refusal_note(), *self._hint_notes(), tools, rules),
            data_steady=self.task.key,
        )

    def _brief(self) -> list[str]:
        task, count = self.task, len(self._steps)
        badge = tag("span", "includes our reading", class_="ol-badge") if task.is_our_reading else ""
        place = tag("span", f"{self._number + 1} of {count}", class_="ol-quiet")
        title = box("ol-heading", tag("span", escape(task.title), badge), place)
        if self._is_open:
            return [title, paragraph(self._opening_words(), quiet=True), paragraph(task.lesson), strong(task.goal)]
        onward = "Next" if self._number + 1 < count else "Play a real game"
        return [
            title,
            paragraph(self._story(), quiet=True),
            tag("div", escape(task.reason or task.lesson), data_verdict=True),
            row(button(onward, "next", primary=True, data_focus=True, data_once=True)),
        ]

    def _opening_words(self) -> str:
        played = list(zip(self._so_far.states, self._so_far.moves, strict=False))[len(self._before) :]
        return " ".join(self.stage.story(state, move) for state, move in played)


def _leads_to_the_win(match: Match[Any], rest: Sequence[str]) -> str:
    with suppress(IllegalMove):
        if Match(match.state, rest).state.winner == match.start.to_move:
            return ""
    return "The script cannot go on from there."
