"""The teachers' page gives the lessons' own timings and the right answers."""

import re

import nbformat
import pytest

from onelib import doubleup, oneup
from onelib.doubleup import pressure
from tests.harness.kernels import ROOT
from tests.oneup.graph_cases import LESSON


def plan(number):
    """The lesson's table: part, minutes, prediction and exercise."""
    sections = (ROOT / "docs/teaching.md").read_text(encoding="utf-8").split("\n## ")
    (section,) = (text for text in sections if f"notebook {number}" in text.partition("\n")[0])
    return re.findall(r"^\| (\d\. .+?) \| (\d+) \|(.*?)\|(.*?)\|$", section, re.MULTILINE)


def bold(number, column):
    return [answer for row in plan(number) for answer in re.findall(r"\*\*(.+?)\*\*", row[column])]


def prose(number):
    cells = nbformat.read(next(ROOT.glob(f"notebooks/{number}_*.ipynb")), as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("number", ["02", "05"])
def test_timings_and_exercise_answers_are_the_notebooks(number):
    assert [row[:2] for row in plan(number)] == re.findall(r"^## (.+) \((\d+) minutes\)$", prose(number), re.MULTILINE)
    assert sum(int(row[1]) for row in plan(number)) == 45
    folded = re.findall(r"\*\*Exercise \d.*?</summary>(.*?)</details>", prose(number), re.DOTALL)
    for answer, text in zip(bold(number, 3), folded, strict=True):
        assert re.search(rf"(\*\*|about |^\s*){re.escape(answer)}(\*\*|\.)", text)


def test_the_graph_lessons_predictions():
    orders = (["b1-a1", "c3-c2", "e2-d2"], ["e2-d2", "c3-c2", "b1-a1"])
    answers = [
        oneup.board_graph().size(),
        len(oneup.Rules().layout.goals),
        len({LESSON.play(a).play(b).play(c).diagram for a, b, c in orders}),
        sum(depth == 6 for depth, _ in oneup.move_graph(LESSON, 6)),
        len(oneup.move_graph(oneup.start(), 1, merge_mirrors=True)) - 1,
        oneup.shortest_wins_graph(LESSON).graph["wins"],
    ]
    assert bold("02", 2) == [f"{answer:,}" for answer in answers]


def test_the_probability_lessons_predictions():
    run = doubleup.simulate(20_000, players=6)
    causes = {"Being stuck": "drawn_stuck", "Stacks": "drawn_stack", "Double Up": "drawn_double_up"}
    assert bold("05", 2) == [
        f"{100 * float(doubleup.opening_odds().stuck):.1f}",
        str(max(range(1, 20), key=doubleup.stuck_odds)),
        max(causes, key=lambda cause: run.games[causes[cause]].sum()),
        str(pressure.by_turn(run).sum(axis=1).loc[:16].idxmax()),
    ]
