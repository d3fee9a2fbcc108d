"""Writing SVG and HTML. Attribute values are always escaped; so is whatever goes through `text` or `escape`."""

import html
import math
import re

from onelib.views import palette

FONT = "system-ui, 'Segoe UI', 'DejaVu Sans', sans-serif"

Point = tuple[float, float]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(words: object) -> str:
    """The words as markup that shows them as they are."""
    return html.escape(_NOT_IN_XML.sub("\ufffd", str(words)))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element around `children`, which are markup already.

    `stroke_width=2` is written stroke-width="2" and `class_` is written class. None and False are left out.
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name}{written}>" if name in ("input", "img") else f"<{name}{written}>{''.join(children)}</{name}>"


def picture(width: float, height: float, label: str, *children: str, shown: float | None = None, **more: object) -> str:
    """A whole SVG, `shown` pixels wide. `label` is what a screen reader says."""
    scale = 1 if shown is None else shown / width
    attributes = {"role": "img", "aria_label": label, "font_family": FONT} | more
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=round(width * scale),
        height=round(height * scale),
        **attributes,
    )


def text(x: float, y: float, words: object, size: float = 14, fill: str = palette.INK, **more: object) -> str:
    """Words centred on the point, unless `text_anchor` says otherwise."""
    attributes: dict[str, object] = {"text_anchor": "middle", **more}
    return tag("text", escape(words), x=x, y=y + size * 0.36, font_size=size, fill=fill, **attributes)


def fitted(words: str, width: float, size: float) -> float:
    """`size`, or a smaller font size if the words would be wider than `width`."""
    return min(size, width / (0.62 * max(len(words), 1)))


def circle(x: float, y: float, radius: float, fill: str = "none", **more: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def rect(x: float, y: float, width: float, height: float, fill: str = "none", **more: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def line(start: Point, end: Point, stroke: str, width: float, **more: object) -> str:
    path = f"M{start[0]:g} {start[1]:g}L{end[0]:g} {end[1]:g}"
    return tag("path", d=path, stroke=stroke, stroke_width=width, stroke_linecap="round", **more)


def polygon(points: list[Point], fill: str, **more: object) -> str:
    return tag("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), fill=fill, **more)


def placed(x: float, y: float, *children: str, scale: float = 1) -> str:
    """The children, moved to the point and scaled."""
    return tag("g", *children, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def arrow(start: Point, end: Point, fill: str = palette.GUIDE, *, gap: float = 0, **more: object) -> str:
    """An arrow with a white edge, which stops `gap` short of both points."""
    length = math.dist(start, end) or 1
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tip = length - gap
    side = [(gap, 3.5), (tip - 15, 3.5), (tip - 15, 10.5)]
    outline = [*side, (tip, 0), *((along, -out) for along, out in reversed(side))]
    points = [
        (start[0] + along * across - out * down, start[1] + along * down + out * across) for along, out in outline
    ]
    return polygon(points, fill, stroke="#fff", stroke_width=1.5, stroke_linejoin="round", **more)


def glow(name: str, *stops: tuple[float, str], x: float = 0.5, y: float = 0.5, radius: float = 0.5) -> str:
    """A radial gradient, to fill with as url(#ol-name). Widgets keep ids that begin ol- apart from each other's."""
    colors = (tag("stop", offset=offset, stop_color=color) for offset, color in stops)
    return tag("radialGradient", *colors, id=f"ol-{name}", cx=x, cy=y, r=radius)


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):.10g}"
    return "true" if value is True else str(value) if isinstance(value, int) else escape(value)
