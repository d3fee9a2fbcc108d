"""What a benchmark returns, and the measures that several share."""

import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil


class Row(NamedTuple):
    measure: str
    result: str


def press_seconds(panel, action, value):
    """How long a widget takes to answer a control, in the kernel."""
    began = time.perf_counter()
    panel.press(action, str(value))
    return time.perf_counter() - began


def use_cores(count):
    """Keep this process, and those that it starts, to so many cores. Only Linux can."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, range(os.cpu_count()))  # the system trims this to the cores that we may use
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:count])


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, ru_maxrss would include the parent's peak
        return int(status.read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0]) / 1_000
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource  # noqa: TID251

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
