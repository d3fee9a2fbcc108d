"""What a benchmark returns."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str
