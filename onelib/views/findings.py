"""What a referee says about a move, in either game."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from onelib.core.rulings import Ruling
from onelib.views import palette
from onelib.views.svg import picture, placed, rect, text

_TEXT_WIDTH, _LETTERS, _LINE, _MARGIN = 340, 42, 19, 14


class Finding(NamedTuple):
    """One sentence of a verdict, and the ruling that it rests on."""

    ruling: Ruling
    text: str


class Plays(NamedTuple):
    """The legal moves of one kind: some examples in notation, and how many moves there are, in words."""

    title: str
    ruling: Ruling
    examples: tuple[str, ...]
    how_many: str


def with_words(svg: str, paragraphs: Sequence[tuple[str, str]]) -> str:
    """A picture with paragraphs beside it. Each is a heading and its text."""
    width, height = (int(size) for size in re.findall(r' (?:width|height)="(\d+)"', svg)[:2])
    x, y = width + 2 * _MARGIN + 4, _MARGIN + 12
    parts = []
    for title, words in paragraphs:
        for weight, block, letters in ((700, title, _LETTERS - 5), (400, words, _LETTERS)):
            for line in textwrap.wrap(block, letters):
                parts.append(text(x, y, line, 14, text_anchor="start", font_weight=weight))
                y += _LINE
        y += 9
    size = x + _TEXT_WIDTH, max(height + 2 * _MARGIN, y)
    label = " ".join(f"{title} {words}" for title, words in paragraphs)
    return picture(*size, label, rect(0, 0, *size, palette.PAPER, rx=12), placed(_MARGIN, _MARGIN, svg), *parts)
