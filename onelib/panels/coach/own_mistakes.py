"""A player's own mistakes, kept in their progress so that they come back as puzzles."""

import hashlib
import time
from contextlib import suppress
from typing import Any, NamedTuple

from onelib import records, reviews
from onelib.core.match import Match
from onelib.learn.coaching import Mistake, Rung
from onelib.learn.progress import Progress

MOST_KEPT = 50  # of each game; the oldest make room


class OwnMistake(NamedTuple):
    """`played` is the mistake itself, and `punishment` what it allowed. Both are empty for a puzzle of ours."""

    puzzle: Rung
    played: tuple[Any, ...] = ()
    punishment: tuple[Any, ...] = ()


def as_puzzle(match: Match[Any], mistake: Mistake) -> OwnMistake:
    state, is_turn = match.states[mistake.at], reviews.game_of(match.start) == "oneup"
    better, played = (tuple(moves) if is_turn else (moves,) for moves in (mistake.better, mistake.played))
    return _own(state, better, mistake.reason, played, mistake.punishment)


def keep(progress: Progress, own: OwnMistake) -> None:
    puzzle, game = own.puzzle, reviews.game_of(own.puzzle.state)
    name = f"mistake/{game}/{puzzle.key}"
    if progress.get(name):
        return
    fields = {"record": records.dumps(Match(puzzle.state, puzzle.answer)), "reason": puzzle.reason}
    lines = {"played": list(map(str, own.played)), "punishment": list(map(str, own.punishment))}
    progress.put(name, fields | lines | {"kept": time.time()})
    if oldest := list(_sections(progress, game))[:-MOST_KEPT]:
        progress.forget(*oldest)


def recalled(progress: Progress, game: str) -> list[OwnMistake]:
    """Those kept of one game, oldest first. Any that is damaged is left out."""
    found = []
    for section in list(_sections(progress, game).values())[-MOST_KEPT:]:
        with suppress(ValueError, KeyError, TypeError):
            better = records.loads(section["record"])
            length = len(section["played"])
            line = Match(better.start, [*section["played"], *section["punishment"]]).moves
            if better.moves and reviews.game_of(better.start) == game:
                found.append(_own(better.start, better.moves, str(section["reason"]), line[:length], line[length:]))
    return found


def _own(state: Any, better: tuple[Any, ...], reason: str, played: Any, punishment: Any) -> OwnMistake:
    key = "own-" + hashlib.sha256(records.dumps(Match(state)).encode()).hexdigest()[:12]
    task = "Find a better turn" if reviews.game_of(state) == "oneup" else "Find a better play"
    return OwnMistake(Rung(key, task, state, better, reason, 0.0), played, punishment)


def _sections(progress: Progress, game: str) -> dict[str, dict[str, Any]]:
    sections = progress.contents(f"mistake/{game}").sections
    dated = {name: kept for name, section in sections.items() if isinstance(kept := section.get("kept"), int | float)}
    return {name: sections[name] for name in sorted(dated, key=dated.__getitem__)}
