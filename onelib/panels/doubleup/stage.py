"""The card table as a task shows it. `Stage` in panels/player.py says what each method is for."""

from collections.abc import Callable, Sequence
from typing import Any

from onelib.core.match import Match
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.notation import deed_words, offer_words
from onelib.doubleup.engine.state import State
from onelib.learn.tasks import Task
from onelib.panels.surfaces.table_input import TableInput
from onelib.views.doubleup import words
from onelib.views.doubleup.pictures import table_svg


class Stage(TableInput):
    """Only the hand of the seat that has the task is ever shown, since it is judged by what that seat can see."""

    def __init__(self, task: Task[State], on_try: Callable[[Any], object], name: str) -> None:
        super().__init__(task.state, on_try, name=name)
        self._task, self._names = task, [task.name_of(seat) for seat in range(task.state.players)]

    def follow(self, match: Match[State]) -> None:
        self.show(match.state, match.start.to_move)

    def draw(self, ahead: Sequence[Move | str], *, in_full: bool, holes: Sequence[str], active: bool) -> str:
        state = self.state
        is_from_hand = bool(ahead) and state.to_move == self.seat and not state.flipped
        return self.render(
            names=self._names,
            marked=[str(card.unnamed) for card in state.check(ahead[0]).cards] if is_from_hand else (),
            guide=in_full and bool(ahead),
            active=active,
            game=self._task.key,
        )

    def status(self) -> str:
        return words.status(self.state, self._names)

    def how_to(self) -> str:
        return "A play is judged by what its player can see."

    def advice(self, move: Move | str) -> str:
        return f"{offer_words(self.state.check(move))}."

    def written(self, moves: Sequence[Move]) -> str:
        return deed_words(moves[0])

    def story(self, state: State, move: Move) -> str:
        own_pass = f"{self._names[self.seat]} passed." if state.to_move == self.seat else ""  # a rival's is secret
        return words.move_words(state, move, self._names) or own_pass

    def still(self) -> str:
        return table_svg(self.state, face_up=[self.seat], names=self._names, caption=self._task.goal, width=420)
