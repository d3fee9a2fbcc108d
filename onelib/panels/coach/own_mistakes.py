"""A player's own mistakes as tasks, kept in their progress so that they come back as puzzles."""

import hashlib
import time
from contextlib import suppress
from typing import Any

from onelib import records
from onelib.core.match import Match
from onelib.games import Game, game_of
from onelib.learn.coaching import Mistake
from onelib.learn.progress import Progress
from onelib.learn.tasks import Task

MOST_KEPT = 50  # of each game; the oldest make room


def second_try(match: Match[Any], mistake: Mistake) -> Task[Any]:
    better, played = map(game_of(match.start).decision_moves, (mistake.better, mistake.played))
    return _task(match.states[mistake.at], better, mistake.reason, played, mistake.punishment)


def keep(progress: Progress, task: Task[Any]) -> None:
    game = game_of(task.state)
    name = f"mistake/{game.key}/{task.key}"
    if progress.get(name):
        return
    fields = {"record": records.dumps(Match(task.state, task.solution)), "reason": task.reason}
    lines = {"played": list(map(str, task.played)), "punishment": list(map(str, task.punishment))}
    progress.put(name, fields | lines | {"kept": time.time()})
    if oldest := list(_sections(progress, game))[:-MOST_KEPT]:
        progress.forget(*oldest)


def recalled(progress: Progress, game: Game) -> list[Task[Any]]:
    """Those kept of one game, oldest first. Any that is damaged is left out."""
    found = []
    for name, section in list(_sections(progress, game).items())[-MOST_KEPT:]:
        with suppress(ValueError, KeyError, TypeError):
            better = records.loads(section["record"])
            length = len(section["played"])
            line = Match(better.start, [*section["played"], *section["punishment"]]).moves
            if better.moves and game_of(better.start) is game:
                # Its tick is kept under the key that it was stored with.
                reason, key = str(section["reason"]), name.rpartition("/")[2]
                found.append(_task(better.start, better.moves, reason, line[:length], line[length:], key))
    return found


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
