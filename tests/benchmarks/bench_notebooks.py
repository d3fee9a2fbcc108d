"""Each notebook from top to bottom with warm caches: its slowest cell, and its kernel's peak memory."""

import tempfile
import time

import nbformat
from nbclient import NotebookClient

from onelib.commands.warm import warm
from tests.benchmarks.report import Row
from tests.harness.kernels import ROOT

PEAK = "from tests.benchmarks.report import peak_megabytes; print(peak_megabytes())"


def run() -> list[Row]:
    warm()
    return [_measure(path) for path in sorted(ROOT.glob("notebooks/*.ipynb"))]


def _measure(path):
    notebook, seconds = nbformat.read(path, as_version=4), []
    notebook.cells.append(nbformat.v4.new_code_cell(f"import sys; sys.path.append({str(ROOT)!r}); {PEAK}"))
    client = NotebookClient(
        notebook,
        store_widget_state=False,
        on_cell_execute=lambda **_: seconds.append(-time.perf_counter()),
        on_cell_executed=lambda **_: seconds.append(seconds.pop() + time.perf_counter()),
    )
    with tempfile.TemporaryDirectory() as folder:
        client.execute(cwd=folder)
    peak, cells = float(notebook.cells[-1].outputs[0].text), seconds[:-1]
    result = f"slowest cell {max(cells):.1f} s, all {sum(cells):.0f} s; {peak:.0f} MB"
    return Row(f"`{path.stem}`", result)
