"""Reading our JSON formats, from a file or from a message that has wrapped the text and put words round it."""

import json
import re
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

from onelib.core.checks import quote
from onelib.core.errors import RecordError
from onelib.core.files import decode
from onelib.core.reading.pasted import as_written

T = TypeVar("T")

_MOST_OBJECTS, _MOST_PASSES = 100, 2


def checked_text(content: object, noun: str, limit: int, error: type[ValueError] = ValueError) -> str:
    """The content as text, if it is within the limit. `noun` is what an error calls it."""
    if not isinstance(content, str | bytes):
        raise error(f"A {noun} is text, not {quote(content)}.")
    if len(content) > limit:
        raise error(f"The {noun} is over the limit of {limit:,} bytes.")
    text = (decode(content) if isinstance(content, bytes) else content).lstrip("\ufeff")
    if not text.strip():
        raise error(f"The {noun} is empty.")
    return text


def check_version(fields: dict[str, Any], noun: str, newest: int, error: type[ValueError] = ValueError) -> None:
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise error(f'The {noun}\'s "version" must be a whole number from 1, not {quote(version)}.')
    if version > newest:
        raise error(
            f"The {noun} has format version {quote(version)}, but this onelib reads up to {newest}. Update onelib."
        )


def read_record(text: str, kind: str, read: Callable[[Any], T]) -> T:
    """What `read` makes of the JSON object in the text whose "format" is `kind`. Valid JSON is taken as it stands."""
    try:
        return read(_parsed(json.JSONDecoder(object_pairs_hook=_without_repeats).decode, text))
    except json.JSONDecodeError:
        text = as_written(text)
    try:
        return read(_found(text, kind))
    except RecordError as error:
        # Lines may have been cut in mid-word. Join them, but keep a space where the next line begins with a card.
        try:
            return read(_found(re.sub(r"(?<=\w)\n(?=[A-Z]\d|W\b)", " ", text).replace("\n", ""), kind))
        except RecordError:
            raise error from error.__cause__


def _found(text: str, kind: str) -> object:
    """The one JSON object of this format in the text. Each { is tried, within a limit on the work."""
    decoder = json.JSONDecoder(object_pairs_hook=_rejoined, strict=False)
    found: list[object] = []
    failures: list[tuple[int, json.JSONDecodeError]] = []
    end = 0
    for opening in islice(re.finditer(r'\{(?=\s*("|$))', text), _MOST_OBJECTS):
        if opening.start() >= end and sum(read for read, _ in failures) < _MOST_PASSES * len(text):
            try:
                value, end = _parsed(decoder.raw_decode, text, opening.start())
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


def _parsed(parse: Callable[..., Any], *arguments: object) -> Any:
    try:
        return parse(*arguments)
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
    """An object's fields, without the line ends that wrapping put into them."""
    return _without_repeats([("".join(name.split()), _on_one_line(value)) for name, value in pairs])


def _on_one_line(value: Any) -> Any:
    """A line is wrapped at a space, or after a hyphen."""
    if isinstance(value, list):
        return [_on_one_line(item) for item in value]
    if not isinstance(value, str) or "\n" not in value:
        return value
    lines = (line.strip() for line in value.split("\n"))
    return "".join(line if line.endswith("-") else f"{line} " for line in lines if line).strip()
