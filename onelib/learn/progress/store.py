"""Named sections of JSON, kept in whatever storage the host provides."""

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakMethod

from onelib.core.files import decode, read_at_most, write_whole
from onelib.learn.progress import file_format
from onelib.learn.progress.file_format import Contents, Section, checked_name, is_name
from onelib.learn.progress.merging import History

SET_ASIDE = ".damaged"  # ends the key of a text that could not be read and has been written over
_LOCK_SECONDS = 5


class Folder(MutableMapping[str, str]):
    """The storage that Jupyter uses: a file for each text. The folder is made when the first is written."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # a browser has none

        self.path = path
        self.lock = FileLock(path / ".lock", timeout=_LOCK_SECONDS)

    def __getitem__(self, key: str) -> str:
        try:
            return decode(read_at_most(self._file(key), file_format.MAX_BYTES))
        except FileNotFoundError:
            raise KeyError(key) from None

    def __setitem__(self, key: str, text: str) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        write_whole(self._file(key), text.encode())

    def __delitem__(self, key: str) -> None:
        self._file(key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[str]:
        files = self.path.glob("*+*.progress.json")
        return (file.name.removesuffix(".progress.json").replace("+", "/") for file in files)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _file(self, key: str) -> Path:
        return self.path / f"{key.replace('/', '+')}.progress.json"


class Progress:
    """One person's progress. Each section is a dict of JSON values that belongs to one panel.

    storage: a mapping from names to texts; by default a dict, which lasts as long as this object. Each text is a
             progress file of one section, so one that is damaged costs only that section.
    page:    the notebook or page on show, for what belongs to it alone, such as a game in hand.

    Nothing is cached, so several kernels can share a folder. If the storage raises OSError, what it refused is held
    in memory and `trouble` says so.

    >>> home, school = Progress(), Progress()
    >>> home.put("check/sums", {"tries": [12]})
    >>> older = home.dumps()
    >>> home.put("check/sums", {"tries": [12, 6]})
    >>> _ = school.merge(home.dumps()), school.merge(older)
    >>> school.get("check/sums")
    {'tries': [12, 6]}
    """

    def __init__(self, storage: MutableMapping[str, str] | None = None, *, page: str = "") -> None:
        self.storage: MutableMapping[str, str] = {} if storage is None else storage
        self.page = page
        self.trouble = ""
        self._unsaved: dict[str, str | None] = {}
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    def get(self, name: str) -> Section:
        """A copy of the section, which is empty if it is missing or damaged. It may have come from anyone's file."""
        return self._history(name).entries()

    def put(self, name: str, section: Mapping[str, Any]) -> None:
        with self.locked():
            self._write({name: self._history(name).showing(section)})

    def update(self, name: str, /, **entries: Any) -> None:
        """Set these entries of a section, and keep its others."""
        with self.locked():
            self.put(name, self.get(name) | entries)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Other kernels wait to write. Put this round a read and the write that depends on it, and nothing slow."""
        with ExitStack() as held:
            if isinstance(self.storage, Folder):
                with suppress(OSError):  # neither a read-only folder nor a kernel that hangs may stop the work
                    held.enter_context(self.storage.lock)
            yield

    def versions(self, name: str, entry: str) -> list[Any]:
        """An entry's value, and then those that it has displaced, newest first."""
        return self._history(name).versions(entry)

    def put_versions(self, name: str, entry: str, values: list[Any]) -> None:
        with self.locked():
            self._write({name: self._history(name).holding(entry, values)})

    def contents(self, *under: str) -> Contents:
        """Every section, or those under names such as "bet" and "exercise/oneup"."""
        stored, damaged = self._stored(under)
        return Contents({name: History(name, section).entries() for name, section in stored.items()}, damaged)

    def forget(self, *under: str) -> None:
        """Start afresh: drop every section, or those under these names."""
        with self.locked():
            for key in self._keys(under):
                self._store(key, None)
        self._tell_watchers()

    def dumps(self, *under: str) -> str:
        """A progress file of every section, or of those under these names. Raises ValueError if it is too big."""
        return file_format.write(self._stored(under).sections)

    def files(self, *under: str) -> list[str]:
        """Like `dumps`, but with as many files as it takes."""
        return file_format.write_in_parts(self._stored(under).sections)

    def merge(self, content: str | bytes) -> Contents:
        """Add a progress file to what is here, and return what it held.

        If the file is unreadable, this raises ValueError and changes nothing.
        """
        contents = file_format.read(content)
        with self.locked():
            self._write({name: self._history(name, section) for name, section in contents.sections.items()})
        self._tell_watchers()
        return contents

    def follow(self, changes: Iterable[tuple[str, str | None, str | None]]) -> None:
        """Catch up with another writer, where `storage` is only a copy of what the two share, as in a browser's tab.

        Each change is a name, its old text and its new one. If both have changed a section, the two are merged.
        """
        copy = self.storage.data if isinstance(self.storage, UserDict) else self.storage  # so that nothing echoes
        for name, old, new in changes:
            ours = self._section(name) if copy.get(name) not in (old, new) else None
            if new is None:
                copy.pop(name, None)
            else:
                copy[name] = new
                if ours:
                    self._write({name: self._history(name, ours)})
        self._tell_watchers()

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method after each `merge`, `follow` and `forget`, for as long as its object lives."""
        self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            if method := watcher():
                method()

    def _history(self, name: str, *others: Section) -> History:
        return History(name, self._section(checked_name(name)) or {}, *others)

    def _stored(self, under: tuple[str, ...]) -> Contents:
        found = {name: self._section(name) for name in self._keys(under) if is_name(name)}
        sound = {name: section for name, section in found.items() if section is not None}
        return Contents(sound, tuple(name for name in found if name not in sound))

    def _write(self, histories: Mapping[str, History]) -> None:
        """All of them, or none if one is too big."""
        texts = {name: file_format.write({name: history.stored()}) for name, history in histories.items()}
        for name, text in texts.items():
            if text != (before := self._text(name)):
                if before is not None and self._section(name) is None:
                    self._store(name + SET_ASIDE, before)
                self._store(name, text)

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
                self.storage.get(key)  # a file that cannot be read raises here, and is not written over
                self.storage[key] = text
        except OSError as error:
            self._unsaved[key] = text
            self.trouble = f"Your progress cannot be saved here ({error.strerror or error}). Download it to keep it."
        else:
            self._unsaved.pop(key, None)
            self.trouble = self.trouble if self._unsaved else ""
