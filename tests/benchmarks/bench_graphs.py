"""The explorer: how long a redraw takes, and what its largest setting costs."""

import json
import subprocess
import sys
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


def run() -> list[Row]:
    explorer = GraphExplorer(LESSON, depth=1)
    redraw = median(press_seconds(explorer, "depth", "4") for _ in range(7))
    dots = [f"{made} {diagram}" for made, diagram in explorer.graph if made == 4][::150]
    click = median(press_seconds(explorer, "node", dot) for dot in dots)
    nodes = f"{len(explorer.graph):,} nodes"

    # A process of its own, so that the peak is not some other benchmark's.
    fresh = subprocess.run(
        [sys.executable, "-m", __name__], capture_output=True, text=True, check=True, encoding="utf-8"
    )
    slowest, peak = json.loads(fresh.stdout)
    return [
        Row(f"Explorer: build, lay out and draw {nodes} (in the kernel)", f"{redraw:.2f} s", "under 0.5 s for 1,000"),
        Row(f"Explorer: click a dot among {nodes} (in the kernel)", f"{click:.2f} s", "under 0.5 s"),
        *(
            Row(f"Explorer at depth {MAX_DEPTH}: {name}", f"{took:.1f} s", "under 10 s")
            for name, took in slowest.items()
        ),
        Row(f"Explorer at depth {MAX_DEPTH}: peak memory of the process", f"{peak:.0f} MB", "under 700 MB"),
    ]


if __name__ == "__main__":
    print(json.dumps(largest_settings()))
