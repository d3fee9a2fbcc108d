"""Whether the searches run compiled, and how a click is answered while they are still compiling.

Compiling takes about a minute, once. Meanwhile a panel asks a second Python that has no numba, and so gives the answer
that a browser would. Scripts and notebook cells always wait for the compiler, so that their seeds stay repeatable.
"""

import hashlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar, cast

from onelib.core import caches

if TYPE_CHECKING:
    import psutil

T = TypeVar("T")

_STAND_IN = "ONELIB_STAND_IN"  # set for the second Python
IS_STAND_IN = _STAND_IN in os.environ

# A numba that is installed but broken must raise its error, and not pass for a missing one.
IS_COMPILED = find_spec("numba") is not None and not IS_STAND_IN

# What a result says of itself when it had the smaller budget. It is empty at full strength.
if IS_COMPILED:
    BUDGET_NOTE = ""
elif IS_STAND_IN:
    BUDGET_NOTE = "The full coach is still getting ready, so this comes from a smaller search."
else:
    BUDGET_NOTE = "This comes from a smaller search than the notebooks make."

_is_in_a_click = ContextVar("is_in_a_click", default=False)


def effort(when_compiled: T, when_plain: T) -> T:
    """Plain Python is some hundreds of times slower, so it gets a smaller budget."""
    return when_compiled if IS_COMPILED else when_plain


@contextmanager
def in_a_click() -> Iterator[None]:
    """Meanwhile a person is waiting, so `promptly` does not wait for the compiler."""
    token = _is_in_a_click.set(True)
    try:
        yield
    finally:
        _is_in_a_click.reset(token)


def promptly(function: Callable[..., T], *args: object) -> T:
    """`function(*args)`, with the smaller budget if a click would otherwise wait for the compiler.

    The function, its arguments and its result must pickle. Changes that it makes to its arguments may be lost.
    """
    if not (IS_COMPILED and _is_in_a_click.get() and is_compiling()):
        return function(*args)
    answered = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as compiling; compiling._answer()"],
        input=pickle.dumps((function, args)),
        stdout=subprocess.PIPE,
        env={**os.environ, _STAND_IN: "1"},
        check=True,
    )
    outcome = pickle.loads(answered.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return cast(T, outcome)


def _answer() -> None:
    function, args = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*args)
    except Exception as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


def is_compiling() -> bool:
    """Whether `onelib warm` is at work in the background. The first call starts it, unless its work is done."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        if caches.load(_marker()) is None and (compiler := _compiler()).is_running():
            return bool(compiler.status() != psutil.STATUS_ZOMBIE)
    return False


def mark_compiled() -> None:
    caches.store(_marker(), b"", shared=True, replaces="warm-*")


@cache
def _compiler() -> "psutil.Process":
    """The `onelib warm` that another kernel or the server has started, or else a new one."""
    import psutil

    command = [sys.executable, "-P", "-m", "onelib", "warm"]
    with suppress(psutil.Error):
        if (pid := caches.load("compiler")) and (running := psutil.Process(int(pid))).cmdline()[1:] == command[1:]:
            return running
    started = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    caches.store("compiler", str(started.pid).encode())
    return started


@cache
def _marker() -> str:
    """The name that `onelib warm` leaves in the cache. It changes with the library, Python and numba."""
    from importlib.metadata import version

    digest = hashlib.sha256(f"{sys.version} {version('numba')} {version('numpy')}".encode())
    for path in sorted(caches.PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes())
    return f"warm-{digest.hexdigest()[:16]}"
