"""The shape of a ruling. Each game keeps its own in its `rulings` module."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    """One rule: what the publisher's book says, and what we decided where it is silent or unclear."""

    id: str
    title: str
    book: str = ""
    ours: str = ""
    options: tuple[str, ...] = ()
