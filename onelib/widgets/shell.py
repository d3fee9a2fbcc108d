"""The Jupyter shell round a panel."""

import base64
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from onelib.learn.progress import is_attended
from onelib.panels.base import Panel
from onelib.views.display import png_width, svg_to_png
from onelib.views.svg import tag

_ZOOM = 1.5  # stand-ins have this many dots to a pixel, so that they are sharp on fine screens

# A notebook saved from JupyterLab and opened under a new kernel has an error where each widget was, though it holds
# their pictures. So a hidden output follows each widget, which these styles show in place of that error.
_LOST = ".jp-OutputArea-child:has(> .jupyter-widgets):not(:has(.onelib))"
_SPARE = ".jp-OutputArea-child:has(> * > .ol-asleep)"
_ASLEEP_STYLES = f"""
{_SPARE}, {_LOST}:has(+ * .ol-asleep) {{ display: none; }}
{_LOST} + {_SPARE} {{ display: flex; }}
{_LOST} + * .ol-asleep {{ display: block !important; }}
"""
_WAKE = "This is only a picture, until you choose Run > Run All Cells. Your progress comes back with it."


def display_asleep(markup: str) -> None:
    """Follow a widget with what is to show in its place once its kernel has gone."""
    if is_attended():
        asleep = tag("div", tag("p", tag("strong", _WAKE)), markup, class_="ol-asleep", style="display: none")
        display({"text/html": tag("style", _ASLEEP_STYLES) + asleep}, raw=True)  # type: ignore[no-untyped-call]


class _Channel(ipywidgets.Widget):  # type: ignore[misc]
    """Carries a panel's markup and messages.

    anywidget's own model cannot: if its script takes over two seconds to load, as on a busy machine, it drops every
    message from then on.
    """

    markup = traitlets.Unicode().tag(sync=True)
    announcement = traitlets.Unicode().tag(sync=True)
    revision = traitlets.Int().tag(sync=True)  # by which a view learns that it has missed some markup

    @traitlets.observe("markup")
    def _count(self, _: object) -> None:
        self.revision += 1


class Shell(anywidget.AnyWidget, Panel):
    """Makes a widget of a panel: `class Course(CoursePanel, Shell)`. Its picture shows wherever there is no kernel."""

    _esm = Panel.script(Path(__file__).with_name("jupyter.js").read_text(encoding="utf-8"))
    _css = Panel.styles()

    markup = traitlets.Unicode()
    announcement = traitlets.Unicode()
    channel_id = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self._channel, self._revision_sent = _Channel(), 0
        super().__init__(channel_id=self._channel.model_id)
        for name in ("markup", "announcement"):
            traitlets.dlink((self, name), (self._channel, name))
        self._channel.on_msg(self._heard)

    def _heard(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "resend" in message:
            self._channel.send_state()
            self.send({"done": message["view"], "resent": True})
        else:
            self.receive(message, buffers)

    def send(self, content: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        self._channel.send({**content, "revision": self._channel.revision}, buffers)

    def working(self, words: str) -> None:
        if self._revision_sent != self._channel.revision:  # or what is found meanwhile would be held to the end
            self._revision_sent = self._channel.revision
            self._channel.send_state()
        super().working(words)

    def hold_sync(self) -> AbstractContextManager[None]:
        held: AbstractContextManager[None] = self._channel.hold_sync()
        return held

    def close(self) -> None:
        if self.comm:  # there is none if the panel refused its arguments
            self._channel.close()
        super().close()

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        source, size = f"data:image/png;base64,{data['image/png']}", metadata.get("image/png", {})
        display_asleep(tag("img", src=source, alt=data["text/plain"], **size))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live: Any = super()._repr_mimebundle_(**options)
        data, metadata = live if isinstance(live, tuple) else (live, {})
        picture = self.picture()
        if isinstance(picture, str):
            picture = svg_to_png(picture, zoom=_ZOOM)
            metadata = {**metadata, "image/png": {"width": round(png_width(picture) / _ZOOM)}}
        words = f"{type(self).__name__}: run this cell to use it."
        return {**data, "image/png": base64.b64encode(picture).decode(), "text/plain": words}, metadata
