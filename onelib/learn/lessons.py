"""Exercises as data, and their grading. Nothing here knows how an exercise is shown."""

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Generic, Literal, NamedTuple

from onelib.core.match import Match, S

LEARNER = 0  # the learner's seat in every exercise

# Says how the game so far falls short of a target, or gives "" if it does not.
GoalCheck = Callable[[Match[Any], Any], str]


class Goal(NamedTuple):
    check: GoalCheck
    target: Any


@dataclass(frozen=True)
class Exercise(Generic[S]):
    """A position, and what to achieve in it. Any moves that meet every goal pass."""

    name: str
    title: str
    rulings: tuple[str, ...]  # the ids of the rulings that it teaches
    lesson: str  # the rule, in a sentence or two
    task: str
    start: S
    goals: tuple[Goal, ...]
    answer: tuple[str, ...]  # one of the shortest
    limit: int  # the most moves that the learner may make
    hints: tuple[str, ...]  # the gentlest first
    moral: str  # said once it is solved, so it must be true of every answer that passes
    is_our_reading: bool = False  # whether the lesson goes beyond what the publisher says
    reply: Callable[[S], Sequence[Any]] | None = None  # the next moves of the other players, if they take part
    faded: frozenset[str] = frozenset()  # the parts of the position that do not matter

    @property
    def par(self) -> int:
        """The fewest moves that solve it."""
        return len(self.answer)


class Chapter(NamedTuple):
    title: str
    exercises: tuple[Exercise[Any], ...]


class Grade(NamedTuple):
    """How an attempt stands. `match` holds the learner's moves and the replies to them."""

    status: Literal["open", "solved", "missed"]
    match: Match[Any]
    shortfall: str = ""  # why a missed attempt missed


def grade(exercise: Exercise[S], moves: Iterable[Any] = ()) -> Grade:
    """Play the learner's moves, with the replies, and judge them. A forbidden move raises IllegalMove."""
    result = Grade("open", Match(exercise.start))
    for made, move in enumerate(moves, 1):
        if result.status != "open":
            raise ValueError(f"The exercise was {result.status} before move {made}, {move}.")
        result.match.play(move)
        result = _judge(exercise, result.match, made)
    return result


def way_to_finish(exercise: Exercise[S], moves: Sequence[Any] = ()) -> tuple[Any, ...] | None:
    """The fewest further moves that solve the exercise after `moves`, or None if it can no longer be solved."""
    made = tuple(map(str, moves))
    if made == exercise.answer[: len(made)]:
        return exercise.answer[len(made) :]
    attempts = [made]
    for attempt in attempts:
        result = grade(exercise, attempt)
        if result.status == "solved":
            return attempt[len(made) :]
        if result.status == "open":
            attempts.extend((*attempt, str(move)) for move in result.match.state.legal_moves())
    return None


def _judge(exercise: Exercise[S], match: Match[S], made: int) -> Grade:
    """Stop the moment that the goals are met; until then, let the other players reply."""
    while shortfall := _shortfall(exercise, match):
        state = match.state
        is_waiting = state.to_move != LEARNER and not state.is_over
        replies = exercise.reply(state) if exercise.reply and is_waiting else ()
        if not replies:
            can_go_on = made < exercise.limit and not is_waiting and not state.is_over
            return Grade("open", match) if can_go_on else Grade("missed", match, shortfall)
        for move in replies:
            match.play(move)
    return Grade("solved", match)


def _shortfall(exercise: Exercise[S], match: Match[S]) -> str:
    return next(filter(None, (goal.check(match, goal.target) for goal in exercise.goals)), "")


def read_chapters(
    package: str,
    checks: Mapping[str, GoalCheck],
    set_up: Callable[[dict[str, Any]], dict[str, Any]],
) -> tuple[Chapter, ...]:
    """A game's `lessons.toml`. `set_up` turns an entry into the fields that differ by game, such as `start`."""

    def exercise(entry: dict[str, Any]) -> Exercise[Any]:
        return Exercise(
            **{field: entry[field] for field in ("name", "title", "lesson", "task", "moral")},
            rulings=tuple(entry["rulings"]),
            answer=tuple(entry["answer"]),
            hints=tuple(entry["hints"]),
            goals=tuple(Goal(checks[name], target) for name, target in entry["goal"].items()),
            is_our_reading=entry.get("ours", False),
            **set_up(entry),
        )

    course = tomllib.loads(files(package).joinpath("lessons.toml").read_text(encoding="utf-8"))
    return tuple(Chapter(part["title"], tuple(map(exercise, part["exercise"]))) for part in course["chapter"])
