import networkx as nx
import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup.search import table_search
from onelib.oneup.search.evaluation import Evaluation, lost, won
from onelib.widgets import GraphExplorer
from tests.oneup.graph_cases import LESSON, OPENING, STATES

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
    explorer.press("back")
    assert (0, LESSON.diagram) in explorer.graph
    assert explorer.selected == TWO_IN


def test_buttons_follow_a_win_past_the_foot_of_the_graph():
    explorer = GraphExplorer(LESSON, depth=1)
    for move in oneup.shortest_win(LESSON):
        explorer.press("move", str(move))
    assert explorer.selected.winner == 0
    assert "Red won" in explorer.markup
    explorer.press("restart")
    assert explorer.selected == LESSON


def test_a_shallower_graph_keeps_what_it_can_of_the_route():
    explorer = GraphExplorer(LESSON, depth=2)
    explorer.press("node", f"2 {TWO_IN.diagram}")
    explorer.press("depth", "1")
    explorer.press("node", f"2 {TWO_IN.diagram}")  # a late click on the old picture
    assert explorer.selected == LESSON.play("b2-c2")


@pytest.mark.parametrize("name", STATES)
def test_wandering_never_leaves_the_graph(name):
    explorer, rng = GraphExplorer(STATES[name][0], depth=1, merge_mirrors=True), Rng(4)
    for _ in range(12):
        choices = [("node", "{} {}".format(*rng.choice(explorer.graph))), ("back", ""), ("onward", "")]
        choices += [("move", str(move)) for move in explorer.selected.legal_moves()[-2:]]
        explorer.press(*rng.choice(choices))
        assert any(sorted(diagram) == sorted(explorer.selected.diagram) for _, diagram in explorer.graph)
        assert explorer.markup.count('data-action="move"') == len(explorer.selected.legal_moves())


def test_saving_sends_graphml(monkeypatch):
    explorer, sent = GraphExplorer(LESSON, depth=1), {}
    monkeypatch.setattr(explorer, "download", sent.__setitem__)
    explorer.press("save")
    assert len(nx.parse_graphml(sent["move-graph.graphml"].decode())) == 10


def test_it_has_a_stand_in_and_a_depth_limit():
    assert GraphExplorer(LESSON, depth=1)._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")
    with pytest.raises(ValueError, match="from 1 to 6"):
        GraphExplorer(LESSON, depth=7)


@pytest.mark.parametrize(
    ("evaluation", "words"),
    [(Evaluation(win=0.9), ""), (won(2), "red can force a win within 2 turns"), (lost(), "green can force")],
)
def test_the_exact_result_shows_where_the_tables_have_one(monkeypatch, evaluation, words):
    monkeypatch.setattr(table_search, "look_up", lambda state: evaluation)
    markup = GraphExplorer(LESSON, depth=1).markup
    assert words in markup
    assert ("With best play" in markup) == evaluation.proved
