"""A teacher's own course: read from its file, and kept with the progress, from where it reaches the homework file."""

from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from onelib.games import GAMES
from onelib.learn import lesson_files
from onelib.learn.lesson_files import Dialect, Lessons
from onelib.learn.progress import Progress, section_name


@lru_cache(maxsize=32)
def read_course(content: str | bytes, game: str = "") -> Lessons:
    """The course in a lessons file, which must be of that game if one is named."""
    lessons = lesson_files.read(content, {key: partial(dialect, key) for key in GAMES})
    if game and lessons.game != game:
        raise ValueError(f"These are lessons for {GAMES[lessons.game].title}, not for {GAMES[game].title}.")
    return lessons


def dialect(game: str) -> Dialect:
    found: Dialect = GAMES[game].module("lessons").DIALECT
    return found


def keep_course(store: Progress, lessons: Lessons) -> None:
    store.put(section_name("key", lessons.game, lessons.title), {"title": lessons.title, "lessons": lessons.text})


def course_in(section: dict[str, Any]) -> Lessons | None:
    """The section may have come from anyone's file."""
    with suppress(ValueError):
        return read_course(text) if isinstance(text := section.get("lessons"), str) else None
    return None
