"""How two copies of a section become one, with nothing lost: a conflict-free replicated data type (CRDT).

A section is a set of writes: each is an entry's name, a value and a time. Merging takes the union of two such sets, so
it gives the same result in any order, however often it is repeated. What an entry shows is worked out from its writes:
all of them for a log, the largest for a count, and otherwise the latest.
"""

import json
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self

from onelib.learn.progress.file_format import EARLIER, TIMES, Section, to_json

_LOGS = {("bet", "tries"), ("check", "tries"), ("exercise", "wrong"), ("puzzles", "solved")}
_COUNTS = {("exercise", "hints"), ("exercise", "misses")}


class Write(NamedTuple):
    time: int  # in milliseconds since 1970
    text: str  # the value, as JSON

    @property
    def value(self) -> Any:
        return json.loads(self.text)


class History:
    """The writes of the section called `name`, taken from any number of stored copies, which are not trusted."""

    def __init__(self, name: str, *copies: Section) -> None:
        self._kind = name.partition("/")[0]
        self._writes: dict[str, set[Write]] = {}
        for copy in copies:
            for entry, when, value in self._read(copy):
                self._writes.setdefault(entry, set()).add(Write(when, to_json(value)))

    def entries(self) -> Section:
        """What each entry shows."""
        return {entry: self._shown(entry) for entry in self._writes}

    def versions(self, entry: str) -> list[Any]:
        """Every value that the entry holds, newest first."""
        return [write.value for write in reversed(self._in_order(entry))]

    def stored(self) -> Section:
        """The entries, with their times and the values that they have displaced."""
        times, earlier = {}, {}
        for entry in sorted(self._writes):
            writes = self._in_order(entry)
            if not self._is_log(entry) and len(writes) > 1:
                earlier[entry] = [[write.time, write.value] for write in writes[:-1]]
                writes = writes[-1:]
            times[entry] = [write.time for write in writes]
        return {entry: self._shown(entry) for entry in times} | {TIMES: times} | ({EARLIER: earlier} if earlier else {})

    def showing(self, entries: Mapping[str, Any]) -> Self:
        """Change it to show exactly these entries. What is unchanged keeps its time."""
        before, now = {entry: self._in_order(entry) for entry in entries}, self._now()
        self._writes = {}
        for entry, value in entries.items():
            if self._is_log(entry):
                writes = _dated(_listed(value), before[entry], now)
            else:
                writes = {*before[entry][:-1], *_dated([value], before[entry][-1:], now)}
            if writes:
                self._writes[entry] = writes
        return self

    def holding(self, entry: str, values: list[Any]) -> Self:
        """Change it to hold exactly these values of an entry, newest first."""
        self._writes[entry] = _dated(reversed(values), self._in_order(entry), self._now())
        return self

    def _read(self, section: Section) -> Iterator[tuple[str, int, Any]]:
        """A value without a time is older than any that has one."""
        times, earlier = _mapping(section.get(TIMES)), _mapping(section.get(EARLIER))
        for entry in section.keys() - {TIMES, EARLIER}:
            if (self._kind, entry) == ("game", "last"):  # the first release kept one earlier game there
                yield "game", -1, section[entry]
                continue
            values = _listed(section[entry]) if self._is_log(entry) else [section[entry]]
            known = _listed(times.get(entry))
            is_dated = len(known) == len(values) and all(type(when) is int for when in known)
            for place, value in enumerate(values):
                yield entry, known[place] if is_dated else place, value
            for pair in map(_listed, _listed(earlier.get(entry))):
                if len(pair) == 2 and type(pair[0]) is int:
                    yield entry, pair[0], pair[1]

    def _is_log(self, entry: str) -> bool:
        return (self._kind, entry) in _LOGS

    def _in_order(self, entry: str) -> list[Write]:
        writes = sorted(self._writes.get(entry, ()))
        if (self._kind, entry) in _COUNTS:
            writes.sort(key=lambda write: write.value if type(write.value) is int else 0)
        return writes

    def _shown(self, entry: str) -> Any:
        writes = self._in_order(entry)
        return [write.value for write in writes] if self._is_log(entry) else writes[-1].value

    def _now(self) -> int:
        """Later than every write here, even if one came from a computer whose clock is fast."""
        latest = max((write.time for writes in self._writes.values() for write in writes), default=0)
        return max(time.time_ns() // 1_000_000, latest + 1)


def _dated(values: Iterable[Any], before: list[Write], now: int) -> set[Write]:
    """The values as writes in that order. They keep their times for as long as they follow the order of `before`."""
    left, texts = iter(before), enumerate(map(to_json, values), now)
    return {next((write for write in left if write.text == text), Write(when, text)) for when, text in texts}


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
