"""Reading our JSON formats: progress and homework files, and game records, which may be pasted from a message."""

import json
import re
from collections.abc import Callable, Sized
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from onelib.core.checks import quote
from onelib.core.errors import RecordError
from onelib.core.files import decode
from onelib.core.reading.pasted import as_written

T = TypeVar("T")

_MOST_OBJECTS, _MOST_PASSES = 100, 2


class JsonFormat(NamedTuple):
    """A kind of JSON object that has a "format" and a "version". Its errors are ValueErrors that give the cause."""

    name: str  # its "format"
    version: int  # the newest
    noun: str  # what errors call it

    def read(self, content: object, limit: int) -> dict[str, Any]:
        """The object in a file's content, which may be `limit` bytes long."""
        try:
            return self._checked(_parsed(json.loads, self._text(content, limit)))
        except json.JSONDecodeError as error:
            raise self._damaged(error) from error

    def read_pasted(self, content: object, limit: int, use: Callable[[dict[str, Any]], T]) -> T:
        """What `use` makes of the object, though a chat or a mail may have rewrapped it and put words round it."""
        text = self._text(content, limit)
        with suppress(json.JSONDecodeError):  # valid JSON is taken as it stands
            return use(self._checked(_parsed(json.JSONDecoder(object_pairs_hook=_without_repeats).decode, text)))
        text = as_written(text)
        try:
            return use(self._found(text))
        except ValueError:
            # Lines may have been cut in mid-word. Join them, but keep a space where the next line begins with a card.
            with suppress(ValueError):
                return use(self._found(re.sub(r"(?<=\w)\n(?=[A-Z]\d|W\b)", " ", text).replace("\n", "")))
            raise

    def check_version(self, version: object) -> None:
        if type(version) is not int or version < 1:
            raise ValueError(f'The {self.noun}\'s "version" must be a whole number from 1, not {quote(version)}.')
        if version > self.version:
            advice = f"this onelib reads up to {self.version}. Update onelib."
            raise ValueError(f"The {self.noun} has format version {quote(version)}, but {advice}")

    def field(self, fields: dict[str, Any], name: str, kind: type[Sized], most: int | None = None) -> Any:
        """The field of that name, which must be a dict or a list, as `kind` says, with at most so many items."""
        value = fields.get(name)
        if not isinstance(value, kind):
            wanted = "a list" if kind is list else "a JSON object"
            raise ValueError(f'The {self.noun}\'s "{name}" must be {wanted}, not {quote(value)}.')
        if most and len(value) > most:
            raise ValueError(f"The {self.noun} has {len(value):,} {name}; the limit is {most:,}.")
        return value

    def _text(self, content: object, limit: int) -> str:
        if not isinstance(content, str | bytes):
            raise ValueError(f"A {self.noun} is text, not {quote(content)}.")
        if len(content) > limit:
            raise ValueError(f"The {self.noun} is over the limit of {limit:,} bytes.")
        text = (decode(content) if isinstance(content, bytes) else content).lstrip("\ufeff")
        if not text.strip():
            raise ValueError(f"The {self.noun} is empty.")
        return text

    def _checked(self, parsed: object) -> dict[str, Any]:
        if not isinstance(parsed, dict) or parsed.get("format") != self.name:
            raise ValueError(f'This is not a {self.noun}: one begins with {{ and has "format": "{self.name}".')
        self.check_version(parsed.get("version"))
        return parsed

    def _found(self, text: str) -> dict[str, Any]:
        """The one object of this format in the text. Each { is tried, within a limit on the work."""
        decoder = json.JSONDecoder(object_pairs_hook=_rejoined, strict=False)
        found: list[object] = []
        failures: dict[json.JSONDecodeError, int] = {}  # with how many letters were read before each
        end = 0
        for opening in islice(re.finditer(r'\{(?=\s*("|$))', text), _MOST_OBJECTS):
            if opening.start() >= end and sum(failures.values()) < _MOST_PASSES * len(text):
                try:
                    value, end = _parsed(decoder.raw_decode, text, opening.start())
                    found += [value] * (value.get("format") == self.name)
                except json.JSONDecodeError as error:
                    failures[error] = error.pos - opening.start()
        if failures and not found:
            raise self._damaged(max(failures, key=failures.__getitem__))
        # A reply may quote the same object again.
        if found and found.count(found[0]) < max(len(found), len(re.findall(rf'"format"\s*:\s*"{self.name}"', text))):
            raise ValueError(f"The text holds more than one {self.noun}. Paste one at a time.")
        return self._checked(found[0] if found else None)

    def _damaged(self, error: json.JSONDecodeError) -> ValueError:
        place, cause = f"line {error.lineno}, column {error.colno}", error.msg.removesuffix(" at")
        cut = " It seems to be cut short." if "{" in error.doc and "}" not in error.doc[error.pos :] else ""
        return ValueError(f"This is no {self.noun}, or a damaged one. Its JSON breaks at {place}: {cause}.{cut}")


def _parsed(parse: Callable[..., Any], *arguments: object) -> Any:
    try:
        return parse(*arguments)
    except (json.JSONDecodeError, RecordError):
        raise
    except (RecursionError, ValueError) as error:
        raise ValueError("The text is nested too deeply, or holds a number too long to read.") from error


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
