"""Where onelib keeps what it builds, and how it reads and writes files safely."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from onelib.core.checks import quote

PathLike = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # any bytes are valid in the last
# With no byte order mark, UTF-16 is often valid UTF-8 too. Its first letter gives it away, by where the zero byte is.
_BY_FIRST_ZERO = {0: ["utf_32", "utf_16_be", "latin_1"], 1: ["utf_16_le", "latin_1"]}


def cache_folder() -> Path:
    """The user's cache folder for onelib, or ONELIB_CACHE if that is set. It may not exist yet."""
    if place := os.environ.get("ONELIB_CACHE"):
        return Path(place)
    try:
        import platformdirs
    except ImportError:  # as in a browser
        return Path(os.path.expanduser("~/.cache/onelib"))
    return Path(platformdirs.user_cache_dir("onelib"))


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Give the name of a file or folder, as text or a Path, not {quote(path)}.")
    return Path(path).expanduser()


def write_whole(path: PathLike, content: bytes | memoryview) -> None:
    """Write a file so that a failure part-way leaves what was there before."""
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file to write a piece at a time. It takes the place of `path` only once it is whole."""
    target = Path(os.path.realpath(checked_path(path)))
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        error.filename = os.fspath(path)  # the draft's name would mean nothing to the user
        raise
    finally:
        draft.unlink(missing_ok=True)


def read_at_most(path: PathLike, limit: int) -> bytes:
    """The file's bytes, up to one past `limit`: enough to tell that it is too big without loading it."""
    with checked_path(path).open("rb") as file:
        return file.read(limit + 1)


def decode(content: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16, UTF-32 or the old Windows encoding."""
    from charset_normalizer import from_bytes

    # With the least sample and no threshold, the first encoding that fits wins. By default the reading most like prose
    # would, and a drawn board or JSON can look more so when misread.
    fitting = _BY_FIRST_ZERO.get(content.find(0), _ENCODINGS)
    matches = from_bytes(
        content, cp_isolation=fitting, chunk_size=1, steps=1, threshold=100, preemptive_behaviour=False
    )
    return str(matches.best())
