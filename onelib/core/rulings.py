"""The shape of a ruling. Each game keeps its own in its `rulings` module."""

from dataclasses import dataclass
from typing import NamedTuple

BOOK, OURS = "Publisher's rule", "Our reading"


class Variant(NamedTuple):
    """Another way to play: the value to give a field of the game's `Rules`, and what then happens."""

    option: str
    value: object
    effect: str

    @property
    def setting(self) -> str:
        """As it is typed in Python, such as reversal="own". A value of ... is for the player to supply."""
        value = "..." if self.value is ... else repr(self.value).replace("'", '"')
        return f"{self.option}={value}"


class Question(NamedTuple):
    """Something that players ask. `source` is BOOK or OURS, and `variant` plays it the other way."""

    text: str
    answer: str
    source: str
    variant: Variant | None = None


@dataclass(frozen=True)
class Ruling:
    """One rule: what the publisher's book says, and what we decided where it is silent or unclear.

    All of it is plain text in our own words. Either of `book` and `ours` may be empty.
    """

    id: str
    title: str
    book: str = ""
    ours: str = ""
    variants: tuple[Variant, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def parts(self) -> tuple[tuple[str, str], ...]:
        """Each part that has text, with its label: BOOK, then OURS."""
        return tuple((label, text) for label, text in ((BOOK, self.book), (OURS, self.ours)) if text)

    @property
    def options(self) -> tuple[str, ...]:
        """The fields of `Rules` that change this ruling."""
        return tuple(dict.fromkeys(variant.option for variant in self.variants))
