"""Whether this machine has room for a solve, found out before it starts."""

import shutil
import tempfile
from pathlib import Path

import psutil

from onelib.oneup.search.shape import Shape
from onelib.oneup.solver.induction import depth_needed

# Where a container's memory limit is, under each version of cgroups. psutil sees only the whole machine.
LIMIT_FILES = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
_PROGRAM_BYTES = 1_000_000_000  # Python, numba and the tables of reorderings
_RESULT_BYTES = 10_000_000


def memory_needed(game: Shape, rounds: int | None) -> int:
    """Two layers and their mirrored rows, and either the outcomes within a turn or the layers for the strategy."""
    layer = _layer_bytes(game, rounds)
    return _PROGRAM_BYTES + round(layer * (2.8 + max(game.counter_max / 4, 2)))


def disk_needed(game: Shape, rounds: int | None) -> int:
    """Two checkpoints and the draft of one. Each packs to well under a third of a layer."""
    return _RESULT_BYTES + _layer_bytes(game, rounds)


def check_room(game: Shape, rounds: int | None, folder: Path) -> None:
    """Make the folder, and raise ValueError if memory or disk is short or OSError if it cannot be written."""
    if (needed := memory_needed(game, rounds)) > (free := _free_memory()):
        raise ValueError(
            f"This solve needs {_gb(needed)} of memory, but only {_gb(free)} is free. "
            "Close other programs or use a larger machine. The opening book that comes with onelib needs no solve."
        )
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    if (needed := disk_needed(game, rounds)) > (free := shutil.disk_usage(folder).free):
        raise ValueError(
            f"This solve needs {_gb(needed)} of disk in {folder}, but only {_gb(free)} is free. Use another --folder."
        )


def _layer_bytes(game: Shape, rounds: int | None) -> int:
    return 2 * game.colorings * len(game.patterns(depth_needed(game, rounds)))


def _free_memory() -> int:
    limits = [path.read_text(encoding="utf-8").strip() for path in LIMIT_FILES if path.is_file()]
    return min([psutil.virtual_memory().available, *(int(limit) for limit in limits if limit.isdigit())])


def _gb(size: int) -> str:
    return f"{size / 1e9:.2f} GB"
