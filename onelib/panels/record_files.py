"""Keeping a game: download, upload, copy and paste its record."""

from collections.abc import Callable
from typing import Any

from onelib import records
from onelib.core.match import Match
from onelib.panels.base import Panel, Part
from onelib.panels.markup import button, column, note, row, text_field, upload


class RecordFiles(Part):
    """`current()` gives the match to save. `open_match(match)` is given one that was read, and may refuse it.

    A record shows every card, so none goes to the browser until it is asked for.
    While `is_secret()`, it does not go on screen even then.
    """

    def __init__(
        self,
        panel: Panel,
        filename: str,
        current: Callable[[], Match[Any]],
        open_match: Callable[[Match[Any]], None],
        is_secret: Callable[[], bool],
    ) -> None:
        super().__init__("record")
        self._panel, self._filename, self._current, self._open_match = panel, filename, current, open_match
        self._is_secret = is_secret
        self._text = self._note = ""
        self._is_copy = False

    def forget(self) -> None:
        """The game has moved on: clear the last message, and a copied record."""
        self._note = ""
        if self._is_copy:
            self._text, self._is_copy = "", False

    def render(self) -> str:
        return column(
            row(
                button("Download", self.action("download")),
                upload("Upload", self.action("upload"), records.MAX_BYTES, ".json,.txt"),
                button("Copy", self.action("copy")),
            ),
            text_field("Or paste a record here", self.action("text"), self._text, rows=3),
            row(button("Open the pasted record", self.action("paste"))),
            self._note,
        )

    def do_download(self, _: str) -> None:
        if record := self._written():
            self._panel.download(self._filename, record)

    def do_copy(self, _: str) -> None:
        if record := self._written():
            self._panel.copy(record)
            if self._is_secret():
                self._tell("The record is on the clipboard, if your browser allows it. It shows every hand.")
            else:
                self._text, self._is_copy = record, True
                self._tell("The record is in the box above, and on the clipboard if your browser allows it.")

    def do_text(self, text: str) -> None:
        self._text, self._is_copy = text[: records.MAX_BYTES + 1], False

    def do_paste(self, _: str) -> None:
        self.do_upload(self._text)

    def do_upload(self, content: str | bytes) -> None:
        try:
            self._open_match(records.loads(content))
        except ValueError as error:
            self._note = note(f"{error} The game on screen is unchanged.", "bad", title="Not opened.")
        else:
            self._text = ""
            self._tell("The record is open. The arrows step through it.")

    def _written(self) -> str:
        try:
            return records.dumps(self._current())
        except ValueError as error:
            self._note = note(str(error), "bad", title="Not saved.")
            return ""

    def _tell(self, words: str) -> None:
        self._note = note(words, "good")
        self._panel.announce(words)
