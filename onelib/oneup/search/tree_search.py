"""Looking ahead a whole turn at a time: follow the line that seems best, and weigh the turns at its end.

Effort is counted in positions, never by the clock, so a position always gets the same answer.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from math import sqrt

from onelib.core.compiling import effort
from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluation import Advice, Evaluation, lost
from onelib.oneup.search.kernel.backend import listed
from onelib.oneup.search.kernel.beam import plan_turn
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import Line, after, plan

# Positions for one turn: to choose it, and to weigh it as one of a whole game's.
THOROUGH, BRIEF = effort((2_400_000, 600_000), (12_000, 6_000))
# A turn's replies are looked for again, with a wider beam, once it has had so many visits or if none was safe.
_BEAMS = effort({0: 5_000, 3: 40_000, 12: 300_000}, {0: 800, 2: 3_000})
_MOST_WEIGHED = effort(50_000, 120)
_WEIGHING = effort(4, 20)  # what one guess costs, in positions
_VISIT = effort(1_500, 100)  # and what it costs to look into a turn at all
_KEPT = 32
_TRUST = 0.9  # how far a look ahead replaces the first guess
_CURIOSITY = 1.0
_DOUBT, _VISITS_TO_BE_SURE = 0.01, 4
_NO_WAY_OUT = Evaluation(win=0.97)  # when no safe reply was found, but not all were tried


@dataclass
class _Turn:
    """A way to play a turn that leaves the rival no win at once, as the player who makes it sees it."""

    moves: list[int]
    guess: Evaluation
    hurry: float = 0.0
    visits: int = 0
    beam: int = 0  # the widest so far
    replies: "dict[int, _Turn]" = field(default_factory=dict)  # by first merit, so that each is met once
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

    def unsettled(self) -> "list[_Turn]":
        return [reply for reply in self.replies.values() if not reply.prospect.proved]

    def best_reply(self) -> "_Turn":
        return max(self.replies.values(), key=_Turn.merit)

    def is_clear(self) -> bool:
        """Whether the best reply is all but sure of its result, and no other has a real chance of a better one."""
        if self.prospect.proved or not self.unsettled():
            return True
        best = self.best_reply()
        is_drawn = best.prospect.loss < _DOUBT and all(reply.prospect.win < _DOUBT / 10 for reply in self.unsettled())
        is_decided = best.prospect.win > 1 - _DOUBT or best.prospect.loss > 1 - _DOUBT / 10
        return best.visits >= _VISITS_TO_BE_SURE and (is_drawn or is_decided)

    def update(self) -> None:
        reply = self.best_reply().prospect if self.replies else lost()
        if reply.proved and reply.win:
            self.prospect = reply.flipped
        elif reply.proved and self.has_every_reply:
            self.prospect = reply.a_turn_earlier
        elif reply.proved:
            self.prospect = _NO_WAY_OUT
        else:
            win = self.guess.win + _TRUST * (reply.loss - self.guess.win)
            self.prospect = Evaluation(win, self.guess.loss + _TRUST * (reply.win - self.guess.loss))


class _Lookahead:
    def __init__(self, state: State) -> None:
        self._search, self.spent = Search(state.rules), 0
        self.root = _Turn([], Evaluation(), visits=max(_BEAMS), end=state)
        self.deepen(self.root)

    def line_of(self, turn: _Turn) -> Line:
        return tuple(self._search.moves(turn.moves))

    def deepen(self, turn: _Turn) -> None:
        """Look for more replies to this turn if that is due, or else go on down its most promising line."""
        assert turn.end is not None
        self.spent += _VISIT // 10
        due = max(beam for visits, beam in _BEAMS.items() if visits <= turn.visits)
        if turn.beam >= due and turn.unsettled():
            reply = max(turn.unsettled(), key=_Turn.promise)
            reply.end = reply.end or after(turn.end, self.line_of(reply))
            self.deepen(reply)
        elif wider := [beam for beam in _BEAMS.values() if beam > turn.beam]:
            self._open(turn, turn.end, max(due, wider[0]))
        turn.visits += 1
        turn.update()

    def _open(self, turn: _Turn, state: State, beam: int) -> None:
        search, before = self._search, self._search.nodes
        search.allow(3 * beam)
        start, room = search.load(state), beam // state.moves_left
        lines, _, is_safe, tried_all = plan_turn(search.game, search.table, search.work, start, room, _MOST_WEIGHED)
        self.spent += _VISIT + search.nodes - before + min(beam, 5**state.moves_left)
        turn.beam = max(_BEAMS.values()) if tried_all else beam
        turn.has_every_reply = tried_all and not is_safe
        if is_safe:
            merits, odds = evaluator.weigh(search, state, lines)
            self.spent += _WEIGHING * len(lines)
            merits = listed(merits)
            for place in nlargest(_KEPT, range(len(lines)), key=merits.__getitem__):
                if merits[place] not in turn.replies:
                    win, _, loss, _ = map(evaluator.chance, listed(odds[place]))
                    guess, hurry = Evaluation(win, min(loss, 1 - win)), merits[place] / evaluator.SURE - (win - loss)
                    turn.replies[merits[place]] = _Turn(listed(lines[place]), guess, hurry)
            turn.has_every_reply = tried_all and len(lines) <= _KEPT and len(set(merits)) == len(lines)


@lru_cache(maxsize=256)
def estimate(state: State, positions: int = THOROUGH) -> Advice:
    """The turn that seems best, where the evaluator fits the rules and the mover cannot win at once."""
    tree = _Lookahead(state)
    root = tree.root
    while tree.spent < positions and not root.is_clear():
        tree.deepen(root)
    if root.replies:
        line, prospect = tree.line_of(root.best_reply()), root.best_reply().prospect
    else:
        line, prospect = plan(state).lines[0], lost()
    if prospect.proved and not root.prospect.proved:  # every turn that was tried loses, but not all were
        prospect = _NO_WAY_OUT.flipped
    return Advice(line, prospect, "search" if prospect.proved else "evaluator")
