"""The fitted networks, which turn a play's features into its chance of winning. `training/expert.py` fits them.

Each value of each feature has a row of UNITS weights. The rows are added up, negative sums are dropped, and one more
row weighs what is left into the log-odds of winning. Weights are whole numbers, so every machine gets the same answer.
"""

import struct
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.simulator.expert.features import FEATURES, VALUES

NETWORKS = ("two players", "more players", "scoring game")
UNITS, SCALE = 48, 512  # a weight of 1 is stored as SCALE
SHAPE = (FEATURES + 1, VALUES, UNITS)  # the last feature's place holds the final row
SIZE = SHAPE[0] * VALUES * UNITS
FILE = files("onelib.doubleup") / "data" / "expert.bin"

_HEADER = b"onelib double up expert 1\n"
_WEIGHTS = struct.Struct(f"<{len(NETWORKS) * SIZE}h")


def network_for(rules: Rules, players: int) -> str:
    return NETWORKS[2 if rules.target else players > 2]


@cache
def weights(network: str) -> "array[int]":
    content, first = FILE.read_bytes(), NETWORKS.index(network) * SIZE
    try:
        return array("h", _WEIGHTS.unpack(zlib.decompress(content.removeprefix(_HEADER)))[first : first + SIZE])
    except (zlib.error, struct.error):
        raise ValueError(f"The expert's weights in {FILE} are damaged. Install onelib again.") from None


def packed(all_weights: Iterable[int]) -> bytes:
    """The file that holds these weights, one network after another."""
    return _HEADER + zlib.compress(_WEIGHTS.pack(*all_weights), 9)


def log_odds(fitted: "array[int]", features: Sequence[int]) -> float:
    starts = [(feature * VALUES + value) * UNITS for feature, value in enumerate((*features, 0))]
    *rows, last = [fitted[start : start + UNITS] for start in starts]
    sums = map(sum, zip(*rows, strict=True))
    return float(sum(total * weight for total, weight in zip(sums, last, strict=True) if total > 0) / SCALE**2)
