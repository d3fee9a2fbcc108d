"""A ONE UP board to play on: click a bearing and then a hole, or drag the one to the other."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.core.words import counted
from onelib.learn.tasks import Hint, Task
from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.state import State
from onelib.panels.markup import button, column, row
from onelib.panels.move_input import MoveInput
from onelib.views.oneup import words
from onelib.views.oneup.pictures import CELL, EDGE, board_svg

_ENLARGED = 1.15
_WIDTH = 400


class BoardInput(MoveInput[State]):
    name = "board"

    def show(self, state: State, last: Move | None = None) -> None:
        """Go on to this state. `last`, the move that led to it, is seen to roll."""
        super().show(state)
        self.picked: str | None = None
        self.last = last

    def follow(self, match: Match[State]) -> None:
        self.show(match.state, match.moves[-1] if match.moves else None)

    def hints(self) -> list[Hint]:
        """The coach's hints for the position on show, the gentlest first."""
        from onelib.oneup.hints import hints  # the search is slow to load

        return promptly(partial(hints, asker=id(self)), self.state)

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


class Stage(BoardInput):
    """The board as a task shows it. `Stage` in panels/player.py says what each method is for."""

    def __init__(self, task: Task[State], on_try: Callable[[Any], object], name: str) -> None:
        super().__init__(task.state, on_try, name)
        self._task = task

    def follow(self, match: Match[State]) -> None:
        super().follow(match)
        self._faded = self._task.faded - {hole for move in match.moves for hole in move}

    def draw(self, ahead: Sequence[Move | str], *, in_full: bool, holes: Sequence[str], active: bool) -> str:
        state, is_lesson = self.state, bool(self._task.lesson)
        this_turn = Match(state, ahead[: 1 if state.is_placing else state.moves_left]).moves
        moves = [move for move in this_turn if not move.is_call]
        overlays: dict[str, Any] = {
            "arrows": moves if in_full else (),
            "marked": [*holes, *(move.source or move.target for move in moves if not in_full)],
            "faded": self._faded - {self.picked, *self.culprits, *state.winning_line},
            "track": is_lesson,
            "width": _WIDTH,
        }
        if not active:
            return board_svg(state, last=self.last, **overlays)
        # In a lesson on placing, dots on the open holes would give the answer away.
        board = self.render(guide=not (is_lesson and state.is_placing), **overlays)
        return column(board, row(button("Swap sides", self.action("swap")))) if state.may_swap else board

    def do_swap(self, _: str) -> None:
        self.attempt("swap")

    def status(self) -> str:
        state = self.state
        if self._is_you(state) and not (state.is_over or state.is_placing):
            return f"You are {state.rules.color_name(state.to_move)}, with {counted(state.moves_left, 'move')} left."
        return words.status(state)

    def how_to(self) -> str:
        barred = f" The move {self.state.barred} is barred." if self.state.barred else ""
        return "Pick a hole." if self.state.is_placing else f"Pick any bearing, then an empty hole.{barred}"

    def advice(self, move: Move | str) -> str:
        source, target = move = self.state.check(move)
        if move.is_call:
            return "Swap sides."
        return f"Move the bearing on {source} to {target}." if source else f"Place a bearing on {target}."

    def written(self, moves: Sequence[Move]) -> str:
        return " ".join(map(str, moves))

    def story(self, state: State, move: Move) -> str:
        told = words.move_words(state, move)
        return told.replace(words.player(state, state.to_move), "You", 1) if self._is_you(state) else told

    def still(self) -> str:
        return board_svg(self.state, track=False, caption=self._task.goal, width=300)

    def _is_you(self, state: State) -> bool:
        return self._task.name_of(state.to_move) == "You"
