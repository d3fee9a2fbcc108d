"""A package lists its public names once, as imports in its `__init__.pyi`. Type checkers read that file as it is.

Here each name is loaded on first use, so that `import onelib` stays light.
"""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any


def lazy_names(package: str) -> tuple[list[str], Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__all__`, `__getattr__` and `__dir__`."""
    module = sys.modules[package]
    stub = ast.parse(Path(module.__path__[0], "__init__.pyi").read_bytes())
    homes = {alias.name: line.module for line in stub.body if isinstance(line, ast.ImportFrom) for alias in line.names}

    def load(name: str) -> Any:
        if home := homes.get(name):
            setattr(module, name, getattr(import_module(f"{package}.{home}"), name))
            return getattr(module, name)
        if name in homes or name in homes.values():
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return sorted(homes), load, lambda: sorted({*vars(module), *homes})
