"""A disk cache for numba that cannot go stale.

numba's own looks only at the file that a function is in, though it builds in the functions and constants of others.
This one is keyed on the text of that file and of every onelib module that it imports, directly or not. Data read from
other files must therefore reach compiled code as an argument, never as a global.
"""

import ast
import hashlib
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize

from onelib.core import IMPORTED_AT, caches


class CodeCache(caching.NullCache):  # type: ignore[misc]
    """One function's machine code, in a file for each signature. Whatever goes wrong, numba compiles instead."""

    def __init__(self, function: Any) -> None:
        self._function = function
        self._sources = fingerprint(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(Exception):
            if self._sources and (content := caches.load(self._stem(signature, context) + self._sources)):
                return compiler.CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            if self._sources and not (result.lifted or result.library.has_dynamic_globals):
                stem, content = self._stem(signature, result.target_context), serialize.dumps(result._reduce())
                caches.store(stem + self._sources, content, shared=True, replaces=stem + "*")

    def _stem(self, signature: Any, context: Any) -> str:
        function = self._function
        which = (function.__module__, function.__qualname__, str(signature))
        enclosed = serialize.dumps([cell.cell_contents for cell in function.__closure__ or ()])
        return f"code-{function.__name__}-{_digest((which, enclosed, context.codegen().magic_tuple()))}-"


@cache
def fingerprint(module: str) -> str | None:
    """A digest of all that the module's compiled code rests on, or None if that cannot be known."""
    texts: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in texts and (path := _source_file(name)):
            # After an upgrade under a running kernel, the text on disk is not the code in memory.
            if IMPORTED_AT < max(path.stat().st_mtime, path.stat().st_ctime) < time.time() + 1:
                return None
            texts[name], imports = _read(path)
            waiting += imports
    tools = (sys.version, numba.__version__, np.__version__)
    return _digest((tools, sorted(texts.items()))) if texts else None


@cache
def _source_file(module: str) -> Path | None:
    top, *parts = module.split(".")
    base = caches.PACKAGE.joinpath(*parts)
    found = (path for path in (base / "__init__.py", base.with_suffix(".py")) if path.is_file())
    return next(found, None) if top == "onelib" else None


@cache
def _read(path: Path) -> tuple[bytes, list[str]]:
    text = path.read_bytes()
    return hashlib.sha256(text).digest(), list(_imports(ast.parse(text)))


def _imports(node: ast.AST) -> Iterator[str]:
    """The dotted names imported outside functions. Some are not modules, and so have no file."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            yield str(child.module)
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        elif not isinstance(child, ast.FunctionDef | ast.expr):
            yield from _imports(child)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
