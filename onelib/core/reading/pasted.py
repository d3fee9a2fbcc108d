"""Undoing what a chat, a mail program or a word processor does to text."""

import html
import re

QUOTES = "“”„‟″＂«»"
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"

_PLAIN = str.maketrans(
    {"…": "..."}
    | dict.fromkeys(QUOTES, '"')
    | dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("‐‑", "-")
)
_REPLY_MARKS = re.compile(r"^[ \t]*(?:> ?)+", re.MULTILINE)
_FENCE = re.compile(r"(?:```|~~~)(?![agopry]+$)[a-z]+$|`+", re.MULTILINE)  # with its language, but no row
_MARKDOWN_ESCAPE = re.compile(r"(\\\\)|\\([-*_#.\[\]{}|+])")


def as_written(text: str) -> str:
    """The text without code fences, reply marks, smart quotes or odd spaces. Each line keeps its number."""
    text = html.unescape(text) if re.search("&(quot|gt|nbsp);", text) else text
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", re.sub(r"(?<=«)\s|\s(?=»)", "", text)).translate(_PLAIN)
    return _MARKDOWN_ESCAPE.sub(r"\1\2", _FENCE.sub("", _REPLY_MARKS.sub("", text)))
