"""What the widgets share. Python writes their markup, and base.js shows it and sends back what the reader does."""

import base64
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from onelib.core.checks import quote
from onelib.views.display import png_width, svg_to_png
from onelib.widgets.markup import note

_HERE = Path(__file__).parent
_ZOOM = 1.5  # stand-ins have this many dots to a pixel, so that they are sharp on fine screens


def styles(*names: str) -> str:
    """The shared style sheets and then these, from this folder: the `_css` of a Panel that has its own."""
    return "\n".join((_HERE / name).read_text(encoding="utf-8") for name in ("base.css", "games.css", *names))


class StandIn:
    """Gives a widget a PNG that shows wherever there is no kernel. List it before the widget's own class."""

    def picture(self) -> str | bytes:
        """The widget as it is now: SVG text, or the bytes of a PNG."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        data, metadata = live if isinstance(live, tuple) else (live, {})
        picture = self.picture()
        if isinstance(picture, str):
            picture = svg_to_png(picture, zoom=_ZOOM)
            metadata = {**metadata, "image/png": {"width": round(png_width(picture) / _ZOOM)}}
        words = f"{type(self).__name__}: run this cell to use it."
        return {**data, "image/png": base64.b64encode(picture).decode(), "text/plain": words}, metadata


class Part:
    """A piece of a Panel with controls of its own. The Panel keeps it in the attribute called `name`.

    Its controls send "name.action", which calls its method `do_action`.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def action(self, verb: str) -> str:
        return f"{self.name}.{verb}"


class Panel(StandIn, anywidget.AnyWidget):
    """A widget written as markup. A subclass gives `render` and `picture`, and ends `__init__` with `refresh()`.

    A control whose action is "undo" calls `do_undo(value)`, and "seat:2" calls `do_seat("2", value)`. The panel is
    then drawn again. The value is text, or the bytes of an uploaded file.
    """

    _esm = (_HERE / "base.js").read_text(encoding="utf-8")
    _css = styles()

    markup = traitlets.Unicode().tag(sync=True)
    announcement = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._receive)

    def render(self) -> str:
        """The panel's markup. Whatever a user typed must go through `escape`."""
        raise NotImplementedError

    def refresh(self) -> None:
        self.markup = self.render()

    def press(self, action: str, value: str | bytes = "") -> None:
        """Work a control as the browser does. Errors are raised, so tests use this too."""
        with self.hold_sync():
            self._handler(action)(value)
            self.refresh()

    def announce(self, words: str) -> None:
        """Have a screen reader say this, even if it has just said the same."""
        self.announcement = f"{words} " if words == self.announcement else words

    def download(self, filename: str, content: str | bytes) -> None:
        """Have the browser save a file. Call it from an action."""
        self.send({"download": filename}, [content.encode() if isinstance(content, str) else content])

    def copy(self, text: str) -> None:
        """Put text on the browser's clipboard. Call it from an action."""
        self.send({"copy": text})

    def _handler(self, action: str) -> Callable[[Any], None]:
        path, _, detail = action.partition(":")
        name, _, verb = path.rpartition(".")
        owner = getattr(self, name, None) if name else self
        handler: Callable[..., None] | None = getattr(owner, f"do_{verb}", None)
        if handler is None or not isinstance(owner, Part | Panel):
            raise ValueError(f"{type(self).__name__} has no action {quote(action)}.")
        return partial(handler, detail) if detail else handler

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "action" not in message:
            return
        try:
            self.press(message["action"], bytes(buffers[0]) if buffers else message["value"])
        except Exception as error:
            # JupyterLab puts a callback's traceback in its log, where few would look.
            self.markup += note(f"Something went wrong. {type(error).__name__}: {error}", "bad")
            raise
        finally:
            self.send({"done": message.get("view")})
