"""A check on an exercise in a notebook. It never makes the notebook wait."""

import math
from numbers import Real
from typing import Any

from onelib.core.checks import quote
from onelib.views import palette
from onelib.views.svg import escape, tag


class Check:
    """Says whether an exercise's `answer` is right, without giving the right one away.

    `expected` is the right value, or a function that takes the answer and returns whether it is right.
    A number may be off by `tolerance`. An answer of None or ... has not been tried, and `passed` is then None.
    """

    def __init__(self, answer: object, expected: object, *, hint: str = "", tolerance: float = 1e-9) -> None:
        self.passed: bool | None = None
        self._words = "Not tried yet. Put your answer in place of the three dots, then run it and this check again."
        if answer is None or answer is ...:
            return
        try:
            self.passed = bool(expected(answer)) if callable(expected) else _agree(answer, expected, tolerance)
            fault = "" if self.passed else _fault(answer, expected, tolerance, hint)
        except Exception as error:  # the reader's own code is at fault, and "Run All" must get past it
            self.passed, fault = False, f"Checking your answer raised {type(error).__name__}: {error}"
        self._words = "✓ Right." if self.passed else f"✗ Not yet. {fault}".strip()

    def __repr__(self) -> str:
        return self._words

    def _repr_html_(self) -> str:
        color = {None: palette.MUTED, True: palette.CARDS["green"], False: palette.ALERT}[self.passed]
        style = f"border-left: 4px solid {color}; padding: 6px 12px; white-space: pre-wrap"
        return tag("div", escape(self._words), style=style)


def _fault(answer: Any, expected: Any, tolerance: float, hint: str) -> str:
    if callable(answer):
        return f"Your function does not pass. {hint}"
    if isinstance(answer, Real) and isinstance(expected, Real) and 0 < float(expected) < 1:
        if _agree(float(answer) / 100, expected, tolerance):
            return "That looks like a percentage. Give it as a number from 0 to 1."
        if answer == round(float(expected), 2):
            return "Close. Give one more decimal place."
    return f"{quote(answer)} is not it. {hint}"


def _agree(answer: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(answer, Real) and isinstance(expected, Real):
        return math.isclose(answer, expected, rel_tol=0, abs_tol=tolerance)
    if isinstance(answer, str) and isinstance(expected, str):
        return answer.casefold().split() == expected.casefold().split()
    if isinstance(answer, list | tuple | set) and isinstance(expected, list | tuple | set):
        return bool(type(expected)(answer) == expected)
    return bool(answer == expected)
