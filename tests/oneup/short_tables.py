"""A stand-in for the exact tables, which are too big for a test: the same game cut off early, solved by search."""

from pathlib import Path

import numpy as np

from onelib.oneup import Move, Rules, State
from onelib.oneup.engine.rules import is_standard
from onelib.oneup.search import exact_tables
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.values import LOSS, OPEN, WIN

LAST_TURN = 6  # the first of round 4; a game that goes on after it counts as drawn


class ShortTables:
    def __init__(self):
        self.search = Search(Rules())
        self.prover, self.is_damaged = Prover(self.search, bits=20), False

    def covers(self, state):
        return 2 * (state.counter - 1) + state.to_move < LAST_TURN

    def values(self, counter, seat, positions):
        if self.is_damaged:
            raise exact_tables.DamagedTables(Path("short.table"), "is damaged")
        rows = positions[:, :4].tolist()
        return np.array([self.value(self.state(counter, seat, *row)) for row in rows], np.uint8)

    def state(self, counter, seat, mover, rival, empty, barred):
        marks = {"RG"[seat]: mover, "RG"[1 - seat]: rival, ".": empty}
        cells = "".join(next((mark for mark in marks if marks[mark] >> hole & 1), "P") for hole in range(20))
        bar = Move(*self.search.moves([barred])[0]) if barred >= 0 else None
        return State(Rules(), cells, seat, counter, counter, bar)

    def value(self, state):
        for ahead in range(LAST_TURN + 1 - 2 * (state.counter - 1) - state.to_move):
            if self.prover.is_forced(state, ahead)[0]:
                rounds = (state.to_move + ahead) // 2
                return LOSS + rounds if ahead % 2 else WIN - rounds
        return OPEN


def install(monkeypatch):
    tables = ShortTables()
    monkeypatch.setattr(exact_tables, "find", lambda rules: tables if is_standard(rules) else None)
    return tables
