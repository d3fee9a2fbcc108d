"""Keeping what is slow to build. A file that is missing, damaged or cannot be written only means building again.

There are two folders: one inside the installed package, which serves every account, and the user's own.
"""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from onelib.core.files import cache_folder, read_at_most, write_whole

PACKAGE = Path(__file__).parents[1]
_SHARED = PACKAGE / "__pycache__" / "built"
_CHECKSUM_BYTES = 16
_MOST_BYTES = 100_000_000
_KEEP_SECONDS = 7 * 24 * 3600  # two installs may share a user's folder, so a rival version is not removed at once

_unshared: list[str] | None = None  # while `sharing`, the names that the package's folder would not take


def load(name: str) -> bytes | None:
    """What `store` was given under this name, if a sound copy is found."""
    for folder in (_SHARED, cache_folder()):
        with suppress(OSError):
            sealed = read_at_most(folder / name, _MOST_BYTES)
            content = sealed[:-_CHECKSUM_BYTES]
            if sealed[-_CHECKSUM_BYTES:] == _checksum(name, content):
                if _unshared is not None and folder != _SHARED and not _write(_SHARED, name, content):
                    _unshared.append(name)
                return content
    return None


def store(name: str, content: bytes, shared: bool = False, replaces: str = "") -> None:
    """Keep `content` for the user, or if `shared` for everyone where that is allowed.

    `replaces` is a glob of earlier versions, which are removed once they are a week old.
    """
    if (shared or _unshared is not None) and _write(_SHARED, name, content, replaces):
        return
    if _unshared is not None:
        _unshared.append(name)
    _write(cache_folder(), name, content, replaces)


@contextmanager
def sharing() -> Iterator[list[str]]:
    """Meanwhile, put all that is loaded or stored in the package's folder. The list gains what could not be."""
    global _unshared
    _unshared = []
    try:
        yield _unshared
    finally:
        _unshared = None


def as_installed(name: str, content: bytes) -> tuple[Path, bytes]:
    """The file that would let a copy of this package `load` the content: its place in the package, and its bytes."""
    return (_SHARED / name).relative_to(PACKAGE), _sealed(name, content)


def _write(folder: Path, name: str, content: bytes, replaces: str = "") -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, _sealed(name, content))
    except OSError:
        return False
    with suppress(OSError):
        if folder == _SHARED:  # as readable as the package itself, whatever the writer's umask
            (folder / name).chmod(Path(__file__).stat().st_mode)
            for made in (folder, folder.parent):
                made.chmod(PACKAGE.stat().st_mode)
        for earlier in folder.glob(replaces) if replaces else ():
            if time.time() - earlier.stat().st_mtime > _KEEP_SECONDS:
                earlier.unlink()
    return True


def _sealed(name: str, content: bytes) -> bytes:
    return content + _checksum(name, content)


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()[:_CHECKSUM_BYTES]
