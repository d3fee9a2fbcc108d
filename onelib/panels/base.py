"""What the panels share. Python writes the markup; static/base.js shows it and sends back what the reader does."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from onelib.core.checks import quote
from onelib.core.compiling import in_a_click
from onelib.learn import progress
from onelib.panels.markup import button, note, row

STATIC = Path(__file__).with_name("static")


class Part:
    """A piece of a Panel with controls of its own. The Panel keeps it in the attribute called `name`.

    Its controls send "name.action", which calls its method `do_action`. A Part within a Part is "outer.inner".
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def action(self, verb: str) -> str:
        return f"{self.name}.{verb}"


class Panel:
    """Markup and actions. A subclass gives `render` and `picture`, and ends `__init__` with `refresh()`.

    A control whose action is "undo" calls `do_undo(value)`, and "seat:2" calls `do_seat("2", value)`. The panel is
    then drawn again. The value is text, or the bytes of an uploaded file.

    A host shows `markup` and `announcement`, hands the browser's messages to `receive`, and passes on what is sent.

    >>> from onelib.panels.oneup.game import OneUpGamePanel
    >>> game = OneUpGamePanel(seats=["Al", "Bo"])
    >>> game.press("board.hole", "b1")
    >>> game.match.moves
    (<Move b1>,)
    """

    markup = ""
    announcement = ""
    guest: "Panel | None" = None  # a panel that is on show in this one's place

    def __init__(self) -> None:
        self.outbox: list[tuple[dict[str, Any], list[bytes]]] = []
        self.progress = progress.current()
        self.progress.watch(self._progress_changed)

    def __init_subclass__(cls) -> None:
        """A widget has its panel's docstring."""
        cls.__doc__ = cls.__doc__ or cls.__mro__[1].__doc__
        super().__init_subclass__()

    @staticmethod
    def styles() -> str:
        return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sorted(STATIC.glob("*.css")))

    @staticmethod
    def script(ending: str = "export default { render };") -> str:
        """The JavaScript module that shows any panel. A host may give it an ending of its own."""
        files = ("patch.js", "keyboard.js", "pointer.js", "sight.js", "base.js")
        return "\n".join([*((STATIC / name).read_text(encoding="utf-8") for name in files), ending])

    def picture(self) -> str | bytes:
        """The panel as it is now: SVG text, or the bytes of a PNG."""
        raise NotImplementedError

    def send(self, content: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        """Leave a message for the browser. A host takes it from `outbox`, or replaces this method."""
        self.outbox.append((content, buffers or []))

    def hold_sync(self) -> AbstractContextManager[None]:
        """A host that shows each change as it happens waits, within this, and shows them together."""
        return nullcontext()

    def render(self) -> str:
        """The panel's markup. Whatever a user typed must go through `escape`."""
        raise NotImplementedError

    @property
    def shown(self) -> "Panel":
        """This panel, or the guest that is on show, which may be a guest's own."""
        return self.guest.shown if self.guest else self

    def refresh(self) -> None:
        back = row(button("◂ Back", "leave", data_once=True), data_key="leave", data_reveal=True)
        self.markup = (back * bool(self.guest) + self.shown.render()) + note(self.progress.trouble, "bad")

    def give_way_to(self, guest: "Panel") -> None:
        """Show another panel, and hand it the reader's actions, until they press Back. Call it from an action."""
        self.guest, self.announcement = guest, guest.announcement
        guest.send = self.send  # type: ignore[method-assign]
        self.bring_into_view()

    def do_leave(self, _: str) -> None:
        if self.guest and self.guest.guest:
            self.guest.do_leave("")
        else:
            self.guest = None
        self.bring_into_view()

    def recall(self) -> None:
        """Take up what `progress` holds. A panel that keeps something there ends `__init__` with this too.

        It is called again after an upload or a fresh start.
        """

    def _progress_changed(self) -> None:
        if self.markup:  # or its making failed half-way
            with self.hold_sync():
                self.recall()
                self.refresh()

    def press(self, action: str, value: str | bytes = "") -> None:
        """Work a control as the browser does. Errors are raised, so tests use this too."""
        with self.hold_sync():
            if self.guest and action != "leave" and (shown := self.shown)._handler(action):
                shown.press(action, value)
                self.announcement = shown.announcement
            elif handler := self._handler(action):
                handler(value)
            else:
                raise ValueError(f"{type(self).__name__} has no action {quote(action)}.")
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

    def working(self, words: str) -> None:
        """Say how a long action is getting on, in place of "Working…"."""
        self.send({"working": words})

    def bring_into_view(self) -> None:
        """Have the browser scroll to what is marked `data_reveal`, and give the board or the hand the focus."""
        self.send({"reveal": True})

    def _handler(self, action: str) -> Callable[[Any], None] | None:
        path, _, detail = action.partition(":")
        *names, verb = path.split(".")
        owner: object = self
        for name in names:
            owner = part if isinstance(part := getattr(owner, name, None), Part | Panel) else None
        handler: Callable[..., None] | None = getattr(owner, f"do_{verb}", None)
        return partial(handler, detail) if handler and detail else handler

    def receive(self, message: dict[str, Any], buffers: Sequence[bytes | memoryview] = ()) -> None:
        """Act on a message from the browser, and answer it with the ticket that it carried in "view"."""
        if "action" not in message:
            return
        try:
            with in_a_click():
                self.press(message["action"], bytes(buffers[0]) if buffers else message["value"])
        except Exception as error:
            # JupyterLab puts a callback's traceback in its log, where few would look.
            self.markup += note(f"Something went wrong. {type(error).__name__}: {error}", "bad")
            raise
        finally:
            self.send({"done": message.get("view")})
