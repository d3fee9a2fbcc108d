"""The numbers that notebooks 02 and 03 write out in their folded answers, worked out afresh."""

import re
from math import perm

import nbformat

from onelib import oneup
from onelib.oneup import book
from onelib.oneup.distances import histogram
from tests.harness.kernels import ROOT
from tests.oneup.graph_cases import LESSON


def answers(number):
    """What each folded answer prints in bold."""
    notebook = nbformat.read(next((ROOT / "notebooks").glob(f"{number}_*.ipynb")), as_version=4)
    folded = [cell.source for cell in notebook.cells if cell.source.startswith("<details><summary>Answer")]
    return [re.findall(r"\*\*(.+?)\*\*", text) for text in folded]


def test_the_graph_lesson():
    jumps = oneup.board_graph(oneup.Rules(advanced=True)).size() - oneup.board_graph().size()
    square = oneup.start(oneup.Rules(board="4x4-outside"))
    assert answers("02") == [
        [str(jumps)],
        [str(len(oneup.Rules(board="5x5").layout.lines))],
        [str((2**4, sum(perm(4, made) for made in range(5))))],
        [str(len(oneup.move_graph(square, 1, merge_mirrors=True)) - 1)],
        [str(oneup.shortest_wins_graph(LESSON.play("c3-c2")).graph["wins"])],
    ]


def test_every_win_in_the_graph_lesson_moves_another_colour():
    for *_, end in (node for node in oneup.shortest_wins_graph(LESSON) if node[0] == 4):
        assert any(old in "GPY" and new != old for old, new in zip(LESSON.diagram, end, strict=True))


def test_the_strategy_lesson():
    ordinary, advanced = histogram(), histogram(oneup.Rules(advanced=True))
    setups = [oneup.placing(diagram) for diagram in (".RGR./...../G...G/.RGR.", ".GRG./R...R/...../.GRG.")]
    rounds = {hole: verdict.round for hole, verdict in book.choices(oneup.start().play("c1")).items()}
    latest, *sooner = sorted(set(rounds.values()), reverse=True)
    assert answers("03") == [
        [f"{sum(ordinary[moves] for moves in range(6)) / sum(ordinary.values()):.2f}"],
        [str(oneup.distance(setup)) for setup in setups],
        [f"{sum(n for moves, n in counts.items() if moves > 10):,}" for counts in (advanced, ordinary)],
        [", ".join(sorted(hole for hole in rounds if rounds[hole] == latest)), str(latest), *map(str, sooner)],
    ]
