"""The picture that a notebook stores for a panel with nothing to show until it runs."""

import textwrap

from onelib.views import palette
from onelib.views.svg import picture, rect, text


def stand_in(title: str, words: str) -> str:
    lines = textwrap.wrap(words, 84)
    height = 52 + 20 * len(lines)
    return picture(
        680,
        height,
        f"{title}. {words}",
        rect(0.5, 0.5, 679, height - 1, palette.PAPER, rx=10, stroke=palette.GRID),
        text(16, 22, title, 16, text_anchor="start", font_weight=700),
        *(text(16, 48 + 20 * number, line, text_anchor="start") for number, line in enumerate(lines)),
    )
