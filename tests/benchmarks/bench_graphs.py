"""The explorer: how long a redraw takes, and what its largest setting costs."""

import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from onelib import oneup
from onelib.panels.oneup.explorer import MAX_DEPTH
from onelib.widgets import GraphExplorer
from tests.benchmarks.report import Row, peak_megabytes, press_seconds

LESSON = oneup.position("PGRGP/YYPRY/.R..Y/.GRPG", counter=4)
LARGEST = {
    "the lesson's position": LESSON,
    "the empty board": oneup.start(),
    "a set-up that ends within the graph": oneup.placing(".GR../...../...../....."),
    "6 x 6": oneup.position("R.G.P./.Y.R.G/P.Y.R./.G.P.Y/R.G.P./.Y....", oneup.Rules(board="6x6"), counter=6),
}


def largest_settings():
    """The slowest redraw at full depth for each start, with mirrors merged or not, and the peak memory in MB."""
    slowest = {}
    for name, state in LARGEST.items():
        explorer = GraphExplorer(state, depth=1)
        slowest[name] = max(press_seconds(explorer, "depth", str(MAX_DEPTH)), press_seconds(explorer, "mirrors", "on"))
        explorer.close()
    return slowest, peak_megabytes()


def saving():
    """The peak memory in MB once a graph of 60,000 nodes is built, and once it is written."""
    graph = oneup.move_graph(LESSON, 20, node_limit=60_000)
    built = peak_megabytes()
    with tempfile.TemporaryDirectory() as folder:
        oneup.write_graphml(graph, Path(folder, "graph.graphml"))
    return built, peak_megabytes()


def in_a_fresh_process(measure):
    """So that the peak is not some other benchmark's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(measure).result()


def run() -> list[Row]:
    explorer = GraphExplorer(LESSON, depth=1)
    redraw = median(press_seconds(explorer, "depth", "4") for _ in range(7))
    dots = [f"{made} {diagram}" for made, diagram in explorer.graph if made == 4][::150]
    click = median(press_seconds(explorer, "node", dot) for dot in dots)
    nodes = f"{len(explorer.graph):,} nodes"

    slowest, peak = in_a_fresh_process(largest_settings)
    built, written = in_a_fresh_process(saving)
    return [
        Row(f"Explorer: build, lay out and draw {nodes} (in the kernel)", f"{redraw:.2f} s"),
        Row(f"Explorer: click a dot among {nodes} (in the kernel)", f"{click:.2f} s"),
        *(Row(f"Explorer at depth {MAX_DEPTH}: {name}", f"{took:.1f} s") for name, took in slowest.items()),
        Row(f"Explorer at depth {MAX_DEPTH}: peak memory of the process", f"{peak:.0f} MB"),
        Row("`write_graphml`, 60,000 nodes: peak memory", f"{written:.0f} MB, from {built:.0f}"),
    ]
