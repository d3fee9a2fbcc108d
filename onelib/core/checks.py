"""Checks on options and typed text, whose errors name the thing at fault."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from onelib.core.errors import NotationError
from onelib.core.words import listing

T = TypeVar("T")

_QUOTE_LENGTH = 60
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


def quote(value: object) -> str:
    """The value as an error message shows it: its repr, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= _QUOTE_LENGTH else f"{text[:_QUOTE_LENGTH]}..."


def plain(value: Any) -> Any:
    """A numpy or pandas number or array as the Python one. Anything else is left as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    """`value` as a plain int, or a ValueError that names it."""
    number = plain(value)
    if isinstance(number, int) and not isinstance(number, bool) and number >= low and (high is None or number <= high):
        return int(number)
    span = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    raise ValueError(f"{name} must be a whole number {span}, not {quote(value)}.")


def one_of(name: str, value: object, choices: Sequence[T]) -> T:
    """The choice that `value` is, or a ValueError that names it. 1 does not pass for True."""
    value = plain(value)
    for choice in choices:
        if isinstance(value, type(choice)) and value == choice:
            return choice
    raise ValueError(f"{name} must be {listing([repr(c) for c in choices], 'or')}, not {quote(value)}.")


def typed_text(what: str, text: object, limit: int) -> str:
    """What a person typed, trimmed, with every kind of dash made a hyphen."""
    if not isinstance(text, str):
        raise NotationError(f"{what} must be text, not {quote(text)}.")
    if len(text) > limit:
        raise NotationError(f"{what} is {len(text):,} characters long; the limit is {limit:,}.")
    return text.translate(_DASHES).replace("\ufeff", "").strip()


def check_fields(fields: Mapping[str, object], required: Sequence[str], optional: Sequence[str] = ()) -> None:
    """Refuse a stored object that lacks a field, or has one that would otherwise be ignored."""
    for name in fields:
        if name not in required and name not in optional:
            raise ValueError(f"{quote(name)} is not a known field. Those are {listing([*required, *optional])}.")
    for name in required:
        if name not in fields:
            raise ValueError(f"{quote(name)} is missing.")
