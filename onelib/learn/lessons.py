"""Reading a course: chapters of exercises, written in TOML."""

import tomllib
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from onelib.learn.tasks import Condition, Hint, Shortfall, Task

LEARNER = 0  # the learner's seat in every exercise


class Chapter(NamedTuple):
    title: str
    tasks: tuple[Task[Any], ...]


def read_chapters(
    package: str,
    checks: Mapping[str, Shortfall],
    set_up: Callable[[dict[str, Any]], dict[str, Any]],
) -> tuple[Chapter, ...]:
    """A game's `lessons.toml`. `set_up` turns an entry into the fields that differ by game, such as `state`."""

    def task(entry: dict[str, Any]) -> Task[Any]:
        return Task(
            key=entry["name"],
            goal=entry["task"],
            solution=tuple(entry["answer"]),
            reason=entry["moral"],
            conditions=tuple(Condition(checks[name], target) for name, target in entry["goal"].items()),
            title=entry["title"],
            lesson=entry["lesson"],
            rulings=tuple(entry["rulings"]),
            is_our_reading=entry.get("ours", False),
            hints=tuple(Hint("", text) for text in entry["hints"]),
            **set_up(entry),
        )

    course = tomllib.loads(files(package).joinpath("lessons.toml").read_text(encoding="utf-8"))
    return tuple(Chapter(part["title"], tuple(map(task, part["exercise"]))) for part in course["chapter"])
