"""The ways to end a turn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from onelib.core.checks import one_of, whole_number
from onelib.core.compiling import effort
from onelib.oneup.engine.notation import EMPTY
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel import whole_turn
from onelib.oneup.search.kernel.backend import array, listed
from onelib.oneup.search.kernel.bits import MAX_DEPTH
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.whole_turn import GRADE_SHIFT, MOVE_BITS, SAFE
from onelib.oneup.search.planning import Line
from onelib.oneup.turns import rivals, win_now

MOST_ENDINGS = 200_000  # as states, they take some seconds and 150 MB
_MOVES, _NODES = effort((7_000_000, 100_000_000), (20_000, 150_000))  # to list the endings, and to judge them


def endings(state: State, *, safe: bool = False, sample: int | None = None) -> dict[State, Line]:
    """Each state in which this turn can end, with one way to it. A turn also ends when anyone's line is made.

    safe:   keep only those at which the mover has won, or the next player has no win on their turn.
    sample: look at only about so many, spread over them all, and always the same ones. Without it the answer is exact,
            and a turn with too many raises a ValueError.

    >>> from onelib import oneup
    >>> state = oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2)
    >>> ways = oneup.endings(state)
    >>> best = min(ways, key=lambda end: oneup.distance(end, 0))
    >>> len(ways), len(ways[best])
    (90, 2)
    """
    safe = one_of("safe", safe, (False, True))
    width = _MOVES if sample is None else whole_number("sample", sample, 1, _MOVES * 1_000)
    if checked_state(state).is_placing or state.is_over:
        ways: dict[State, Line] = {state.play(move): (move,) for move in state.legal_moves()}
        return {end: line for end, line in ways.items() if not safe or end.is_over or not win_now(end)}
    turn = WholeTurn(state, width)
    kept: Sequence[int] = range(len(turn.links))
    if safe:
        kept = [ending for ending, outcome in enumerate(turn.judge()[0]) if outcome >> GRADE_SHIFT >= SAFE]
    if sample is None and (not turn.is_complete or len(kept) > MOST_ENDINGS):
        raise ValueError(f"A turn of {state.moves_left} moves has too many endings to list. Pass sample=2000, say.")
    return {turn.end(ending): turn.line(ending) for ending in kept[:MOST_ENDINGS]}


class WholeTurn:
    """The endings of a turn of slides, by number. There may be millions, so each becomes a state only if asked for.

    A sample has about `width` of them, and always that of the line `lead`, which is number `led`.
    """

    def __init__(self, state: State, width: int = _MOVES, lead: Line = ()) -> None:
        if state.moves_left > MAX_DEPTH:
            raise ValueError(f"Only turns of up to {MAX_DEPTH} moves can be listed, not one of {state.moves_left:,}.")
        self.state, self.search = state, (search := Search(state.rules))
        holes, (*_, barred) = state.rules.layout.holes, search.load(state)
        masks = [
            sum(1 << bit for bit, hole in enumerate(holes) if state.cells[hole] == color)
            for color in state.rules.colors + EMPTY
        ]
        bits = {state.rules.layout.names[hole]: bit for bit, hole in enumerate(holes)}
        codes = array([bits[str(source)] * 64 + bits[target] for source, target in lead])
        choices = state.cells.count(EMPTY) * max(map(len, state.rules.steps.values()))
        width = min(width, choices**state.moves_left)  # a short turn needs little room
        budget = min(_MOVES, width * state.moves_left)
        self._rows, self._boards, self.links, self.is_complete, self.led = whole_turn.list_endings(
            search.game, array(masks), state.moves_left, barred, budget, width, codes
        )
        self.holes = cache(lambda mask: tuple(hole for bit, hole in enumerate(holes) if mask >> bit & 1))
        self._move = cache(lambda code: search.moves([code])[0])  # not self.search: a cycle would hold the arrays

    def judge(self, nodes: int = _NODES) -> tuple[list[int], list[int]]:
        """The endings' outcomes, and the best ending on each board. If some are left out, `is_complete` says so."""
        state, search = self.state, self.search
        search.allow(nodes)
        reach = min(state.counter_for(rivals(state)[0]), MAX_DEPTH)
        outcomes, best = whole_turn.judge_endings(
            search.game, search.table, search.work, self._rows, self._boards, self.links, state.to_move, reach
        )
        self.is_complete &= len(outcomes) == len(self.links)
        return listed(outcomes), [ending - 1 for ending in listed(best) if ending]

    def board(self, ending: int) -> int:
        """A number that the endings on one board share."""
        return int(self._boards[ending])

    def masks(self, ending: int) -> list[int]:
        """Where each colour stands, by seat, and then the empty holes."""
        return listed(self._rows[self._boards[ending]][: whole_turn.EMPTY + 1])

    def line(self, ending: int) -> Line:
        return tuple(map(self._move, reversed(whole_turn.trace(self._rows, self.links[ending]))))

    def end(self, ending: int) -> State:
        """The engine makes the last move, and so settles who moves next."""
        state, line, cells = self.state, self.line(ending), list(self.state.cells)
        row = listed(self._rows[self.links[ending] >> MOVE_BITS])
        for color, mask in zip(state.rules.colors + EMPTY, row, strict=False):
            for hole in self.holes(mask):
                cells[hole] = color
        before = replace(state, cells="".join(cells), moves_left=state.moves_left - len(line) + 1, barred=None)
        return before.play(line[-1])
