"""A ONE UP board to play on: click a bearing and then a hole, or drag the one to the other."""

from collections.abc import Callable
from typing import Any

from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.state import State
from onelib.panels.surfaces.move_input import MoveInput
from onelib.views.oneup.pictures import CELL, EDGE, board_svg

_ENLARGED = 1.15


class BoardInput(MoveInput[State]):
    def __init__(self, state: State, on_try: Callable[[Any], object], *, name: str = "board") -> None:
        super().__init__(name, state, on_try)

    def show(self, state: State, last: Move | None = None) -> None:
        """Go on to this state. `last`, the move that led to it, is seen to roll."""
        super().show(state)
        self.picked: str | None = None
        self.last = last

    def render(self, *, guide: bool = True, **overlays: Any) -> str:
        """The board, with any of `board_svg`'s overlays. `guide` dots the holes that are open."""
        state = self.state
        targets = [move.target for move in state.legal_moves() if move.source == self.picked] if guide else []
        width = _ENLARGED * (CELL * min(state.rules.layout.width, 6) + 2 * EDGE)
        own: dict[str, Any] = {
            "picked": self.picked,
            "targets": targets,
            "culprits": self.culprits,
            "last": self.last,
            "width": width,
            "drag": None if state.is_placing or state.is_over else self.action("drag"),
        }
        return board_svg(state, action=self.action("hole"), **own | overlays)

    def do_hole(self, hole: str) -> None:
        state, picked = self.state, self.picked
        if hole not in state.rules.layout.index:  # a late click on a board that has since been replaced
            return
        self.picked = self.refusal = None
        if state.is_placing or state.is_over:
            self.attempt(Move(None, hole))
        elif hole == picked:
            return
        elif picked and state.at(hole) == EMPTY:
            self.attempt(Move(picked, hole))
        elif state.at(hole) == EMPTY:
            self.refusal = ValueError(f"{hole} is empty. Pick a bearing first, then the hole that it goes to.")
        else:
            self.picked = hole

    def do_drag(self, source: str, target: str) -> None:
        self.picked = None
        self.attempt(Move(source, target))
