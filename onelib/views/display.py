"""How states show themselves in a notebook, and SVG as PNG for readers whose notebook shows no SVG."""

import base64
import importlib.util
import io
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

import resvg_py
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from onelib import doubleup, oneup
from onelib.views.doubleup.pictures import table_svg
from onelib.views.oneup import words as oneup_words
from onelib.views.oneup.explanation_svg import explanation_svg, explanation_words
from onelib.views.oneup.pictures import board_svg
from onelib.views.oneup.winning_plan import plan_svg

if TYPE_CHECKING:
    from onelib.oneup.explanations import Explanation


@dataclass(frozen=True)
class Drawing:
    """An SVG that shows itself in a notebook."""

    svg: str
    words: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return _bundle(self.svg, self.words)


def oneup_bundle(state: oneup.State) -> dict[str, Any]:
    return _bundle(board_svg(state, caption=oneup_words.status(state)), repr(state))


def explanation_bundle(graph: "Explanation") -> dict[str, Any]:
    return _bundle(explanation_svg(graph), explanation_words(graph))


def doubleup_bundle(state: doubleup.State) -> dict[str, Any]:
    """A state is the whole game, so every hand shows."""
    return _bundle(table_svg(state), repr(state))


def plan_drawing(plan: oneup.WinningPlan, *, as_graph: bool) -> Drawing:
    return Drawing(plan_svg(plan, as_graph=as_graph), repr(plan))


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
