"""Thousands of whole games a second, for questions such as whether the first seat has the edge."""

from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np
import pandas as pd

from onelib.core.bot_games import bot_seats, play_game
from onelib.core.checks import one_of, whole_number
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, check_seed, derive
from onelib.core.words import counted, listing
from onelib.oneup.bots import BOTS
from onelib.oneup.engine.board import BEARINGS
from onelib.oneup.engine.fields import SWAP_AFTER, is_undecided
from onelib.oneup.engine.notation import GOES_FIRST, SWAP, Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.positions import start as empty_board
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.openings import should_swap
from onelib.oneup.search.kernel.beam import MEDIUM_WIDTH
from onelib.oneup.search.kernel.bits import ENDLESS, NO_MOVE
from onelib.oneup.search.kernel.games import MOVES, ROUNDS, WINNER, play
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.setups import NO_ONE, Setups
from onelib.oneup.search.planning import QUICK_WIDTH

__all__ = ["Playouts", "play_games"]

MAX_GAMES = 1_000_000
MAX_ROUNDS = 1_000
_MAX_MOVES = 10_000_000

_ROOMS = {"random": 0, "quick": QUICK_WIDTH, "medium": MEDIUM_WIDTH}  # the compiled bots, and their beams
_BATCH = 50
_TOSS = 0  # the stream, within a set-up's seed, that tosses


def play_games(
    games: int,
    start: Rules | State | None = None,
    *,
    bot: str | Sequence[str] = "quick",
    seed: int = 0,
    max_rounds: int = 20,
) -> "Playouts":
    """Play many games under some rules, or on from a state, with one built-in bot in all seats or one for each.

    Bearings still to be placed go in at random. Sides are swapped when the built-in bots would swap them.
    A game is unfinished if no one has won in `max_rounds` rounds.
    Games among "random", "quick" and "medium" run in compiled code. With any other bot they go through the ordinary
    engine, which is hundreds of times slower.

    >>> from onelib import oneup
    >>> oneup.play_games(20, bot=["random", "quick"]).wins
    (0, 20)
    """
    state = empty_board(start) if start is None or isinstance(start, Rules) else checked_state(start)
    names = list(bot) if isinstance(bot, list | tuple) else [bot] * state.players
    if len(names) != state.players:
        raise ValueError(f"The game has {state.players} seats, but bot lists {len(names)}.")
    return Playouts(
        state,
        whole_number("games", games, 1, MAX_GAMES),
        tuple(one_of("bot", name, list(BOTS | _ROOMS)) for name in names),
        check_seed(seed),
        whole_number("max_rounds", max_rounds, 1, MAX_ROUNDS),
    )


def _moves_in(state: State, rounds: int) -> int:
    """The steps from here to the end of that many rounds, this one included."""
    rules, turns_past = state.rules, 0 if state.is_placing else state.to_move
    counter, moves = state.counter, state.moves_left
    for turn in range(turns_past + 1, rounds * state.players):
        if rules.counter_rises == "turn" or turn % state.players == 0:
            counter = rules.counter_after(counter)
        moves += counter
    if moves > _MAX_MOVES:
        raise ValueError(f"max_rounds={rounds} would allow games of over {_MAX_MOVES:,} moves, which is the limit.")
    return moves


class Playouts:
    """What `play_games` returns.

    `games` has a row a game: `winner` (a seat; missing if unfinished), `round` (the last one played, counting on
    from the start's counter) and `moves` (steps, not placements). With a toss or the swap rule, `first` is the seat
    that moved first. `bots` names each seat's bot, and `bot` all of them in words.
    """

    def __init__(self, start: State, games: int, bots: tuple[str, ...], seed: int, max_rounds: int) -> None:
        self.start, self.bots, self.seed, self.max_rounds = start, bots, seed, max_rounds
        self.bot = bots[0] if len(set(bots)) == 1 else listing(bots)
        self._is_compiled = set(bots) <= set(_ROOMS)
        usual = start.usual
        self._max_moves = _moves_in(usual, max_rounds)
        self._search = Search(usual.rules)
        self._turn = (0, 1, 1, NO_MOVE) if start.is_placing else self._search.load(usual)
        self._setups = Setups(self._search, usual, games, seed)
        # Compiled code numbers the seats from whoever places first, and then from whoever moves first.
        self._placer = np.full(games, start.first or 0)
        self._first = self._placer.copy()
        parts = []
        with progress_bar(games, "Playing", unit="game") as bar:
            size = 1 if not self._is_compiled else 20 * _BATCH if self.bot == "random" else _BATCH
            for first in range(0, games, size):
                for game in range(first, min(first + size, games)):
                    self._finish_setup(game)
                parts.append(self._play(first, first + size)[0] if self._is_compiled else self._result(first))
                bar.update(len(parts[-1]))
        results = np.concatenate(parts)
        self._winners = results[:, WINNER]
        self.games = pd.DataFrame(
            {
                "winner": pd.arrays.IntegerArray(self._winners.astype(np.int8), self._winners == NO_ONE),
                "round": results[:, ROUNDS] + min(start.round, ENDLESS),
                "moves": results[:, MOVES],
            }
        ).rename_axis("game")
        if is_undecided(start):
            self.games["first"] = self._first

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each seat won."""
        return tuple(int((self._winners == seat).sum()) for seat in range(self.start.players))

    @property
    def unfinished(self) -> int:
        return len(self.games) - sum(self.wins)

    @cached_property
    def seats(self) -> pd.DataFrame:
        """A row for each game and seat: its `distance` before the first step, and whether it `won`.

        Where a placement won the game, the other seats have no distance.
        """
        distances = _turned(self._setups.distances(), -self._placer)
        early = self._renumbered(self._setups.winners, self._placer)
        game, seat = np.indices(distances.shape).reshape(2, -1)
        distance = pd.arrays.IntegerArray(distances.ravel(), (early[game] != NO_ONE) & (early[game] != seat))
        return pd.DataFrame({"game": game, "seat": seat, "distance": distance, "won": self._winners[game] == seat})

    @cached_property
    def placements(self) -> pd.DataFrame:
        """A row for each placement made: the `game`, the `seat`, the `hole`, and whether that seat `won`."""
        game, order = np.nonzero(self._setups.placements != NO_MOVE)
        seat = (self.start.to_move + order) % self.start.players
        if self.start.rules.opening == "swap" and is_undecided(self.start):  # a swap takes a turn
            seat = (seat + self._first[game] * (self.start.placed + order >= SWAP_AFTER)) % 2
        names = pd.Index(self.start.rules.layout.names.values())
        hole = pd.Categorical.from_codes(self._setups.placements[game, order], names).remove_unused_categories()
        return pd.DataFrame({"game": game, "seat": seat, "hole": hole, "won": self._winners[game] == seat})

    def match(self, game: int) -> Match[State]:
        """That game, move by move, replayed by the ordinary engine."""
        game = whole_number("game", game, 0, len(self.games) - 1)
        moves = self._setup_moves(game)
        if self._is_compiled:
            results, record = self._play(game, game + 1)
            moves += self._search.moves(record[: results[0, MOVES]])
        else:
            moves += self._play_in_engine(game).moves
        return Match(self.start, moves, bot_seats(self.bots))

    def __repr__(self) -> str:
        wins = listing([f"{self.start.rules.color_name(seat)} won {won:,}" for seat, won in enumerate(self.wins)])
        played = f"{counted(len(self.games), 'game')} of {self.bot} bots, seed {self.seed}"
        return f"<{played}: {wins}; {self.unfinished:,} unfinished>"

    def _setup_moves(self, game: int) -> list[Move | str]:
        moves: list[Move | str] = list(self._placed(game))
        if self.start.first is None and self._setups.winners[game] == NO_ONE:
            moves.append(GOES_FIRST[self.start.rules.colors[self._first[game]]])
        elif self._placer[game] != (self.start.first or 0):
            moves.insert(SWAP_AFTER - self.start.placed, SWAP)
        return moves

    def _placed(self, game: int) -> list[str]:
        return [self._search.hole_name(bit) for bit in self._setups.placements[game] if bit != NO_MOVE]

    def _finish_setup(self, game: int) -> None:
        """What compiled code leaves to the engine: the toss, the swap, and where the spare colours go."""
        start = self.start
        if start.first is None:
            self._first[game] = Rng(derive(derive(self.seed, 2 * game), _TOSS)).below(start.players)
        elif is_undecided(start):
            offered = reduce(State.play, self._placed(game)[: SWAP_AFTER - start.placed], start)
            self._first[game] = self._placer[game] = should_swap(offered)
        if start.is_placing and start.players < 4 and len(start.rules.layout.ordinary) > BEARINGS:
            self._search.load(reduce(State.play, self._placed(game), start.usual))
            self._setups.boards[game] = self._search.work["masks"]

    def _play(self, first: int, end: int) -> tuple[np.ndarray, np.ndarray]:
        search, players, games = self._search, self.start.players, slice(first, end)
        boards, turn = self._setups.boards[games].copy(), self._first[games] - self._placer[games]
        boards[:, :players] = _turned(boards[:, :players], turn)
        results, record = np.empty((len(boards), 3), np.int64), np.empty(self._max_moves, np.int64)
        results[:, WINNER] = self._renumbered(self._setups.winners[games], -turn)
        rooms = _turned(np.tile([_ROOMS[bot] for bot in self.bots], (len(boards), 1)), self._first[games])
        seed = np.uint64(self.seed)
        play(search.game, search.table, search.work, self._turn, rooms, seed, first, boards, results, record)
        results[:, WINNER] = self._renumbered(results[:, WINNER], self._first[games])
        return results, record

    def _play_in_engine(self, game: int) -> Match[State]:
        """The game from the end of its set-up."""
        set_up = Match(self.start, self._setup_moves(game)).state
        bots, seed = [BOTS[name] for name in self.bots], derive(self.seed, 2 * game + 1)
        return play_game(set_up, bots, seed=seed, max_moves=self._max_moves, names=self.bots)

    def _result(self, game: int) -> np.ndarray:
        """The row that compiled code would give, for a game in the ordinary engine."""
        match = self._play_in_engine(game)
        moved_from = match.states[1:-1]
        rounds = sum(state.to_move == state.first and state.moves_left == state.counter for state in moved_from)
        return np.array([[NO_ONE if match.state.winner is None else match.state.winner, rounds, match.length]])

    def _renumbered(self, winners: np.ndarray, by: np.ndarray) -> np.ndarray:
        return np.where(winners == NO_ONE, NO_ONE, (winners + by) % self.start.players)


def _turned(by_seat: np.ndarray, first: np.ndarray) -> np.ndarray:
    """Each row, which has a column for each seat, starting from that row's `first` seat."""
    seats = by_seat.shape[1]
    return np.take_along_axis(by_seat, (first[:, None] + np.arange(seats)) % seats, axis=1)
