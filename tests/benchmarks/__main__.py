"""Run the benchmarks on one core and print Markdown tables: python -m tests.benchmarks [AREA ...]"""

import importlib
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.report import use_cores

AREAS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def main(areas):
    if unknown := set(areas) - set(AREAS):
        sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. There are: {', '.join(AREAS)}.")
    use_cores(1)
    for area in areas or AREAS:
        # A process each, so that one area's memory is not counted against the next.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            rows = fresh.submit(importlib.import_module(f"tests.benchmarks.bench_{area}").run).result()
        print(f"\n## {area}\n\n| Measure | Result |\n|---|---|")
        print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
