"""The one judge of a play, behind advice, reviews, second tries, the ladder and the `coach` bot.

The *contenders* are the plays that the expert's network rates within MARGIN of its best and, where there is numba, any
that clearly beats that best in a few rollouts. Neither test takes the caller's seed. Advice is always a contender, and
a contender is never called a mistake, so the two cannot disagree. With numba, more rollouts then choose among the
contenders and confirm each mistake.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from onelib.core.rng import Rng
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import view_with
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.shortlist import distinct, likeliest, sensible_plays
from onelib.doubleup.simulator.simple_bots import greedy, wins
from onelib.doubleup.simulator.trials import Trials

MARGIN = 0.06
WORTH_MARKING = 0.04  # a smaller loss is no moment that mattered, however sure we are of it
ERRORS = 3  # a loss must be this many standard errors, as a game has dozens of moves at which to find one by chance
ROLLOUTS = 2_000
FITTED_TARGET = 50  # the points that the scoring game's network was trained to race to

_HORIZON = 3  # moves that a rollout makes, at least, before the network values it
_TRIES = 8  # few enough that a play which the expert would hardly ever make leaves the deals much as they were
_EFFORT = 1.5
_SCREENING = 100  # rollouts: enough to find a play that the network underrates by ten points
_NETWORK_ERROR = 0.07  # the root mean square of the network's guess less the rollouts' figure
_PLAYS, _NAMINGS = 5, 3  # the network's best plays that are weighed, and its best few even if only a name differs


class Rating(NamedTuple):
    """A play's chance of winning, with its standard error. `gap_error` is that of its distance from the best play."""

    move: Move
    chance: float
    error: float
    gap_error: float
    rollouts: int = 0
    unfinished: int = 0  # they count as lost


class Judge:
    """The plays of one view: the network's shortlist, and any legal moves that are `asked` about."""

    def __init__(self, view: View, asked: Sequence[Move] = ()) -> None:
        self.view, self._scale = shorter_race(view)
        quickest = greedy(view, Rng(0))  # it wins if any play does
        self._guesses = chances(self.view, [quickest, *asked])
        self._has_network = bool(self._guesses)
        if self._has_network:
            own = [*distinct(view, self._guesses)[:_NAMINGS], *likeliest(view, self._guesses, _PLAYS), quickest]
        else:  # the hand is too big for it
            own = sensible_plays(view, Rng(0))
            self._guesses = {move: 1.0 if wins(view, move) else 1 / len(view.counts) for move in [*own, *asked]}
        self._best_guess = max(self._guesses.values())
        self.can_win = wins(view, quickest)
        if self.can_win:  # one way to win is enough
            own = [quickest, *(move for move in own if not wins(view, move))]
        self._shortlist = distinct(view, own)
        self.plays = list(dict.fromkeys([*self._shortlist, *asked]))
        self._favourite = next(filter(self._is_favoured, self.plays))
        self._screened: dict[Move, bool] = {}

    @cached_property
    def contenders(self) -> list[Move]:
        return list(filter(self.is_contender, self.plays))

    def is_contender(self, move: Move) -> bool:
        return self._is_favoured(move) or self._is_underrated(move)

    def _is_underrated(self, move: Move) -> bool:
        if self.can_win or move not in self._shortlist or not (kernel := rollouts.kernel()):
            return False
        if move not in self._screened:
            # Each play is tried apart, so that its verdict does not depend on which others are asked about.
            own, favourite = kernel.truncated(self.trials([move, self._favourite], 0, _SCREENING), _HORIZON)
            self._screened[move] = bool(self._scale * (own - favourite).mean() > WORTH_MARKING)
        return self._screened[move]

    def _is_favoured(self, move: Move) -> bool:
        if self.can_win:
            return wins(self.view, move)
        return self._scale * (self._best_guess - self._guesses[move]) <= MARGIN

    def best(self, seed: int) -> Move:
        """The play that `ratings` puts first, without the work of rating the rest."""
        return self.ratings(self.contenders, seed)[0].move if len(self.contenders) > 1 else self.contenders[0]

    def mistake(self, played: Move, most: int = ROLLOUTS) -> tuple[Rating, Rating] | None:
        """The ratings of the best play and of `played`, one of the moves asked about, if that is a mistake."""
        if self.is_contender(played):
            return None
        rivals = self.contenders if most >= ROLLOUTS else [self._favourite]  # fewer could hardly tell them apart
        ratings = self.ratings([*rivals, played], 0, most)
        better, worse = ratings[0], next(rating for rating in ratings if rating.move == played)
        least = max(ERRORS * worse.gap_error, 0 if self.can_win else WORTH_MARKING)
        return (better, worse) if not worse.rollouts or better.chance - worse.chance > least else None

    def trials(self, plays: Sequence[Move], seed: int, most: int = ROLLOUTS) -> Trials:
        """Experts play on from deals that fit the history. A seed gives the same deals whatever the plays."""
        return Trials(self.view, plays, seed, most, "expert", _EFFORT, fits_history=True, tries=_TRIES)

    def ratings(self, plays: Sequence[Move], seed: int, most: int = ROLLOUTS) -> list[Rating]:
        """The best of the contenders first, and then the other plays from best to worst."""
        found = self._by_rollouts(plays, seed, most) if rollouts.kernel() else self._by_network(plays)
        best = max((rating for rating in found if self.is_contender(rating.move)), key=lambda rating: rating.chance)
        others = (
            rating._replace(
                chance=best.chance - self._scale * (best.chance - rating.chance),
                gap_error=self._scale * rating.gap_error,
            )
            for rating in found
            if rating is not best
        )
        return [best, *sorted(others, key=lambda rating: -rating.chance)]

    def _by_network(self, plays: Sequence[Move]) -> list[Rating]:
        error = _NETWORK_ERROR if self._has_network else 1.0
        return [Rating(move, self._guesses[move], error * (not wins(self.view, move)), MARGIN / 2) for move in plays]

    def _by_rollouts(self, plays: Sequence[Move], seed: int, most: int) -> list[Rating]:
        import numpy as np

        from onelib.doubleup.simulator.kernel.rollouts import truncated

        values = truncated(self.trials(plays, seed, most), _HORIZON)
        made, unfinished, values = values.shape[1], np.isnan(values).sum(axis=1), np.nan_to_num(values)
        best = max((row for move, row in zip(plays, values, strict=True) if self.is_contender(move)), key=np.mean)

        def error(sample: np.ndarray) -> float:
            # The added term keeps a few rollouts that all agree from looking certain.
            return math.sqrt((sample.var() + 1 / made) / made)

        return [
            Rating(
                move,
                float(row.mean()),
                0.0 if wins(self.view, move) else error(row),
                error(best - row) + int(unknown) / made,
                made,
                int(unknown),
            )
            for move, row, unknown in zip(plays, values, unfinished, strict=True)
        ]


def shorter_race(view: View) -> tuple[View, float]:
    """A scoring game brought within the network's range, and how much less a play matters in the real one.

    Luck grows with the square root of the points still to be scored, so leads and losses are scaled by that.
    """
    target = view.rules.target
    if target is None or (furthest := target - min(view.scores)) <= FITTED_TARGET:
        return view, 1.0
    scale = math.sqrt(FITTED_TARGET / furthest)
    needs = (target - score for score in view.scores)
    # No sum scores 20, so keeping to that leaves the plays that win at once as they are.
    shorter = (max(FITTED_TARGET - round(scale * (furthest - need)), min(need, 20)) for need in needs)
    return view_with(view, scores=tuple(target - need for need in shorter)), scale
