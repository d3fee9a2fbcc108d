"""A seal tells whether an answer is right without holding it. It is a salted hash, so trying answers still opens it.

A hash knows nothing of "nearly". So the number line is cut into cells as wide as the tolerance allows, laid so that the
right number is in the middle of one, and a number is hashed as the cell that it falls in.
"""

import base64
import hashlib
import json
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

PREFIX = "sealed-1:"  # with the version, since students' notebooks and teachers' keys hold seals

_SLACK, _DIGITS = Fraction(1_000_001, 1_000_000), 7  # the slack keeps an answer at the very limit inside


class Seal(NamedTuple):
    """Answers are given as JSON values: numbers, texts, and lists of them."""

    kind: str  # "number", "text", "list" or "set"
    salt: str
    tolerance: float
    shifts: list[float]  # of the cells, for each number in the answer
    digest: str = ""

    @classmethod
    def of(cls, answer: Any, salt: str, tolerance: float, *, is_set: bool = False) -> Self:
        kind = (
            "set" if is_set else "list" if isinstance(answer, list) else "text" if isinstance(answer, str) else "number"
        )
        seal = cls(kind, salt, tolerance, [])
        if not is_set:
            seal.shifts.extend(float(round(seal._place(number) % 1, _DIGITS)) for number in _numbers(answer))
        return seal._replace(digest=seal._hashed(answer))

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            seal = cls(*json.loads(base64.urlsafe_b64decode(text.removeprefix(PREFIX))))
            seal.fits([0] * len(seal.shifts))
        except (ValueError, TypeError, ArithmeticError, RecursionError):
            raise ValueError("The sealed answer has been changed. Copy it again from the hand-out.") from None
        return seal

    def __str__(self) -> str:
        return PREFIX + base64.urlsafe_b64encode(json.dumps(self, separators=(",", ":")).encode()).decode()

    def fits(self, answer: Any) -> bool:
        return self._hashed(answer) == self.digest

    def _place(self, number: float) -> Fraction:
        return Fraction(number) / (2 * Fraction(self.tolerance or 1e-300) * _SLACK)

    def _hashed(self, answer: Any) -> str:
        shifts = chain(self.shifts, repeat(0.0))

        def form(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(form, value))
            if isinstance(value, str):
                return " ".join(value.casefold().split())
            return round(self._place(value) - Fraction(next(shifts)))

        whole = form(answer)
        if self.kind == "set" and isinstance(whole, list):
            whole = sorted(set(map(json.dumps, whole)))
        return hashlib.sha256(json.dumps([self.salt, whole]).encode()).hexdigest()[:16]


def _numbers(answer: Any) -> Iterator[float]:
    if isinstance(answer, list):
        yield from chain.from_iterable(map(_numbers, answer))
    elif not isinstance(answer, str):
        yield answer
