"""Many games between bots, as tables."""

import inspect
import io
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

from onelib.core.bot_games import BotError, bot_name, table_of
from onelib.core.bots import Bot, checked_bot
from onelib.core.checks import plain, quote, whole_number
from onelib.core.errors import IllegalMove
from onelib.core.files import PathLike, checked_path, write_whole
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, check_seed, derive
from onelib.core.words import counted, listing
from onelib.doubleup.bots import BOTS
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import imagine, with_whole_deck
from onelib.doubleup.simulator import readable_games
from onelib.doubleup.simulator.batches import OUTCOMES, Batch, BatchSettings, FrameBuilder
from onelib.doubleup.simulator.house_rules import HouseRule, HouseRuleError, under
from onelib.doubleup.simulator.kernel import games as compiled_games
from onelib.doubleup.simulator.kernel.encoding import BOT_NAMES

__all__ = ["MAX_GAMES", "MAX_JOBS", "MAX_TURNS", "Simulation", "simulate"]

MAX_GAMES = 5_000_000
MAX_TURNS = 10_000
MAX_JOBS = 256


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """What `simulate` found. Games and seats count from 0, and turns from 1.

    A turn is any move but `name`, `double-up` and `pass`, which belong to the turn that led to them.

    games:      a row a game. `outcome` is "won", "drawn" or "unfinished", and `winner` is missing unless it is won.
                `decisions` counts every move, `drawn_...` the cards drawn for each cause, and `seed` is the deal's.
                Cards that a house rule adds to a draw, or takes off it, go to that draw's cause. If it makes
                anyone else draw, the cause is "house_rule".
                `rainbow` says if a rainbow won, and `opening_...` describe the first player's first hand.
    draws:      a row a forced draw: `game`, `seat`, `turn`, `cause`, and `size`, the cards really drawn.
    hand_sizes: a row a turn: how many `games` reached it, their `mean` cards a player as it starts, and the
                standard deviation `std` between those games.
    """

    games: pd.DataFrame
    draws: pd.DataFrame
    hand_sizes: pd.DataFrame
    bots: tuple[str, ...]
    rules: Rules
    seed: int
    max_turns: int
    _moves: list[tuple[str, ...]]
    house_rule: HouseRule | None = None
    start: State | View | None = None

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def _settings(self) -> BatchSettings:
        return BatchSettings(self.rules, self.seed, self.max_turns, start=self.start)

    def first_state(self, game: int) -> State:
        """The position that the game began from."""
        return self._settings.first_state(game, self.players)

    def match(self, game: int) -> Match[State]:
        """That game, move by move on the readable engine: to replay, or, with no house rule, to save as a record."""
        game = whole_number("game", game, 0, len(self.games) - 1)
        if self._moves:
            moves = self._moves[game]
        else:  # the compiled bots keep no moves, but the readable bots make the same ones
            seats = [BOTS[bot] for bot in self.bots]
            (moves,) = readable_games.play_batch(self._settings, seats, range(game, game + 1)).moves
        start, row = under(self.house_rule, self.first_state(game), derive(self.seed, game)), self.games.iloc[game]
        with suppress(IllegalMove):
            match = Match(start, moves)
            if match.state.winner == (None if pd.isna(row.winner) else row.winner):
                return match
        raise ValueError(f"Game {game} cannot be replayed: its house rule does not do the same thing each time.")

    def to_csv(self, folder: PathLike) -> list[Path]:
        """Write games.csv, draws.csv and hand_sizes.csv, making the folder if need be. Returns their paths."""
        target = checked_path(folder)
        target.mkdir(parents=True, exist_ok=True)
        tables = {target / f"{name}.csv": getattr(self, name) for name in ("games", "draws", "hand_sizes")}
        for path, table in tables.items():
            text = io.BytesIO()
            table.to_csv(text, index=False)
            write_whole(path, text.getbuffer())
        return list(tables)

    def __repr__(self) -> str:
        bots = f"{self.players} {self.bots[0]} bots" if len(set(self.bots)) == 1 else listing(self.bots)
        counts = self.games["outcome"].value_counts()
        outcomes = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES).replace("drawn", "tied")
        rule = f", house rule {bot_name(self.house_rule)}" if self.house_rule else ""
        return f"<Simulation: {counted(len(self.games), 'game')} between {bots}, seed {self.seed}{rule}: {outcomes}>"


def simulate(
    games: int,
    players: int | None = None,
    bots: str | Bot | Sequence[str | Bot] = "greedy",
    rules: Rules | None = None,
    seed: int = 0,
    jobs: int = 1,
    *,
    max_turns: int = 1_000,
    progress: bool = True,
    house_rule: HouseRule | None = None,
    start: State | View | None = None,
) -> Simulation:
    """Let bots play many games. Game k's deal depends only on `seed` and k, so runs can be compared game by game.

    players:   by default 4.
    bots:      a name from `bots.BOTS`, a function of (view) or (view, rng), or a list with one for each seat.
               Games between built-in bots are compiled, unless one is strong; any other uses the readable engine.
    jobs:      how many cores to use, or -1 for all. The results are the same for any number.
               Inside `with joblib.parallel_config(backend="dask")` the work goes to that cluster.
    max_turns: a game still going after this many turns is counted as unfinished.
    progress:  whether to count the games in a bar, once a second has passed.
    house_rule: a function of (before, move, after), called after every move, that returns the state to go on from:
               `after` itself, or one made with `dataclasses.replace` or `State.draw`. It uses the readable engine.
    start:     a position, at the start of a turn, from which every game goes on. It gives the players and the rules.
               Given a view, each game deals afresh the cards that it hides. A state fixes every hand and the order
               of the deck, so only the bots' choices vary.

    Raises BotError, with the seed, the position and the reason, if a bot raises an error or plays illegally.
    Raises HouseRuleError, with the same, if the house rule raises an error, or loses or doubles a card.

    >>> simulate(100, players=2, bots=["greedy", "random"])
    <Simulation: 100 games between greedy and random, seed 0: 100 won, 0 tied, 0 unfinished>
    """
    games = whole_number("games", games, 1, MAX_GAMES)
    if start is None:
        rules = checked_rules(rules)
        players = rules.check_players(4 if players is None else players)
    else:
        start = with_whole_deck(start) if isinstance(start, View) else start
        players, rules = table_of(imagine(start, Rng(0)) if isinstance(start, View) else start, State, players, rules)
        if start.flipped or start.victim is not None:
            raise ValueError("start must be at the start of a turn: name the wild or settle the Double Up first.")
    seats = checked_seats(bots, players)
    seed, max_turns = check_seed(seed), whole_number("max_turns", max_turns, 1, MAX_TURNS)
    settings = BatchSettings(rules, seed, max_turns, checked_house_rule(house_rule), start)
    if not whole_number("jobs", jobs, -1, MAX_JOBS):
        raise ValueError("jobs must be at least 1, or -1 for every core, not 0.")
    names = tuple(map(bot_name, seats))
    are_compiled = all(name in BOT_NAMES and bot is BOTS[name] for name, bot in zip(names, seats, strict=True))
    if start and "expert" in names:  # compiled, it counts the cards in the game, and not those of the rules' deck
        first = settings.first_state(0, players)
        cards = chain(*first.hands, first.rule.cards, first.deck, first.discards, first.scored)
        are_compiled &= tuple(sorted(card.unnamed for card in cards)) == rules.cards

    play: Callable[[range], Batch | ValueError]
    # Batches are short even if every game is as long as can be, so that an interrupt is soon heard.
    if are_compiled and not house_rule:
        compiled_games.play_batch(settings, names, range(0))  # compiles, before any worker starts
        play, workers = partial(compiled_games.play_batch, settings, names), "threads"  # compiled code frees the GIL
        size = min(2_000, 250_000_000 // (settings.max_turns * max(len(rules.cards), 100)))
    else:
        play, workers = partial(_batch_or_failure, settings, seats), "processes"
        size = min(50, games // 25 + 1)
    tasks = (joblib.delayed(play)(range(first, min(first + size, games))) for first in range(0, games, size))
    tables = FrameBuilder(games, settings.max_turns)
    with progress_bar(games, "Simulating", unit="game", delay=1.0 if progress else math.inf) as bar:
        batches = joblib.Parallel(int(jobs), prefer=workers, return_as="generator")(tasks)
        try:
            for batch in batches:
                if isinstance(batch, ValueError):
                    raise batch
                tables.add(batch)
                bar.update(len(batch.games))
        except BaseException as error:
            batches.throw(error)  # joblib drops the batches that are waiting, and raises it again
    frames = tables.games(), tables.draws(), tables.hand_sizes(len(seats))
    return Simulation(*frames, names, rules, seed, max_turns, tables.moves, house_rule, start)


def _batch_or_failure(settings: BatchSettings, seats: list[Bot], numbers: range) -> Batch | ValueError:
    """A failure is handed back in its turn, so that the earliest game's is reported whichever core is quickest."""
    try:
        return readable_games.play_batch(settings, seats, numbers)
    except (BotError, HouseRuleError) as failure:
        return failure


def checked_house_rule(rule: HouseRule | None) -> HouseRule | None:
    if rule is not None:
        try:
            inspect.signature(rule).bind("before", "move", "after")
        except (TypeError, ValueError):
            raise ValueError(f"house_rule must be a function of (before, move, after), not {quote(rule)}.") from None
    return rule


def checked_seats(bots: Any, players: int) -> list[Bot]:
    bots = plain(bots)
    listed = list(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots] * players
    if len(listed) != players:
        raise ValueError(f"bots lists {len(listed)}, but players is {players}. Give one bot, or one for each seat.")
    return [checked_bot(bot, BOTS) for bot in listed]
