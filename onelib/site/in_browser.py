"""The host that runs in a browser's worker. Large files and libraries are fetched when Python first asks for them."""

import importlib
import io
import json
import lzma
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from onelib.site.visit import Emit, Visit

_HOME = Path(__file__).parents[2]  # where onelib was unpacked


def start(later: str, fetch: Callable[[str], Any]) -> Callable[[str, Emit], None]:
    """`later` is JSON: the addresses of "files", by their path, and of "libraries", by their name."""
    addresses = json.loads(later)
    files = {str(_HOME / path): address for path, address in addresses["files"].items()}
    libraries = addresses["libraries"]
    for path in map(Path, files):  # empty for now, so that a look round the folder finds them
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    def fetched(address: str) -> bytes:
        if not (content := fetch(address)):
            raise OSError("A part of the site could not be fetched. Go online, and reload the page.")
        return lzma.decompress(content.to_bytes())

    def supply(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and (path := str(details[0])) in files:
            content = fetched(files[path])
            del files[path]
            Path(path).write_bytes(content)
        elif event == "import" and (name := details[0].partition(".")[0]) in libraries:
            zipfile.ZipFile(io.BytesIO(fetched(libraries[name]))).extractall(_HOME)
            del libraries[name]
            importlib.invalidate_caches()

    sys.addaudithook(supply)  # Python calls it just before it opens any file or imports any module
    return Visit().handle
