"""How an SVG shows itself in a notebook, and its PNG for readers whose notebook shows no SVG."""

import base64
import importlib.util
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import resvg_py
from PIL import Image
from PIL.PngImagePlugin import PngInfo


@dataclass(frozen=True)
class Drawing:
    """An SVG that shows itself in a notebook."""

    svg: str
    words: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        png = base64.b64encode(svg_to_png(self.svg)).decode()
        return {"image/svg+xml": self.svg, "image/png": png, "text/plain": self.words}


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
    image: Image.Image = Image.open(io.BytesIO(png))
    if few_colors:
        image = image.quantize(method=Image.Quantize.FASTOCTREE)
    facts = PngInfo()  # wherever the picture is stored, an export finds its alt text here
    facts.add_itxt("Description", ElementTree.fromstring(svg).get("aria-label", ""))
    image.save(described := io.BytesIO(), "png", pnginfo=facts)
    return described.getvalue()


def png_width(png: bytes) -> int:
    return Image.open(io.BytesIO(png)).width


def _font_files() -> list[str]:
    # Found without importing matplotlib, which takes a good part of a second.
    spec = importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("onelib draws its pictures with matplotlib's fonts, but matplotlib is missing.")
    fonts = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return [str(fonts / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]
