"""What tables of distances and games between bots show. A share of games comes with its 95% interval."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from onelib.core.statistics import Estimate, mean, proportion, win_shares
from onelib.core.words import listing
from onelib.oneup.playouts import Playouts

Histogram = Mapping[int, int]  # as `distances.histogram` gives it


def within_reach(histogram: Histogram, moves: int) -> float:
    """The share of arrangements that are at most this many moves from a line."""
    return sum(count for distance, count in histogram.items() if distance <= moves) / sum(histogram.values())


def mean_distance(histogram: Histogram) -> float:
    return fmean(histogram, list(histogram.values()))


def seat_shares(run: Playouts) -> list[Estimate]:
    """Each seat's share of the games that were won."""
    if not any(run.wins):
        raise ValueError("No game was won, so the seats cannot be compared.")
    return win_shares(run.games["winner"].dropna(), run.start.players)


def order_shares(run: Playouts) -> list[Estimate]:
    """The share of the wins that went to whoever moved first, second, and so on. Empty if no game was won."""
    won, players = run.games.dropna(), run.start.players
    return win_shares((won["winner"] - won.get("first", run.start.first)) % players, players) if len(won) else []


def first_mover_leads(run: Playouts) -> bool:
    """Whether moving first is clearly worth more than a fair share. It takes the same bot in every seat to tell."""
    return len(set(run.bots)) == 1 and order_shares(run)[0].side_of(1 / run.start.players) > 0


def hole_rates(run: Playouts, seat: int = 0) -> dict[str, Estimate]:
    """For each hole, how often the seat won the games in which it placed a bearing there."""
    own = run.placements[run.placements["seat"] == seat]
    return {str(hole): proportion(int(won.sum()), len(won)) for hole, won in own.groupby("hole", observed=True)["won"]}


def distance_rates(run: Playouts, seat: int = 0) -> dict[Any, Estimate]:
    """For each distance before the first step, nearest first, how often the seat won from it."""
    own = run.seats[run.seats["seat"] == seat]
    return {moves: proportion(int(won.sum()), len(won)) for moves, won in own.groupby("distance")["won"]}


def won_by_round(run: Playouts, number: int) -> Estimate:
    """The share of all the games that someone had won by the end of that round."""
    return proportion(int((run.games.dropna()["round"] <= number).sum()), len(run.games))


def unfinished_share(run: Playouts) -> Estimate:
    return proportion(run.unfinished, len(run.games))


def mean_length(run: Playouts, column: str) -> Estimate:
    """The average last "round", or number of "moves", of the games that were won."""
    return mean(run.games.dropna()[column])


def describe(runs: Sequence[Playouts]) -> str:
    """The samples in words, for the note under a chart's title."""
    facts = zip(*((f"{len(run.games):,}", run.bot, str(run.seed), str(run.max_rounds)) for run in runs), strict=True)
    games, bots, seeds, rounds = (listing(list(dict.fromkeys(values))) for values in facts)
    origin = listing(sorted({"random set-ups" if run.start.is_placing else "one position" for run in runs}), "or")
    more = f"({runs[0].unfinished:,} unfinished)" if len(runs) == 1 else "each"
    return f"{games} games {more} between {bots} bots from {origin}, seed {seeds}, stopped after {rounds} rounds."
