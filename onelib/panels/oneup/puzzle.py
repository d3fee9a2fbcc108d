"""Endless ONE UP puzzles to solve by clicking."""

from contextlib import suppress
from functools import partial
from typing import Self

from onelib.core.checks import one_of
from onelib.core.compiling import promptly
from onelib.core.options import describe
from onelib.core.rng import MASK, check_seed
from onelib.core.words import counted
from onelib.learn.progress import section_name
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.puzzles import Puzzle, longest, posed, stop_the_threat, win_in
from onelib.panels.base import Panel
from onelib.panels.markup import button, heading, note, paragraph, row, select
from onelib.panels.player import Player

_KINDS = {"win": "Find the win", "stop": "Stop the threat"}


class PuzzlesPanel(Panel, Player):
    """`kind` is "win" (line up in exactly `moves` moves) or "stop" (leave the next player no win).

    Any answer that meets the goal passes. Each new puzzle takes the next seed.
    """

    def __init__(self, kind: str = "win", moves: int = 3, *, seed: int = 0, rules: Rules | None = None) -> None:
        self._rules = checked_rules(rules)
        self._first = (one_of("kind", kind, tuple(_KINDS)), moves, check_seed(seed))
        self._draw(*self._first)
        self._first_picture = self.stage.still()
        super().__init__()
        self._section = section_name("puzzles", "oneup", f"{kind} {moves} {seed} {describe(self._rules)}")
        self.recall()
        self.refresh()

    @property
    def puzzle(self) -> Puzzle[State]:
        return self.task

    def recall(self) -> None:
        """A puzzle that was sent, or has been begun, stays on show whatever is done in another tab."""
        at = self.progress.get(self._section).get("at")
        is_sound = isinstance(at, list) and len(at) == len(self._first) and at[0] in list(_KINDS)
        wanted = (*at,) if isinstance(at, list) and is_sound else self._first
        if not (self._is_sent or self._moves) and wanted != (self.task.kind, self.task.limit, self._seed):
            with suppress(ValueError):
                self._draw(*wanted)
                self._is_resumed = wanted != self._first

    def posing(self, kind: str, state: State) -> Self:
        """Show the puzzle that someone sent, in place of one from a seed."""
        self.pose(posed(kind, state))
        self._is_sent, self._is_resumed = True, False
        self.refresh()
        return self

    def do_kind(self, value: str) -> None:
        kind = one_of("kind", value, tuple(_KINDS))
        self._change(kind, min(self.task.limit, longest(kind, self._rules)), self._seed)

    def do_moves(self, value: str) -> None:
        self._change(self.task.kind, int(value), self._seed)

    def do_next(self, _: str) -> None:
        self._change(self.task.kind, self.task.limit, (self._seed + 1) & MASK)

    def do_first(self, _: str) -> None:
        self._change(*self._first)

    def render(self) -> str:
        lengths = [str(moves) for moves in range(1, longest(self.task.kind, self._rules) + 1)]
        origin = "" if self._is_sent else f"Puzzle number {self._seed}{', where you left off' * self._is_resumed}."
        return self.render_task(
            note(self._trouble, "bad"),
            row(
                select("Kind", "kind", _KINDS, self.task.kind),
                select("Moves", "moves", lengths, str(self.task.limit)),
            ),
            paragraph(f"{origin} You have solved {counted(len(set(self._solved())), 'puzzle')}.", quiet=True),
            row(button("Back to the first puzzle", "first")) if self._is_resumed else "",
        )

    def picture(self) -> str:
        """A notebook stores this, so it must hold no progress."""
        return self._first_picture if self._is_resumed else self.stage.still()

    def _draw(self, kind: str, moves: int, seed: int) -> None:
        make = win_in if kind == "win" else stop_the_threat
        self.pose(promptly(partial(make, moves, seed=seed, rules=self._rules)))
        self._seed, self._trouble = seed, ""
        self._is_sent = self._is_resumed = False

    def _change(self, kind: str, moves: int, seed: int) -> None:
        try:
            self._draw(kind, moves, seed)
        except ValueError as error:  # some boards have no puzzle of some lengths
            self._seed, self._trouble = seed, str(error)
        else:
            self.progress.update(self._section, at=[kind, moves, seed])
        self.announce(self._trouble or self.task.goal)

    def _solved(self) -> list[str]:
        keys = self.progress.get(self._section).get("solved")
        return [key for key in keys if isinstance(key, str)] if isinstance(keys, list) else []

    def _answered(self) -> None:
        with self.progress.locked():
            if self._is_earned and self.task.key not in (solved := self._solved()):
                self.progress.update(self._section, solved=[*solved, self.task.key])

    def _brief(self) -> list[str]:
        state = self.task.state
        stakes = f"{state.rules.color_name(1).capitalize()} will have {counted(state.counter_for(1), 'move')}."
        return [heading(self.task.goal), paragraph(stakes) if self.task.threat else ""]

    def _onward(self) -> str:
        return self._next_button("Next puzzle", "next")
