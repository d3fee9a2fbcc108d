"""A simulation's work comes in batches of games. Both engines fill the same arrays, which become the tables."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from onelib.core.rng import Rng, derive
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import imagine
from onelib.doubleup.simulator.house_rules import HouseRule

MAX_DRAWS = 50_000_000  # rows of the table of draws, at ten bytes each

OUTCOMES = ("won", "drawn", "unfinished")
CAUSES = ("stuck", "stack", "double_up", "house_rule")
_COUNTS = ("turns", "decisions", *(f"drawn_{cause}" for cause in (*CAUSES, "refill")))

GAME_ROW = np.dtype(
    [
        ("game", np.int32),
        ("seed", np.uint64),
        ("is_over", np.bool_),
        ("winner", np.int8),  # -1 for nobody
        ("rainbow", np.bool_),
        *((name, np.int32) for name in _COUNTS),
        *((f"opening_{name}", np.bool_) for name in ("stuck", "rainbow", "symbol")),
    ],
    align=True,
)
DRAW_ROW = np.dtype(
    [("game", np.int32), ("seat", np.int8), ("turn", np.int16), ("cause", np.int8), ("size", np.int16)], align=True
)


class BatchSettings(NamedTuple):
    """What every game of a simulation has in common."""

    rules: Rules
    seed: int
    max_turns: int
    house_rule: HouseRule | None = None
    start: State | View | None = None  # in place of a deal

    def first_state(self, game: int, players: int) -> State:
        seed = derive(self.seed, game)
        if isinstance(self.start, View):
            return imagine(self.start, Rng(seed))
        return self.start or deal(players, seed, self.rules)


class Batch(NamedTuple):
    games: np.ndarray  # of GAME_ROW
    draws: np.ndarray  # of DRAW_ROW
    # For each turn: the games that reached it, the cards then in all their hands, and the sum of each game's square.
    # Whole numbers add up to the same in any order, so the way the work is split cannot show.
    hands: np.ndarray
    moves: list[tuple[str, ...]]  # each game's, from the readable engine only: a user's bot may not play alike twice

    @staticmethod
    def empty(numbers: range, max_turns: int) -> "Batch":
        games = np.zeros(len(numbers), GAME_ROW)
        games["game"] = np.arange(numbers.start, numbers.stop)
        draws = np.empty(len(numbers) * max_turns, DRAW_ROW)  # a compiled turn forces one draw at most
        return Batch(games, draws, np.zeros((max_turns, 3), np.int64), [])

    def trimmed(self, draw_count: int) -> "Batch":
        return self._replace(draws=self.draws[:draw_count].copy())


class FrameBuilder:
    """Batches, added in order, on their way to becoming data frames."""

    def __init__(self, games: int, max_turns: int) -> None:
        self._expected = games
        self._games, self._draws = _Columns(GAME_ROW), _Columns(DRAW_ROW)
        self._hands = np.zeros((max_turns, 3), np.int64)
        self.moves: list[tuple[str, ...]] = []

    def add(self, batch: Batch) -> None:
        self._games.add(batch.games)
        self._draws.add(batch.draws)
        self._hands += batch.hands
        self.moves += batch.moves
        # The first games show how long the rest will be, so a run that cannot fit is refused as it starts.
        each = self._draws.length / self._games.length
        if self._games.length >= 100 and each * self._expected > MAX_DRAWS:
            raise ValueError(
                f"These games have about {each:,.0f} forced draws each, and the limit is {MAX_DRAWS:,} in all. "
                f"Ask for fewer than {int(MAX_DRAWS / each):,} games, or for shorter ones."
            )

    def games(self) -> pd.DataFrame:
        columns = self._games.arrays()
        if not columns["drawn_house_rule"].any():
            del columns["drawn_house_rule"]
        no_winner = columns["winner"] < 0
        outcomes = no_winner.astype(np.int8) + ~columns.pop("is_over")
        table = pd.DataFrame(columns | {"winner": pd.arrays.IntegerArray(columns["winner"], no_winner)}, copy=False)
        table.insert(2, "outcome", pd.Series(pd.Categorical.from_codes(outcomes, pd.Index(OUTCOMES))))
        return table

    def draws(self) -> pd.DataFrame:
        columns = self._draws.arrays()
        causes = pd.Categorical.from_codes(columns["cause"], pd.Index(CAUSES[: columns["cause"].max(initial=2) + 1]))
        return pd.DataFrame(columns | {"cause": causes}, copy=False)

    def hand_sizes(self, players: int) -> pd.DataFrame:
        games, cards, squares = self._hands[self._hands[:, 0] > 0].T
        mean = cards / games
        variance = np.maximum(squares - cards * mean, 0) / np.where(games > 1, games - 1, np.nan)
        turns = np.arange(1, len(games) + 1)
        return pd.DataFrame({"turn": turns, "games": games, "mean": mean / players, "std": np.sqrt(variance) / players})


class _Columns:
    """Rows kept by column in buffers that grow in place: joining the batches at the end would need twice the memory."""

    def __init__(self, row: np.dtype) -> None:
        self._row = row
        self._buffers = {name: bytearray() for name in row.names or ()}
        self.length = 0

    def add(self, rows: np.ndarray) -> None:
        for name, buffer in self._buffers.items():
            buffer.extend(rows[name].copy().data)
        self.length += len(rows)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: np.frombuffer(buffer, self._row[name]) for name, buffer in self._buffers.items()}
