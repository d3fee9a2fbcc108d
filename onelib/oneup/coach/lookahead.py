"""Looking ahead a whole turn at a time: follow the line that seems best, and weigh the turns at its end.

Effort is counted in positions, never by the clock, so a position always gets the same answer.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from math import sqrt

from onelib.oneup.coach import evaluator
from onelib.oneup.coach.prospects import Advice, Prospect, lost
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.beam import plan_turn
from onelib.oneup.search.kernel.machine import Array, effort, listed
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import Line, after, plan

POSITIONS = effort(600_000, 12_000)  # for one turn
_FIRST_BEAMS, _LATER_BEAMS = effort(((60_000, 300_000), (6_000, 40_000)), ((3_000, 6_000), (800, 2_000)))
_MOST_WEIGHED = effort(20_000, 120)
_WEIGHING = effort(4, 20)  # what one guess costs, in positions
_VISIT = effort(1_500, 100)  # and what it costs to look into a turn at all
_KEPT = 24
_TRUST = 0.7  # how far a look ahead replaces the first guess
_CURIOSITY = 0.3
_CERTAIN = 0.995
_NO_WAY_OUT = Prospect(win=0.97)  # when no safe reply was found, but not all were tried


@dataclass
class _Turn:
    """A way to play a turn that leaves the rival no win at once, as the player who makes it sees it."""

    moves: Array
    guess: Prospect
    hurry: float = 0.0
    visits: int = 0
    replies: "list[_Turn]" = field(default_factory=list)
    has_every_reply: bool = False
    end: State | None = None

    def __post_init__(self) -> None:
        self.prospect = self.guess

    def merit(self) -> float:
        win, loss, proved, turns = self.prospect
        return (win - loss) * (2 + 1 / (turns or 1)) if proved else win - loss + self.hurry

    def promise(self) -> float:
        """Its merit, and more if it is in doubt and has hardly been looked at."""
        win, loss, *_ = self.prospect
        return self.merit() + _CURIOSITY * sqrt((win * (1 - win) + loss * (1 - loss) + 0.01) / (1 + self.visits))

    def best_reply(self) -> "_Turn":
        return max(self.replies, key=_Turn.merit)

    def update(self) -> None:
        reply = self.best_reply().prospect if self.replies else lost()
        if reply.proved and reply.win:
            self.prospect = reply.flipped
        elif reply.proved and self.has_every_reply:
            self.prospect = reply.a_turn_earlier
        elif reply.proved:
            self.prospect = _NO_WAY_OUT
        else:
            mixed = (
                first + _TRUST * (later - first) for first, later in zip(self.guess[:2], reply.flipped[:2], strict=True)
            )
            self.prospect = Prospect(next(mixed), next(mixed))


class _Lookahead:
    def __init__(self, state: State) -> None:
        self._search, self.spent = Search(state.rules), 0
        self.root = _Turn((), Prospect(), end=state)
        self._open(self.root, state, _FIRST_BEAMS)

    def line_of(self, turn: _Turn) -> Line:
        return tuple(self._search.moves(listed(turn.moves)))

    def deepen(self, turn: _Turn) -> None:
        """Open the most promising line below this turn."""
        assert turn.end is not None
        turn.visits += 1
        self.spent += _VISIT // 10
        unsettled = [reply for reply in turn.replies if not reply.prospect.proved]
        if unsettled:
            reply = max(unsettled, key=_Turn.promise)
            if reply.end is None:
                reply.end, reply.visits = after(turn.end, self.line_of(reply)), 1
                self._open(reply, reply.end, _LATER_BEAMS)
            else:
                self.deepen(reply)
        turn.update()

    def _open(self, turn: _Turn, state: State, beams: tuple[int, ...]) -> None:
        search = self._search
        game, table, work = search.game, search.table, search.work
        for beam in beams:
            before = search.nodes
            search.allow(3 * beam)
            room = beam // state.moves_left
            lines, _, is_safe, tried_all = plan_turn(game, table, work, search.load(state), room, _MOST_WEIGHED)
            self.spent += _VISIT + search.nodes - before + min(beam, 5**state.moves_left)
            if is_safe or tried_all:
                break
        turn.has_every_reply = tried_all and not (is_safe and len(lines) > _KEPT)
        if is_safe:
            merits, odds = evaluator.weigh(search, state, lines)
            self.spent += _WEIGHING * len(lines)
            for place in nlargest(_KEPT, range(len(lines)), key=listed(merits).__getitem__):
                win, _, loss, _ = map(evaluator.chance, odds[place])
                hurry = merits[place] / evaluator.SURE - (win - loss)
                turn.replies.append(_Turn(lines[place].copy(), Prospect(win, min(loss, 1 - win)), hurry))
        turn.update()


@lru_cache(maxsize=256)
def estimate(state: State, positions: int = POSITIONS) -> Advice:
    """The turn that seems best, where the evaluator fits the rules and the mover cannot win at once."""
    tree = _Lookahead(state)
    root = tree.root
    while tree.spent < positions and not all(reply.prospect.proved for reply in root.replies):
        tree.deepen(root)
        best = root.best_reply()
        if best.visits and best.prospect.win > _CERTAIN:
            break
    if root.replies:
        line, prospect = tree.line_of(root.best_reply()), root.best_reply().prospect
    else:
        line, prospect = plan(state).lines[0], lost()
    if prospect.proved and not root.prospect.proved:  # every turn that was tried loses, but not all were
        prospect = _NO_WAY_OUT.flipped
    return Advice(line, prospect, "search" if prospect.proved else "evaluator")
