"""Named sections of JSON, kept in whatever storage the host provides."""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any
from weakref import WeakMethod

from onelib.learn.progress import file_format
from onelib.learn.progress.file_format import Contents, Section, checked_name, is_name

SET_ASIDE = ".damaged"  # ends the key of a text that could not be read and has been written over


class Progress:
    """One person's progress. Each section is a dict of JSON values that belongs to one panel.

    storage: a mapping from names to texts; by default a dict, which lasts as long as this object. Each text is a
             progress file of one section, so one that is damaged costs only that section.
    page:    the notebook or page on show, for what belongs to it alone, such as a game in hand.

    Nothing is cached, so several kernels can share a folder. If the storage raises OSError, what it refused is held
    in memory and `trouble` says so.
    """

    def __init__(self, storage: MutableMapping[str, str] | None = None, *, page: str = "") -> None:
        self.storage: MutableMapping[str, str] = {} if storage is None else storage
        self.page = page
        self.trouble = ""
        self._unsaved: dict[str, str | None] = {}
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    def get(self, name: str) -> Section:
        """A copy of the section, which is empty if it is missing or damaged. It may have come from anyone's file."""
        return self._section(checked_name(name)) or {}

    def put(self, name: str, section: Mapping[str, Any]) -> None:
        text = file_format.write({checked_name(name): dict(section)})
        before = self._text(name)
        if text != before:
            if before is not None and self._section(name) is None:
                self._store(name + SET_ASIDE, before)
            self._store(name, text)

    def update(self, name: str, /, **entries: Any) -> None:
        """Set these entries of a section, and keep its others."""
        self.put(name, self.get(name) | entries)

    def contents(self, *under: str) -> Contents:
        """Every section, or those under names such as "bet" and "exercise/oneup"."""
        found = {name: self._section(name) for name in self._keys(under) if is_name(name)}
        sound = {name: section for name, section in found.items() if section is not None}
        return Contents(sound, tuple(name for name in found if name not in sound))

    def forget(self, *under: str) -> None:
        """Start afresh: drop every section, or those under these names."""
        for key in self._keys(under):
            self._store(key, None)
        self._tell_watchers()

    def dumps(self, *under: str) -> str:
        """A progress file of every section, or of those under these names."""
        return file_format.write(self.contents(*under).sections)

    def merge(self, content: str | bytes) -> Contents:
        """Take in a progress file, and return what it held. Its entries win, and those that it lacks stay.

        If the file is unreadable, this raises ValueError and changes nothing.
        """
        contents = file_format.read(content)
        for name, section in contents.sections.items():
            self.update(name, **section)
        self._tell_watchers()
        return contents

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method after each `merge` and `forget`, for as long as its object lives."""
        self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            if method := watcher():
                method()

    def _section(self, name: str) -> Section | None:
        text = self._text(name)
        try:
            return None if text is None else file_format.read(text).sections.get(name)
        except ValueError:
            return None

    def _text(self, key: str) -> str | None:
        try:
            return self._unsaved[key] if key in self._unsaved else self.storage.get(key)
        except OSError:
            return None

    def _keys(self, under: tuple[str, ...]) -> list[str]:
        try:
            keys = {*self.storage, *self._unsaved}
        except OSError:
            keys = {*self._unsaved}
        starts = tuple(f"{name}/" for name in under) or ""
        held = (key for key in keys if self._unsaved.get(key, "") is not None)
        return sorted(key for key in held if f"{key.removesuffix(SET_ASIDE)}/".startswith(starts))

    def _store(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                self.storage.pop(key, None)
            else:
                self.storage[key] = text
        except OSError as error:
            self._unsaved[key] = text
            self.trouble = f"Your progress cannot be saved here ({error.strerror or error}). Download it to keep it."
        else:
            self._unsaved.pop(key, None)
            self.trouble = self.trouble if self._unsaved else ""
