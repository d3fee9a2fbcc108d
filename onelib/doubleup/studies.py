"""Questions about fairness, luck and house rules, each answered by simulation with an interval."""

from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd

from onelib.core.bots import Bot
from onelib.core.checks import whole_number
from onelib.core.rng import derive
from onelib.core.statistics import Estimate, if_enough, paired_difference, proportion, win_shares
from onelib.doubleup import pressure
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.habits import habits
from onelib.doubleup.simulation import MAX_GAMES, Simulation, checked_house_rule, simulate
from onelib.doubleup.simulator.house_rules import HouseRule
from onelib.doubleup.sweeps import replay, sweep, widest_gap

__all__ = [
    "Challenge",
    "Comparison",
    "challenge",
    "compare",
    "habits",
    "replay",
    "seat_gap",
    "seat_wins",
    "sweep",
    "widest_gap",
]

_MANY_WILDS = 2


def seat_wins(run: Simulation) -> dict[int, Estimate]:
    """The share of all games that each seat wins."""
    return dict(enumerate(win_shares(run.games.winner, run.players)))


def seat_gap(run: Simulation, seat: int = 0, other: int | None = None) -> Estimate:
    """How much more often one seat wins than another: by default, the first than the last."""
    last = run.players - 1
    seat, other = whole_number("seat", seat, 0, last), whole_number("other", last if other is None else other, 0, last)
    return paired_difference(pressure.wins(run.games, seat), pressure.wins(run.games, other), percent=True)


def wins_by_wilds(run: Simulation) -> dict[str, Estimate]:
    """How often a player wins, by the wilds in the hand dealt. One seat is followed in each game, each in turn."""
    seats = np.arange(len(run.games)) % run.players
    hands = (run.first_state(game).hands[seat] for game, seat in enumerate(seats))
    wilds = np.minimum([sum(card.is_wild for card in hand) for hand in hands], _MANY_WILDS)
    won = run.games.winner.to_numpy(np.int64, na_value=-1) == seats
    groups = {label: won[wilds == held] for held, label in enumerate(["no wild", "one wild", "two or more"])}
    return {label: proportion(group.sum(), len(group)) for label, group in groups.items() if len(group)}


@dataclass(frozen=True)
class Challenge:
    """How one bot did against a table of another. Of its games, `undecided` were tied or unfinished."""

    win_rate: Estimate
    lead: Estimate  # how much more often it won than the average rival
    undecided: int


def challenge(
    bot: Bot | str,
    rivals: Bot | str,
    games: int = 20_000,
    *,
    players: int = 4,
    rules: Rules | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Challenge:
    """Seat one bot among copies of another, in each seat equally often. `games` is rounded up to allow that.

    >>> challenge("random", rivals="greedy", games=1_000, players=2).lead.verdict("better", "worse")
    'worse'
    """
    players = checked_rules(rules).check_players(players)
    each = -(-whole_number("games", games, 1, MAX_GAMES) // players)
    won, anyone_won = [], []
    for seat in range(players):
        table = [bot if other == seat else rivals for other in range(players)]
        results = simulate(each, players, table, rules, derive(seed, seat), progress=progress).games
        won.append(pressure.wins(results, seat))
        anyone_won.append(results.winner.notna().to_numpy())
    mine, decided = np.concatenate(won), np.concatenate(anyone_won)
    lead = paired_difference(mine, (decided & ~mine) / (players - 1), percent=True)
    return Challenge(proportion(mine.sum(), len(mine)), lead, int((~decided).sum()))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Two sets of rules played on the same seeds. In a notebook it shows its table."""

    before: Simulation
    after: Simulation

    def change(self, measure: str) -> Estimate:
        """After minus before, for one of `pressure.MEASURES`."""
        return if_enough(pressure.change(self.after, self.before, measure))

    @property
    def table(self) -> pd.DataFrame:
        """A row for each measure, in words."""
        rows = {}
        for name in pressure.MEASURES:
            change = self.change(name)
            rows[pressure.label(name)] = {
                "before": pressure.figure(self.before, name),
                "after": pressure.figure(self.after, name),
                "change (95% interval)": change.brief,
                "verdict": change.verdict(),
            }
        return pd.DataFrame.from_dict(rows, orient="index")

    @property
    def summary(self) -> str:
        """The sample and both sets of rules, in words."""
        before, after = (pressure.describe_rules(run.rules, run.house_rule) for run in (self.before, self.after))
        return (
            f"{pressure.describe_sample(self.before)}; unfinished means not over by turn {self.after.max_turns:,}. "
            f"Shares of wins count only the games that someone won. Before: {before} After: {after}"
        )

    def __repr__(self) -> str:
        return f"{self.table.to_string()}\n{self.summary}"

    def _repr_html_(self) -> str:
        return f"{self.table.to_html(border=0)}<p>{escape(self.summary)}</p>"


def compare(
    before: Rules | Simulation | None = None,
    after: Rules | Simulation | None = None,
    games: int = 20_000,
    *,
    players: int = 4,
    bots: Bot | str = "greedy",
    seed: int = 0,
    max_turns: int = 1_000,
    house_rule: HouseRule | None = None,
    jobs: int = 1,
) -> Comparison:
    """Play the same seeds under two sets of rules. With the same deck and hand size, those are the same deals.

    `house_rule` is added to `after` alone. Two simulations that you have already run are compared as they are.

    >>> compare(Rules(), Rules(stacking=False), games=2_000).change("turns a game").verdict()
    'up'
    """
    if isinstance(before, Simulation) or isinstance(after, Simulation):
        if not (isinstance(before, Simulation) and isinstance(after, Simulation)) or house_rule:
            raise ValueError("Compare two simulations and nothing more, or else two sets of rules.")
        pressure.change(after, before, "turns a game")  # refuses runs that do not pair up
        return Comparison(before, after)
    checked_rules(after).check_players(players)
    sides = (before, None), (after, checked_house_rule(house_rule))
    runs = (simulate(games, players, bots, side, seed, jobs, max_turns=max_turns, house_rule=f) for side, f in sides)
    return Comparison(*runs)
