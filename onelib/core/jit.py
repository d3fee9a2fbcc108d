"""Compiling with numba. Only modules that load on first use import this one."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from onelib.core.code_cache import CodeCache
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import GAMMA

F = TypeVar("F", bound=Callable[..., Any])


class _Progress(event.Listener):  # type: ignore[misc]
    """Counts the functions in a bar while numba compiles one of ours. Loading from the disk cache shows nothing."""

    def __init__(self) -> None:
        self._depth = 0  # numba compiles one function at a time, and with it those that it calls
        self._bar: Any = None

    def on_start(self, compiling: Any) -> None:
        if self._depth == 0 and str(compiling.data["dispatcher"].py_func.__module__).startswith("onelib."):
            self._bar = progress_bar(0, "Compiling (first use only)", unit=" functions")
        self._depth += 1

    def on_end(self, _: object) -> None:
        self._depth -= 1
        if self._bar is not None:
            self._bar.update()
            if self._depth == 0:
                self._bar.close()
                self._bar = None


event.register("numba:compile", _Progress())


def compiled_with(**options: Any) -> Callable[[F], F]:
    """`numba.njit` with these options, and our own disk cache."""

    def decorate(function: F) -> F:
        dispatcher = numba.njit(nogil=True, **options)(function)
        dispatcher._cache = CodeCache(function)
        return cast(F, dispatcher)

    return decorate


def compiled(function: F) -> F:
    return compiled_with()(function)


@compiled
def mix(z: np.uint64) -> np.uint64:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@compiled
def derive(seed: np.uint64, stream: int) -> np.uint64:
    """The compiled twin of `rng.derive`."""
    return mix(mix(np.uint64(seed)) + np.uint64(stream + 1) * np.uint64(GAMMA))


@compiled
def below(states: np.ndarray, which: int, n: int) -> int:
    """The compiled twin of `Rng.below`, on the generator whose uint64 state is `states[which]`."""
    states[which] += np.uint64(GAMMA)
    return int(np.int64((mix(states[which]) >> np.uint64(32)) * np.uint64(n) >> np.uint64(32)))
