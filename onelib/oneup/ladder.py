"""ONE UP's ladder of puzzles, easiest first. `onelib distil ladder` makes the file."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from onelib.learn.tasks import Task
from onelib.oneup.engine.notation import parse_move
from onelib.oneup.engine.positions import position
from onelib.oneup.engine.state import State
from onelib.oneup.reviewing import judge

FILE = Path(__file__).with_name("data") / "ladder.json"


@cache
def tasks() -> tuple[Task[State], ...]:
    return tuple(map(_task, json.loads(FILE.read_text(encoding="utf-8"))))


def _task(entry: dict[str, Any]) -> Task[State]:
    state = position(**entry["position"])
    return Task(
        key=entry["key"],
        kind=entry["key"].partition("-")[0],
        state=state,
        goal=entry["task"],
        limit=state.moves_left,
        solution=tuple(map(parse_move, entry["answer"].split())),
        reason=entry["reason"],
        coach=judge,
        difficulty=entry["difficulty"],
    )
