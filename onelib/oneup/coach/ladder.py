"""ONE UP's ladder of puzzles, easiest first. `onelib distil ladder` makes the file."""

import json
from functools import cache

from onelib.learn.coaching import Rung
from onelib.oneup.engine.notation import parse_move
from onelib.oneup.engine.positions import position
from onelib.oneup.search.bookshelf import DATA

FILE = DATA / "ladder.json"


@cache
def rungs() -> tuple[Rung, ...]:
    return tuple(
        Rung(
            entry["key"],
            entry["task"],
            position(**entry["position"]),
            tuple(map(parse_move, entry["answer"].split())),
            entry["reason"],
            entry["difficulty"],
        )
        for entry in json.loads(FILE.read_text(encoding="utf-8"))
    )
