"""Draw pressure, measured from a simulation. Drawn and unfinished games count for as long as they lasted."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from onelib.core import options
from onelib.core.bot_games import bot_name
from onelib.core.checks import one_of
from onelib.core.statistics import (
    Estimate,
    if_enough,
    mean,
    paired_difference,
    paired_ratio_difference,
    proportion,
    ratio,
)
from onelib.core.words import counted, listing
from onelib.doubleup.engine.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from onelib.doubleup.simulation import Simulation

__all__ = ["MEASURES", "cards_drawn", "describe", "measure", "stacks"]

CAUSES = {"stuck": "being stuck", "stack": "stacks", "double_up": "Double Up"}

_KEY = "Ranges in brackets are 95% intervals."

Column = NDArray[Any]


def causes(games: pd.DataFrame) -> dict[str, str]:
    """CAUSES, and the house rule if it made anyone draw."""
    return CAUSES | ({"house_rule": "the house rule"} if "drawn_house_rule" in games else {})


def cards_drawn(games: pd.DataFrame, cause: str | None = None) -> Column:
    """The cards forced on all the players in each game, by one cause or by all of them."""
    counted_in = causes(games) if cause is None else [one_of("cause", cause, list(causes(games)))]
    return games[[f"drawn_{each}" for each in counted_in]].sum(axis=1).to_numpy(np.int64)


def wins(games: pd.DataFrame, seat: int) -> Column:
    """Whether that seat won each game. A drawn or unfinished game is not a win."""
    return games.winner.eq(seat).to_numpy(bool, na_value=False)


class Measure(NamedTuple):
    """A number from each game, averaged `per` game, turn or decided game."""

    of_games: Callable[[pd.DataFrame], Column]
    per: Literal["game", "turn", "decided game"] = "game"


MEASURES = {
    "turns a game": Measure(lambda games: games.turns.to_numpy()),
    "cards drawn a turn": Measure(cards_drawn, per="turn"),
    "cards drawn a game": Measure(cards_drawn),
    "cards from being stuck": Measure(lambda games: cards_drawn(games, "stuck")),
    "cards from stacks": Measure(lambda games: cards_drawn(games, "stack")),
    "cards from Double Up": Measure(lambda games: cards_drawn(games, "double_up")),
    "wins for the first player": Measure(lambda games: wins(games, 0), per="decided game"),
    "wins by a rainbow": Measure(lambda games: games.rainbow.to_numpy(bool), per="decided game"),
    "drawn games": Measure(lambda games: games.outcome.eq("drawn").to_numpy()),
    "unfinished games": Measure(lambda games: games.outcome.eq("unfinished").to_numpy()),
}


def label(name: str) -> str:
    """A measure as a reader sees it: beside cards that are drawn, a game that nobody wins is tied."""
    return "tied games" if name == "drawn games" else name


def measure(run: "Simulation", name: str) -> Estimate:
    """One of MEASURES, with its interval."""
    of_games, per = MEASURES[one_of("measure", name, list(MEASURES))]
    values = of_games(run.games)
    if per == "turn":
        return ratio(values, run.games.turns)
    if per == "decided game":  # or a game that was cut short would count as a loss
        values = values[run.games.winner.notna()]
        if not len(values):
            return Estimate(math.nan, -math.inf, math.inf, 0, percent=True)
    return proportion(int(values.sum()), len(values)) if values.dtype == bool else mean(values)


def change(after: "Simulation", before: "Simulation", name: str) -> Estimate:
    """How much one of MEASURES differs between two runs on the same seeds."""
    of_games, per = MEASURES[one_of("measure", name, list(MEASURES))]
    if (after.seed, len(after.games)) != (before.seed, len(before.games)):
        raise ValueError("The two runs must have the same seed and number of games, so that their games pair up.")
    new, old = of_games(after.games), of_games(before.games)
    if per == "turn":
        return paired_ratio_difference((new, after.games.turns), (old, before.games.turns))
    if per == "decided game":
        decided = after.games.winner.notna(), before.games.winner.notna()
        difference = paired_ratio_difference((new, decided[0]), (old, decided[1]), percent=True)
        return if_enough(replace(difference, n=min(int(each.sum()) for each in decided)))
    return paired_difference(new, old, percent=new.dtype == bool)


def cut_short(run: "Simulation") -> int:
    """How many games were stopped at `run.max_turns`."""
    return int(run.games.outcome.eq("unfinished").sum())


def figure(run: "Simulation", name: str) -> str:
    """One of MEASURES in words. A game's length and totals would have grown if it had not been cut short."""
    estimate = measure(run, name)
    is_total = MEASURES[name].per == "game" and not estimate.percent
    return f"at least {estimate.figure}" if is_total and cut_short(run) else estimate.figure


def by_cause(run: "Simulation", *, per_turn: bool = False) -> dict[str, Estimate]:
    """The cards that each cause forces in a game, or in a turn."""
    drawn = {cause: cards_drawn(run.games, cause) for cause in causes(run.games)}
    return {cause: ratio(cards, run.games.turns) if per_turn else mean(cards) for cause, cards in drawn.items()}


def by_seat(run: "Simulation", cause: str | None = None) -> Column:
    """The cards forced on each seat in each game: a row a game, a column a seat."""
    known = list(causes(run.games))
    draws = run.draws if cause is None else run.draws[run.draws.cause == one_of("cause", cause, known)]
    places = draws.game.to_numpy(np.int64) * run.players + draws.seat.to_numpy()
    return np.bincount(places, draws["size"].to_numpy(), len(run.games) * run.players).reshape(-1, run.players)


def seat_totals(run: "Simulation") -> tuple[list[Estimate], Estimate]:
    """The cards that each seat draws in a game, and how many more the first draws than the last."""
    cards = by_seat(run)
    # The seats compared are fixed beforehand: the highest against the lowest would find a gap in pure noise.
    return [mean(column) for column in cards.T], paired_difference(cards[:, 0], cards[:, -1])


def per_player(run: "Simulation") -> Estimate:
    """The cards that the average player draws in a game."""
    return mean(cards_drawn(run.games) / run.players)


def by_turn(run: "Simulation") -> pd.DataFrame:
    """The cards that each cause forces on each turn, averaged over the games that reach that turn."""
    reached = run.hand_sizes.set_index("turn").games
    turns, sizes = run.draws.turn.to_numpy(), run.draws["size"].to_numpy()
    table = {}
    for cause in causes(run.games):
        rows = (run.draws.cause == cause).to_numpy()
        table[cause] = np.bincount(turns[rows], sizes[rows], len(reached) + 1)[1:] / reached
    return pd.DataFrame(table)


def stacks(run: "Simulation") -> pd.DataFrame:
    """The rows of `run.draws` in which a stack was drawn."""
    return run.draws[run.draws.cause == "stack"]


def stack_size(run: "Simulation") -> Estimate:
    """The cards in the average stack that is drawn."""
    return ratio(cards_drawn(run.games, "stack"), np.bincount(stacks(run).game, minlength=len(run.games)))


def biggest_stacks(run: "Simulation") -> Column:
    """The biggest stack drawn in each game; 0 if none was."""
    biggest, drawn = np.zeros(len(run.games), np.int64), stacks(run)
    np.maximum.at(biggest, drawn.game.to_numpy(), drawn["size"].to_numpy(np.int64))
    return biggest


def stack_tail(run: "Simulation") -> dict[int, Estimate]:
    """For each size up to the biggest, the share of games in which someone draws a stack of at least that size."""
    biggest = biggest_stacks(run)
    return {size: proportion(int((biggest >= size).sum()), len(biggest)) for size in range(1, biggest.max() + 1)}


def describe(run: "Simulation", *others: "Simulation") -> str:
    """The sample in words, for the note under a chart's title. Any `others` differ only in their players."""
    drawn, unfinished = (
        sum(int(each.games.outcome.eq(outcome).sum()) for each in (run, *others)) for outcome in ("drawn", "unfinished")
    )
    sample = describe_sample(run, "for each number of players" if others else "")
    cut = f" at turn {run.max_turns:,}" if unfinished else ""
    rules = describe_rules(run.rules, run.house_rule)
    return f"{sample}; {drawn:,} ended in a tie, {unfinished:,} unfinished{cut}. {rules} {_KEY}"


def describe_sample(run: "Simulation", table: str = "") -> str:
    bots, table = listing(list(dict.fromkeys(run.bots))), table or f"of {run.players} players"
    origin = f" from one position, seat {run.first_state(0).to_move} to move" if run.start else ""
    return f"{counted(len(run.games), 'game')} {table} ({bots} bots){origin}, seed {run.seed}"


def describe_rules(rules: Rules, house_rule: Callable[..., Any] | None = None) -> str:
    changes = [options.describe(replace(rules, deck=DEFAULT_RULES.deck))]
    changes += [f"the house rule {bot_name(house_rule)}"] if house_rule else []
    deck = "Our inferred deck" if rules.deck == DEFAULT_RULES.deck else f"A deck of {counted(len(rules.deck), 'card')}"
    return f"{deck}; {'; '.join(filter(None, changes)) or 'standard rules'}."
