"""The board and the card table as the course shows them. Both offer it the same four methods."""

from typing import Any

from onelib import doubleup, oneup
from onelib.core.match import Match
from onelib.core.words import counted
from onelib.doubleup.engine.notation import offer_words
from onelib.doubleup.lessons import NAMES
from onelib.learn.lessons import LEARNER, Exercise
from onelib.panels.markup import column, paragraph
from onelib.panels.surfaces.board_input import BoardInput
from onelib.panels.surfaces.table_input import TableInput
from onelib.views.doubleup import words as doubleup_words
from onelib.views.oneup import words as oneup_words
from onelib.views.oneup.pictures import board_svg

_BOARD_WIDTH = 400


class LessonBoard(BoardInput):
    def follow(self, exercise: Exercise[oneup.State], match: Match[oneup.State]) -> None:
        self.show(match.state, match.moves[-1] if match.moves else None)
        self._faded = exercise.faded - {hole for move in match.moves for hole in move}

    def draw(self, next_move: str | None, *, in_full: bool, active: bool) -> str:
        """`next_move` is pointed out: only its first hole, unless `in_full`."""
        state = self.state
        faded = self._faded - {self.picked, *self.culprits, *state.winning_line}
        overlays: dict[str, Any] = {"faded": faded, "width": _BOARD_WIDTH}
        if not active:
            return board_svg(state, last=self.last, **overlays)
        if next_move:
            move = state.check(next_move)
            overlays |= {"arrows": [move]} if in_full else {"marked": [move.source or move.target]}
        if state.is_placing:  # dots on the open holes would give the answer away
            return self.render(guide=False, **overlays)
        left = paragraph(f"You are red, with {counted(state.moves_left, 'move')} left.", quiet=True)
        return column(self.render(**overlays), left)

    def advice(self, next_move: str) -> str:
        source, target = self.state.check(next_move)
        return f"Move the bearing on {source} to {target}." if source else f"Place a bearing on {target}."

    def story(self, state: oneup.State, move: oneup.Move) -> str:
        """What happened, in words."""
        words = oneup_words.move_words(state, move)
        return words.replace(oneup_words.player(state, LEARNER), "You", 1) if state.to_move == LEARNER else words


class LessonTable(TableInput):
    def follow(self, exercise: Exercise[doubleup.State], match: Match[doubleup.State]) -> None:
        self.show(match.state, LEARNER)
        self._exercise = exercise.name

    def draw(self, next_move: str | None, *, in_full: bool, active: bool) -> str:
        """`next_move` is pointed out: only its cards, unless `in_full`."""
        cards = self.state.check(next_move).cards if next_move and not self.state.flipped else ()
        return self.render(
            names=NAMES[: self.state.players],
            marked=[str(card.unnamed) for card in cards],
            guide=in_full and next_move is not None,
            active=active,
            game=self._exercise,
        )

    def advice(self, next_move: str) -> str:
        return f"{offer_words(self.state.check(next_move))}."

    def story(self, state: doubleup.State, move: doubleup.Move) -> str:
        return doubleup_words.move_words(state, move, NAMES) or "You passed."
