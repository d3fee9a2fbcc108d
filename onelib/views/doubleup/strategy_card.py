"""The strategy card as a picture, for a screen or for paper."""

import textwrap
from itertools import groupby

from onelib.doubleup import strategy_card
from onelib.views.palette import FELT, GOLD, GRID, INK, MUTED, PAPER, SERIES, blend
from onelib.views.svg import fitted, picture, rect, text

_WIDTH, _EDGE, _LEFT, _COLUMN, _LINE = 360, 10, 174, 44, 16
_PAINTS = {"lay 1": blend(PAPER, SERIES[4], 0.3), "all but 1": blend(PAPER, SERIES[4], 0.65)}
_PAINTS |= {"lay all": blend(PAPER, SERIES[5], 0.45), "spend": GOLD, "throw": GOLD}
_SMALL_PRINT = (
    "Unofficial: for the plain game, on our inferred deck. Hint sees more than a card can, so trust it first."
)


def card_svg(side: str) -> str:
    """The card for one of `strategy_card.SIDES`. Its label says all of it in words."""
    parts: list[str] = []
    said, y = [], 4.0

    def write(words: str, size: float = 11, fill: str = INK, letters: int = 62, **more: object) -> None:
        nonlocal y
        said.append(words)
        for line in textwrap.wrap(words, letters):
            y += _LINE if size >= 11 else _LINE - 2
            parts.append(text(_EDGE, y, line, size, fill, text_anchor="start", **more))

    def write_row(label: str, cells: list[str]) -> None:
        """Neighbours that say the same make one wide cell."""
        x, top = _LEFT, y + _LINE / 2
        write(label, letters=27)
        said[-1] += f": {', '.join(cells)}"
        for words, run in groupby(cells):
            width, height = _COLUMN * len(list(run)), y + _LINE / 2 - top
            parts.append(rect(x, top, width, height, _PAINTS.get(words, PAPER), stroke=MUTED, stroke_width=0.5))
            parts.append(text(x + width / 2, top + height / 2, words, fitted(words, width + 8, 11)))
            x += width

    write(f"Double Up strategy: {side}", 15, FELT, font_weight="bold")
    y += 3
    write(strategy_card.OPENING, 10.5)
    for table, cells in zip(strategy_card.TABLES, strategy_card.shipped()[side], strict=True):
        whose, rows = "Cards that you hold" if table.by_own_hand else "Cards the next player holds", iter(cells)
        parts += rect(4, y + 11, _WIDTH - 8, 1, GRID), text(_LEFT + 2 * _COLUMN, y + 20, whose, 9.5, MUTED)
        y += _LINE + 1
        write(table.title, 12.5, FELT, font_weight="bold")
        parts += (text(_LEFT + _COLUMN * (at + 0.5), y, size, 11) for at, size in enumerate(table.columns))
        said.append(f"{whose}: {', '.join(table.columns)}")
        for heading, labels in table.rows.items():
            write(heading, font_weight="bold")
            for label in labels:
                if row := next(rows):
                    write_row(label, row)
    y += 6
    write(strategy_card.CLOSING, 10.5)
    y += 3
    write(_SMALL_PRINT, 9.5, MUTED)
    paper = rect(0.5, 0.5, _WIDTH - 1, y + 11, PAPER, rx=8, stroke=MUTED)
    return picture(_WIDTH, y + 12, " | ".join(filter(None, said)), paper, *parts)
