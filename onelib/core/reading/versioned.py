"""The checks that begin the reading of any of our JSON formats. `noun` is what an error calls the text."""

from typing import Any

from onelib.core.checks import quote
from onelib.core.files import decode


def checked_text(content: object, noun: str, limit: int, error: type[ValueError] = ValueError) -> str:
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
