"""Building each board's table once, and keeping it in the user's cache folder."""

import hashlib
import zlib
from contextlib import suppress
from functools import lru_cache

import numpy as np

from onelib.core.files import cache_folder, read_at_most, write_whole
from onelib.core.progress_bars import progress_bar
from onelib.oneup.engine.rules import Rules
from onelib.oneup.search.kernel.bits import pack_rules
from onelib.oneup.search.kernel.bounds import NEVER, TABLE_HOLES, TABLE_SIZE, grow_table, start_table, walk_table
from onelib.oneup.search.steps import steps_apart

_FORMAT = 1  # raise this when the order of the entries changes
_CHECKSUM_BYTES = 4


def table_of(rules: Rules) -> np.ndarray:
    """What `bounds.bound` reads: all the distances on a board of 20 holes, or else the walks to each goal."""
    return _table(rules.board, rules.advanced)


@lru_cache(maxsize=6)
def _table(board: str, advanced: bool) -> np.ndarray:
    rules = Rules(board=board, advanced=advanced)
    holes = rules.layout.holes
    if len(holes) == TABLE_HOLES:
        return stored_table(rules)
    apart = steps_apart(rules)
    return walk_table(pack_rules(rules), np.array([[apart[a][b] for b in holes] for a in holes], np.uint8))


def stored_table(rules: Rules) -> np.ndarray:
    """The table from the cache. A missing or damaged one is built, and saved if the folder allows."""
    shape = repr((_FORMAT, rules.steps, rules.layout.goals)).encode()
    path = cache_folder() / f"oneup-distances-{hashlib.sha256(shape).hexdigest()[:16]}.bin"
    with suppress(OSError):
        content = read_at_most(path, TABLE_SIZE + _CHECKSUM_BYTES)
        if content[TABLE_SIZE:] == _checksum(shape, content[:TABLE_SIZE]):
            return np.frombuffer(content, np.uint8, TABLE_SIZE).copy()
    table = build_table(rules)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, table.tobytes() + _checksum(shape, table.tobytes()))
    return table


def build_table(rules: Rules) -> np.ndarray:
    """Breadth-first search outwards from the lined-up positions, which works since every step can be reversed."""
    game, table, queue = pack_rules(rules), np.full(TABLE_SIZE, NEVER, np.uint8), np.empty(TABLE_SIZE, np.int64)
    with progress_bar(TABLE_SIZE, "Measuring ONE UP distances (first use only)", unit="position", delay=0) as bar:
        start, end = 0, start_table(game, table, queue)
        for distance in range(1, NEVER):
            bar.update(end - start)
            start, end = end, grow_table(game, table, queue, start, end, distance)
    return table


def _checksum(shape: bytes, entries: bytes) -> bytes:
    return zlib.crc32(entries, zlib.crc32(shape)).to_bytes(_CHECKSUM_BYTES)
