"""Double Up's puzzles, easiest first. `training/ladder.py` finds and checks them."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from onelib.core.rng import Rng
from onelib.doubleup.engine.state import State
from onelib.doubleup.hidden import imagine, seen
from onelib.doubleup.reviewing import judge
from onelib.learn.tasks import Task

FILE = files("onelib.doubleup") / "data" / "ladder.json"
VERSION = 1


@cache
def tasks() -> tuple[Task[State], ...]:
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    if stored["version"] != VERSION:
        raise ValueError(f"{FILE} is of version {stored['version']}, not {VERSION}. Install onelib again.")
    return tuple(map(_task, stored["rungs"]))


def _task(rung: dict[str, Any]) -> Task[State]:
    """A puzzle is only what its player sees. The hidden cards of its state are any that fit."""
    state = imagine(seen(**rung["seen"]), Rng(0))
    return Task(
        key=rung["key"],
        state=state,
        goal=rung["task"],
        solution=(state.check(rung["answer"]),),
        reason=rung["reason"],
        coach=judge,
        difficulty=rung["difficulty"],
    )
