import json
import os
import subprocess
import sys
from collections import Counter
from itertools import islice

import networkx as nx
import pytest

from onelib import Rng, oneup
from onelib.oneup import explanations
from onelib.oneup.engine.record import read_start
from onelib.oneup.search.planning import after
from onelib.oneup.turn_groups import line_made
from tests.oneup.brute_force import RULES, label, tense_position, tense_positions, win_length
from tests.oneup.test_whole_turns import THREATENED, every_ending

TRAP = oneup.position(".PYPR/GRGYP/YPY.G/R..GR", counter=4)
KINDS = ["loses", "safe", "wins"]


def kind_of(end, seat):
    if end.is_over:
        return "wins" if end.winner == seat else "loses"
    return "loses" if win_length(end) else "safe"


def groups(graph):
    return [graph.nodes[node] for node in graph["start"]]


def boards_by_kind(graph):
    return Counter({kind: sum(group["boards"] for group in groups(graph) if group["kind"] == kind) for kind in KINDS})


def assert_edges_lead_where_they_say(graph):
    assert nx.is_arborescence(graph) and len(graph) <= 40
    for parent, child, moves in graph.edges(data="moves"):
        assert after(graph.nodes[parent]["state"], moves) == graph.nodes[child]["state"]


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_each_board_counts_once_in_its_best_kind(rules):
    rng, is_small = Rng(2), len(rules.layout.holes) == 20
    for _ in range(2):
        state, best = tense_position(rules, rng, 1 + is_small, steps=1), {}
        for end in every_ending(state):
            best[end.diagram] = max(best.get(end.diagram, "loses"), kind_of(end, state.to_move), key=KINDS.index)
        graph = oneup.turn_graph(state)
        assert graph.graph["exact"] and boards_by_kind(graph) == Counter(best.values())
        assert all(kind_of(after(state, group["moves"]), state.to_move) == group["kind"] for group in groups(graph))
        assert_edges_lead_where_they_say(graph)


@pytest.mark.parametrize("rules", [oneup.Rules(), oneup.Rules(reversal="own", advanced=True)], ids=label)
def test_a_forced_win_accounts_for_every_defence(rules):
    states = tense_positions(rules, Rng(3), 1, steps=1)
    for state in islice((state for state in states if oneup.analyse(state).source == "trap"), 2):
        graph, seat = oneup.proof_graph(state), state.to_move
        defences = every_ending(graph.nodes["winning turn"]["state"])
        assert all(end.winner == seat or win_length(end) for end in defences)
        assert sum(edge["count"] for edge in graph["winning turn"].values()) == len(defences)
        assert all(graph.nodes[node]["state"].winner == seat for node in graph if not graph[node])
        assert_edges_lead_where_they_say(graph)

        ends = (end for end in every_ending(state) if not end.is_over)
        traps = {
            end.diagram
            for end in ends
            if all(reply.winner == seat or (not reply.is_over and win_length(reply)) for reply in every_ending(end))
        }
        assert oneup.turn_graph(state).nodes["Force a win"]["boards"] == len(traps)


def test_how_to_stop_green():
    graph = oneup.turn_graph(THREATENED)
    assert graph.graph["exact"] and boards_by_kind(graph) == {"wins": 0, "safe": 1_087, "loses": 32_801}
    assert graph.nodes["start"]["sentence"].startswith("Green threatens row 3, in 2 moves.")
    assert [g["moves"] for g in groups(graph) if "coach" in g["sentence"]] == [oneup.analyse(THREATENED).line]
    for group in groups(graph):
        end = group["state"]
        if group["title"].startswith("Push"):
            assert all(THREATENED.at(hole) == "G" != end.at(hole) for hole in group["holes"].split())
        if group["title"].startswith("Lose to") and "another" not in group["title"]:
            assert group["title"] == f"Lose to {line_made(after(end, oneup.shortest_win(end)))}"


def test_why_red_has_won():
    graph = oneup.proof_graph(TRAP)
    assert graph.nodes["start"]["sentence"] == "Whatever Green does, Red gets the corners."
    assert graph.edges["start", "winning turn"]["moves"] == oneup.analyse(TRAP).line
    counts = [edge["count"] for edge in graph["winning turn"].values()]
    assert sum(counts) == len(every_ending(graph.nodes["winning turn"]["state"])) == 2_299


def test_a_sample_says_so_and_keeps_the_coachs_turn(monkeypatch):
    monkeypatch.setattr(explanations, "_WIDTH", 30)
    graph = oneup.turn_graph(TRAP)
    assert not graph.graph["exact"] and "only a sample" in graph.nodes["start"]["sentence"]
    assert graph.nodes["Force a win"]["moves"] == oneup.analyse(TRAP).line


def test_a_long_win_opens_a_level_at_a_time():
    states, levels = [oneup.start()], 0
    while states:
        graph, levels = oneup.proof_graph(states[0]), levels + 1
        assert_edges_lead_where_they_say(graph)
        defences = every_ending(graph.nodes["winning turn"]["state"])
        assert sum(edge["count"] for edge in graph["winning turn"].values()) == len(defences)
        states = [facts["state"] for facts in graph.nodes.values() if facts.get("opens")]
    assert levels > 5 and graph.nodes["start"]["sentence"].startswith("Whatever Green does")


@pytest.mark.parametrize(
    ("explain", "state", "cause"),
    [
        (oneup.turn_graph, oneup.start(), "set-up"),
        (oneup.turn_graph, oneup.position("GPYG./RRR.P/YGPRY/.PGY.").play("d2-d3"), "over"),
        (oneup.proof_graph, THREATENED, "no proof that Red wins"),
        (oneup.proof_graph, oneup.position(TRAP.diagram, oneup.Rules(players=3)), "gangs up"),
        (oneup.proof_graph, oneup.start(oneup.Rules(opening="toss")), "toss"),
    ],
)
def test_what_cannot_be_explained_is_refused(explain, state, cause):
    with pytest.raises(ValueError, match=cause):
        explain(state)


@pytest.mark.parametrize("explain", [oneup.turn_graph, oneup.proof_graph])
def test_they_draw_themselves_and_export(explain, tmp_path):
    graph = explain(TRAP)
    assert all(facts["title"] in graph._repr_mimebundle_()["image/svg+xml"] for facts in groups(graph))
    oneup.write_graphml(graph, tmp_path / "graph.graphml")
    saved = nx.read_graphml(tmp_path / "graph.graphml")
    assert set(saved.edges) == set(graph.edges)
    for parent, child, moves in saved.edges(data="moves"):
        assert (
            after(read_start(json.loads(saved.nodes[parent]["state"]), TRAP.rules), moves.split())
            == (graph.nodes[child]["state"])
        )


def test_plain_python_counts_the_same():
    program = f"""
from onelib import oneup
state = oneup.position({TRAP.diagram!r}, counter=4)
print(oneup.proof_graph(state).graph["exact"])
print(sum(group["boards"] for group in oneup.turn_graph(state).nodes.values() if group.get("kind") == "safe"))
"""
    safe = boards_by_kind(oneup.turn_graph(TRAP))["safe"]  # first, as it stores the table that plain Python reads
    plainly = {**os.environ, "ONELIB_STAND_IN": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=plainly, encoding="utf-8")
    assert printed.split() == ["True", str(safe)]
