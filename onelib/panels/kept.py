"""A panel that is found as it was left: after Run All, after a reload, and in another window."""

from typing import Any

from onelib.learn.progress import section_name
from onelib.panels.base import Panel
from onelib.panels.markup import note


class KeptPanel(Panel):
    """What the panel holds is saved in the reader's progress after each action that changes it.

    A subclass gives `_packed`, `_restore` and `_picture`, and ends `__init__` with `_keep_as`. It shows `_kept_note`,
    and offers the actions "afresh" and "restore". What is displaced, by those or by an upload, waits in `_earlier`.
    """

    _is_resumed = False  # whether what is on screen comes from an earlier visit
    _kept_note = _first_picture = ""

    def _packed(self) -> Any:
        """What is on screen as JSON values, or None if it is just what the arguments give."""
        raise NotImplementedError

    def _restore(self, packed: Any) -> None:
        """Put that back on screen. It may come from anyone's file: raise ValueError, TypeError or LookupError."""
        raise NotImplementedError

    def _picture(self) -> str:
        raise NotImplementedError

    def _worth_returning_to(self) -> Any:
        """What is on screen, packed, or None if nothing would be lost with it."""
        return self._packed()

    def _includes(self, newer: Any, older: Any) -> bool:
        """Whether there is no point in keeping `older` beside `newer`."""
        return bool(newer == older)

    def _keep_as(self, kind: str, game: str, arguments: object) -> None:
        """Take up what a panel with these arguments left on this page, and draw it."""
        self._kind, self._section = kind, section_name(kind, game, f"{self.progress.page} {arguments}")
        self._stored: list[Any] = [None]  # as last read or written, newest first
        self._earlier: list[Any] = []
        self.recall()
        self.refresh()

    def picture(self) -> str:
        """A notebook stores this, so an earlier visit stays out of it."""
        return self._first_picture if self._is_resumed else self._picture()

    def recall(self) -> None:
        before, self._stored = self._stored, self._read()
        if self._stored != before:
            self._earlier = []
            for older in filter(None, self._stored[1:]):
                if not any(self._includes(newer, older) for newer in (self._stored[0], *self._earlier)):
                    self._earlier.append(older)
        if self._stored[0] != before[0]:
            self._first_picture = self._first_picture or self._picture()
            self._is_resumed = self._open(self._stored[0])

    def press(self, action: str, value: str | bytes = "") -> None:
        with self.hold_sync():
            known, self._kept_note = self._stored[0], ""
            self.recall()
            if self._stored[0] != known:  # the click was meant for something that has gone
                words = "This had changed in another window, so that did not count. It is now up to date."
                self._kept_note += note(words)
                self.announce(words)
                self.refresh()
                return
            before = self._packed(), list(self._earlier)
            super().press(action, value)
            if (packed := self._packed(), self._earlier) != before:
                self._write(packed)

    def do_afresh(self, _: str) -> None:
        self._change_to(None)

    def do_restore(self, place: str) -> None:
        if (index := int(place or 0)) < len(self._earlier):
            self._change_to(self._earlier.pop(index))

    def _change_to(self, packed: Any) -> None:
        self._set_aside(self._worth_returning_to())
        self._open(packed)
        self._is_resumed = False

    def _set_aside(self, packed: Any) -> None:
        if packed and packed not in self._earlier:
            self._earlier.insert(0, packed)

    def _open(self, packed: Any) -> bool:
        """Returns whether there was anything sound to open."""
        try:
            self._restore(packed)
        except (ValueError, TypeError, LookupError):
            self._restore(None)
            self._kept_note = note(f"The {self._kind} that you left here is damaged, so this is a new one.", "bad")
            return False
        return packed is not None

    def _read(self) -> list[Any]:
        return self.progress.versions(self._section, self._kind) or [None]

    def _write(self, packed: Any) -> None:
        with self.progress.locked():
            if (found := self._read()) != self._stored:  # another window has written during a long action
                self._earlier[:0] = [other for other in found if other and other not in self._stored]
            self._stored = [packed, *self._earlier]
            self.progress.put_versions(self._section, self._kind, self._stored)
        if self.progress.trouble:
            self.refresh()
