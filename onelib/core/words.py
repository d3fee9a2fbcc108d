"""Counts and lists as a sentence has them."""

from collections.abc import Sequence


def listing(words: Sequence[str], joiner: str = "and") -> str:
    """The words as a sentence lists them: "a, b and c"."""
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """A count with its noun: "1 card", "2 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
