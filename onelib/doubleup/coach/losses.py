"""How much worse one play is than another, by what its player could see."""

import math
from collections import Counter
from typing import NamedTuple

from onelib.core.rng import Rng
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.shortlist import effect, likeliest
from onelib.doubleup.simulator.simple_bots import greedy, wins
from onelib.doubleup.simulator.trials import UNFINISHED, Trials

WORTH_MARKING = 0.04  # a smaller loss is no moment that mattered, however sure we are of it
AS_GOOD = 0.02
ERRORS = 3  # a loss must be this many standard errors, as a game has dozens of moves at which to find one by chance
NETWORK_ERROR = 0.025  # stands in for a standard error where there are no rollouts; a benchmark checks the marks

RIVALS, FIRST_LOOK, ROUNDS = 4, 200, 3_000
EFFORT = 1.5  # for one comparison, in pieces of advice
_WORTH_A_LOOK = 0.02


class Loss(NamedTuple):
    """The chances of winning after the `better` play and the `worse`, and the standard error of their difference."""

    better: float
    worse: float
    error: float

    @property
    def size(self) -> float:
        return self.better - self.worse


def mistake(view: View, played: Move, effort: float) -> tuple[Move, Loss] | None:
    """A clearly better play and the loss, if there is one. It is found on one seed, and measured on another."""
    if wins(view, played):
        return None
    quickest = greedy(view, Rng(0))
    can_win = wins(view, quickest)
    better = quickest if can_win else _rival(view, played, quickest, effort / 3)
    if better is None:
        return None
    lost = loss(view, played, better, effort)
    return (better, lost) if lost.size > max(ERRORS * lost.error, 0 if can_win else WORTH_MARKING) else None


def is_as_good(view: View, answer: Move, better: Move) -> bool:
    """The bar is lower than a mistake's, so a move that was marked does not pass on a second try."""
    if wins(view, answer) or effect(view, answer) == effect(view, better):
        return True
    lost = loss(view, answer, better)
    return lost.size <= max(2 * lost.error, 0 if wins(view, better) else AS_GOOD)


def loss(view: View, worse: Move, better: Move, effort: float = EFFORT, rounds: int = ROUNDS, seed: int = 1) -> Loss:
    """By rollouts between experts on the same hidden cards; without numba, by the expert's network alone."""
    if not rollouts.kernel():
        guesses = chances(view, [better, worse]) or {better: float(wins(view, better)), worse: 0.5}
        return Loss(guesses[better], guesses[worse], NETWORK_ERROR)
    first, second = rollouts.roll_out(Trials(view, [better, worse], seed, rounds, "expert", effort))
    gains = Counter((one == view.seat) - (other == view.seat) for one, other in zip(first, second, strict=True))
    made, unknown = len(first), (first + second).count(UNFINISHED)
    # One more round each way keeps a few rounds that all agree from looking certain.
    spread = (gains[1] + gains[-1] + 2) / made - ((gains[1] - gains[-1]) / made) ** 2
    error = math.sqrt(spread / made) + unknown / made / 2
    return Loss(first.count(view.seat) / made, second.count(view.seat) / made, error)


def _rival(view: View, played: Move, quickest: Move, effort: float) -> Move | None:
    """The play most likely to beat the one played, if any is worth measuring."""
    guesses = chances(view, [played, quickest]) or dict.fromkeys([played, quickest], 0.5)
    plays = list(dict.fromkeys([played, *likeliest(view, guesses, RIVALS), quickest]))
    if len({effect(view, move) for move in plays}) == 1:
        return None
    # The rollouts forget what earlier moves gave away, so a play that the network prefers is given the doubt.
    plays = [move for move in plays if guesses[move] >= guesses[played]]
    if rollouts.kernel() and len(plays) > 1:
        endings = rollouts.roll_out(Trials(view, plays, 0, FIRST_LOOK, "expert", effort))
        for move, ended in zip(plays, endings, strict=True):
            trust = len(ended) / (3 * FIRST_LOOK)  # so few rollouts know less than the network
            guesses[move] += trust * (ended.count(view.seat) / len(ended) - guesses[move])
    best = max(plays, key=lambda move: guesses[move])
    return best if guesses[best] - guesses[played] > _WORTH_A_LOOK else None
