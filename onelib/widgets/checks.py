"""A check on an exercise in a notebook. It never makes the notebook wait."""

import re
import sys
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from onelib.core.bot_games import BotError, describe_error
from onelib.core.checks import one_of
from onelib.homework.answers import (
    Key,
    answer_key,
    check_own_name,
    is_solved,
    keep_key,
    keep_try,
    kind_of,
    sealed,
    shown,
    storable,
)
from onelib.homework.seals import PREFIX
from onelib.learn import progress
from onelib.views import palette
from onelib.views.svg import escape, tag
from onelib.widgets.reveals import Reveal, set_open
from onelib.widgets.trials import TRIALS, Flaw

_UNTRIED = "Not tried yet. Put your answer in place of the three dots, and run it."
_PASSED = "passed"
_SOLVED_BEFORE = "You have solved this before, and that is kept."
_FORGOTTEN = "The saved progress has changed since this was checked. Run this cell again."
_CHANGED = "Your answer has changed since it was checked. Run this cell again."
# JupyterLab marks a cell that has been edited since it was run.
_WHILE_EDITED = """
.ol-edited { display: none; }
:is(.jp-Cell.jp-mod-dirty, .jp-Cell.jp-mod-dirty + .jp-Cell:has(.jp-InputPlaceholder)) {
  & .ol-verdict { display: none; }
  & .ol-edited { display: block; }
}"""

# The latest check of each exercise is kept alive, to cover its results again after a fresh start.
_LATEST: dict[str, "Check"] = {}


class Check:
    """Says whether an exercise's `answer` is right, without giving the right one away.

    `expected` is the right value, or a function that takes the answer and returns whether it is right.
    A number may be off by `tolerance`. An answer of None or ... has not been tried, and `passed` is then None.
    In a notebook the verdict is withdrawn as soon as the answer changes, or the progress is started afresh.
    With a `name` of your own, its tries reach the homework file, and your own homework file is a key to it.

    >>> from onelib.widgets import Check
    >>> Check(4 * 5, 20).passed
    True
    >>> Check(9, 20, hint="Multiply the rows by the columns.")
    ✗ Not yet. 9 is not it. Multiply the rows by the columns.
    """

    def __init__(
        self, answer: object, expected: object, *, hint: str = "", tolerance: float = 1e-9, name: str = ""
    ) -> None:
        check_own_name(name)
        self.passed: bool | None = None
        self._words = _UNTRIED
        self._name, self._key = "", Key()  # of its exercise, if its tries are kept
        self._handle: Any = None  # of its output in the notebook
        self._store = progress.current()
        self._store.watch(self._recall)
        self._watch(answer)
        seal = expected if isinstance(expected, str) and expected.startswith(PREFIX) else ""
        key = Key.unsealed(seal, hint) if seal else Key(expected, tolerance=tolerance, hint=hint)
        if name:
            seal = seal or sealed(expected, name, tolerance)
            keep_key(self._store, "check", name, seal or sealed(_PASSED, name))
        outcome = fault = None
        if _is_given(answer):
            fault = _tested(answer, expected, hint) if callable(expected) else key.fault(answer)
            is_right = not fault if callable(expected) else key.passes(answer)
            # Marking runs no test, and a file holds no big answer. Of those, only the outcome is kept.
            outcome = answer if seal else _PASSED if is_right else f"failed: {shown(storable(answer))}"
            self._say("" if is_right else fault)
        if name:
            self._keep(name, Key.unsealed(seal or sealed(_PASSED, name)), outcome, fault or "")

    @classmethod
    def exercise(cls, name: str, answer: object, *given: object) -> "Check":
        """Check one of our notebooks' exercises, such as "02 exercise 1", and keep the try for the homework file.

        An answer that is code is tried out, with whatever else is `given`, and only the outcome is kept.
        """
        key, check = answer_key()[one_of("name", name, list(answer_key()))], cls(None, None)
        check._watch(answer)
        is_tried_out = name in TRIALS and _is_given(answer)
        outcome, remark = _tried_out(TRIALS[name], answer, given) if is_tried_out else (answer, "")
        check._keep(name, key, outcome, f"{remark} {key.hint}" if remark else key.fault(outcome), remark)
        return check

    @staticmethod
    def reveal(name: str, *results: object) -> Reveal:
        """Hold back charts, tables, widgets or Markdown text until that exercise is solved."""
        return Reveal("solve", one_of("name", name, [*answer_key(), *_LATEST]), results)

    def _keep(self, name: str, key: Key, outcome: object, fault: str, remark: str = "") -> None:
        """Judge the outcome as it is kept, so that the teacher's mark agrees."""
        self._name, self._key, _LATEST[name] = name, key, self
        if _is_given(outcome):
            keep_try(self._store, name, outcome, key)
            self._say("" if key.passes(storable(outcome)) else fault, remark)
            self._words += f"\n{_SOLVED_BEFORE}" * (not self.passed and is_solved(self._store, name, key))
            self._words += f"\n{self._store.trouble}" if self._store.trouble else ""
        self._recall()

    def _say(self, fault: str, remark: str = "") -> None:
        self.passed = not fault
        self._words = (f"✗ Not yet. {fault}" if fault else f"✓ Right. {remark}").strip()

    def _withdraw(self, words: str) -> None:
        """Give no verdict, but these words."""
        if words != self._words:
            self.passed, self._words = None, words
            if self._handle:
                self._handle.update(self._bundle(), raw=True)

    def _recall(self) -> None:
        """Follow an upload or a fresh start."""
        # A check with no name keeps nothing, so it goes by whether any of the student's answers are left.
        kept = [progress.section_name("check", self._name)] if self._name else ["check", "bet", "student"]
        if self.passed is not None and not self._store.contents(*kept).sections:
            self._withdraw(_FORGOTTEN)
        if _LATEST.get(self._name) is self:
            set_open(self._name, solved := is_solved(self._store, self._name, self._key))
            if self._words.startswith((_UNTRIED, _SOLVED_BEFORE)):
                self._withdraw(f"{_SOLVED_BEFORE} Here it is not tried yet." if solved else _UNTRIED)

    def _watch(self, answer: object) -> None:
        """Note the variable that holds the answer, or else every variable that the calling line uses."""
        caller = sys._getframe(2)
        used = {name: caller.f_globals[name] for name in caller.f_code.co_names if name in caller.f_globals}
        held = {name: value for name, value in used.items() if value is answer}
        self._variables = caller.f_globals
        self._seen = {name: _fingerprint(value) for name, value in (held or used).items()}

    def _is_outdated(self, run: Any) -> bool:
        # A cell that fails leaves the old value behind, though its author has changed the answer.
        attempted = re.findall(r"^(?:def )?(\w+) ?[=(]", run.info.raw_cell, re.MULTILINE) if not run.success else []
        return any(
            name in attempted or _fingerprint(self._variables.get(name)) != seen for name, seen in self._seen.items()
        )

    def _ipython_display_(self) -> None:
        shell = get_ipython()
        self._handle = display(self._bundle(), raw=True, display_id=True)  # type: ignore[no-untyped-call]

        def after_each_cell(run: Any) -> None:
            if shell and run and self._is_outdated(run):
                shell.events.unregister("post_run_cell", after_each_cell)
                self._withdraw(_CHANGED)
            elif self._name:
                self._recall()  # the progress may have been started afresh in another notebook

        if shell:
            shell.events.register("post_run_cell", after_each_cell)

    def _bundle(self) -> dict[str, str]:
        return {"text/html": self._repr_html_(), "text/plain": self._words}

    def __repr__(self) -> str:
        return self._words

    def _repr_html_(self) -> str:
        if self.passed is None:
            return _box(self._words, palette.MUTED)
        return (
            tag("style", _WHILE_EDITED)
            + _box(self._words, palette.CARDS["green"] if self.passed else palette.ALERT, class_="ol-verdict")
            + _box("Edited since it was checked. Run it again.", palette.MUTED, class_="ol-edited", hidden=True)
        )


def _is_given(answer: object) -> bool:
    parts = answer if isinstance(answer, list | tuple) else [answer]
    return answer is not None and not any(part is ... for part in parts)


def _box(words: str, color: str, **more: object) -> str:
    style = f"border-left: 4px solid {color}; padding: 6px 12px; white-space: pre-wrap"
    return tag("div", escape(words), style=style, **more)


def _fingerprint(value: object) -> object:
    """What changes when a variable gets another value, or its value is changed in place."""
    if isinstance(value, int | float | str):
        return [value]  # in a list, even NaN equals itself
    return id(value), repr(value) if isinstance(value, list | set | dict) else storable(value), [value]


def _tested(answer: object, test: Callable[[object], object], hint: str) -> str:
    """What is wrong with the answer, by the notebook's own test, or "" if nothing is."""
    try:
        if test(answer):
            return ""
    except Exception as error:  # "Run All" must get past the reader's own faults
        if callable(answer) or not isinstance(error, TypeError | ValueError | AttributeError):
            return f"Checking your answer raised {type(error).__name__}: {error}"
        return f"This cannot be answered with {kind_of(answer)} like that. {hint}"
    fault = "Your function does not pass." if callable(answer) else f"{shown(storable(answer))} is not it."
    return f"{fault} {hint}"


def _tried_out(trial: Callable[..., tuple[Any, str]], answer: object, given: tuple[object, ...]) -> tuple[Any, str]:
    """The outcome and a remark on it. A flaw is its own outcome, so that a teacher sees the commonest."""
    try:
        return trial(answer, *given)
    except Flaw as flaw:
        return str(flaw), str(flaw)
    except BotError as error:
        return error.reason, str(error) + "\n"
    except Exception as error:
        return f"It raised {type(error).__name__}.", describe_error(error).rstrip(".") + "."
