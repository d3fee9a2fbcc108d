"""Tournaments between bots, for either game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import combinations
from math import comb
from types import ModuleType
from typing import Any

import pandas as pd

from onelib.core.bot_games import MAX_MOVES, BotError, bot_name, bot_seats, play_game, table_of
from onelib.core.bots import Bot, checked_bot
from onelib.core.checks import one_of, quote, whole_number
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, check_seed, derive
from onelib.core.statistics import Estimate, proportion
from onelib.core.words import counted
from onelib.games import game_of, named

__all__ = ["BotError", "Tournament", "tournament"]

MAX_GAMES = 100_000


@dataclass(frozen=True, repr=False, eq=False)
class Tournament:
    """The result of `tournament`. In a notebook it shows its standings.

    `games` has a row for each game: its seed, the bot in each seat, the outcome ("won", "drawn" or "unfinished"),
    the winner's name, and the number of moves.
    """

    names: tuple[str, ...]
    players: int
    seed: int
    games: pd.DataFrame
    rules: Any
    start: Any  # None unless every game began from one position
    _bots: Mapping[str, Bot] = field(kw_only=True)
    _moves: Sequence[str] = field(kw_only=True)  # kept, as a bot need not choose the same moves twice

    @property
    def standings(self) -> pd.DataFrame:
        """A row for each bot, best first. `drawn` counts ties; `low` and `high` are the 95% interval of `win_rate`."""
        rows = {}
        for name in self.names:
            played, rate = self._games_of(name), self.win_rate(name)
            won, outcomes = int((played.winner == name).sum()), played.outcome.value_counts()
            rows[name] = {
                "games": len(played),
                "won": won,
                "lost": outcomes.get("won", 0) - won,
                "drawn": outcomes.get("drawn", 0),
                "unfinished": outcomes.get("unfinished", 0),
                "win_rate": rate.value,
                "low": rate.low,
                "high": rate.high,
            }
        return pd.DataFrame.from_dict(rows, orient="index").sort_values("win_rate", ascending=False, kind="stable")

    def win_rate(self, bot: Bot | str) -> Estimate:
        """The share of its games that the bot won. Tied and unfinished games count as not won."""
        played = self._games_of(bot)
        return proportion(int((played.winner == self._name_of(bot)).sum()), len(played))

    def seats(self, game: int) -> tuple[str, ...]:
        """The name of the bot in each seat of that game."""
        return tuple(self.games[f"seat_{seat}"].iloc[self._checked(game)] for seat in range(self.players))

    def bots(self, game: int) -> list[Bot]:
        """The function in each seat of that game: the `seats` for a widget that replays it."""
        return [self._bots[name] for name in self.seats(game)]

    def match(self, game: int) -> Match[Any]:
        """That game, move by move, to replay in a widget or save as a record."""
        game = self._checked(game)
        start = self.start or game_of(self.rules).start(self.players, int(self.games.seed.iloc[game]), self.rules)
        return Match(start, self._moves[game].splitlines(), bot_seats(self.seats(game)))

    def losses(self, bot: Bot | str) -> list[int]:
        """The numbers of the games in which another bot beat this one, shortest first."""
        played = self._games_of(bot)
        lost = played[(played.outcome == "won") & (played.winner != self._name_of(bot))]
        return lost.sort_values("moves", kind="stable").index.tolist()

    def lost_game(self, bot: Bot | str) -> Match[Any]:
        """A loss of middling length: the shortest are often over before the bot has had a say."""
        if losses := self.losses(bot):
            return self.match(losses[len(losses) // 2])
        raise ValueError(f"{self._name_of(bot)} lost no game. Try more games or a stronger opponent.")

    @property
    def summary(self) -> str:
        """The size of the sample, its seed, and how many games nobody won."""
        outcomes = self.games.outcome.value_counts()
        warning = (
            f"; {self._repeats:,} repeat an earlier game, so the intervals are too narrow" if self._repeats else ""
        )
        origin = " from one position" if self.start else ""
        return (
            f"{counted(len(self.games), 'game')} of {self.players} players{origin}, seats rotated, seed {self.seed}; "
            f"{outcomes.get('drawn', 0):,} tied, {outcomes.get('unfinished', 0):,} unfinished{warning}"
        )

    @property
    def setting(self) -> str:
        """The board or deck that the result rests on."""
        return game_of(self.rules).setting(self.rules)

    @property
    def _repeats(self) -> int:
        """With no deal, bots that never use their Rng play the same game over and over."""
        if game_of(self.rules).has_deal and not self.start:
            return 0
        return int(self.games.filter(like="seat_").assign(moves=list(self._moves)).duplicated().sum())

    def _checked(self, game: int) -> int:
        return whole_number("game", game, 0, len(self.games) - 1)

    def _name_of(self, bot: Bot | str) -> str:
        """A function may have been entered under another name than its own."""
        entered = (name for name, entrant in self._bots.items() if entrant is bot)
        return one_of("bot", next(entered, bot_name(bot)), self.names)

    def _games_of(self, bot: Bot | str) -> pd.DataFrame:
        name = self._name_of(bot)
        return self.games[(self.games.filter(like="seat_") == name).any(axis=1)]

    def _table(self) -> pd.DataFrame:
        table = self.standings.drop(columns=["win_rate", "low", "high"]).rename(columns={"drawn": "tied"})
        table["win rate (95% interval)"] = [self.win_rate(name).brief for name in table.index]
        return table

    def __repr__(self) -> str:
        return f"{self._table().to_string()}\n{self.summary}"

    def _repr_html_(self) -> str:
        return f"{self._table().to_html(border=0)}<p>{escape(self.summary)}.</p>"


def tournament(
    game: ModuleType | str,
    bots: Sequence[Bot | str] | Mapping[str, Bot | str],
    games: int = 200,
    *,
    players: int | None = None,
    rules: Any = None,
    start: Any = None,
    seed: int = 0,
    max_moves: int = MAX_MOVES,
) -> Tournament:
    """Let bots play each other at `oneup` or `doubleup`. Raises BotError if one of them fails.

    bots:      functions and names of built-in bots, or a dict that gives each a name.
    games:     games at each table, rounded up so that every bot has every seat equally often.
    players:   seats at a table; by default all the bots share one. With fewer, every group of that size meets.
    start:     a position that every game goes on from. It gives the players, the rules and the order of any deck.
    max_moves: a game still going after this many moves is counted as unfinished.

    >>> from onelib import doubleup
    >>> last_cards = doubleup.position(["R3c", "R9t"], rule="R7t")  # whoever moves first goes out
    >>> tournament(doubleup, ["greedy", "saver"], games=10, start=last_cards).standings.won.tolist()
    [5, 5]
    """
    known = named(game)
    entrants = _entrants(bots, known.bots)
    if start is not None:
        players, rules = table_of(start, known.state_type, players, rules)
    players = whole_number("players", getattr(rules, "players", len(entrants)) if players is None else players, 2)
    if players > len(entrants):
        raise ValueError(f"A table has {players} seats, but bots lists only {len(entrants)}. A bot may be repeated.")
    rules, seed = (start or known.start(players, 0, rules)).rules, check_seed(seed)
    rotations = -(-whole_number("games", games, 1, MAX_GAMES) // players)
    if (total := comb(len(entrants), players) * rotations * players) > MAX_GAMES:
        raise ValueError(f"That makes {total:,} games at all the tables together; the limit is {MAX_GAMES:,}.")

    rows, moves = [], []
    with progress_bar(total, "Playing", unit="game") as bar:
        for number, names in enumerate(_seatings(list(entrants), players, rotations, Rng(seed))):
            game_seed = derive(seed, number)
            seated = [entrants[name] for name in names]
            first = start or known.start(players, game_seed, rules)
            match = play_game(first, seated, seed=game_seed, max_moves=max_moves, names=names)
            winner = None if match.state.winner is None else names[match.state.winner]
            outcome = "won" if winner is not None else "drawn" if match.state.is_over else "unfinished"
            rows.append((game_seed, *names, outcome, winner, match.length))
            moves.append("\n".join(map(str, match.moves)))
            bar.update()
    columns = ["seed", *(f"seat_{seat}" for seat in range(players)), "outcome", "winner", "moves"]
    table = pd.DataFrame(rows, columns=columns).astype({"seed": "uint64"}).rename_axis("game")
    return Tournament(tuple(entrants), players, seed, table, rules, start, _bots=entrants, _moves=moves)


def _entrants(bots: Sequence[Bot | str] | Mapping[str, Bot | str], built_in: Mapping[str, Bot]) -> dict[str, Bot]:
    """Each bot as a function, under a name of its own."""
    if isinstance(bots, str) or not isinstance(bots, Sequence | Mapping) or len(bots) < 2:
        raise ValueError(f"bots must list two or more functions or names of built-in bots, not {quote(bots)}.")
    entrants: dict[str, Bot] = {}
    for wanted, bot in bots.items() if isinstance(bots, Mapping) else ((bot_name(bot), bot) for bot in bots):
        name, copies = str(wanted), 1
        while name in entrants:
            copies += 1
            name = f"{wanted} {copies}"
        entrants[name] = checked_bot(bot, built_in)
    return entrants


def _seatings(names: list[str], players: int, rotations: int, rng: Rng) -> Iterator[list[str]]:
    for table in map(list, combinations(names, players)):
        for _ in range(rotations):
            rng.shuffle(table)  # turning the table alone would leave each bot with the same neighbours
            for turn in range(players):
                yield table[turn:] + table[:turn]
