"""The Jupyter shell round a panel."""

import base64
from typing import Any

import anywidget
import traitlets

from onelib.panels.base import STATIC, Panel
from onelib.views.display import png_width, svg_to_png

_ZOOM = 1.5  # stand-ins have this many dots to a pixel, so that they are sharp on fine screens


class Shell(anywidget.AnyWidget, Panel):
    """Makes a widget of a panel: `class Course(CoursePanel, Shell)`. Its picture shows wherever there is no kernel."""

    _esm = (STATIC / "base.js").read_text(encoding="utf-8")

    markup = traitlets.Unicode().tag(sync=True)
    announcement = traitlets.Unicode().tag(sync=True)

    def __init_subclass__(cls) -> None:
        if "_css" not in vars(cls):  # anywidget makes a subclass of its own, in which it is a trait
            cls._css = cls.styles()
        super().__init_subclass__()

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live: Any = super()._repr_mimebundle_(**options)
        data, metadata = live if isinstance(live, tuple) else (live, {})
        picture = self.picture()
        if isinstance(picture, str):
            picture = svg_to_png(picture, zoom=_ZOOM)
            metadata = {**metadata, "image/png": {"width": round(png_width(picture) / _ZOOM)}}
        words = f"{type(self).__name__}: run this cell to use it."
        return {**data, "image/png": base64.b64encode(picture).decode(), "text/plain": words}, metadata
