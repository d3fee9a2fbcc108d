"""Which conclusions survive if our guesses about the deck and the rules are wrong."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from onelib.core.bots import Bot
from onelib.core.checks import quote, whole_number
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import check_seed
from onelib.core.statistics import Estimate
from onelib.core.words import counted, listing
from onelib.doubleup import pressure
from onelib.doubleup.alternatives import other_guesses
from onelib.doubleup.dilemmas import WHENEVER, Dilemma, checked_dilemma, weigh
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.simulation import MAX_GAMES, Simulation, simulate
from onelib.doubleup.studies import challenge

__all__ = ["Survival", "Trial", "survival"]

OURS = "our deck and readings"
DILEMMA_GAMES = 50  # each gives many rollouts, and costs as much as a thousand simulated games


class Trial:
    """One deck and reading, and the experiments that a claim can make under it. Rivals are greedy bots."""

    def __init__(self, rules: Rules, games: int, players: int, seed: int) -> None:
        self.rules, self.games, self.players, self.seed = rules, games, players, seed
        self.undecided = 0  # tied or unfinished games, over all the experiments
        self.has_weighed = False

    @cached_property
    def run(self) -> Simulation:
        """The games between greedy bots."""
        return self._simulate(self.rules)

    def lead(self, bot: Bot | str, rivals: Bot | str = "greedy") -> Estimate:
        """How much more often this bot wins than each of its rivals."""
        result = challenge(
            bot, rivals, self.games, players=self.players, rules=self.rules, seed=self.seed, progress=False
        )
        self.undecided += result.undecided
        return result.lead

    def change(self, measure: str, **house_rule: Any) -> Estimate:
        """What these options do to one of `pressure.MEASURES`."""
        return pressure.change(self._simulate(replace(self.rules, **house_rule)), self.run, measure)

    def gain(self, choice: str | Dilemma) -> Estimate:
        """What a dilemma's choice adds to the chance of winning: in the first of its `cases`, or if none, in all."""
        given = checked_dilemma(choice)
        dilemma = given if given.cases else given._replace(when=lambda view: bool(given.when(view)))
        weighing = weigh(dilemma, DILEMMA_GAMES, players=self.players, rules=self.rules, seed=self.seed, progress=False)
        self.has_weighed = True
        never_arose = Estimate(math.nan, -math.inf, math.inf, 0, signed=True)
        return weighing.gains.get([*given.cases, WHENEVER][0], never_arose)

    def _simulate(self, rules: Rules) -> Simulation:
        run = simulate(self.games, self.players, "greedy", rules, self.seed, progress=False)
        self.undecided += int(run.games.winner.isna().sum())
        return run


@dataclass(frozen=True)
class Survival:
    """`estimates[claim][guess]` is above 0 where the claim holds. `note` describes the samples.

    `repeats[claim]` lists the guesses that gave the very games of the first trial. They are no new evidence,
    so no tally counts them.
    """

    estimates: dict[str, dict[str, Estimate]]
    note: str
    repeats: dict[str, list[str]]

    def guesses_where(self, claim: str, side: int) -> list[str]:
        """The guesses under which the claim holds (1), is reversed (-1), or is too close to call (0)."""
        row, repeats = self.estimates[claim], self.repeats[claim]
        return [guess for guess in row if row[guess].side_of(0) == side and guess not in repeats]

    @property
    def survivors(self) -> list[str]:
        """The claims that hold under every guess."""
        return [claim for claim in self.estimates if len(self.guesses_where(claim, 1)) == self._trials(claim)]

    def verdict(self, claim: str) -> str:
        """How the claim fared, as a sentence."""
        if claim in self.survivors:
            return f"It holds in all {self._trials(claim)} trials."
        parts = [f"It holds in {len(self.guesses_where(claim, 1))} of {self._trials(claim)} trials."]
        for side, words in ((-1, "Reversed"), (0, "Too close to call")):
            if guesses := self.guesses_where(claim, side):
                parts.append(f"{words} under {listing([f'“{guess}”' for guess in guesses])}.")
        return " ".join(parts)

    def _trials(self, claim: str) -> int:
        return len(self.estimates[claim]) - len(self.repeats[claim])


def survival(
    claims: Mapping[str, Callable[[Trial], Estimate]],
    games: int = 20_000,
    *,
    players: int = 4,
    rules: Rules | None = None,
    seed: int = 0,
) -> Survival:
    """Try each claim under `rules`, and then under each other deck and reading in turn.

    A claim is a function from a Trial to an estimate that is above 0 if the claim is true.
    """
    rules, games, seed = checked_rules(rules), whole_number("games", games, 1, MAX_GAMES), check_seed(seed)
    players = rules.check_players(players)
    if not isinstance(claims, Mapping) or not claims or not all(map(callable, claims.values())):
        raise ValueError(f"claims must be a dict that gives a function for each claim, not {quote(claims)}.")
    guesses = {OURS if rules.deck == DEFAULT_DECK else "your deck": {}, **other_guesses(rules)}
    estimates: dict[str, dict[str, Estimate]] = {claim: {} for claim in claims}
    repeats: dict[str, list[str]] = {claim: [] for claim in claims}
    first, undecided = None, 0
    with progress_bar(len(guesses), "Trying other guesses", unit="trial") as bar:
        for guess, options in guesses.items():
            trial = Trial(replace(rules, **options), games, players, seed)
            for claim, test in claims.items():
                if not isinstance(found := test(trial), Estimate):
                    raise ValueError(f"The claim {quote(claim)} must return an Estimate, not {quote(found)}.")
                estimates[claim][guess] = found
                if first and found == next(iter(estimates[claim].values())) and trial.run.games.equals(first.run.games):
                    repeats[claim].append(guess)
            first = first or trial
            undecided += trial.undecided
            bar.update()
    dilemmas = f" (a dilemma: moments from {DILEMMA_GAMES})" if trial.has_weighed else ""
    note = (
        f"Each experiment: {counted(games, 'game')}{dilemmas} of {players} players, seed {seed}; "
        f"{undecided:,} tied or unfinished in all. First row: {pressure.describe_rules(rules)}"
    )
    return Survival(estimates, note, repeats)
