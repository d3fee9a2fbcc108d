"""The progress file: JSON that holds named sections. Every version that was ever released must keep opening."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from onelib.core.checks import quote
from onelib.core.reading.json_text import JsonFormat

FORMAT = JsonFormat("onelib-progress", 1, "progress file")
MAX_BYTES = 8_000_000  # Jupyter drops the connection at a message of 10 MB
MAX_SECTIONS = 5_000
TIMES, EARLIER = "_times", "_earlier"  # the entries that merging.py keeps in each section

Section = dict[str, Any]

_NAME = re.compile(r"[a-z]{1,20}(/[a-z0-9-]{1,50}){1,3}")
_PLAIN = re.compile(r"[a-z0-9-]{1,50}")
_DEEPEST = 20


class Contents(NamedTuple):
    """What a progress file holds. `damaged` names the sections that could not be read."""

    sections: dict[str, Section]
    damaged: tuple[str, ...] = ()


def section_name(kind: str, *parts: str) -> str:
    """A name such as "exercise/oneup/first-step". A part may be any text, such as a question."""
    return checked_name("/".join([kind, *map(_plain, parts)]))


def is_name(name: object) -> bool:
    return isinstance(name, str) and bool(_NAME.fullmatch(name))


def checked_name(name: str) -> str:
    if not is_name(name):
        raise ValueError(f'A section is named in lower case, as "ladder/oneup" is, not {quote(name)}.')
    return name


def write(sections: Mapping[str, Section]) -> str:
    """The file's text, with a line for each section."""
    lines = ",\n".join(f"  {to_json(name)}: {to_json(sections[name])}" for name in sorted(sections))
    text = f'{{"format": "{FORMAT.name}", "version": {FORMAT.version}, "sections": {{\n{lines}\n}}}}\n'
    if len(sections) > MAX_SECTIONS or len(text.encode()) > MAX_BYTES:
        raise ValueError(f"The progress is over the limit of {MAX_SECTIONS:,} sections or {MAX_BYTES:,} bytes.")
    return text


def write_in_parts(sections: Mapping[str, Section]) -> list[str]:
    """One file, or several if one would be over the limits."""
    try:
        return [write(sections)]
    except ValueError:
        if len(sections) < 2:
            raise
    items, half = sorted(sections.items()), len(sections) // 2
    return write_in_parts(dict(items[:half])) + write_in_parts(dict(items[half:]))


def read(content: str | bytes) -> Contents:
    """The sections of a progress file. Raises ValueError, with the cause, if the file as a whole is unreadable.

    What a section holds is unchecked JSON: its reader must not trust it.
    """
    sections = FORMAT.field(FORMAT.read(content, MAX_BYTES), "sections", dict, MAX_SECTIONS)
    sound = {name: section for name, section in sections.items() if is_name(name) and _is_sound(section)}
    return Contents(sound, tuple(name if is_name(name) else ascii(name[:60]) for name in sections if name not in sound))


def _is_sound(section: object) -> bool:
    """Whether it is an object that can be written again: no NaN, no half of a character, no endless nesting."""
    if not isinstance(section, dict):
        return False
    # A value that a merge has displaced lies three levels further down.
    if any(_is_deeper(value, _DEEPEST + 3 * (entry == EARLIER)) for entry, value in section.items()):
        return False
    try:
        to_json(section).encode()
    except ValueError:
        return False
    return True


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in inner)


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _plain(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
    return "-".join([*re.findall("[a-z0-9]+", text.lower()[:36]), digest])
