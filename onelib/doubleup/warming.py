"""Compiling ahead of time, so that nobody waits for it in a lesson."""

from onelib.doubleup.adviser import advise
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.simulation import simulate


def warm() -> None:
    """Compile the simulator and the adviser into numba's disk cache. The same code serves every option and deck."""
    simulate(1)
    advise(deal().view(), rollouts=1)
