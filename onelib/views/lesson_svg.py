"""Exercises for readers with no kernel: a chapter's tasks, or one exercise as a worked example."""

import textwrap
from collections.abc import Sequence
from typing import Any

from onelib import doubleup, oneup
from onelib.core.match import Match
from onelib.doubleup.lessons import NAMES
from onelib.learn.lessons import LEARNER, Chapter, Exercise, grade
from onelib.views import palette
from onelib.views.doubleup import words as doubleup_words
from onelib.views.doubleup.pictures import HEIGHT, WIDTH, card_svg
from onelib.views.oneup.pictures import board_svg
from onelib.views.svg import arrow, circle, picture, placed, rect, text

_TILE, _PAD, _LINE, _LETTERS = 360, 14, 18, 45
_INSIDE = _TILE - 2 * _PAD
_BOARD_HEIGHT, _FELT_HEIGHT, _CARD_WIDTH = 314, 218, 50


def example_svg(exercise: Exercise[Any]) -> str:
    """One exercise and its answer, narrow enough for a phone."""
    art, height = _tile(exercise, exercise.title, is_worked=True)
    return picture(_TILE, height, example_words(exercise), _paper(_TILE, height), art)


def chapter_svg(chapter: Chapter) -> str:
    """Every task of a chapter, two abreast, with no answers."""
    tiles = [_tile(exercise, f"{number}. {exercise.title}") for number, exercise in enumerate(chapter.exercises, 1)]
    note = "This is a picture. Choose Run > Run All Cells to try these yourself."
    parts, y = [text(_PAD, 22, note, 15, palette.GUIDE, text_anchor="start", font_weight=700)], 34.0
    for first in range(0, len(tiles), 2):
        pair = tiles[first : first + 2]
        parts += (placed(column * _TILE, y, art) for column, (art, _) in enumerate(pair))
        y += max(height for _, height in pair)
    tasks = " ".join(f"{exercise.title}: {exercise.task}" for exercise in chapter.exercises)
    return picture(2 * _TILE, y, f"The exercises of the chapter {chapter.title}. {tasks}", _paper(2 * _TILE, y), *parts)


def example_words(exercise: Exercise[Any]) -> str:
    return f"{exercise.task} {_answer_words(exercise)}"


def _answer_words(exercise: Exercise[Any]) -> str:
    if isinstance(exercise.start, oneup.State):
        return f"Answer: {', then '.join(exercise.answer)}."
    match = grade(exercise, exercise.answer).match
    played = zip(match.states, match.moves, strict=False)
    return "Answer: " + " ".join(doubleup_words.move_words(*step, NAMES) or "You passed." for step in played)


def _paper(width: float, height: float) -> str:
    return rect(0.5, 0.5, width - 1, height - 1, palette.PAPER, rx=12, stroke=palette.GRID)


def _tile(exercise: Exercise[Any], title: str, *, is_worked: bool = False) -> tuple[str, float]:
    answer = exercise.answer if is_worked else ()
    if isinstance(exercise.start, oneup.State):
        art = board_svg(exercise.start, arrows=answer, faded=exercise.faded, width=_INSIDE)
        art_height = _BOARD_HEIGHT
    else:
        art, art_height = _play(grade(exercise, answer).match), _FELT_HEIGHT
    parts = [text(_PAD, 22, title, 15, text_anchor="start", font_weight=700), placed(_PAD, 40, art)]
    y = 56 + art_height
    before, after = ("", _answer_words(exercise)) if is_worked else (exercise.lesson, "")
    for words, ink in ((before, palette.MUTED), (exercise.task, palette.INK), (after, palette.GUIDE)):
        for line in textwrap.wrap(words, _LETTERS, break_on_hyphens=False):
            parts.append(text(_PAD, y, line, 13, ink, text_anchor="start"))
            y += _LINE
    return "".join(parts), y + 4


def _play(match: Match[doubleup.State]) -> str:
    """The rule before and after any moves of the learner's, above a hand whose laid cards are numbered."""
    start = match.start
    own = [index for index, state in enumerate(match.states[:-1]) if state.to_move == LEARNER]
    laid = [card.unnamed for index in own if match.moves[index].kind != "name" for card in match.moves[index].cards]

    parts = [rect(0, 0, _INSIDE, _FELT_HEIGHT, palette.FELT, rx=12), _rule(78 if own else _INSIDE / 2, "Rule", start)]
    if own:
        after = match.states[own[-1] + 1]
        won = text(_INSIDE - 78, 64, "You win", 20, palette.GOLD, font_weight=700)
        parts.append(arrow((_INSIDE / 2 - 20, 64), (_INSIDE / 2 + 20, 64)))
        parts.append(won if after.winner == LEARNER else _rule(_INSIDE - 78, "Now", after))
    hand = start.hands[LEARNER]
    parts += _cards(_INSIDE / 2, 122, hand), text(_INSIDE / 2, 205, "Your hand", 12, "#fff")
    for place, card in enumerate(hand):
        if card in laid:
            x = _left(_INSIDE / 2, len(hand), place) + _CARD_WIDTH - 7
            parts.append(circle(x, 123, 10, palette.GUIDE, stroke="#fff", stroke_width=1.5))
            parts.append(text(x, 123, laid.index(card) + 1, 12, "#fff", font_weight=700))
    return "".join(parts)


def _rule(middle: float, label: str, state: doubleup.State) -> str:
    words = f"{label}: {state.rule.value}" + (f", stack {state.stack}" if state.stack else "")
    return text(middle, 16, words, 13, "#fff", font_weight=700) + _cards(
        middle, 64 - _CARD_WIDTH * HEIGHT / WIDTH / 2, state.rule.cards
    )


def _cards(middle: float, top: float, cards: Sequence[doubleup.Card]) -> str:
    faces = (card_svg(card, width=_CARD_WIDTH) for card in cards)
    return "".join(placed(_left(middle, len(cards), place), top, face) for place, face in enumerate(faces))


def _left(middle: float, cards: int, place: int) -> float:
    return middle + (place - cards / 2) * (_CARD_WIDTH + 4) + 2
