"""Exercises for readers with no kernel: a chapter's tasks, or one exercise as a worked example."""

import textwrap
from typing import Any

from onelib.games import game_of
from onelib.learn.tasks import Chapter, Task
from onelib.views import palette
from onelib.views.svg import picture, placed, rect, text

_TILE, _PAD, _LINE, _LETTERS = 360, 14, 18, 45


def example_svg(exercise: Task[Any]) -> str:
    """One exercise and its answer, narrow enough for a phone."""
    art, height = _tile(exercise, exercise.title, is_worked=True)
    return picture(_TILE, height, example_words(exercise), _paper(_TILE, height), art)


def chapter_svg(chapter: Chapter) -> str:
    """Every task of a chapter, two abreast, with no answers."""
    tiles = [_tile(exercise, f"{number}. {exercise.title}") for number, exercise in enumerate(chapter.tasks, 1)]
    note = "This is a picture. Choose Run > Run All Cells to try these yourself."
    parts, y = [text(_PAD, 22, note, 15, palette.GUIDE, text_anchor="start", font_weight=700)], 34.0
    for first in range(0, len(tiles), 2):
        pair = tiles[first : first + 2]
        parts += (placed(column * _TILE, y, art) for column, (art, _) in enumerate(pair))
        y += max(height for _, height in pair)
    tasks = " ".join(f"{exercise.title}: {exercise.goal}" for exercise in chapter.tasks)
    return picture(2 * _TILE, y, f"The exercises of the chapter {chapter.title}. {tasks}", _paper(2 * _TILE, y), *parts)


def example_words(exercise: Task[Any]) -> str:
    return f"{exercise.goal} {_answer_words(exercise)}"


def _answer_words(exercise: Task[Any]) -> str:
    return f"Answer: {game_of(exercise.state).module('tasks', 'views').solution_words(exercise)}"


def _paper(width: float, height: float) -> str:
    return rect(0.5, 0.5, width - 1, height - 1, palette.PAPER, rx=12, stroke=palette.GRID)


def _tile(exercise: Task[Any], title: str, *, is_worked: bool = False) -> tuple[str, float]:
    views = game_of(exercise.state).module("tasks", "views")
    art, art_height = views.task_art(exercise, exercise.solution if is_worked else (), _TILE - 2 * _PAD)
    parts = [text(_PAD, 22, title, 15, text_anchor="start", font_weight=700), placed(_PAD, 40, art)]
    y = 56 + art_height
    before, after = ("", _answer_words(exercise)) if is_worked else (exercise.lesson, "")
    for words, ink in ((before, palette.MUTED), (exercise.goal, palette.INK), (after, palette.GUIDE)):
        for line in textwrap.wrap(words, _LETTERS, break_on_hyphens=False):
            parts.append(text(_PAD, y, line, 13, ink, text_anchor="start"))
            y += _LINE
    return "".join(parts), y + 4
