"""A progress bar for the first use on a machine, when the kernel has to be compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event

from onelib.core.progress import progress_bar


class _Counter(event.Listener):  # type: ignore[misc]
    def __init__(self, tick: Callable[[], object]) -> None:
        self._tick = tick

    def on_start(self, _: object) -> None:
        pass

    def on_end(self, _: object) -> None:
        self._tick()


@contextmanager
def showing_compilation(function: Any, show: bool = True) -> Iterator[None]:
    """Count the functions that numba compiles meanwhile, unless `function` is ready. The disk cache shows nothing."""
    if function.signatures or not show:
        yield
        return
    with (
        progress_bar(0, "Compiling Double Up (first use only)", unit=" functions") as bar,
        event.install_listener("numba:compile", _Counter(bar.update)),
    ):
        yield
