"""The board and the card table as the coach shows them. Both offer it the same methods."""

from collections.abc import Callable, Sequence
from typing import Any

from onelib import doubleup, oneup
from onelib.core.match import Match
from onelib.doubleup.engine.notation import deed_words
from onelib.panels.markup import button, column, row
from onelib.panels.surfaces.board_input import BoardInput
from onelib.panels.surfaces.table_input import TableInput
from onelib.views.doubleup import words as doubleup_words
from onelib.views.doubleup.pictures import table_svg
from onelib.views.oneup import words as oneup_words
from onelib.views.oneup.pictures import board_svg


class ChallengeBoard(BoardInput):
    names: Sequence[str] = ()

    def follow(self, match: Match[oneup.State]) -> None:
        self.show(match.state, match.moves[-1] if match.moves else None)

    def is_answered(self, match: Match[oneup.State]) -> bool:
        """Whether the moves make a whole turn."""
        start = match.start
        return match.state.is_over or len(match.moves) >= (1 if start.is_placing else start.moves_left)

    def draw(self, ahead: Sequence[oneup.Move], *, active: bool) -> str:
        """The moves `ahead` are pointed out, as far as the end of this turn."""
        arrows = [move for move in ahead[: 1 if self.state.is_placing else self.state.moves_left] if not move.is_call]
        swap = row(button("Swap sides", self.action("swap"), disabled=not active)) if self.state.may_swap else ""
        return column(self.render(guide=active, arrows=arrows, track=False), swap)

    def do_swap(self, _: str) -> None:
        self.attempt("swap")

    def status(self) -> str:
        return oneup_words.status(self.state)

    def how_to(self) -> str:
        barred = f" The move {self.state.barred} is barred." if self.state.barred else ""
        return "Pick a hole." if self.state.is_placing else f"Pick any bearing, then a hole.{barred}"

    def written(self, moves: Sequence[oneup.Move]) -> str:
        return ", ".join(map(str, moves))

    def story(self, state: oneup.State, move: oneup.Move) -> str:
        after = state.play(move)
        return oneup_words.move_words(state, move) + (f" {oneup_words.status(after)}" if after.is_over else "")

    def still(self, caption: str) -> str:
        return board_svg(self.state, track=False, caption=caption, width=300)


class ChallengeTable(TableInput):
    """Only the hand of the seat that had the choice is ever shown, since the choice is judged by what it saw."""

    names: Sequence[str] = ()

    def follow(self, match: Match[doubleup.State]) -> None:
        self.show(match.state, match.start.to_move)

    def is_answered(self, match: Match[doubleup.State]) -> bool:
        return bool(match.moves)

    def draw(self, ahead: Sequence[doubleup.Move], *, active: bool) -> str:
        cards = ahead[0].cards if ahead and self.state.to_move == self.seat and not self.state.flipped else ()
        return self.render(names=self.names, marked=[str(card.unnamed) for card in cards], active=active)

    def status(self) -> str:
        return doubleup_words.status(self.state, self.names)

    def how_to(self) -> str:
        return "A play is judged by what its player can see."

    def written(self, moves: Sequence[doubleup.Move]) -> str:
        return deed_words(moves[0])

    def story(self, state: doubleup.State, move: doubleup.Move) -> str:
        own_pass = "No wild was thrown." if state.to_move == self.seat else ""
        return doubleup_words.move_words(state, move, self.names) or own_pass

    def still(self, caption: str) -> str:
        return table_svg(self.state, face_up=[self.seat], names=self.names, caption=caption, width=420)


def stage_for(state: Any, on_try: Callable[[Any], object], name: str, names: Sequence[str]) -> Any:
    stage: Any = (ChallengeBoard if isinstance(state, oneup.State) else ChallengeTable)(state, on_try, name=name)
    stage.names = names
    return stage
