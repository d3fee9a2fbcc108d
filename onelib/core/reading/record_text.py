"""Finding a record's JSON in a file, or in a message that has wrapped it and put words round it."""

import json
import re
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

from onelib.core.checks import quote
from onelib.core.errors import RecordError
from onelib.core.reading.pasted import as_written

T = TypeVar("T")

_MOST_OBJECTS, _MOST_PASSES = 100, 2


def read_record(text: str, kind: str, read: Callable[[Any], T]) -> T:
    """What `read` makes of the JSON object in the text whose "format" is `kind`. Valid JSON is taken as it stands."""
    try:
        return read(_decoded(json.JSONDecoder(object_pairs_hook=_without_repeats).decode, text))
    except json.JSONDecodeError:
        text = as_written(text)
    try:
        return read(_found(text, kind))
    except RecordError as error:
        # Lines may have been cut in mid-word, not at spaces. Cards stay apart.
        try:
            return read(_found(re.sub(r"(?<=\w)\n(?=[A-Z]\d|W\b)", " ", text).replace("\n", ""), kind))
        except RecordError:
            raise error from error.__cause__


def _found(text: str, kind: str) -> object:
    decoder = json.JSONDecoder(object_pairs_hook=_rejoined, strict=False)
    found: list[object] = []
    failures: list[tuple[int, json.JSONDecodeError]] = []
    end = 0
    for opening in islice(re.finditer(r'\{(?=\s*("|$))', text), _MOST_OBJECTS):
        if opening.start() >= end and sum(read for read, _ in failures) < _MOST_PASSES * len(text):
            try:
                value, end = _decoded(decoder.raw_decode, text, opening.start())
            except json.JSONDecodeError as error:
                failures.append((error.pos - opening.start(), error))
            else:
                found += [value] * (value.get("format") == kind)
    if found:
        # A reply may quote the same record again.
        if found.count(found[0]) < max(len(found), len(re.findall(rf'"format"\s*:\s*"{kind}"', text))):
            raise RecordError("The text holds more than one record. Paste one at a time.")
        return found[0]
    if not failures:
        raise RecordError(f'This is not a game record: one begins with {{ and has "format": "{kind}".')
    failure = max(failures, key=lambda each: each[0])[1]
    place, cause = f"line {failure.lineno}, column {failure.colno}", failure.msg.removesuffix(" at")
    cut = "" if "}" in text[failure.pos :] else " It seems to be cut short."
    raise RecordError(f"The record is not valid JSON at {place}: {cause}.{cut}") from failure


def _decoded(decode: Callable[..., Any], *arguments: object) -> Any:
    try:
        return decode(*arguments)
    except (json.JSONDecodeError, RecordError):
        raise
    except (RecursionError, ValueError) as error:
        raise RecordError("The record is nested too deeply, or holds a number too long to read.") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError(f"The record gives {quote(name)} twice.")
        fields[name] = value
    return fields


def _rejoined(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return _without_repeats([("".join(name.split()), _on_one_line(value)) for name, value in pairs])


def _on_one_line(value: Any) -> Any:
    """A line is wrapped at a space, or after a hyphen."""
    if isinstance(value, list):
        return [_on_one_line(item) for item in value]
    if not isinstance(value, str) or "\n" not in value:
        return value
    lines = (line.strip() for line in value.split("\n"))
    return "".join(line if line.endswith("-") else f"{line} " for line in lines if line).strip()
