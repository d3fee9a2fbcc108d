"""Boards by name, by size, or drawn as text."""

import re
from functools import lru_cache

from onelib.core.checks import quote, typed_text
from onelib.core.errors import NotationError
from onelib.core.files import PathLike, decode, read_at_most
from onelib.core.reading.pasted import as_written
from onelib.core.words import counted, listing
from onelib.oneup.engine.board import ACCESS, BEARINGS, GAP, HOLE, Board
from onelib.oneup.engine.drawings import rows_in

MAX_RECTANGLE_SIDE = 6
MAX_DRAWING_BYTES = 10_000
OUTSIDE_CORNERS = "4x4-outside"
BOARDS = ("4x5", OUTSIDE_CORNERS, "5x5", "6x6")

_MARKS = dict.fromkeys(".o·○", HOLE) | dict.fromkeys("*a", ACCESS) | dict.fromkeys("#-_", GAP)


def board_name(text: object) -> str:
    """The one spelling of a board's name, size or drawing, so that equal boards make equal rules."""
    typed = typed_text("board", text, MAX_DRAWING_BYTES)
    compact = "".join(as_written(typed).lower().split()).replace("×", "x").strip('"')
    if compact == OUTSIDE_CORNERS:
        return compact
    if size := re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})", compact):
        height, width = int(size[1]), int(size[2])
        if max(height, width) > MAX_RECTANGLE_SIDE:
            raise ValueError(f"board {quote(typed)} is too big: rectangles go up to 6x6.")
        if height * width - 4 < BEARINGS:
            raise ValueError(f"board {quote(typed)} has no room for {BEARINGS} bearings outside its corners.")
        return f"{height}x{width}"
    if ACCESS not in compact and not re.search(r"[/\r\n]", typed):
        names = listing([repr(name) for name in BOARDS], "or")
        raise NotationError(f"board must be a name such as {names}, or a drawing, not {quote(typed)}.")
    drawn = Board(_drawn_rows(typed))
    size_name = f"{drawn.height}x{drawn.width}"
    if max(drawn.height, drawn.width) <= MAX_RECTANGLE_SIDE and drawn.rows == _rectangle(drawn.height, drawn.width):
        return size_name
    return OUTSIDE_CORNERS if drawn == board_named(OUTSIDE_CORNERS) else drawn.drawing


@lru_cache(maxsize=64)
def board_named(name: str) -> Board:
    """The board for a name that `board_name` returned."""
    if name == OUTSIDE_CORNERS:
        return Board(("*####*", *["#....#"] * 4, "*####*"))
    if "x" in name:
        return Board(_rectangle(*map(int, name.split("x"))))
    return Board(tuple(name.split("/")))


def read_board(path: PathLike) -> str:
    """The board drawn in a text file, ready for `Rules(board=...)`."""
    return board_from_bytes(read_at_most(path, MAX_DRAWING_BYTES))


def board_from_bytes(content: bytes) -> str:
    if len(content) > MAX_DRAWING_BYTES:
        raise ValueError(f"The board file is over the limit of {MAX_DRAWING_BYTES:,} bytes.")
    return board_name(decode(content))


def _rectangle(height: int, width: int) -> tuple[str, ...]:
    edge = ACCESS + HOLE * (width - 2) + ACCESS
    return (edge, *[HOLE * width] * (height - 2), edge)


def _drawn_rows(text: str) -> tuple[str, ...]:
    rows = rows_in(text.lower(), "".join(_MARKS))
    for number, row in enumerate(rows, 1):
        for mark in row:
            if mark not in _MARKS:
                raise NotationError(
                    f"Row {number} of the board has {quote(mark)}. "
                    "Draw a hole as . and an access square as *, and put # where there is no hole."
                )
        if len(row) != len(rows[0]):
            raise NotationError(
                f"Row {number} of the board, {quote(row)}, has {counted(len(row), 'cell')}, "
                f"but row 1 has {len(rows[0])}. Spaces do not count: put # where there is no hole."
            )
    drawn = ["".join(_MARKS[mark] for mark in row) for row in rows]
    # Records hold a board in this form, and their holes are named from its edge, so its margin must stay.
    return tuple(drawn if text == "/".join(drawn) else _without_margin(drawn))


def _without_margin(rows: list[str]) -> list[str]:
    used = [(down, across) for down, row in enumerate(rows) for across, mark in enumerate(row) if mark != GAP]
    if not used:
        return rows
    downs, acrosses = zip(*used, strict=True)
    return [row[min(acrosses) : max(acrosses) + 1] for row in rows[min(downs) : max(downs) + 1]]
