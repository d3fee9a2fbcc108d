"""The Python that a browser needs, in zips: onelib, which is loaded at the start, and libraries, loaded on demand."""

import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from onelib.core import caches
from onelib.oneup import Rules
from onelib.oneup.search.kernel import tables
from onelib.site.shell import Files, web_file

# Pure Python, and fetched on first import: the name that is imported, and the packages that come with it.
LIBRARIES = {
    "charset_normalizer": ("charset_normalizer",),
    "networkx": ("networkx",),
    "openpyxl": ("openpyxl", "et_xmlfile"),
}
STDLIB = "python_stdlib.zip"

# None of these folders is used in a browser.
_LEFT_OUT = {"__pycache__", "bundled", "commands", "phases", "training", "envs", "solver", "web", "widgets"}
_LEFT_OUT.add("book-advanced-true-counter_rises-turn.zip")  # 0.6 MB on every phone, for a cure that fails
_UNWANTED = re.compile(
    r"(_pydatetime|_pyio|_pyrepl|bdb|ctypes|doctest|ftplib|http|imaplib|mailbox|multiprocessing|optparse|pdb"
    r"|pickletools|poplib|profile|pstats|pydoc|smtplib|sqlite3|trace|unittest|wsgiref|xmlrpc)[./]"
    r"|encodings/(big5|cp(?!125|437|850)|euc|gb|iso2022|koi|mac_(?!roman\.)|shift)"
)
_LARGE = 60_000  # bytes: a larger data file is fetched when it is first opened
_TIMEOUT = 600  # seconds


def own_files() -> tuple[Files, Files]:
    """The package's code and small files, and its large data files."""
    found = {
        f"onelib/{name.as_posix()}": path.read_bytes()
        for path in sorted(caches.PACKAGE.rglob("*"))
        if path.is_file() and _LEFT_OUT.isdisjoint((name := path.relative_to(caches.PACKAGE)).parts)
    }
    # With a zip's own compression undone, the site's stronger one can work on it.
    found |= {name: zipped(_unzipped(content)) for name, content in found.items() if name.endswith(".zip")}
    for rules in (Rules(), Rules(advanced=True)):
        place, table = caches.as_installed(tables.file_name(rules), tables.for_plain_python(rules))
        found[f"onelib/{place.as_posix()}"] = table
    large = {name: content for name, content in found.items() if len(content) > _LARGE and not name.endswith(".py")}
    return {name: content for name, content in found.items() if name not in large}, large


def library_files(name: str) -> Files:
    """An installed library's code, without its tests."""
    return {
        path.as_posix(): path.read_binary()
        for part in LIBRARIES[name]
        for path in distribution(part).files or ()
        if path.suffix == ".py" and path.parts[0] == part and "tests" not in path.parts
    }


def library_licences() -> Files:
    return {
        f"{part}-{path.stem}.txt": path.read_binary()
        for parts in LIBRARIES.values()
        for part in parts
        for path in distribution(part).files or ()
        if path.name.upper().startswith("LICEN")
    }


def trimmed(stdlib: bytes) -> bytes:
    """Pyodide's standard library, without the large parts that no page can want."""
    return zipped({name: content for name, content in _unzipped(stdlib).items() if not _UNWANTED.match(name)})


def zipped(contents: Files) -> bytes:
    """Uncompressed, since a zip compresses better whole than file by file."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in contents.items():
            writer.writestr(zipfile.ZipInfo(name), content)  # a bare ZipInfo has a fixed date
    return archive.getvalue()


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def precompiled(pyodide: Files, packs: Files) -> Files:
    """The zips, and Pyodide's own library, with bytecode in place of source.

    Compiling takes much of a browser's start, and only Pyodide's own Python can write its bytecode. So this needs
    Node.js, and raises RuntimeError if that cannot run Pyodide.
    """
    if not (node := shutil.which("node")):
        raise RuntimeError("Node.js was not found")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        script = {name: web_file(name).encode() for name in ("precompile.mjs", "precompile.py")}
        for name, content in (pyodide | packs | script).items():
            (folder / name).write_bytes(content)
        try:
            command = [node, "precompile.mjs", json.dumps(list(packs))]
            subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=_TIMEOUT)
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace").splitlines()
            cause = next((line for line in reversed(said) if "Error" in line and len(line) < 300), error)
            raise RuntimeError(f"Node.js could not run Pyodide ({cause})") from error
        return {name: (folder / name).read_bytes() for name in (*packs, STDLIB)}
