import tracemalloc
from collections import Counter

import networkx as nx
import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.oneup.graphs import MAX_DEPTH, node_of, route_to, start_of
from tests.oneup.graph_cases import LESSON, OPENING, STATES


def every_step(state, depth):
    """(moves made, state, move, next state) for each step of the game tree, which merges only equal states."""
    layer = {state}
    for made in range(depth):
        steps = [(made, here, move, here.play(move)) for here in layer for move in here.legal_moves()]
        yield from steps
        layer = {step[-1] for step in steps}


def mirror_class(diagram, board):
    cells = diagram.replace("/", "")
    return min("".join(cells[cell] for cell in symmetry) for symmetry in board.symmetries)


def winning_sequences(state, length, seat):
    if state.is_over or not length:
        return [()] if state.winner == seat else []
    return [
        (move, *rest) for move in state.legal_moves() for rest in winning_sequences(state.play(move), length - 1, seat)
    ]


@pytest.mark.parametrize("name", STATES)
def test_edges_are_exactly_the_steps_of_the_game_tree(name):
    state, depth = STATES[name]
    graph = oneup.move_graph(state, depth)
    steps = {((made, a.diagram), (made + 1, b.diagram), str(move)) for made, a, move, b in every_step(state, depth)}
    assert type(graph) is nx.DiGraph
    assert set(graph.edges(data="move")) == steps
    assert set(graph) == {(0, state.diagram)} | {child for _, child, _ in steps}
    assert all(node == (facts["depth"], facts["diagram"]) for node, facts in graph.nodes.items())
    assert not graph.graph["truncated"]
    assert start_of(graph) == state


@pytest.mark.parametrize("name", STATES)
def test_merging_mirrors_leaves_one_node_for_each_family_of_images(name):
    state, depth = STATES[name]

    def family(node):
        return node[0], mirror_class(node[1], state.rules.layout)

    plain, merged = oneup.move_graph(state, depth), oneup.move_graph(state, depth, merge_mirrors=True)
    assert sorted(map(family, merged)) == sorted(set(map(family, plain)))
    assert {(family(a), family(b)) for a, b in merged.edges} == {(family(a), family(b)) for a, b in plain.edges}


@pytest.mark.parametrize("board", ["4x5", "4x4-outside"])
def test_merged_moves_are_named_as_on_the_board_that_the_node_shows(board):
    rules = oneup.Rules(board=board)
    graph = oneup.move_graph(oneup.start(rules), 3, merge_mirrors=True)
    for (made, diagram), child, move in graph.edges(data="move"):
        assert node_of(graph, made + 1, oneup.placing(diagram, rules).play(move)) == child


def test_a_move_barred_one_way_in_is_kept_if_another_way_allows_it():
    graph = oneup.move_graph(LESSON, 3)

    def moves_after(*moves):
        return {move for *_, move in graph.edges((len(moves), Match(LESSON, moves).state.diagram), data="move")}

    assert {"a1-b1", "d2-e2"} <= moves_after("b1-a1", "e2-d2")
    assert "b1-c1" not in moves_after("b1-a1", "c1-b1")
    assert (2, LESSON.diagram) not in graph


def test_a_board_met_at_two_depths_is_two_nodes():
    assert {made for made, diagram in oneup.move_graph(OPENING, 4) if diagram == OPENING.diagram} == {0, 4}


def test_a_win_ends_its_branch():
    graph = oneup.move_graph(LESSON, 5)
    won = [node for node, winner in graph.nodes(data="winner") if winner == "red"]
    assert Counter(made for made, _ in won)[4] == 2
    assert all(graph.out_degree(node) == 0 for node in won)


def test_the_node_limit_is_stated_when_it_bites():
    whole = oneup.move_graph(OPENING, 3)
    assert whole.graph["node_limit"] >= 10_000
    assert not oneup.move_graph(OPENING, 3, node_limit=len(whole)).graph["truncated"]
    cut = oneup.move_graph(OPENING, MAX_DEPTH, node_limit=len(whole) + 5)
    assert len(cut) == cut.graph["node_limit"] == len(whole) + 5
    assert (cut.graph["truncated"], cut.graph["complete_depth"]) == (True, 3)
    assert set(whole.edges) < set(cut.edges)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"depth": MAX_DEPTH + 1}, "depth must be a whole number from 0 to 100"),
        ({"depth": -1}, "depth"),
        ({"depth": 2.5}, "depth"),
        ({"node_limit": 0}, "node_limit"),
        ({"node_limit": 10**9}, "250,000"),
        ({"merge_mirrors": "yes"}, "merge_mirrors"),
        ({"state": OPENING.diagram}, "ONE UP state"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        oneup.move_graph(**{"state": OPENING, "depth": 1} | options)


@pytest.mark.parametrize("merge_mirrors", [False, True])
def test_routes_are_legal(merge_mirrors):
    graph = oneup.move_graph(OPENING, 4, merge_mirrors=merge_mirrors)
    for node in [*list(graph)[::15], (4, OPENING.diagram)]:
        assert node_of(graph, node[0], Match(OPENING, route_to(graph, node)).state) == node


@pytest.mark.parametrize(
    "state",
    [
        LESSON,
        oneup.position("RGPY./.PRYP/R.YGG/RGPY.", counter=4),
        oneup.position("RGPYG/.RPYP/R.YG./RGP.Y", counter=4, last_move="a3-b3"),
        oneup.position("RGPYG/.RPYP/R.YG./RGP.Y", oneup.Rules(reversal="own"), counter=3, last_move="a3-b3"),
        STATES["5x5"][0],
    ],
)
def test_shortest_wins_are_those_that_brute_force_finds(state):
    sequences = next(found for length in range(1, 5) if (found := winning_sequences(state, length, state.to_move)))
    paths = [[(made, s.diagram) for made, s in enumerate(Match(state, moves).states)] for moves in sequences]
    graph = oneup.shortest_wins_graph(state)
    assert graph.graph["wins"] == len(sequences)
    assert set(graph.edges) == {edge for path in paths for edge in nx.utils.pairwise(path)}


@pytest.mark.parametrize("name", ["opening", "empty", "over"])
def test_without_a_win_the_graph_of_wins_is_the_start_alone(name):
    graph = oneup.shortest_wins_graph(STATES[name][0])
    assert (len(graph), graph.graph["wins"]) == (1, 0)


def test_a_graph_of_wins_cut_short_holds_only_real_wins():
    cut = oneup.shortest_wins_graph(LESSON, node_limit=7)
    assert cut.graph["truncated"]
    assert 5 <= len(cut) <= 7
    assert set(cut.edges) < set(oneup.shortest_wins_graph(LESSON).edges)


def test_the_board_graph():
    holes = oneup.board_graph()
    assert nx.is_isomorphic(holes, nx.grid_2d_graph(4, 5))
    assert holes.nodes["a1"] == {"x": 0, "y": 0, "access": True, "lines": 4}
    advanced = oneup.board_graph(oneup.Rules(advanced=True))
    assert sum(jump for *_, jump in advanced.edges(data="jump")) == 6
    assert list(oneup.board_graph(oneup.Rules(board="4x4-outside"))["a1"]) == ["b2"]


@pytest.mark.parametrize("write", [oneup.write_graphml, nx.write_graphml])
def test_graphml_keeps_everything(write, tmp_path):
    endless = oneup.start(oneup.Rules(counter_max=None))
    for graph in (oneup.move_graph(endless, 1), oneup.shortest_wins_graph(LESSON), oneup.board_graph()):
        write(graph, tmp_path / "graph.graphml")
        back = nx.read_graphml(tmp_path / "graph.graphml")
        assert dict(back.nodes.items()) == {str(node): facts for node, facts in graph.nodes.items()}
        assert all(back.edges[str(a), str(b)] == facts for (a, b), facts in graph.edges.items())
        assert graph.graph.items() <= back.graph.items()


def test_graphml_is_written_without_a_copy_in_memory(tmp_path):
    graph, path = oneup.move_graph(LESSON, 4), tmp_path / "graph.graphml"
    peaks = []
    for _ in range(3):  # any one try may also count an import, or Python's own tables growing
        tracemalloc.start()
        try:
            oneup.write_graphml(graph, path)
            peaks.append(tracemalloc.get_traced_memory()[1])
        finally:
            tracemalloc.stop()
    assert min(peaks) < path.stat().st_size / 5


def test_a_graph_that_cannot_be_written_leaves_the_old_file(tmp_path):
    graph, path = oneup.board_graph(), tmp_path / "graph.graphml"
    path.write_bytes(b"old")
    graph.nodes["e1"]["mine"] = object()
    with pytest.raises((TypeError, nx.NetworkXError)):
        oneup.write_graphml(graph, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
