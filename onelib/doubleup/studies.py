"""Questions about fairness, luck and house rules, each answered by simulation with an interval."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from html import escape
from itertools import islice, product
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from onelib.core.bot_games import bot_name
from onelib.core.bots import Bot
from onelib.core.checks import one_of, plain, quote, whole_number
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import MASK, derive
from onelib.core.statistics import CONFIDENCE, Estimate, Z, if_enough, paired_difference, proportion, win_shares
from onelib.core.words import counted, listing
from onelib.doubleup import pressure
from onelib.doubleup.dilemmas import habits
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.simulation import MAX_GAMES, Simulation, checked_house_rule, checked_seats, simulate
from onelib.doubleup.simulator.house_rules import HouseRule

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

MAX_CELLS = 1_000
EDGE, WIDEST = "first seat's edge", "widest seat gap"

_OF_THE_TABLE = ("players", "bots", "house_rule")
_MANY_WILDS = 2


def seat_wins(run: Simulation) -> dict[int, Estimate]:
    """The share of all games that each seat wins."""
    return dict(enumerate(win_shares(run.games.winner, run.players)))


def seat_gap(run: Simulation, seat: int = 0, other: int | None = None) -> Estimate:
    """How much more often one seat wins than another: by default, the first than the last."""
    last = run.players - 1
    seat, other = whole_number("seat", seat, 0, last), whole_number("other", last if other is None else other, 0, last)
    return paired_difference(pressure.wins(run.games, seat), pressure.wins(run.games, other), percent=True)


def widest_gap(run: Simulation) -> Estimate:
    """The best seat's share of the wins less the worst's. The interval allows for having picked those two."""
    shares = seat_wins(run)
    worst, *_, best = sorted(shares, key=lambda seat: shares[seat].value)
    gap = if_enough(seat_gap(run, best, worst))
    pairs = math.comb(run.players, 2)  # Bonferroni: an interval that would hold for every pair at once
    margin = (gap.high - gap.value) / Z * NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / pairs)
    return replace(gap, low=max(gap.value - margin, 0.0), high=gap.value + margin)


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


class Sweep(pd.DataFrame):
    """A sweep's table. It, and any choice of its rows, remembers how each row was played."""

    _metadata = ["simulators", "seed"]  # noqa: RUF012  # what pandas hands on to the tables made from this one
    simulators: dict[tuple[Any, ...], Callable[..., Simulation]]  # by the row's options
    seed: int

    @property
    def _constructor(self) -> type["Sweep"]:
        return Sweep


def sweep(
    grid: Mapping[str, Iterable[Any]],
    games: int = 20_000,
    *,
    players: int = 4,
    bots: Bot | str = "greedy",
    rules: Rules | None = None,
    house_rule: HouseRule | None = None,
    seed: int = 0,
    jobs: int = 1,
    max_turns: int = 1_000,
    progress: bool = True,
) -> pd.DataFrame:
    """Simulate every combination of the grid's values on the same seeds, as in `sweep({"hand_size": [5, 7]})`.

    The grid may vary any option of `Rules`, and `players`, `bots` or `house_rule`; the other arguments give the rest.
    The table has a row for each combination and a column for each option. Then each measure has three columns: its
    name, and its name with " low" and " high" for the 95% interval. The measures are `pressure.MEASURES` and:

    first seat's edge: its share of the wins less the last seat's.
    widest seat gap:   the best seat's share less the worst's, as `widest_gap` gives it.

    The best of many rows is partly lucky, so `replay` it before you believe it.
    """
    values, rules = _checked_grid(grid), checked_rules(rules)
    cells = [dict(zip(values, cell, strict=True)) for cell in product(*values.values())]
    shared = {"players": players, "bots": bots, "house_rule": house_rule, "jobs": jobs, "max_turns": max_turns}
    simulators = [_simulator(shared | cell, rules) for cell in cells]
    rows: list[dict[str, float]] = []
    kinds, unfinished = {}, 0
    with progress_bar(len(cells), "Sweeping", unit="table", delay=1.0 if progress else math.inf) as bar:
        for simulator in simulators:
            run = simulator(games, seed=seed, progress=False)
            found = {EDGE: seat_gap(run), WIDEST: widest_gap(run)}
            found |= {name: pressure.measure(run, name) for name in pressure.MEASURES}
            rows.append({})
            for name, estimate in zip(found, map(if_enough, found.values()), strict=True):
                rows[-1] |= {name: estimate.value, f"{name} low": estimate.low, f"{name} high": estimate.high}
                kinds[name] = {"percent": estimate.percent, "signed": estimate.signed}
            unfinished += pressure.cut_short(run)
            bar.update()
    labels = list(product(*(_labels(name, each) for name, each in values.items())))
    options = {name: _column(column) for name, column in zip(values, zip(*labels, strict=True), strict=True)}
    table = Sweep(pd.DataFrame(options).join(pd.DataFrame(rows)).assign(games=len(run.games)))
    table.simulators, table.seed = dict(zip(labels, simulators, strict=True)), run.seed
    fixed = [f"{run.players} players"] * ("players" not in values)
    fixed += [f"{listing(list(dict.fromkeys(run.bots)))} bots"] * ("bots" not in values)
    kept = replace(rules, **{name: getattr(Rules(), name) for name in values if name not in _OF_THE_TABLE})
    words = pressure.describe_rules(kept, None if "house_rule" in values else house_rule)
    sample = ", ".join([f"{counted(len(run.games), 'game')} a cell", *fixed, f"seed {seed}"])
    table.attrs = {
        "options": list(values),
        "measures": kinds,
        "note": f"{sample}; {unfinished:,} unfinished in all. Unless varied: {words[0].lower()}{words[1:]}",
    }
    return table


def replay(rows: pd.DataFrame, games: int | None = None) -> dict[str, Simulation]:
    """Play some rows of a sweep again on fresh seeds, by default with four times the games. The keys name the rows.

    >>> grid = sweep({"hand_size": [3, 4, 5]}, games=500)
    >>> {name: len(run.games) for name, run in replay(grid.nsmallest(1, "turns a game")).items()}
    {'hand_size=3': 2000}
    """
    options = options_swept(rows)
    if not hasattr(rows, "simulators"):
        raise ValueError("These rows were joined from several sweeps or read from a file, so cannot be replayed.")
    games = min(4 * int(rows["games"].max()), MAX_GAMES) if games is None else games
    runs = {}
    for row in rows[options].to_dict("records"):
        name = ", ".join(f"{option}={value}" for option, value in row.items())
        runs[name] = rows.simulators[tuple(row.values())](games, seed=(rows.seed + 1) & MASK)
    return runs


def options_swept(table: object) -> list[str]:
    """The names of the options that a sweep's table varies."""
    if not isinstance(table, pd.DataFrame) or "options" not in table.attrs or table.empty:
        raise ValueError(f"Give the table that studies.sweep returned, or some of its rows, not {quote(table)}.")
    return list(table.attrs["options"])


def _checked_grid(grid: object) -> dict[str, list[Any]]:
    if not isinstance(grid, Mapping) or not grid:
        raise ValueError(f'grid must give the values of some options, as {{"hand_size": [5, 7]}}, not {quote(grid)}.')
    values = {}
    for name, given in grid.items():
        one_of("An option in the grid", name, [*(each.name for each in fields(Rules)), *_OF_THE_TABLE])
        is_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
        values[name] = list(islice(plain(given), MAX_CELLS + 1)) if is_list else []
        if not values[name]:
            raise ValueError(f"The grid must list one or more values of {name}, not {quote(given)}.")
    if math.prod(map(len, values.values())) > MAX_CELLS:
        raise ValueError(f"The grid has more than {MAX_CELLS:,} combinations, which is the limit.")
    return values


def _simulator(cell: dict[str, Any], rules: Rules) -> Callable[..., Simulation]:
    """`simulate` with one cell's arguments, checked now so that a mistake in the last cell wastes no games."""
    options = {each.name: cell.pop(each.name) for each in fields(Rules) if each.name in cell}
    rules = replace(rules, **options)
    checked_seats(cell["bots"], rules.check_players(cell["players"]))
    checked_house_rule(cell["house_rule"])
    return partial(simulate, rules=rules, **cell)


def _labels(name: str, values: list[Any]) -> list[Any]:
    """Values as the table shows them: a deck by its place in the list, and a function by its name."""
    if name == "deck":
        return [f"deck {place}" for place in range(1, len(values) + 1)]
    if name not in ("bots", "house_rule"):
        return values
    seats = [value if isinstance(value, list | tuple) else [value or "none"] for value in values]
    names = [", ".join(map(bot_name, each)) for each in seats]
    return [f"{each} {place}" if names.count(each) > 1 else each for place, each in enumerate(names, 1)]


def _column(values: tuple[Any, ...]) -> "pd.Series[Any]":
    return pd.Series(values, dtype=object if None in values else None)  # or None would become NaN
