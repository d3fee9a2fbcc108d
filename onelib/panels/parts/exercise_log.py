"""What a learner has done in each exercise, as it is kept in their progress. docs/progress.md has the format."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from onelib.learn.progress import Progress, section_name
from onelib.learn.tasks import Judgement, Task

_MOST_WRONG = 20


class ExerciseLog:
    """Moves are kept rather than ticks, and are marked again whenever they are read."""

    def __init__(self, progress: Progress, game: str) -> None:
        self._progress, self._game = progress, game

    def section(self, exercise: Task[Any]) -> str:
        return section_name("exercise", self._game, exercise.key)

    def is_solved(self, exercise: Task[Any]) -> bool:
        return self._marked(exercise, "solved")[1].is_solved

    def in_hand(self, exercise: Task[Any]) -> list[str]:
        """The moves of the attempt that was left on screen."""
        moves, judgement = self._marked(exercise, "moves")
        return moves if judgement.is_solved or not judgement.is_finished else []

    def note_moves(self, exercise: Task[Any], moves: Sequence[Any], *, solves: bool = False) -> None:
        written = [str(move) for move in moves]
        self._progress.update(self.section(exercise), moves=written, **{"solved": written} if solves else {})

    def note_wrong(self, exercise: Task[Any], moves: Sequence[Any]) -> None:
        """The last of these moves was refused, or missed the goal."""
        before = self._progress.get(self.section(exercise)).get("wrong")
        wrong = [*(before if isinstance(before, list) else []), [str(move) for move in moves]]
        self._count(exercise, "misses", wrong=wrong[-_MOST_WRONG:])

    def note_hint(self, exercise: Task[Any]) -> None:
        self._count(exercise, "hints")

    def _count(self, exercise: Task[Any], entry: str, **more: Any) -> None:
        before = self._progress.get(self.section(exercise)).get(entry)
        count = before if type(before) is int and 0 < before < 10**9 else 0
        self._progress.update(self.section(exercise), **{entry: count + 1}, **more)

    def _marked(self, exercise: Task[Any], entry: str) -> tuple[list[str], Judgement]:
        moves = self._progress.get(self.section(exercise)).get(entry)
        if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
            with suppress(ValueError):
                return moves, exercise.judge(moves)
        return [], exercise.judge([])
