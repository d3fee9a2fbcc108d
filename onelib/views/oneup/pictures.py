"""A ONE UP board as SVG."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from onelib.oneup.engine.board import Board
from onelib.oneup.engine.notation import EMPTY, Move, parse_move
from onelib.oneup.engine.state import State
from onelib.views import palette
from onelib.views.oneup.words import board_words, hole_words
from onelib.views.svg import Point, arrow, circle, fitted, glow, line, picture, placed, rect, tag, text

CELL, EDGE, RADIUS = 64, 26, 23
_TRACK_HEIGHT, _CAPTION_HEIGHT, _TRACK_LENGTH, _MINI_CELL = 42, 30, 10, 12
_BURNT = "#54361a"

_SHADING = tag(
    "defs",
    glow("wood", (0, palette.blend(palette.WOOD, "#ffffff", 0.22)), (1, palette.WOOD), x=0.35, y=0.2, radius=0.9),
    glow("hole", (0, "#8a6238"), (0.7, palette.HOLE), (1, "#2c1b0c"), x=0.56, y=0.66, radius=0.66),
    *(
        glow(
            f"bearing-{letter}",
            (0, palette.blend(color, "#ffffff", 0.7)),
            (0.3, color),
            (0.62, color),
            (0.88, palette.blend(color, "#000000", 0.45)),
            (1, palette.blend(color, "#000000", 0.15)),
            x=0.36,
            y=0.28,
            radius=0.78,
        )
        for letter, color in palette.BEARINGS.items()
    ),
)


def board_svg(
    state: State,
    *,
    arrows: Iterable[Move | str] = (),
    marked: Collection[str] = (),
    culprits: Collection[str] = (),
    faded: Collection[str] = (),
    labels: Mapping[str, str] | None = None,
    tints: Mapping[str, str] | None = None,
    picked: str | None = None,
    targets: Collection[str] = (),
    last: Move | None = None,
    track: bool = True,
    caption: str = "",
    width: float | None = None,
    action: str | None = None,
    drag: str | None = None,
) -> str:
    """The board, with its barred move and winning line. Holes go by name, such as "b1".

    arrows:   moves to point out, numbered if there are several; a placement is ringed.
    marked:   holes to ring. `culprits` are ringed as the cause of a refusal.
    faded:    bearings to play down.
    labels:   a few letters to write on a hole. `tints` gives holes a colour.
    picked:   the bearing in hand. `targets` are dotted as places to go.
    last:     the move just made, which leaves a trail.
    track:    whether to show the counter's track. `caption` is a line under it.
    action:   makes each hole a widget's control, which sends its name to this action.
    drag:     with `action`, lets a bearing be dragged, which sends its hole and the other to this action.
    """
    board = state.rules.layout
    at = {name: _center(board, hole) for name, hole in board.index.items()}
    full_width, grid_height = (2 * EDGE + CELL * cells for cells in (board.width, board.height))
    height = grid_height + _TRACK_HEIGHT * track + _CAPTION_HEIGHT * bool(caption)
    moves = [move if isinstance(move, Move) else parse_move(move) for move in arrows]
    rings = [*marked, *(move.target for move in moves if move.source is None)]

    layers = [_SHADING, _wood(full_width, height), _holes(board)]
    layers += _jumps(board, full_width) if state.rules.advanced else ()
    layers += (circle(*at[name], RADIUS + 2, tint, stroke=_BURNT) for name, tint in (tints or {}).items())
    layers += _trail(state, last, at)
    layers += _bearings(state, at, faded, picked, last)
    layers += (circle(*at[name], 6.5, "#fff", opacity=0.85) for name in targets if name in at)
    layers += (_ring(at[name], palette.GUIDE) for name in rings if name in at)
    layers += [_ring(at[picked], palette.INK)] if picked else []
    layers += (_culprit(at[name]) for name in culprits if name in at)
    layers += _barred(state, at)
    layers += _arrows([(at[move.source], at[move.target]) for move in moves if move.source])
    for name, words in (labels or {}).items():
        layers.append(_label(at[name], words, (tints or {}).get(name), on_bearing=state.at(name) != EMPTY))
    if track:
        layers.append(_track(state, full_width, grid_height + 10))
    if caption:
        size = fitted(caption, full_width - 30, 14)
        layers.append(text(full_width / 2, height - 24, caption, size, _BURNT, font_weight=700))
    if action is None:
        return picture(full_width, height, board_words(state), *layers, shown=width)
    controls = (_control(state, name, at[name], action, drag, picked, targets) for name in at)
    art = tag("g", *layers, aria_hidden=True)
    label = "ONE UP board. Arrow keys move between holes; Enter picks one."
    return picture(full_width, height, label, art, *controls, shown=width, role="group", data_arrows=True)


def mini_svg(state: State, *, width: float | None = None, frame: str = palette.WOOD_DARK) -> str:
    """A flat miniature that is cheap to draw by the dozen. It is 12 units a cell, and 4 more each way."""
    board = state.rules.layout
    full_width, height = (_MINI_CELL * cells + 4 for cells in (board.width, board.height))
    parts = [rect(0.75, 0.75, full_width - 1.5, height - 1.5, "#f0dcb8", rx=4, stroke=frame, stroke_width=1.5)]
    for hole in board.holes:
        y, x = (2 + _MINI_CELL * (index + 0.5) for index in board.place(hole))
        if paint := palette.BEARINGS.get(state.cells[hole]):
            parts += circle(x, y, 5.4, paint), text(x, y, state.cells[hole], 7, palette.ink_on(paint), font_weight=700)
        else:
            parts.append(circle(x, y, 2, palette.WOOD_DARK))
    return picture(full_width, height, board_words(state), *parts, shown=width)


def bearing_svg(color: str, *, width: float = 24) -> str:
    """One bearing, by its colour letter, to set beside a name."""
    return picture(52, 52, "", _SHADING, placed(25, 24, _bearing(color)), shown=width, aria_hidden=True)


def _center(board: Board, hole: int) -> Point:
    row, column = board.place(hole)
    return EDGE + CELL * (column + 0.5), EDGE + CELL * (row + 0.5)


@lru_cache(maxsize=32)
def _wood(width: int, height: int) -> str:
    third = (width - 24) / 3
    grain = "".join(
        f"M12 {y + y * y % 7}c{third:.0f} {y * 7 % 13 - 6} {2 * third:.0f} {y * 5 % 17 - 8} {width - 24} {y % 5 - 2}"
        for y in range(14, height - 22, 9)
    )
    return (
        rect(0, 4, width, height - 4, palette.WOOD_DARK, rx=18)
        + rect(0.75, 0.75, width - 1.5, height - 7, "url(#ol-wood)", rx=18, stroke=palette.WOOD_DARK, stroke_width=1.5)
        + tag("path", d=grain, fill="none", stroke=palette.WOOD_DARK, opacity=0.13)
    )


@lru_cache(maxsize=32)
def _holes(board: Board) -> str:
    """The grooves that bearings slide along, the access squares, the holes, and the letters and numbers."""
    parts = [
        line(_center(board, hole), _center(board, near), "#b98b52", 11)
        for hole in board.holes
        for near in board.neighbors[hole]
        if hole < near
    ]
    for hole in board.holes:
        x, y = _center(board, hole)
        if hole in board.access:
            parts.append(rect(x - 28, y - 28, 56, 56, palette.BRASS, rx=7, stroke=palette.WOOD_DARK, stroke_width=1.5))
        parts += circle(x, y + 1.2, 18.5, "#fff", opacity=0.5), circle(x, y, 18, "url(#ol-hole)")
    for column in range(board.width):
        parts.append(text(EDGE + CELL * (column + 0.5), EDGE + CELL * board.height + 6, chr(97 + column), 13, _BURNT))
    parts += (text(15, EDGE + CELL * (row + 0.5), board.height - row, 13, _BURNT) for row in range(board.height))
    return "".join(parts)


def _jumps(board: Board, width: float) -> Iterator[str]:
    """Advanced play: the access squares are outlined, and a line along the top says why."""
    for x, y in (_center(board, hole) for hole in board.access):
        yield rect(x - 29, y - 29, 58, 58, "none", rx=8, stroke=palette.GUIDE, stroke_width=3, stroke_dasharray="7 4")
    words = "Advanced play: jump between the dashed squares"
    yield text(width / 2, 14, words, fitted(words, width - 40, 12), _BURNT, font_weight=700)


@lru_cache(maxsize=4)
def _bearing(color: str) -> str:
    return (
        circle(1.5, 3, RADIUS, "#000", opacity=0.3)
        + circle(0, 0, RADIUS, f"url(#ol-bearing-{color})")
        + tag("ellipse", cx=0, cy=-16, rx=7, ry=3, fill="#fff", opacity=0.8, transform="rotate(-33)")
        + tag("path", d="M-9 17.5A20 20 0 0 0 18 8A27 27 0 0 1 -9 17.5", fill="#fff", opacity=0.4)
        + text(0, 0.5, color, 19, palette.ink_on(palette.BEARINGS[color]), font_weight=700)
    )


def _bearings(
    state: State, at: Mapping[str, Point], faded: Collection[str], picked: str | None, last: Move | None
) -> Iterator[str]:
    for name, (x, y) in at.items():
        if (color := state.at(name)) == EMPTY:
            continue
        ball = _bearing(color)
        if last and name == last.target:  # the style sheet rolls it in from where it was
            from_x, from_y = at[last.source] if last.source else (x, y - 14)
            ball = tag("g", ball, class_="ol-roll", style=f"--x:{from_x - x:g}px;--y:{from_y - y:g}px")
        ball = placed(x, y, ball, scale=1.1 if name == picked else 1)
        if name in faded:  # the disc keeps the dark hole from showing through
            ball = circle(x, y, RADIUS, palette.WOOD) + tag("g", ball, opacity=0.35)
        yield tag("g", ball, data_key=name)


def _trail(state: State, last: Move | None, at: Mapping[str, Point]) -> Iterator[str]:
    """What glows under the bearings: the winning line, or else the last move."""
    if won := [at[name] for name in state.winning_line]:
        board = state.rules.layout
        if tuple(board.index[name] for name in state.winning_line) in board.lines:
            yield line(won[0], won[-1], _BURNT, 20) + line(won[0], won[-1], palette.GOLD, 16)
        yield from (circle(*point, RADIUS + 7, palette.GOLD, stroke=_BURNT, stroke_width=2) for point in won)
    elif last and not last.is_call:
        yield line(at[last.source or last.target], at[last.target], "#fff", 2 * RADIUS + 11, opacity=0.27)


def _barred(state: State, at: Mapping[str, Point]) -> Iterator[str]:
    """A no-entry sign on the edge of the hole that the last bearing may not go back to."""
    if state.barred and state.barred.source:
        (from_x, from_y), (x, y) = at[state.barred.source], at[state.barred.target]
        share = 26 / ((from_x - x) ** 2 + (from_y - y) ** 2) ** 0.5
        sign = circle(0, 0, 9, palette.ALERT, stroke="#fff", stroke_width=1.5) + rect(-5.5, -1.7, 11, 3.4, "#fff")
        yield placed(x + (from_x - x) * share, y + (from_y - y) * share, sign)


def _ring(point: Point, color: str) -> str:
    return circle(*point, 28, stroke="#fff", stroke_width=6.5) + circle(*point, 28, stroke=color, stroke_width=3.5)


def _culprit(point: Point) -> str:
    return tag(
        "g", _ring(point, palette.ALERT), _badge(point[0] + 20, point[1] - 20, "!", palette.ALERT), class_="ol-culprit"
    )


def _badge(x: float, y: float, words: object, color: str) -> str:
    return circle(x, y, 9, color, stroke="#fff", stroke_width=1.5) + text(x, y, words, 11, "#fff", font_weight=700)


def _arrows(steps: Sequence[tuple[Point, Point]]) -> Iterator[str]:
    yield from (arrow(start, end, gap=11, class_="ol-arrow") for start, end in steps)
    for number, (start, end) in enumerate(steps if len(steps) > 1 else (), 1):
        # Beside the shaft, and further out each time that the same step comes again.
        out = 16 * steps[:number].count((start, end)) / max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
        x, y = (start[0] * 0.6 + end[0] * 0.4, start[1] * 0.6 + end[1] * 0.4)
        yield _badge(x + (end[1] - start[1]) * out, y - (end[0] - start[0]) * out, number, palette.GUIDE)


def _label(point: Point, words: str, tint: str | None, *, on_bearing: bool) -> str:
    x, y = point
    if not on_bearing:
        ink = palette.ink_on(tint or palette.HOLE)
        return text(x, y, words, fitted(words, 42 if tint else 32, 15), ink, font_weight=700)
    width = min(10 + 7 * len(words), CELL - 4)
    plate = rect(x - width / 2, y + 14, width, 16, palette.PAPER, rx=8, stroke=_BURNT)
    return plate + text(x, y + 22, words, fitted(words, width - 6, 11), font_weight=700)


def _track(state: State, width: float, y: float) -> str:
    """The counter's track, with a peg on this round's number. A long track shows the part around the peg."""
    top = state.rules.counter_max or state.counter + _TRACK_LENGTH
    first = max(1, min(state.counter - _TRACK_LENGTH + 3, top - _TRACK_LENGTH + 1))
    numbers = range(first, min(top, first + _TRACK_LENGTH - 1) + 1)
    step = min(30, (width - 100) / len(numbers))
    left = (width - step * len(numbers) + 62) / 2
    parts = [
        text(left - 8, y, "Counter", 12, _BURNT, text_anchor="end"),
        rect(left, y - 12, step * len(numbers), 24, palette.HOLE, rx=12, opacity=0.85),
    ]
    for index, number in enumerate(numbers):
        x, is_now = left + step * (index + 0.5), number == state.counter and state.has_all_bearings
        if is_now:
            parts.append(circle(x, y, 14, palette.PAPER, stroke=_BURNT, stroke_width=2))
        size = fitted(str(number), min(step, 24), 14 if is_now else 12)
        parts.append(text(x, y, number, size, palette.INK if is_now else palette.BRASS, font_weight=700))
    return "".join(parts)


def _control(
    state: State, name: str, point: Point, action: str, drag: str | None, picked: str | None, targets: Collection[str]
) -> str:
    is_barred = state.barred is not None and state.barred.target == name
    notes = ["open"] * (name in targets) + [f"{state.barred} is barred"] * is_barred
    return rect(
        *(point[0] - CELL / 2, point[1] - CELL / 2, CELL, CELL, "transparent"),
        rx=14,
        class_="ol-hole",
        role="button",
        aria_label=", ".join([hole_words(state, name), *notes]),
        aria_pressed="true" if name == picked else "false",
        data_action=action,
        data_value=name,
        data_drag=f"{drag}:{name}" if drag and state.at(name) != EMPTY else None,
        data_once=state.is_placing or state.at(name) != EMPTY,
    )
