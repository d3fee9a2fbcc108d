"""Judging an answer. The same judge serves a student's check and a teacher's marking."""

import math
import tomllib
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from importlib.resources import files
from numbers import Real
from typing import Any, NamedTuple

from onelib.core.checks import quote
from onelib.core.statistics import Estimate
from onelib.homework.seals import Seal
from onelib.learn import progress

MAX_TRIES = 20
_LONGEST, _MOST_ITEMS = 200, 40
_NUMBER, _SEVERAL = Real | Decimal, list | tuple | set


class Key(NamedTuple):
    """What passes: `answer`, one of `any_of`, a number that is `at_least` so big, or what fits a `seal`."""

    answer: Any = None
    any_of: tuple[Any, ...] = ()
    at_least: float | None = None
    tolerance: float = 1e-9
    hint: str = ""
    seal: Seal | None = None

    @classmethod
    def unsealed(cls, text: str, hint: str = "") -> "Key":
        """The key of a `sealed` answer. Its own `answer` is only of the right kind."""
        seal = Seal.read(text)
        return cls(0 if seal.kind == "number" else "" if seal.kind == "text" else [], hint=hint, seal=seal)

    @property
    def right_answers(self) -> Sequence[Any]:
        return self.any_of or [self.answer]

    def passes(self, answer: object) -> bool:
        answer = _unwrapped(answer)
        if self.seal:
            return self.seal.fits(storable(answer))
        if self.at_least is not None:
            return isinstance(answer, Real) and _as_float(answer) >= self.at_least
        return any(_agree(answer, right, self.tolerance) for right in self.right_answers)

    def fault(self, answer: object) -> str:
        """What is wrong with an answer that does not pass, in words that do not give the right one away."""
        given, right = _unwrapped(answer), _unwrapped(self.right_answers[0])
        if _kind(right) and _kind(given) != _kind(right):
            return f"This asks for {_kind(right)}, and you gave {kind_of(answer)}. {self.hint}"
        if isinstance(given, Real) and isinstance(right, Real):
            if 0 < (share := _as_float(given) / 100) < 1 and 0 <= float(right) < 1 and self.passes(share):
                return "That looks like a percentage. Give it as a number from 0 to 1."
            if 0 < float(right) < 1 and given in (round(float(right), 1), round(float(right), 2)):
                return "Close. Give one more decimal place."
        return f"{shown(storable(answer))} is not it. {self.hint}"


@cache
def answer_key() -> dict[str, Key]:
    """The notebooks' exercises and bets, by names such as "02 exercise 1". keys/ has a file for each notebook."""
    return {
        f"{file.name.removesuffix('.toml')} {kind} {number}": Key(**entry)
        for file in sorted(files("onelib.homework").joinpath("keys").iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for kind, entries in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for number, entry in entries.items()
    }


def sealed(answer: object, name: str, tolerance: float = 1e-9) -> str:
    """The right answer to the question of that name, as a seal; or "" if a homework file could not hold it whole."""
    if not (isinstance(tolerance, Real) and 0 <= float(tolerance) < math.inf):
        raise ValueError(f"tolerance must be a number from 0, not {quote(tolerance)}.")
    is_whole = _agree(kept := storable(answer), sorted(answer, key=repr) if isinstance(answer, set) else answer, 0)
    return str(Seal.of(kept, name, float(tolerance), is_set=isinstance(answer, set))) if is_whole else ""


def check_own_name(name: object) -> None:
    if not isinstance(name, str):
        raise ValueError(f"name must be text, not {quote(name)}.")
    if name in answer_key():
        raise ValueError(f"{quote(name)} is the name of one of our questions. Give yours another.")


def keep_key(store: progress.Progress, kind: str, name: str, seal: str) -> None:
    """Note a "check" or a "bet" that is not one of ours, so that its author's homework file is a key to it."""
    store.put(progress.section_name("key", kind, name), {"name": name, "topic": store.page, "seal": seal})


def tries_in(section: dict[str, Any]) -> list[Any]:
    """The answers given so far, oldest first. The section may have come from anyone's file."""
    tries = section.get("tries")
    return [storable(each) for each in tries] if isinstance(tries, list) else []


def is_solved(store: progress.Progress, name: str, key: Key | None = None) -> bool:
    """Whether any try at that exercise has passed, so that neither practice nor an upload can undo it."""
    return any(map((key or answer_key()[name]).passes, tries_in(store.get(progress.section_name("check", name)))))


def keep_try(store: progress.Progress, name: str, answer: object, key: Key | None = None) -> None:
    """Add an answer to an unsolved exercise, unless it repeats the last, as when a notebook is run again."""
    section = progress.section_name("check", name)
    with store.locked():
        tries = tries_in(store.get(section))
        if tries[-1:] != [storable(answer)] and not is_solved(store, name, key):
            earlier = tries if len(tries) < MAX_TRIES else tries[:-1]
            store.update(section, name=name, tries=[*earlier, storable(answer)])


def storable(answer: object, depth: int = 2) -> Any:
    """The answer as a little JSON. What cannot be written so is described."""
    given = _unwrapped(answer)
    if isinstance(given, str):
        return given[:_LONGEST].encode(errors="replace").decode()
    if isinstance(given, _NUMBER):
        number = _as_float(given)
        return str(number) if not math.isfinite(number) else given if isinstance(given, int) else number
    if isinstance(given, _SEVERAL) and depth and len(given) <= _MOST_ITEMS:
        return [storable(item, depth - 1) for item in (sorted(given, key=repr) if isinstance(given, set) else given)]
    return f"({kind_of(answer)})"


def shown(answer: Any) -> str:
    """A `storable` answer in words."""
    if isinstance(answer, list):
        return f"({', '.join(map(shown, answer))})"
    return f"{answer:.6g}" if isinstance(answer, float) else str(answer)


def option_text(option: object) -> str:
    """The words on a bet's button."""
    if isinstance(option, float):
        return f"{option:,.0f}" if abs(option) >= 100 else f"{option:.3g}"
    return f"{option:,}" if isinstance(option, int) and not isinstance(option, bool) else str(option)


def kind_of(answer: object) -> str:
    names = {"ndarray": "an array", "Series": "a whole column", "DataFrame": "a whole table", "function": "a function"}
    name = type(answer).__name__
    return names.get(name) or _kind(_unwrapped(answer)) or f"something of type {quote(name)}"


def _kind(value: object) -> str:
    kinds = ((_NUMBER, "one number"), (str, "text in quotes"), (_SEVERAL, "a list"))
    return next((words for kind, words in kinds if isinstance(value, kind)), "")


def _unwrapped(answer: Any) -> Any:
    """NumPy's and pandas' values as Python's own, and an estimate as its value."""
    if isinstance(answer, Estimate):
        return answer.value
    return answer.tolist() if hasattr(answer, "tolist") and not isinstance(answer, type) else answer


def _as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf


def _agree(answer: Any, right: Any, tolerance: float) -> bool:
    answer, right = _unwrapped(answer), _unwrapped(right)
    if isinstance(answer, _NUMBER) and isinstance(right, _NUMBER):
        return math.isclose(_as_float(answer), _as_float(right), rel_tol=0, abs_tol=tolerance)
    if isinstance(answer, str) and isinstance(right, str):
        return answer.casefold().split() == right.casefold().split()
    try:
        if isinstance(answer, _SEVERAL) and isinstance(right, list | tuple):
            return len(answer) == len(right) and all(_agree(*two, tolerance) for two in zip(answer, right, strict=True))
        return bool((set(answer) if isinstance(answer, _SEVERAL) and isinstance(right, set) else answer) == right)
    except (TypeError, ValueError):  # such as a table, which is neither equal nor unequal
        return False
