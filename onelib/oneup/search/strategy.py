"""The winning strategy: a set of havens, positions for the first player to end a turn in.

Whatever the second player does from a haven, the first can win in the next turn or reach the next round's havens.
A position is one integer, its key. Each hole has a bit in two planes: the low plane is set for the first player
and for no one's bearings, the high plane for the second player and for no one's. Above come the barred step
and the round.
"""

import gzip
import json
import zlib
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from onelib.core.files import write_whole
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.engine.state import State
from onelib.oneup.search.placements import BOARD

STRATEGY_FILE = "strategy.json.gz"
LAST_ROUND = 5  # the strategy wins by this round
HOLES = len(BOARD.holes)
BARRED_SHIFT, HOLE_BITS, ROUND_SHIFT = 2 * HOLES, 5, 2 * HOLES + 10


def key_of(state: State, mirror: tuple[int, ...] = BOARD.symmetries[0]) -> int:
    """The key of the state's image in a mirror."""
    cells = "".join([state.cells[cell] for cell in reversed(mirror)])
    low, high = (cells.translate(plane) for plane in _planes(state.rules.colors))
    source, target = (mirror[BOARD.index[name or ""]] for name in state.barred) if state.barred else (0, 0)
    return int(high + low, 2) | (source | target << HOLE_BITS) << BARRED_SHIFT | state.counter << ROUND_SHIFT


def stored_key(state: State) -> int:
    """Of a position's mirror images, only the one with the least key is stored."""
    return min(key_of(state, mirror) for mirror in BOARD.symmetries)


@cache
def _planes(colors: str) -> tuple[dict[int, int], dict[int, int]]:
    return str.maketrans(f"{colors}.", "10110"), str.maketrans(f"{colors}.", "01110")


@cache
def steps_alone() -> dict[int, int]:
    """The fewest steps that line up four bearings with no others on the board, for each set of holes as bits."""
    steps = {sum(1 << hole for hole in goal): 0 for goal in BOARD.goals}
    slides = [1 << hole | 1 << near for hole in BOARD.holes for near in DEFAULT_RULES.steps[hole] if hole < near]
    queue = list(steps)
    for holes in queue:
        for slide in slides:
            if 0 != holes & slide != slide and holes ^ slide not in steps:
                steps[holes ^ slide] = steps[holes] + 1
                queue.append(holes ^ slide)
    return steps


def write_havens(path: Path, havens: Iterable[int]) -> None:
    """Gaps between sorted keys pack better than the keys do."""
    gaps = [int(key - before) for before, key in pairwise([0, *sorted(havens)])]
    write_whole(path, gzip.compress(json.dumps(gaps).encode(), mtime=0))


def read_havens(path: Path) -> list[int]:
    """The stored keys, in rising order."""
    try:
        return list(accumulate(json.loads(gzip.decompress(path.read_bytes()))))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise ValueError(f"The strategy {path} is damaged.") from error
