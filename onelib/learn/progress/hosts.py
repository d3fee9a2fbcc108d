"""Whose progress a new panel gets, and the folder in which Jupyter keeps it."""

import os
import sys
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from onelib.core.files import read_at_most, write_whole
from onelib.learn.progress.file_format import MAX_BYTES
from onelib.learn.progress.store import Progress

_chosen: ContextVar[Progress | None] = ContextVar("progress", default=None)


def current() -> Progress:
    """The progress that the host is `using`, or else that of the person at the notebook.

    Where nobody is there, as in a script, a test or a headless run of a notebook, it is a new one in memory.
    """
    if chosen := _chosen.get():
        return chosen
    place = os.environ.get("ONELIB_PROGRESS", "")
    if place.lower() == "off" or not is_attended():
        return Progress()
    return _on_disk(place)


@contextmanager
def using(progress: Progress) -> Iterator[Progress]:
    """Panels that are made within this keep their progress there, for as long as they live."""
    token = _chosen.set(progress)
    try:
        yield progress
    finally:
        _chosen.reset(token)


class Folder(MutableMapping[str, str]):
    """A file for each text. The folder is made when the first is written."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __getitem__(self, key: str) -> str:
        try:
            return read_at_most(self._file(key), MAX_BYTES).decode("utf-8-sig", errors="replace")
        except FileNotFoundError:
            raise KeyError(key) from None

    def __setitem__(self, key: str, text: str) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        write_whole(self._file(key), text.encode())

    def __delitem__(self, key: str) -> None:
        self._file(key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[str]:
        files = self.path.glob("*+*.progress.json")
        return (file.name.removesuffix(".progress.json").replace("+", "/") for file in files)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _file(self, key: str) -> Path:
        return self.path / f"{key.replace('/', '+')}.progress.json"


@cache
def _on_disk(place: str) -> Progress:
    import platformdirs

    folder = Path(place).expanduser() if place else platformdirs.user_data_path("onelib") / "progress"
    return Progress(Folder(folder.absolute()), page=Path(os.environ.get("JPY_SESSION_NAME", "")).stem)


def is_attended() -> bool:
    """Whether a front end with a person at it asked for this code to be run.

    Such a front end offers to answer `input()`. nbconvert and nbmake do not.
    """
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython.get_ipython(), "kernel", None) if ipython else None
    return bool(kernel and kernel.get_parent().get("content", {}).get("allow_stdin"))
