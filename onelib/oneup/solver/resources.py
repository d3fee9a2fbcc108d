"""Whether this machine has room for a solve, found out before it starts."""

import shutil
import tempfile
from pathlib import Path

import psutil

from onelib.oneup.search.shape import ONE_UP, Shape
from onelib.oneup.solver.induction import has_tail

# Where a container's memory limit is, under each version of cgroups. psutil sees only the whole machine.
LIMIT_FILES = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
_PROGRAM_BYTES = 1_000_000_000  # Python, numba and the tables of reorderings
_RESULT_BYTES = 10_000_000
_EVERY_PATTERN_BY = 20  # rounds, even of one move a turn
TABLES_BYTES = 2_200_000_000


def memory_needed(game: Shape, rounds: int | None) -> int:
    """Two layers and their mirrored rows; then the outcomes within a turn, the strategy's layers, or a checkpoint."""
    outcomes = (game.counter_max or 0) / 4 if has_tail(game, rounds) else 0
    layers = 3.4 if game.advanced else 3  # most jumps lead to a mirrored row
    return _PROGRAM_BYTES + round(_layer_bytes(game, rounds) * (layers + max(outcomes + 0.3, 1.8 * (game == ONE_UP))))


def disk_needed(game: Shape, rounds: int | None) -> int:
    """Two checkpoints and the draft of one. Each packs to well under a third of a layer."""
    return _RESULT_BYTES + _layer_bytes(game, rounds)


def check_memory(game: Shape, rounds: int | None) -> None:
    if (needed := memory_needed(game, rounds)) > (free := _free_memory()):
        raise ValueError(
            f"This solve needs {_gb(needed)} of memory, but only {_gb(free)} is free. "
            "Close other programs or use a larger machine. The opening books that come with onelib need no solve."
        )


def check_disk(folder: Path, needed: int, remedy: str) -> None:
    """Make the folder, and raise ValueError if its disk is short or OSError if it cannot be written."""
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    if needed > (free := shutil.disk_usage(folder).free):
        raise ValueError(f"This solve needs {_gb(needed)} of disk in {folder}, but only {_gb(free)} is free. {remedy}")


def _layer_bytes(game: Shape, rounds: int | None) -> int:
    moves = game.moves_before(min(rounds or _EVERY_PATTERN_BY, _EVERY_PATTERN_BY) + 1)
    return 2 * game.colorings * len(game.patterns(moves if not has_tail(game, rounds) else 2 * _EVERY_PATTERN_BY))


def _free_memory() -> int:
    limits = [path.read_text(encoding="utf-8").strip() for path in LIMIT_FILES if path.is_file()]
    return min([psutil.virtual_memory().available, *(int(limit) for limit in limits if limit.isdigit())])


def _gb(size: int) -> str:
    return f"{size / 1e9:.2f} GB"
