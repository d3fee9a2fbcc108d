import networkx as nx
import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.widgets import GraphExplorer
from tests.oneup.graph_cases import LESSON, OPENING, STATES
from tests.panels.screen import slide

TWO_IN = Match(LESSON, ["b2-c2", "b3-b2"]).state


def test_the_slider_and_the_mirror_box_change_the_graph():
    explorer = GraphExplorer(OPENING, depth=1)
    explorer.press("depth", "3")
    assert len(explorer.graph) == explorer.markup.count('data-action="node"') == 217
    explorer.press("mirrors", "on")
    assert len(explorer.graph) == explorer.markup.count('data-action="node"') == 111


def test_one_click_shows_a_board_and_a_second_goes_on_from_it():
    explorer = GraphExplorer(LESSON, depth=2)
    explorer.press("node", f"2 {TWO_IN.diagram}")
    assert explorer.selected == TWO_IN
    assert "After b2-c2 and b3-b2. Red needs at least 2 more moves." in explorer.markup
    explorer.press("node", f"2 {TWO_IN.diagram}")
    assert set(explorer.graph.edges) == set(oneup.move_graph(TWO_IN, 2).edges)
    explorer.press("select", "0")
    assert (0, LESSON.diagram) in explorer.graph
    assert explorer.match.length == 2


def test_the_board_follows_a_win_past_the_foot_of_the_graph():
    explorer = GraphExplorer(LESSON, depth=1)
    for move in oneup.shortest_win(LESSON):
        slide(explorer, str(move))
    assert explorer.selected.winner == 0
    assert "Red won" in explorer.markup
    explorer.press("afresh")
    assert explorer.selected == LESSON


def test_a_shallower_graph_follows_the_position():
    explorer = GraphExplorer(LESSON, depth=2)
    explorer.press("node", f"2 {TWO_IN.diagram}")
    explorer.press("depth", "1")
    explorer.press("node", f"2 {TWO_IN.diagram}")  # a late click on the old picture
    assert explorer.selected == TWO_IN
    assert (0, LESSON.play("b2-c2").diagram) in explorer.graph


@pytest.mark.parametrize("name", STATES)
def test_wandering_never_leaves_the_graph(name):
    explorer, rng = GraphExplorer(STATES[name][0], depth=1, merge_mirrors=True), Rng(4)
    for _ in range(12):
        choices = [("node", "{} {}".format(*rng.choice(explorer.graph))), ("nudge", "-1"), ("onward", "")]
        choices += [("line", str(move)) for move in explorer.selected.legal_moves()[-2:]]
        explorer.press(*rng.choice(choices))
        assert any(sorted(diagram) == sorted(explorer.selected.diagram) for _, diagram in explorer.graph)


def test_saving_sends_graphml(monkeypatch):
    explorer, sent = GraphExplorer(LESSON, depth=1), {}
    monkeypatch.setattr(explorer, "download", sent.__setitem__)
    explorer.press("save")
    assert len(nx.parse_graphml(sent["move-graph.graphml"].decode())) == 10


def test_it_has_a_stand_in_and_a_depth_limit():
    assert GraphExplorer(LESSON, depth=1)._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")
    with pytest.raises(ValueError, match="from 1 to 6"):
        GraphExplorer(LESSON, depth=7)
