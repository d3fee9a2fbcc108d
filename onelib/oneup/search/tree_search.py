"""A best-first tree search over whole turns, in the style of UCB (upper confidence bounds).

Each visit goes down the tree by the turn whose merit, plus what it could gain while seldom visited, is highest.
At a leaf, beam search lists the rival's replies and the evaluator weighs them, in place of a rollout. Results are
backed up by minimax, but each turn keeps a share of its own estimate, as the evaluator's errors at two depths partly
cancel. A turn that is visited often has its replies listed again by a wider beam (progressive widening).

A turn has many moves, so different lines often meet. A transposition table gives them one node, which halves the work.

Effort is counted in positions, never by the clock, so a position always gets the same answer.
"""

from functools import lru_cache
from math import cbrt, exp, log, sqrt
from operator import attrgetter

from onelib.core.compiling import effort
from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluation import Analysis, Evaluation, lost
from onelib.oneup.search.kernel.backend import largest, listed
from onelib.oneup.search.kernel.bits import ENDLESS
from onelib.oneup.search.kernel.endings import FIELDS, SLACK, Position, safe_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import plan

# Positions for one turn: to choose or judge it, to choose the rest of it, and to skim it as one of a whole game's.
THOROUGH, MODERATE, BRIEF = effort((12_000_000, 3_000_000, 500_000), (40_000, 40_000, 6_666))
_WEIGHING, _EXPANDING, _VISITING = effort((6, 8_000, 600), (64, 100, 10))  # their costs, in positions

_WIDTHS = effort({0: 400, 2: 1_200, 8: 4_000, 24: 10_000}, {0: 40, 3: 250})  # of the beam, from so many visits on
_WIDEST = max(_WIDTHS.values())
_LONGEST_PROVED = effort(7, 4)  # moves in a turn that is short enough to try in every way
_LEAST_KEPT, _KEPT_ONE_IN = 16, 120  # the replies kept from a beam: so many, and more the wider it is

# How far the best reply's log odds replace the evaluator's own: from the least, to halfway after so many visits.
_LEAST_TRUST, _MOST_TRUST, _VISITS_TO_HALFWAY = 0.58, 0.88, 6
_PACE_TRUST = 0.9
_OPTIMISM, _CURIOSITY = 4, 0.02  # log odds, and then merit, added to an unvisited turn in choosing what to visit
_CAUTION = 2.5  # log odds taken off an unvisited turn, since the best of many estimates is usually too high
_LEAST_CHANCE = 1e-5
_UNCLEAR_PACE = 0.24, 0.49  # between a win in the round when the counter stops, and a win in the one before
_DOUBT, _REAL_HOPE, _VISITS_TO_BE_SURE = 0.004, 0.05, 6
_NO_WAY_OUT = Evaluation(win=0.998)  # when no safe reply was found, but not all were tried


def _log_odds(chance: float) -> float:
    return log((chance + _LEAST_CHANCE) / (1 - chance + _LEAST_CHANCE))


def _from_log_odds(win: float, loss: float) -> Evaluation:
    chance = 1 / (1 + exp(-win))
    return Evaluation(chance, min(1 / (1 + exp(-loss)), 1 - chance))


def _merit(evaluation: Evaluation, pace: float) -> float:
    win, loss, proved, turns = evaluation
    return (win - loss) * (2 + 1 / (turns or 1)) if proved else evaluator.merit(win - loss, pace)


_Key = tuple[int, ...]  # a node's depth, so that no line loops, and the evaluator's rows, which mirror images share


class _Node:
    """A way to play a turn that leaves the rival no win at once, as the player who makes it sees it.

    `pace` is how quick a win it expects, less how quick a loss. Its `moves` are from the first node that led to it.
    """

    def __init__(self, end: Position, moves: list[int], win: float = 0.0, loss: float = 0.0, pace: float = 0.0) -> None:
        self.end, self.moves, self._prior = end, moves, (_log_odds(win), _log_odds(loss), pace)
        self.visits = self.width = 0
        self.replies: dict[_Key, _Node] = {}
        self.has_every_reply = False
        self._estimate(*self._prior)

    def best_reply(self) -> "_Node":
        return max(self.replies.values(), key=attrgetter("cautious_merit"))

    def unproved(self) -> "list[_Node]":
        return [reply for reply in self.replies.values() if not reply.evaluation.proved]

    def back_up(self) -> None:
        """Count a visit, and take in what is now known of the best reply."""
        self.visits += 1
        if self.replies:
            best = self.best_reply()
            reply, pace = best.cautious, -best.pace
        else:
            reply, pace = lost(), evaluator.quickness((self.end.turn + 3) // 2)
        if reply.proved and reply.win:
            self._settle(reply.flipped, pace)
        elif reply.proved and self.width >= _WIDEST:
            self._settle(reply.a_turn_earlier if self.has_every_reply else _NO_WAY_OUT, pace)
        else:
            trust = _LEAST_TRUST + (_MOST_TRUST - _LEAST_TRUST) * self.visits / (self.visits + _VISITS_TO_HALFWAY)
            found, trusts = (_log_odds(reply.loss), _log_odds(reply.win), pace), (trust, trust, _PACE_TRUST)
            self._estimate(*map(lambda old, new, trust: old + trust * (new - old), self._prior, found, trusts))

    def _estimate(self, win: float, loss: float, pace: float) -> None:
        caution, doubt = _CAUTION / cbrt(1 + self.visits), 1 / sqrt(1 + self.visits)
        self.evaluation, self.pace = _from_log_odds(win, loss), pace
        self.cautious = _from_log_odds(win - caution, loss + caution)
        self.cautious_merit = _merit(self.cautious, pace)
        hoped = _from_log_odds(win + _OPTIMISM * doubt, loss - _OPTIMISM * doubt)
        self.promise = _merit(self.evaluation, pace) + 2 * (hoped.share - self.evaluation.share) + _CURIOSITY * doubt

    def _settle(self, evaluation: Evaluation, pace: float) -> None:
        self.evaluation, self.cautious, self.pace = evaluation, evaluation, pace
        self.cautious_merit = self.promise = _merit(evaluation, pace)


class _Tree:
    def __init__(self, state: State) -> None:
        self.search, self.spent = Search(state.rules), 0
        self._nodes: dict[_Key, _Node] = {}
        self.root = _Node(Position.of(self.search, state), [])
        self.root.visits = max(_WIDTHS)
        self.visit(self.root)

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

    def visit(self, node: _Node, depth: int = 0) -> None:
        """Look for more replies to this turn if that is due, or else go on down its most promising one."""
        self.spent += _VISITING
        due = max(width for visits, width in _WIDTHS.items() if visits <= node.visits)
        if node.width >= due and (replies := node.unproved()):
            self.visit(max(replies, key=attrgetter("promise")), depth + 1)
        elif wider := self._wider(node):
            self._expand(node, depth, max(due, wider))
        node.back_up()

    def _wider(self, node: _Node) -> int | None:
        """The next beam to try. The last, which only a proof needs, takes in every way to play a short turn."""
        widths = [*_WIDTHS.values(), *[ENDLESS] * (node.end.moves_left <= _LONGEST_PROVED)]
        return next((width for width in widths if width > node.width), None)

    def _expand(self, node: _Node, depth: int, width: int) -> None:
        search, before = self.search, self.search.nodes
        endings, had_room = safe_endings(search, node.end, ENDLESS if width == ENDLESS else SLACK, width)
        merits, odds, rows = evaluator.weigh(search, node.end.next_turn, endings)
        self.spent += _EXPANDING + search.nodes - before + _WEIGHING * len(endings)
        best = largest(merits, _LEAST_KEPT + min(width, _WIDEST) // _KEPT_ONE_IN)
        node.width = max(width, _WIDEST) if had_room else width
        node.has_every_reply = width == ENDLESS and len(best) == len(endings)
        for place in best:
            if (key := (depth, *listed(rows[place]))) not in self._nodes:
                win, quick_win, loss, quick_loss = map(evaluator.chance, listed(odds[place]))
                ending = listed(endings[place])
                self._nodes[key] = _Node(node.end.after(ending), ending[FIELDS:], win, loss, quick_win - quick_loss)
            node.replies[key] = self._nodes[key]
        if not node.replies and (wider := self._wider(node)):
            self._expand(node, depth, wider)


@lru_cache(maxsize=256)
def estimate(state: State, positions: int = THOROUGH) -> Analysis:
    """The turn that seems best, where the evaluator fits the rules and the mover cannot win at once."""
    tree = _Tree(state)
    root = tree.root
    while tree.spent < positions * tree.share_of_budget():
        tree.visit(root)
    if root.replies:
        chosen = root.best_reply()
        line, evaluation = tuple(tree.search.moves(chosen.moves)), chosen.evaluation
    else:
        line, evaluation = plan(state, thorough=False).lines[0], lost()
    if evaluation.proved and not root.evaluation.proved:  # every turn that was tried loses, but not all were
        evaluation = _NO_WAY_OUT.flipped
    return Analysis(line, evaluation, "evaluator")
