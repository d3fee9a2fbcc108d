"""How states show themselves in a notebook, and SVG as PNG for readers whose notebook shows no SVG."""

import base64
import html
import importlib.util
import io
import re
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import resvg_py

from onelib import doubleup, oneup
from onelib.views.doubleup.pictures import table_svg
from onelib.views.oneup import words as oneup_words
from onelib.views.oneup.pictures import board_svg

_PNG_HEADER = 33  # bytes: the signature, and the chunk that must come first


@dataclass(frozen=True)
class Drawing:
    """An SVG that shows itself in a notebook."""

    svg: str
    words: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return _bundle(self.svg, self.words)


def oneup_bundle(state: oneup.State) -> dict[str, Any]:
    return _bundle(board_svg(state, caption=oneup_words.status(state)), repr(state))


def doubleup_bundle(state: doubleup.State) -> dict[str, Any]:
    """A state is the whole game, so every hand shows."""
    return _bundle(table_svg(state), repr(state))


def _bundle(svg: str, words: str) -> dict[str, Any]:
    return {"image/svg+xml": svg, "image/png": base64.b64encode(svg_to_png(svg)).decode(), "text/plain": words}


def svg_to_png(svg: str, *, zoom: float = 1, few_colors: bool = False) -> bytes:
    """The SVG as a PNG. It uses the font that comes with matplotlib, so it is the same on every machine.

    With `few_colors` it has only 256: a flat picture looks the same, and is a quarter of the size.
    """
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=zoom,
        skip_system_fonts=True,
        font_files=_font_files(),
        font_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
    )
    if few_colors:
        from PIL import Image

        Image.open(io.BytesIO(png)).quantize(method=Image.Quantize.FASTOCTREE).save(smaller := io.BytesIO(), "png")
        png = smaller.getvalue()
    label = re.search(r'<svg\b[^>]* aria-label="([^"]*)"', svg)
    return _described(bytes(png), html.unescape(label[1]) if label else "")


def _described(png: bytes, words: str) -> bytes:
    """The PNG with a description inside. Wherever the picture is stored, an export finds its alt text there."""
    chunk = b"iTXtDescription" + bytes(5) + words.encode()
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEADER] + framed + png[_PNG_HEADER:]


def png_width(png: bytes) -> int:
    return int(struct.unpack(">I", png[16:20])[0])


def _font_files() -> list[str]:
    # Found without importing matplotlib, which takes a good part of a second.
    spec = importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("onelib draws its pictures with matplotlib's fonts, but matplotlib is missing.")
    fonts = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return [str(fonts / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]
