"""The exported notebooks and manual, made light enough to keep offline and given a way back to the games."""

import base64
import io
import os
import re
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from onelib.site.shell import READING, Files, digest, web_file

Export = Callable[[Path], object]  # writes the HTML pages into a folder

_PICTURE = re.compile(r'src="(?:data:image/png;base64,([^"]+)|\.\./(figures/[^"]+\.png))"')
_WIDEST = 900
# AVIF makes a chart little more than half the size, but older Pillows lack it.
_HAS_AVIF = ".avif" in Image.registered_extensions()
_FORMAT, _SETTINGS = ("avif", {"quality": 38, "speed": 8, "max_threads": 1}) if _HAS_AVIF else ("webp", {"quality": 45})
_NAVIGATION = '<nav><a href="{up}../#more">‹ Games</a>{note}<a href="{up}index.html">Contents</a></nav>'


def reading_files(export: Export, *, lightens: bool = True) -> Files:
    """Lightening the pictures takes most of the time, and is of no use on this machine's own server."""
    pages: Files = {}
    pictures: Files = {}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        export(folder)

        def as_file(found: re.Match[str]) -> str:
            png = base64.b64decode(found[1].replace("%0A", "")) if found[1] else (folder / found[2]).read_bytes()
            name = f"pictures/{digest(png)}.{_FORMAT if lightens else 'png'}"
            pictures[name] = png
            return f'src="../{name}"'

        for path in sorted(folder.rglob("*.html")):
            name = path.relative_to(folder).as_posix()
            up = "../" * name.count("/")
            page = re.sub(r"(?s)<nav>.*?</nav>", "", path.read_text(encoding="utf-8"), count=1)
            navigation = _NAVIGATION.format(up=up, note="A still copy" * name.startswith("notebooks/"))
            head = f'{web_file("reading.css")}</style><link rel="icon" href="{up}../icon-192.png">'
            page = page.replace("</style>", head, 1).replace("<body>", "<body>" + navigation, 1)
            pages[name] = _PICTURE.sub(as_file, page).encode()
    if lightens:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            pictures = dict(zip(pictures, pool.map(_lighter, pictures.values()), strict=True))
    return {f"{READING}/{name}": content for name, content in (pictures | pages).items()}


def _lighter(png: bytes) -> bytes:
    drawn, content = Image.open(io.BytesIO(png)).convert("RGBA"), io.BytesIO()
    image = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn).convert("RGB")
    image.thumbnail((_WIDEST, image.height))
    image.save(content, _FORMAT, **_SETTINGS)
    return content.getvalue()
