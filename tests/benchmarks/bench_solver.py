"""The solver's layers, the opening book, and the perfect bot."""

import os
import subprocess
import sys
import time

from onelib import oneup
from onelib.core.bots import seat_rngs
from onelib.oneup import book, bots
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.strategy import STRATEGY_FILE
from onelib.oneup.solver import resources
from onelib.oneup.solver.layers import Layers
from tests.benchmarks.report import Row, use_cores

GAMES, JOBS = 100, min(os.cpu_count() or 1, 2)
FIRST_LOOKUP = """
import time
from onelib.oneup import book, start
began = time.perf_counter()
book.lookup(start())
print(time.perf_counter() - began)
"""


def run() -> list[Row]:
    first_lookup = float(subprocess.check_output([sys.executable, "-c", FIRST_LOOKUP]))
    book_size, strategy_size = ((book.DATA / name).stat().st_size for name in ("book.zip", STRATEGY_FILE))
    return [
        Row(f"Slowest turn of `perfect` in {GAMES} games", f"{_slowest_turn():.2f} s"),
        Row("First look-up in the opening book", f"{first_lookup * 1000:.0f} ms"),
        Row("Opening book", f"{book_size / 1e6:.2f} MB"),
        Row("Winning strategy", f"{strategy_size / 1e3:.0f} kB"),
        Row(f"A full layer of the solver on {JOBS} cores", f"{_layer_seconds():.1f} s"),
        Row("Memory that a whole solve asks for", f"{resources.memory_needed(ONE_UP, None) / 1e9:.1f} GB"),
    ]


def _slowest_turn() -> float:
    """The first turn includes loading the book and the strategy."""
    slowest = 0.0
    for seed in range(GAMES):
        state, rngs, defence = oneup.start(), seat_rngs(seed, 2), bots.medium if seed % 2 else bots.random
        while not state.is_over:
            began = time.perf_counter()
            while state.to_move == 0 and not state.is_over:
                state = state.play(bots.perfect(state, rngs[0]))
            slowest = max(slowest, time.perf_counter() - began)
            while state.to_move == 1 and not state.is_over:
                state = state.play(defence(state, rngs[1]))
    return slowest


def _layer_seconds() -> float:
    use_cores(JOBS)
    depth, counter = ONE_UP.moves_before(11), ONE_UP.counter_max
    layers = Layers(ONE_UP, depth, JOBS)
    layers.end_at(depth)
    times = []
    for back in range(1, 7):
        began = time.perf_counter()
        layers.back_up(depth - back, 1, counter - back)
        times.append(time.perf_counter() - began)
    return sum(times[2:]) / len(times[2:])  # the first two also compile, and touch the memory
