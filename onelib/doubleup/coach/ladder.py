"""Double Up's puzzles, easiest first. `python -m onelib.doubleup.coach.remake ladder` finds and checks them."""

import json
from functools import cache
from importlib.resources import files

from onelib.core.rng import Rng
from onelib.doubleup.hidden import imagine, seen
from onelib.learn.coaching import Rung

FILE = files("onelib.doubleup") / "data" / "ladder.json"
VERSION = 1


@cache
def rungs() -> tuple[Rung, ...]:
    """A puzzle is only what its player sees. The hidden cards of its state are any that fit."""
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    if stored["version"] != VERSION:
        raise ValueError(f"{FILE} is of version {stored['version']}, not {VERSION}. Install onelib again.")
    found = []
    for rung in stored["rungs"]:
        state = imagine(seen(**rung["seen"]), Rng(0))
        answer = (state.check(rung["answer"]),)
        found.append(Rung(rung["key"], rung["task"], state, answer, rung["reason"], rung["difficulty"]))
    return tuple(found)
