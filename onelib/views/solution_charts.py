"""What the solution of two-player ONE UP says, as charts and tables. Every figure is exact and comes from the book."""

from collections import Counter

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from onelib.core.checks import whole_number
from onelib.core.words import listing
from onelib.oneup import book
from onelib.oneup.book import Setup, Verdict
from onelib.oneup.engine.positions import placing, start
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.engine.state import State
from onelib.views import palette
from onelib.views.charts import Chart, counts_chart, panel_title, write_on
from onelib.views.graph_charts import draw_board
from onelib.views.oneup import book_marks

__all__ = [
    "best_placements_chart",
    "first_placement_map",
    "longest_setups",
    "longest_setups_chart",
    "setup_outcomes_chart",
]

MAX_LISTED, MAX_DRAWN = 10_000, 24
_BASIS = "Exact, for two players on the 4 x 5 board that we inferred. Red places first and moves first (U2)."
_KEY = "R5 means that red wins by round 5 with best play by both."


def first_placement_map() -> Chart:
    """The board, with the outcome of placing first on each hole."""
    state = start()
    best = book.lookup(state)
    assert best is not None
    holes = sorted(hole for hole, after in book.choices(state).items() if str(after) == str(best))
    title = f"Placing first on {listing(holes, 'or')}, {book_marks.words(best)}"
    chart = Chart(title, f"{_KEY} {_BASIS}", size=(6.4, 3.8))
    _draw_verdicts(chart.panels()[0], state, size=12)
    return chart


def best_placements_chart() -> Chart:
    """The eight placements of a best-played set-up, each with the outcome of every allowed hole."""
    states = [start()]
    while states[-1].is_placing and (verdict := book.lookup(states[-1])):
        states.append(states[-1].play(verdict.move))
    chart = Chart(
        "What was each placement worth in a best-played set-up?",
        f"Each board shows every hole that the player may choose, and frames the one chosen. {_KEY} {_BASIS}",
        size=(9.6, 4.6),
    )
    for number, (axes, state) in enumerate(zip(chart.panels(2, 4), states, strict=False), 1):
        verdict = book.lookup(state)
        assert verdict is not None
        _draw_verdicts(axes, state, size=7.5, framed=verdict.move.target)
        panel_title(axes, f"{number}. {state.rules.color_name(state.to_move).capitalize()} on {verdict.move}")
    return chart


def setup_outcomes_chart() -> Chart:
    """How many set-ups end in each way."""
    setups = book.setups()[::-1]
    counts = Counter(_group(setup.verdict) for setup in setups)
    samples = {_group(setup.verdict): setup.verdict for setup in setups}
    won = sum(setup.verdict.winner == 0 for setup in setups)
    title = f"Red can force a win from {won / len(setups):.1%} of the {len(setups):,} set-ups"
    paints = [book_marks.tint(samples[group]) for group in counts]
    return counts_chart(title, _BASIS, counts, x="Set-ups", pitch=0.27, color=paints, edgecolor=palette.MUTED)


def longest_setups(count: int = 12) -> pd.DataFrame:
    """The set-ups that hold out longest, to lay out on a real board: all 16 bearings, and no mirror images."""
    chosen = _longest(whole_number("count", count, 1, MAX_LISTED))
    rows = [(placing(s.diagram).diagram, book_marks.words(s.verdict), str(s.verdict.move)) for s in chosen]
    return pd.DataFrame(rows, columns=["diagram", "with best play", "a best first move"], index=range(1, len(rows) + 1))


def longest_setups_chart(count: int = 8) -> Chart:
    """The first rows of `longest_setups`, as boards."""
    chosen = _longest(whole_number("count", count, 1, MAX_DRAWN))
    rows = -(-len(chosen) // 4)
    note = f"Lay one out, and put the counter on 1. {_BASIS}"
    chart = Chart("Which set-ups hold out longest?", note, size=(9.6, 2.25 * rows))
    panels = chart.panels(rows, 4)
    for number, (axes, setup) in enumerate(zip(panels, chosen, strict=False), 1):
        draw_board(axes, placing(setup.diagram), size=8)
        panel_title(axes, f"{number}. {book_marks.words(setup.verdict).capitalize()}")
    for axes in panels[len(chosen) :]:
        axes.set_visible(False)
    return chart


def _longest(count: int) -> list[Setup]:
    """Those that no one wins, then the slowest wins. Among equals, first those where no two alike touch."""
    setups = (setup for setup in book.setups() if setup.is_first)
    return sorted(setups, key=lambda s: (s.verdict.winner is not None, -(s.verdict.round or 0), not s.apart))[:count]


def _group(verdict: Verdict) -> str:
    """The verdict's bar. The long thin tail of late wins shares one."""
    last = 12
    if verdict.winner is None or verdict.round is None:
        return str(verdict).capitalize()
    when = f"after round {last}" if verdict.round > last else f"in round {verdict.round}"
    return f"{DEFAULT_RULES.color_name(verdict.winner)} wins {when}".capitalize()


def _draw_verdicts(axes: Axes, state: State, *, size: float, framed: str = "") -> None:
    """The board, with the verdict on each allowed hole as a square, which cannot be taken for a bearing."""
    draw_board(axes, state, size=size)
    board = state.rules.layout
    for name, verdict in book.choices(state).items():
        (y, x), paint = board.place(board.index[name]), book_marks.tint(verdict)
        edge = palette.INK if name == framed else "none"
        axes.add_patch(Rectangle((x - 0.44, y - 0.44), 0.88, 0.88, facecolor=paint, edgecolor=edge, linewidth=2.5))
        write_on(axes, x, y, book_marks.label(verdict), paint, size=size, weight="bold")
