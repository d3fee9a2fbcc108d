"""Moves and diagrams as text, read in any letter case and spacing."""

import re
from typing import NamedTuple

from onelib.core.checks import quote, typed_text
from onelib.core.errors import NotationError
from onelib.core.words import counted
from onelib.oneup.engine.board import GAP, Board
from onelib.oneup.engine.drawings import rows_in
from onelib.oneup.engine.rules import COLOR_NAMES

EMPTY = "."
MAX_TEXT = 2_000
NO_PASSING = "You may not pass: you must make all your moves, unless you win first."

_HOLE = r"([a-z]) ?([0-9]{1,2})"
_MOVE = re.compile(rf"{_HOLE}(?: ?(?:-* ?>|=>|-+|→|,|to)? ?{_HOLE})?")


class Move(NamedTuple):
    """A step from `source` to `target`, both hole names. A placement has no source, and nor has a call."""

    source: str | None
    target: str

    @property
    def is_call(self) -> bool:
        """Whether it names no hole: it is `swap`, or the result of the toss, such as `green-first` (U2)."""
        return self.source is None and self.target in _CALLS.values()

    def __str__(self) -> str:
        return self.target if self.source is None else f"{self.source}-{self.target}"

    def __repr__(self) -> str:
        return f"<Move {self}>"


SWAP = Move(None, "swap")
GOES_FIRST = {color: Move(None, f"{name}-first") for color, name in COLOR_NAMES.items()}
_CALLS = {call.target.replace("-", ""): call.target for call in (SWAP, *GOES_FIRST.values())}


def is_pass(text: str) -> bool:
    """Whether the text asks to give up the turn, or the rest of it."""
    return text.lower().split()[:1] in (["pass"], ["skip"])


def parse_move(text: str) -> Move:
    """Read `b1-a1`, the placement `b1` or a call; `B1A1`, `b1 a1` and `b1->a1` do as well."""
    typed = " ".join(typed_text("A move", text, MAX_TEXT).lower().split())
    if found := _MOVE.fullmatch(typed):
        first = f"{found[1]}{found[2]}"
        return Move(first, f"{found[3]}{found[4]}") if found[3] else Move(None, first)
    if call := _CALLS.get(re.sub("[ -]", "", typed)):
        return Move(None, call)
    if is_pass(typed):
        raise NotationError(f"{quote(text)} is not a move. {NO_PASSING}")
    if len(re.findall(_HOLE, typed)) > 2:
        raise NotationError(f"{quote(text)} names more than two holes. Give one step at a time, such as b1-a1.")
    raise NotationError(f"Cannot read {quote(text)} as a move. Write a step as b1-a1, or a placement as b1.")


def parse_diagram(text: str, board: Board) -> str:
    """A diagram's cells in reading order: a colour letter, . for an empty hole, # where the board has none."""
    typed = typed_text("A diagram", text, MAX_TEXT)
    marks = f"{EMPTY}{GAP}{''.join(COLOR_NAMES)}".lower()
    readings = [rows_in(divided, marks) for divided in (re.sub("[,;|]", "/", typed), typed)]
    rows = next((rows for rows in readings if list(map(len, rows)) == [board.width] * board.height), readings[0])
    rows = [row.upper() for row in rows]
    if len(rows) != board.height:
        raise NotationError(
            f"The diagram has {counted(len(rows), 'row')}, but the board has {board.height}. "
            "Divide rows with / or put each on its own line."
        )
    for number, (row, marks) in enumerate(zip(rows, board.rows, strict=True), 1):
        where = f"Row {number} from the top, {quote(row)},"
        if len(row) != board.width:
            raise NotationError(f"{where} has {counted(len(row), 'cell')}, but the board is {board.width} wide.")
        for column, (cell, mark) in enumerate(zip(row, marks, strict=True), 1):
            if mark == GAP and cell != GAP:
                raise NotationError(f"{where} needs # in column {column}, where the board has no hole.")
            if mark != GAP and cell != EMPTY and cell not in COLOR_NAMES:
                raise NotationError(f"{where} has {quote(cell)}. Use R, G, P or Y for a bearing and . for none.")
    return "".join(rows)


def format_diagram(cells: str, board: Board) -> str:
    return "/".join(cells[start : start + board.width] for start in range(0, len(cells), board.width))
