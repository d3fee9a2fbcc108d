"""What a learner's progress keeps of exercises, and of their own mistakes. docs/progress.md has the format."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from onelib import records
from onelib.core.match import Match
from onelib.games import Game, game_of
from onelib.learn.coaching import Mistake
from onelib.learn.progress import Progress
from onelib.learn.tasks import Judgement, Task

_MOST_WRONG = 20
MOST_KEPT = 50  # mistakes of each game; the oldest make room


class ExerciseLog:
    """Moves are kept rather than ticks, and are marked again whenever they are read."""

    def __init__(self, progress: Progress, game: str) -> None:
        self._progress, self._game = progress, game

    def section(self, exercise: Task[Any]) -> str:
        return exercise.section(self._game)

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
        with self._progress.locked():
            before = self._progress.get(self.section(exercise)).get("wrong")
            wrong = [*(before if isinstance(before, list) else []), [str(move) for move in moves]]
            self._count(exercise, "misses", wrong=wrong[-_MOST_WRONG:])

    def note_hint(self, exercise: Task[Any]) -> None:
        self._count(exercise, "hints")

    def _count(self, exercise: Task[Any], entry: str, **more: Any) -> None:
        with self._progress.locked():
            before = self._progress.get(self.section(exercise)).get(entry)
            count = before if type(before) is int and 0 < before < 10**9 else 0
            self._progress.update(self.section(exercise), **{entry: count + 1}, **more)

    def _marked(self, exercise: Task[Any], entry: str) -> tuple[list[str], Judgement]:
        moves = self._progress.get(self.section(exercise)).get(entry)
        if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
            with suppress(ValueError):
                return moves, exercise.judge(moves)
        return [], exercise.judge([])


def second_try(match: Match[Any], mistake: Mistake) -> Task[Any]:
    better, played = map(game_of(match.start).decision_moves, (mistake.better, mistake.played))
    return _task(match.states[mistake.at], better, mistake.reason, played, mistake.punishment)


def keep_mistake(progress: Progress, task: Task[Any]) -> None:
    game = game_of(task.state)
    if any(kept.state == task.state for kept in kept_mistakes(progress, game)):
        return
    fields = {"record": records.dumps(Match(task.state, task.solution)), "reason": task.reason}
    lines = {"played": list(map(str, task.played)), "punishment": list(map(str, task.punishment))}
    progress.put(f"mistake/{game.key}/{task.key}", fields | lines | {"kept": time.time()})
    if oldest := list(_sections(progress, game))[:-MOST_KEPT]:
        progress.forget(*oldest)


def kept_mistakes(progress: Progress, game: Game) -> list[Task[Any]]:
    """Those kept of one game, oldest first. Any that is damaged is left out.

    A key comes from a record's text, which differs between releases. So a position may be kept under two keys, and is
    then listed once, under a key that is ticked if either is.
    """
    found: dict[Any, Task[Any]] = {}
    ticks = progress.get(f"ladder/{game.key}")
    for name, section in list(_sections(progress, game).items())[-MOST_KEPT:]:
        with suppress(ValueError, KeyError, TypeError):
            better = records.loads(section["record"])
            length = len(section["played"])
            line = Match(better.start, [*section["played"], *section["punishment"]]).moves
            reason, key = str(section["reason"]), name.rpartition("/")[2]
            if better.moves and game_of(better.start) is game and (better.start not in found or ticks.get(key)):
                found[better.start] = _task(better.start, better.moves, reason, line[:length], line[length:], key)
    return list(found.values())


def _task(state: Any, better: Any, reason: str, played: Any, punishment: Any, key: str = "") -> Task[Any]:
    game = game_of(state)
    return Task(
        key=key or "own-" + hashlib.sha256(records.dumps(Match(state)).encode()).hexdigest()[:12],
        state=state,
        goal=f"Find a better {game.decision}",
        limit=game.decision_length(state),
        solution=better,
        reason=reason,
        coach=game.coach.judge,
        played=played,
        punishment=punishment,
    )


def _sections(progress: Progress, game: Game) -> dict[str, dict[str, Any]]:
    sections = progress.contents(f"mistake/{game.key}").sections
    dated = {name: kept for name, section in sections.items() if isinstance(kept := section.get("kept"), int | float)}
    return {name: sections[name] for name in sorted(dated, key=dated.__getitem__)}
