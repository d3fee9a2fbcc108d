"""The bridge between states and compiled code."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from onelib.core.compiling import IS_COMPILED
from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import record
from onelib.oneup.search.kernel.bits import ENDLESS, NEUTRAL, NO_MOVE, WORK, pack_rules
from onelib.oneup.search.kernel.bounds import bound
from onelib.oneup.search.kernel.tables import table_of
from onelib.oneup.search.kernel.turn import GAVE_UP, win_length

T = TypeVar("T")

_LONG_TURN = 2**20  # far beyond any search, so longer turns can pass for this one
_PLAIN_NODES_A_SECOND = 50_000


class OutOfTime(Exception):
    """A search used up its nodes, or was told to stop."""


class Search:
    """Room to search positions under one set of rules, with an allowance of nodes for all of it."""

    def __init__(self, rules: Rules, nodes: int = ENDLESS) -> None:
        self.rules, self.game, self.table = rules, pack_rules(rules), table_of(rules)
        self.work = record(WORK)
        self.allow(nodes)

    @property
    def nodes(self) -> int:
        return int(self.work["nodes"])

    @property
    def is_spent(self) -> bool:
        return self.nodes > int(self.work["limit"])

    def allow(self, nodes: int) -> None:
        """Let the search visit this many more nodes."""
        self.work["limit"] = self.nodes + nodes

    def load(self, state: State) -> tuple[int, int, int, int]:
        """Set up the state's board. Returns its seat, counter, moves left and barred move for compiled code."""
        board, players = self.rules.layout, self.rules.players
        masks = dict.fromkeys(self.rules.colors + EMPTY, 0)
        for bit, hole in enumerate(board.holes):
            masks[state.cells[hole]] |= 1 << bit
        *colors, self.work["empty"] = masks.values()
        self.work["masks"] = [*colors[:players], *[0] * (NEUTRAL - players), sum(colors[players:])]
        barred = NO_MOVE
        if state.barred is not None:
            source, target = (board.holes.index(board.index[str(name)]) for name in state.barred)
            barred = source * 64 + target
        return state.to_move, min(state.counter, _LONG_TURN), min(state.moves_left, _LONG_TURN), barred

    def hole_name(self, bit: int) -> str:
        return self.rules.layout.names[self.rules.layout.holes[bit]]

    def moves(self, codes: Iterable[int]) -> list[Move]:
        return [Move(self.hole_name(code >> 6), self.hole_name(code & 63)) for code in codes]

    def bound(self, state: State, seat: int) -> int:
        self.load(state)
        return bound(self.game, self.table, self.work, seat)

    def shortest_win(self, state: State) -> list[Move] | None:
        if state.is_placing or state.is_over:
            return next(([move] for move in state.legal_moves() if state.play(move).is_over), None)
        seat, _, moves_left, barred = self.load(state)
        length = win_length(self.game, self.table, self.work, seat, moves_left, barred)
        if length == GAVE_UP:
            raise OutOfTime
        return self.moves(self.work["line"][:length]) or None

    def run(self, job: Callable[[], T], seconds: float | None = None) -> T:
        """Do a long job so that the clock or an interrupt can stop it. Compiled code heeds neither by itself."""
        if not IS_COMPILED:  # a browser has no threads, so nodes stand in for the clock
            if seconds is not None:
                self.work["limit"] = min(self.work["limit"], self.nodes + int(seconds * _PLAIN_NODES_A_SECOND))
            return job()
        from concurrent.futures import ThreadPoolExecutor, wait

        with ThreadPoolExecutor(1) as pool:
            try:
                future = pool.submit(job)
                wait([future], seconds)
            finally:
                self.work["limit"] = -1
        return future.result()
