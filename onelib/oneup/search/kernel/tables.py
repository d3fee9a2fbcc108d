"""Building each board's table once, and keeping it in the cache."""

import hashlib
import zlib
from functools import lru_cache

from onelib.core import caches
from onelib.core.compiling import IS_COMPILED
from onelib.core.progress_bars import progress_bar
from onelib.oneup.engine.rules import Rules
from onelib.oneup.search.kernel import bounds, plain_bounds
from onelib.oneup.search.kernel.backend import Array, unfilled
from onelib.oneup.search.kernel.bits import pack_rules
from onelib.oneup.search.kernel.bounds import NEVER, TABLE_HOLES, TABLE_SIZE
from onelib.oneup.search.steps import steps_apart

_FORMAT = 2  # raise this when the file or the order of its entries changes


def table_of(rules: Rules) -> Array:
    """What `bounds.bound` reads: all the distances on a board of 20 holes, or else the walks to each goal."""
    return _table(rules.board, rules.advanced)


@lru_cache(maxsize=6)
def has_every_distance(rules: Rules) -> bool:
    """Whether `table_of` gives true distances. Plain Python has them only if it finds them stored."""
    return len(rules.layout.holes) == TABLE_HOLES and (IS_COMPILED or caches.load(file_name(rules)) is not None)


@lru_cache(maxsize=6)
def _table(board: str, advanced: bool) -> Array:
    rules = Rules(board=board, advanced=advanced)
    holes = rules.layout.holes
    if not IS_COMPILED:
        # Plain Python would take minutes to build a table, so without a stored one it makes do with the walks.
        stored = _read(rules) if len(holes) == TABLE_HOLES else None
        return plain_bounds.from_table(rules, stored) if stored else plain_bounds.from_walks(rules)
    if len(holes) == TABLE_HOLES:
        import numpy as np

        return np.frombuffer(stored_table(rules), np.uint8).copy()
    apart = steps_apart(rules)
    return bounds.walk_table(pack_rules(rules), [[apart[a][b] for b in holes] for a in holes])


def stored_table(rules: Rules) -> bytes:
    """The table from the cache. A missing or damaged one is built, and saved if the folder allows."""
    pack_rules(rules)  # refuses an option that it does not know
    if table := _read(rules):
        return table
    table = bytes(build_table(rules))
    caches.store(file_name(rules), zlib.compress(table, level=4))
    return table


def build_table(rules: Rules) -> Array:
    """Breadth-first search outwards from the lined-up positions, which works since every step can be reversed."""
    import numpy as np

    game, table, queue = pack_rules(rules), np.full(TABLE_SIZE, NEVER, np.uint8), unfilled(TABLE_SIZE)
    with progress_bar(TABLE_SIZE, "Measuring ONE UP distances (first use only)", unit="position", delay=0) as bar:
        start, end = 0, bounds.start_table(game, table, queue)
        for distance in range(1, NEVER):
            bar.update(end - start)
            start, end = end, bounds.grow_table(game, table, queue, start, end, distance)
    return table


def file_name(rules: Rules) -> str:
    shape = repr((_FORMAT, rules.steps, rules.layout.goals)).encode()
    return f"oneup-distances-{hashlib.sha256(shape).hexdigest()[:16]}.bin"


def for_plain_python(rules: Rules) -> bytes:
    """What a browser's cache holds under `file_name`: no more of the table than plain Python reads."""
    return zlib.compress(plain_bounds.folded(rules, stored_table(rules)))


def _read(rules: Rules) -> bytes | None:
    content = caches.load(file_name(rules))
    return zlib.decompress(content) if content else None
