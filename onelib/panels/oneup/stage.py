"""The board as a task shows it. `Stage` in panels/player.py says what each method is for."""

from collections.abc import Callable, Sequence
from typing import Any

from onelib.core.match import Match
from onelib.core.words import counted
from onelib.learn.tasks import Task
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.panels.markup import button, column, row
from onelib.panels.surfaces.board_input import BoardInput
from onelib.views.oneup import words
from onelib.views.oneup.pictures import board_svg

_WIDTH = 400


class Stage(BoardInput):
    def __init__(self, task: Task[State], on_try: Callable[[Any], object], name: str) -> None:
        super().__init__(task.state, on_try, name=name)
        self._task = task

    def follow(self, match: Match[State]) -> None:
        self.show(match.state, match.moves[-1] if match.moves else None)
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
