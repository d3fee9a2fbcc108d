"""A short use of every dependency, for an install with no test tools. It writes in the current folder."""

import subprocess
import sys
from pathlib import Path

import joblib
import networkx as nx
from pettingzoo.test import api_test

import onelib
from onelib import doubleup, oneup, widgets
from onelib.cli import main
from onelib.core.statistics import proportion
from onelib.views.charts import interval_chart

package = Path(onelib.__file__).parent
tracked = subprocess.check_output(["git", "ls-files"], cwd=Path(__file__).parents[1] / "onelib", encoding="utf-8")
assert [name for name in tracked.splitlines() if not (package / name).exists()] == []

assert interval_chart("Wins", "", {"first": proportion(60, 100)}).png()
assert widgets.Course("oneup")._repr_mimebundle_()[0]["image/png"]

doubleup.write_deck("deck.xlsx")
assert doubleup.read_deck("deck.xlsx") == doubleup.Rules().cards
graph = oneup.move_graph(oneup.start(), 1)
oneup.write_graphml(graph, "moves.graphml")
assert len(nx.read_graphml("moves.graphml")) == len(graph)

api_test(onelib.envs.oneup_env(), num_cycles=20)
assert onelib.envs.SingleAgentEnv(onelib.envs.doubleup_env(), "random").reset(seed=0)[0]["action_mask"].any()

assert main(["export", "pages"]) == 0

if "--all" in sys.argv:  # compiling is slow, and dask is an extra
    from distributed import Client

    run = doubleup.simulate(200, players=2, progress=False)
    assert run.match(0).state.winner == run.games.winner[0]
    with (
        Client(processes=False, dashboard_address="127.0.0.1:0", host="127.0.0.1", protocol="tcp"),
        joblib.parallel_config(backend="dask"),
    ):
        assert doubleup.simulate(200, players=2, jobs=2, progress=False).games.equals(run.games)
