"""The winning plan as SVG: one picture, or all of them as a sheet to print or as a graph."""

from collections.abc import Iterator
from textwrap import wrap

from onelib.oneup.picture_plan import Picture, WinningPlan
from onelib.oneup.search.placements import BOARD
from onelib.oneup.search.strategy import LAST_ROUND
from onelib.views import palette
from onelib.views.svg import circle, line, picture, placed, rect, tag, text

_CELL, _WIDTH, _HEIGHT = 15, 81, 84  # a picture's height includes its name
_PAGE, _MARGIN, _PER_ROW = 760, 24, 8
ASSUMED = "For two players, where Red places first and moves first, on the 4 x 5 board, which is our inference."
_KEY = "Red discs are yours, grey discs are any other bearing, and dark dots are empty holes."
_HOLES = "Columns run from a on the left, and rows from 1 at the bottom. Each line of pictures is a round."


def picture_svg(shown: Picture, mark: str = "", *, width: float | None = None) -> str:
    """One picture under its name, which `mark` follows."""
    parts = [
        rect(0.5, 0.5, _WIDTH - 1, _HEIGHT - 1, palette.PAPER, rx=6, stroke=palette.WOOD_DARK),
        text(_WIDTH / 2, 11, f"{shown.name} {mark}".strip(), 12, font_weight=700),
    ]
    holes: dict[str, list[str]] = {"R": [], "o": [], ".": []}
    for hole, cell in enumerate(shown.diagram.replace("/", "")):
        row, column = BOARD.place(hole)
        radius, paint = {"R": (6.8, palette.BEARINGS["R"]), "o": (6.8, "#cfd3da"), ".": (2.6, palette.INK)}[cell]
        parts.append(circle(3 + _CELL * (column + 0.5), 21 + _CELL * (row + 0.5), radius, paint))
        holes[cell].append(BOARD.names[hole])
    label = f"Picture {shown.name}: red on {', '.join(holes['R'])}; empty {', '.join(holes['.'])}. {mark}"
    return picture(_WIDTH, _HEIGHT, label.strip(), *parts, shown=width)


def plan_svg(plan: WinningPlan, *, as_graph: bool = False) -> str:
    """The rules and a row of pictures for each round. As a graph, it has lines for what can follow what instead."""
    if as_graph:
        words = [_KEY, "Lines lead down to the pictures that Green can make you need. Other defences lose at once."]
    else:
        rules = (wrap(f"{number}. {rule}", 92) for number, rule in enumerate(plan.rules, 1))
        words = [*(part for rule in rules for part in rule), _KEY, _HOLES]
    title = f"ONE UP: how Red wins by round {LAST_ROUND}, in {len(plan.pictures)} pictures"
    parts = [text(_MARGIN, 30, title, 20, text_anchor="start", font_weight=700)]
    parts += (text(_MARGIN, 60 + 21 * row, part, 13, text_anchor="start") for row, part in enumerate(words))
    at = dict(_places(plan, 70 + 21 * len(words), 76 if as_graph else 28))
    for shown in plan.pictures:
        x, y = at[shown.name]
        ends = (at[name] for name in shown.leads_to if as_graph)
        parts += (line((x + _WIDTH / 2, y + _HEIGHT), (to + _WIDTH / 2, top), palette.GUIDE, 1.2) for to, top in ends)
        parts.append(placed(x, y, picture_svg(shown)))
    bottom = max(y for _, y in at.values()) + _HEIGHT + 30
    parts.append(text(_MARGIN, bottom, ASSUMED, 12, palette.MUTED, text_anchor="start"))
    page = rect(0, 0, _PAGE, bottom + 20, "#fff", rx=8)
    return picture(_PAGE, bottom + 20, " ".join([f"{title}.", *words]), page, tag("g", *parts))


def _places(plan: WinningPlan, top: float, gap: float) -> Iterator[tuple[str, tuple[float, float]]]:
    for round_ in range(1, LAST_ROUND):
        names = [shown.name for shown in plan.pictures if shown.round == round_]
        step = (_PAGE - 2 * _MARGIN - _WIDTH) / (_PER_ROW - 1)
        for index, name in enumerate(names):
            yield name, (_MARGIN + step * index, top + (round_ - 1) * (_HEIGHT + gap))
