"""Pyodide, from its makers' npm package. The version is pinned, and the package is checked against its digest."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from onelib.core.files import read_at_most
from onelib.site.shell import Files

VERSION = "314.0.7"
INTEGRITY = "sha512-0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
PACKAGE = f"pyodide@{VERSION}"
ARCHIVE = f"pyodide-{VERSION}.tgz"

_NEEDED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_MAX_BYTES = 20_000_000
_TIMEOUT = 300  # seconds
_OTHER_WAY = f"run `npm pack {PACKAGE}` on another machine and give the file with --pyodide {ARCHIVE}"


def pyodide_files(archive: Path | None = None) -> Files:
    """What a browser needs of the package: from this file, or else fetched by the user's npm."""
    content = _through_npm() if archive is None else read_at_most(archive, _MAX_BYTES)
    if f"sha512-{base64.b64encode(hashlib.sha512(content).digest()).decode()}" != INTEGRITY:
        source = archive or "What npm fetched"
        raise ValueError(f"{source} is not {ARCHIVE} as its makers published it: the checksum differs.")
    with tarfile.open(fileobj=io.BytesIO(content)) as package:
        return {name: file.read() for name in _NEEDED if (file := package.extractfile(f"package/{name}"))}


def _through_npm() -> bytes:
    if not (npm := shutil.which("npm")):
        raise ValueError(f"The site needs Pyodide, and npm was not found. Install Node.js with npm, or {_OTHER_WAY}.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", PACKAGE, "--ignore-scripts", "--prefer-offline", "--loglevel=error"]
        try:
            done = subprocess.run([*command, "--pack-destination", folder], capture_output=True, timeout=_TIMEOUT)
        except subprocess.TimeoutExpired:
            raise ValueError(f"npm did not fetch {PACKAGE} in {_TIMEOUT} s. Try again, or {_OTHER_WAY}.") from None
        if done.returncode or not Path(folder, ARCHIVE).exists():
            said = done.stderr.decode(errors="replace").strip()[:600]
            raise ValueError(f"npm could not fetch {PACKAGE}. Try again, or {_OTHER_WAY}. npm said:\n{said}")
        return Path(folder, ARCHIVE).read_bytes()
