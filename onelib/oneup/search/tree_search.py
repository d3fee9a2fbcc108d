"""A best-first tree search over whole turns, in the style of UCB (upper confidence bounds).

Each visit goes down the tree by the turn whose merit, plus a bonus for being in doubt and seldom visited, is highest.
At a leaf, beam search lists the rival's replies and the evaluator weighs them, in place of a rollout. Results are
backed up by minimax. A turn that is visited often has its replies listed again by a wider beam (progressive widening).

Effort is counted in positions, never by the clock, so a position always gets the same answer.
"""

from functools import lru_cache
from math import sqrt
from operator import attrgetter

from onelib.core.compiling import effort
from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluation import Analysis, Evaluation, lost
from onelib.oneup.search.kernel.backend import largest, listed
from onelib.oneup.search.kernel.bits import ENDLESS
from onelib.oneup.search.kernel.endings import FIELDS, best_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import Line, after, plan

# Positions for one turn: to choose it, and to weigh it as one of a whole game's.
THOROUGH, BRIEF = effort((7_000_000, 1_500_000), (40_000, 20_000))
_WEIGHING, _EXPANDING, _VISITING = effort((6, 8_000, 600), (40, 100, 10))  # their costs, in positions

_WIDTHS = effort({0: 400, 4: 2_000, 24: 10_000}, {0: 40, 3: 150})  # of the beam, from so many visits on
_WIDEST, _SLACK = max(_WIDTHS.values()), 2
_LONGEST_PROVED = effort(7, 4)  # moves in a turn that is short enough to try in every way
_LEAST_KEPT, _KEPT_ONE_IN = 12, 120  # the replies kept from a beam: so many, and more the wider it is

_TRUST = 0.9  # how far the best reply's evaluation replaces the evaluator's own
_EXPLORATION, _CAUTION = 1.7, 0.7  # how far doubt counts for a turn in the search, and against it in the final choice
_LEAST_VARIANCE = 0.002
_UNCLEAR_PACE = 0.24, 0.49  # between a win in the round when the counter stops, and a win in the one before
_DOUBT, _REAL_HOPE, _VISITS_TO_BE_SURE = 0.01, 0.25, 6
_NO_WAY_OUT = Evaluation(win=0.998)  # when no safe reply was found, but not all were tried


def _blend(prior: float, found: float) -> float:
    return prior + _TRUST * (found - prior)


class _Node:
    """A way to play a turn that leaves the rival no win at once, as the player who makes it sees it.

    `pace` is how quick a win it expects, less how quick a loss.
    """

    def __init__(self, moves: list[int], prior: Evaluation, pace: float) -> None:
        self.moves, self._prior, self._prior_pace = moves, prior, pace
        self.end: State | None = None
        self.visits = self.width = 0
        self.replies: dict[int, _Node] = {}  # by the evaluator's merit, so that mirror images count once
        self.has_every_reply = False
        self._rate(prior, pace)

    def best_reply(self) -> "_Node":
        return max(self.replies.values(), key=attrgetter("merit"))

    def unproved(self) -> "list[_Node]":
        return [reply for reply in self.replies.values() if not reply.evaluation.proved]

    def back_up(self) -> None:
        """Count a visit, and take in what is now known of the best reply."""
        assert self.end is not None
        self.visits += 1
        if self.replies:
            best = self.best_reply()
            reply, pace = best.evaluation, -best.pace
        else:
            reply, pace = lost(), evaluator.quickness(self.end.counter + self.end.to_move)
        if reply.proved and reply.win:
            self._rate(reply.flipped, pace)
        elif reply.proved and self.width >= _WIDEST:
            self._rate(reply.a_turn_earlier if self.has_every_reply else _NO_WAY_OUT, pace)
        else:
            win, loss, *_ = self._prior
            self._rate(Evaluation(_blend(win, reply.loss), _blend(loss, reply.win)), _blend(self._prior_pace, pace))

    def _rate(self, evaluation: Evaluation, pace: float) -> None:
        win, loss, proved, turns = self.evaluation = evaluation
        self.pace = pace
        self.merit = (win - loss) * (2 + 1 / (turns or 1)) if proved else evaluator.merit(win - loss, pace)
        self.doubt = sqrt((win * (1 - win) + loss * (1 - loss) + _LEAST_VARIANCE) / (1 + self.visits))


class _Tree:
    def __init__(self, state: State) -> None:
        self._search, self.spent = Search(state.rules), 0
        self.root = _Node([], Evaluation(), 0.0)
        self.root.end, self.root.visits = state, max(_WIDTHS)
        self.visit(self.root)

    def line_of(self, node: _Node) -> Line:
        return tuple(self._search.moves(node.moves))

    def share_of_budget(self) -> float:
        """How much of the budget this position deserves: all of it while the best turn's result is in doubt."""
        root = self.root
        if root.evaluation.proved or not (root.unproved() or self._wider(root)):
            return 0
        if not root.replies or (best := root.best_reply()).visits < _VISITS_TO_BE_SURE:
            return 1
        win, loss, *_ = best.evaluation
        if win > 1 - _DOUBT:
            return 1 / 4 if _UNCLEAR_PACE[0] < best.pace < _UNCLEAR_PACE[1] else 0
        # What a better turn could gain: a draw for a loss, or a win for a draw.
        hope = 1 - loss if loss > 1 / 2 else max(loss, *(reply.evaluation.win for reply in root.replies.values()))
        return 0 if hope < _DOUBT else min(hope / _REAL_HOPE, 1)

    def visit(self, node: _Node) -> None:
        """Look for more replies to this turn if that is due, or else go on down its most promising one."""
        assert node.end is not None
        self.spent += _VISITING
        due = max(width for visits, width in _WIDTHS.items() if visits <= node.visits)
        if node.width >= due and (replies := node.unproved()):
            reply = max(replies, key=lambda reply: reply.merit + _EXPLORATION * reply.doubt)
            reply.end = reply.end or after(node.end, self.line_of(reply))
            self.visit(reply)
        elif wider := self._wider(node):
            self._expand(node, node.end, max(due, wider))
        node.back_up()

    def _wider(self, node: _Node) -> int | None:
        """The next beam to try. The last, which only a proof needs, takes in every way to play a short turn."""
        assert node.end is not None
        widths = [*_WIDTHS.values(), *[ENDLESS] * (node.end.moves_left <= _LONGEST_PROVED)]
        return next((width for width in widths if width > node.width), None)

    def _expand(self, node: _Node, state: State, width: int) -> None:
        search, before = self._search, self._search.nodes
        endings, had_room = best_endings(search, state, ENDLESS if width == ENDLESS else _SLACK, width)
        merits, odds = evaluator.weigh(search, state, endings)
        self.spent += _EXPANDING + search.nodes - before + _WEIGHING * len(endings)
        best = largest(merits, _LEAST_KEPT + min(width, _WIDEST) // _KEPT_ONE_IN)
        node.width = max(width, _WIDEST) if had_room else width
        node.has_every_reply = width == ENDLESS and len(best) == len(endings)
        for place in best:
            if (merit := int(merits[place])) not in node.replies:
                win, quick_win, loss, quick_loss = map(evaluator.chance, listed(odds[place]))
                prior = Evaluation(win, min(loss, 1 - win))
                node.replies[merit] = _Node(listed(endings[place][FIELDS:]), prior, quick_win - quick_loss)
        if not node.replies and (wider := self._wider(node)):
            self._expand(node, state, wider)


@lru_cache(maxsize=256)
def estimate(state: State, positions: int = THOROUGH) -> Analysis:
    """The turn that seems best, where the evaluator fits the rules and the mover cannot win at once."""
    tree = _Tree(state)
    root = tree.root
    while tree.spent < positions * tree.share_of_budget():
        tree.visit(root)
    if root.replies:
        chosen = max(root.replies.values(), key=lambda node: node.merit - _CAUTION * node.doubt)
        line, evaluation = tree.line_of(chosen), chosen.evaluation
    else:
        line, evaluation = plan(state, thorough=False).lines[0], lost()
    if evaluation.proved and not root.evaluation.proved:  # every turn that was tried loses, but not all were
        evaluation = _NO_WAY_OUT.flipped
    return Analysis(line, evaluation, "evaluator")
