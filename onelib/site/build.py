"""The static site: the page, Pyodide and the packs, and a service worker that keeps them all for use offline."""

import gzip
import json
import lzma
import sysconfig
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path, PurePosixPath

from onelib.site import packs, pyodide
from onelib.site.reading import reading_files
from onelib.site.shell import Files, digest, page_files, web_file

_OWN = "onelib.zip"
_WORKER = "offline.js"


def site_files(export: Callable[[], Files], archive: Path | None = None, say: Callable[[str], None] = print) -> Files:
    """Every file of the site, each after those that it names. `export` gives the notebooks and the manual as HTML."""
    say(f"Taking Pyodide {pyodide.VERSION} from {archive or 'npm'}")
    runtime = pyodide.pyodide_files(archive)
    say("Packing the library")
    runtime[packs.STDLIB] = packs.trimmed(runtime[packs.STDLIB])
    code, large = packs.own_files()
    zips = {_OWN: packs.zipped(code)} | {f"{n}.zip": packs.zipped(packs.library_files(n)) for n in packs.LIBRARIES}
    say("Writing the notebooks and the manual")
    with ThreadPoolExecutor() as pool:  # Node.js and the compressor work meanwhile
        precompiling = pool.submit(packs.precompiled, runtime, zips)
        compressing = pool.map(lzma.compress, large.values())
        files = reading_files(export())
    large = dict(zip(large, compressing, strict=True))
    try:
        zips = precompiling.result()
        runtime[packs.STDLIB] = zips[packs.STDLIB]
    except RuntimeError as error:
        say(f"{error}, so nothing is precompiled. The site will work, but will start more slowly.")

    def added(name: str, content: bytes) -> str:
        path = PurePosixPath(name)
        address = f"data/{path.stem}-{digest(content)}{path.suffix}"
        files[address] = content
        return address

    # Hosts differ in the types that they give to .mjs and .wasm, and in what they compress.
    first = {
        "loader": added("pyodide.js", runtime["pyodide.mjs"]),
        "glue": added("pyodide-glue.js", runtime["pyodide.asm.mjs"]),
        "wasm": added("pyodide-wasm.bin", _gzipped(runtime["pyodide.asm.wasm"])),
        "stdlib": added("stdlib.bin", _gzipped(runtime[packs.STDLIB])),
        "onelib": added("onelib.bin", _gzipped(zips[_OWN])),
    }
    host = {
        "first": first,
        "bytes": sum(len(files[first[part]]) for part in ("wasm", "stdlib", "onelib")),
        "lock": {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}},
        "later": {
            "files": {name: added(f"{PurePosixPath(name).stem}.bin", content) for name, content in large.items()},
            "libraries": {n: added(f"{n}.bin", lzma.compress(zips[f"{n}.zip"])) for n in packs.LIBRARIES},
        },
    }
    return with_offline_copy(files | _licences() | page_files(host))


def with_offline_copy(files: Files) -> Files:
    """These files, and the service worker that keeps them. GitHub Pages is told to publish them as they are."""
    kept = json.dumps({name: digest(files[name]) for name in sorted(files.keys() - {_WORKER, ".nojekyll"})}, indent=0)
    worker = f'const BUILD = "{digest(kept.encode())}";\nconst FILES = {kept};\n\n{web_file(_WORKER)}'
    return files | {_WORKER: worker.encode(), ".nojekyll": b""}


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _licences() -> Files:
    texts = {"pyodide.txt": web_file("pyodide-licence.txt").replace("$version", pyodide.VERSION).encode()}
    with suppress(OSError):
        texts["python.txt"] = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_bytes()
    return {f"licences/{name}": text for name, text in (texts | packs.library_licences()).items()}
