"""What a benchmark returns, and how it weighs its process."""

import resource
import sys
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, ru_maxrss would include the parent's peak
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1_000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
