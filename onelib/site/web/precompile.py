"""Run by Pyodide while the site is built: puts bytecode in place of source, in zips in the working folder."""

import importlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Callable
from functools import partial

_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header of a sourceless .pyc


def precompile(own: str, *libraries: str) -> None:
    for pack in (own, *libraries):
        _rewrite(pack, partial(_compiled, keeps_docstrings=pack == own))
        with zipfile.ZipFile(pack) as archive:
            archive.extractall("unpacked")
    sys.path.append("unpacked")
    with zipfile.ZipFile(own) as archive:
        unusable = {name for name in archive.namelist() if name.endswith(".pyc") and not _imports(name)}
    _rewrite(own, lambda name, content: {} if name in unusable else {name: content})
    # Bytecode is larger than source, so of the standard library only what has been imported is compiled.
    used = {str(getattr(module, "__file__", "")).partition(".zip/")[2] for module in list(sys.modules.values())}
    _rewrite(
        "python_stdlib.zip",
        lambda name, source: _compiled(name, source, "pyodide" in name) if name in used else {name: source},
    )


def _imports(path: str) -> bool:
    """Whether the module can be imported. Those that need numpy or the like cannot."""
    name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
    if name.endswith("__main__"):
        return False
    try:
        importlib.import_module(name)
    except ImportError:
        return False
    return True


def _compiled(name: str, content: bytes, keeps_docstrings: bool) -> dict[str, bytes]:
    if not name.endswith(".py"):
        return {name: content}
    code = compile(content, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return {f"{name}c": _UNCHECKED + marshal.dumps(code)}


def _rewrite(pack: str, replacement: Callable[[str, bytes], dict[str, bytes]]) -> None:
    contents: dict[str, bytes] = {}
    with zipfile.ZipFile(pack) as archive:
        for name in archive.namelist():
            contents |= replacement(name, archive.read(name))
    with zipfile.ZipFile(pack, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content)
