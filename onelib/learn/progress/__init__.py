"""A learner's progress, which the panels keep between visits, and whose a new panel gets. See docs/progress.md."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from onelib.learn.progress.file_format import MAX_BYTES as MAX_BYTES
from onelib.learn.progress.file_format import read as read
from onelib.learn.progress.file_format import section_name as section_name
from onelib.learn.progress.store import Folder as Folder
from onelib.learn.progress.store import Progress as Progress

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
