"""Retrograde analysis (backward induction): from the horizon to the set-ups, one layer for each single move."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np

from onelib.core.words import counted
from onelib.oneup.search.shape import Shape
from onelib.oneup.search.strategy import LAST_ROUND
from onelib.oneup.search.values import BEST_SHIFT, OPEN
from onelib.oneup.solver import kernels
from onelib.oneup.solver.checkpoints import Checkpoint, Reached
from onelib.oneup.solver.layers import Layers
from onelib.oneup.solver.tail import Tail

SAVE_EVERY = 120  # seconds between checkpoints, at the least
LONG_TURN = 16  # moves: no colour is ever so far from a line, so such a turn all but ends the game
LONGEST_TAIL = 12  # moves in a turn: more would take too much memory
FEW_CHANGES = 1 / 2_000  # of a layer's values in one turn: below this share, the tail is quicker than a full repeat


class Watcher:
    """Hears how a solve is going. This one does nothing about it."""

    def expect(self, rows: int) -> None:
        """At least so many rows are still to be filled."""

    def filled(self, moves: int, layer: np.ndarray) -> None:
        """The layer after so many moves is ready, until the next but one overwrites it."""

    def turn_begins(self, round_: int, seat: int, layer: np.ndarray) -> None:
        """The layer at the start of this turn is final. Of the rounds that repeat, only the first turn is told."""

    def say(self, news: str) -> None:
        """Something worth a line."""


@dataclass(frozen=True)
class SolvedStarts:
    """`starts` has the entry of every colouring with the corners empty, as the second player sees it."""

    starts: np.ndarray
    horizon: int
    fixed_point: bool


def first_repeat(game: Shape, rounds: int | None) -> int | None:
    """The round that repeats, or None if a solve through `rounds` never comes to one."""
    steady = game.steady_round
    return steady if steady and (rounds is None or rounds >= steady) else None


def has_tail(game: Shape, rounds: int | None) -> bool:
    steady = first_repeat(game, rounds)
    return steady is not None and game.counter(steady, 0) <= LONGEST_TAIL


def checkpoints(game: Shape, folder: Path) -> tuple[Checkpoint, Checkpoint]:
    """One for the round that repeats, which a longer solve can build on, and one for the rounds before it."""
    return Checkpoint(folder, "repeated", game), Checkpoint(folder, "opening", game)


def solve(game: Shape, rounds: int | None, *, folder: Path | None, jobs: int, watcher: Watcher) -> SolvedStarts:
    """Solve through `rounds`, or with None until more rounds change nothing. `folder` takes the checkpoints."""
    saved = checkpoints(game, folder)[1].stage() if folder else None
    last = min(filter(None, (rounds, game.steady_round)), default=None)
    for horizon in count(next(n for n in count(1) if n == last or game.counter(n, 1) >= LONG_TURN)):
        if last and horizon >= last:
            break
        # Turns keep growing, so try a horizon. If it decides every start, no later round can change that.
        if not (saved and horizon < saved.horizon <= (rounds or saved.horizon)):
            solution = _solve(game, horizon, folder, jobs, watcher)
            if not (undecided := np.count_nonzero(solution.starts >> BEST_SHIFT == OPEN)):
                return replace(solution, fixed_point=True)
            watcher.say(f"Looking ahead to round {horizon} leaves {counted(int(undecided), 'start')} undecided.")
    return _solve(game, rounds, folder, jobs, watcher)


def _solve(game: Shape, rounds: int | None, folder: Path | None, jobs: int, watcher: Watcher) -> SolvedStarts:
    repeated, opening = checkpoints(game, folder) if folder else (None, None)
    if steady := first_repeat(game, rounds):
        # The round that repeats is put late enough to have every pattern, and an even number of moves from its place.
        start = game.moves_before(steady) + 2 * max(game.distances.values())
        layers = Layers(game, start + 2 * game.counter(steady, 0), jobs)
        stage = _repeat_last_round(layers, steady, start, rounds, repeated, watcher)
        watcher.turn_begins(steady, 0, layers.layer(start))
    else:
        assert rounds is not None
        layers = Layers(game, game.moves_before(rounds + 1), jobs)
        layers.end_at(game.moves_before(rounds + 1))
        stage = Reached(rounds + 1, rounds, fixed_point=False)

    saved = opening.stage() if opening else None
    if opening and saved and (saved.horizon, saved.fixed_point) == (stage.horizon, stage.fixed_point):
        opening.load(layers.layer(game.moves_before(saved.round)))
        watcher.say(f"Going on from the checkpoint at round {saved.round}.")
        stage = saved
    watcher.expect(_rows_before(layers, stage.round))
    saved_at = time.monotonic()
    for round_ in range(stage.round - 1, 0, -1):
        for seat in (1, 0):
            for moves in _back_up_turn(layers, game.moves_before(round_, seat), round_, seat):
                watcher.filled(moves, layers.layer(moves))
            watcher.turn_begins(round_, seat, layers.layer(moves))
        # The earliest rounds are quick, and the strategy needs their layers to go past a watcher.
        if opening and round_ >= LAST_ROUND and time.monotonic() - saved_at >= SAVE_EVERY:
            opening.save(Reached(round_, stage.horizon, stage.fixed_point), layers.layer(moves), jobs)
            saved_at = time.monotonic()
    return SolvedStarts(layers.layer(0)[0, : game.colorings].copy(), stage.horizon, stage.fixed_point)


def _repeat_last_round(
    layers: Layers, steady: int, start: int, rounds: int | None, checkpoint: Checkpoint | None, watcher: Watcher
) -> Reached:
    """Once the counter has stopped all rounds are alike, so each repeat moves the horizon one round further off."""
    stage = Reached(steady, steady - 1, fixed_point=False)
    saved = checkpoint.stage() if checkpoint else None
    if checkpoint and saved and (rounds is None or saved.horizon <= rounds):
        checkpoint.load(layers.layer(start))
        watcher.say(f"Going on from the checkpoint that looks ahead to round {saved.horizon}.")
        stage = saved
    else:
        layers.end_at(start)
        checkpoint = None if saved else checkpoint  # one that looks further than this run will is worth keeping

    saved_at = time.monotonic()
    repeats = _repeats(layers, steady, start, stage.horizon, watcher)
    while not stage.fixed_point and stage.horizon != rounds:
        horizon, changes = next(repeats)
        watcher.say(f"Looking ahead to round {horizon}: its last turn settles {counted(changes, 'more value')}.")
        stage = Reached(steady, horizon, fixed_point=changes == 0)
        is_last = stage.fixed_point or stage.horizon == rounds
        if checkpoint and (is_last or time.monotonic() - saved_at >= SAVE_EVERY):
            checkpoint.save(stage, layers.layer(start), layers.jobs)
            saved_at = time.monotonic()
    return stage


def _repeats(layers: Layers, steady: int, start: int, horizon: int, watcher: Watcher) -> Iterator[tuple[int, int]]:
    """Each further horizon, and about how many values its last turn settles. If none, no later turn can settle any.

    Repeats are made in full until few positions change, and from then on only the changes are followed.
    """
    game, counter = layers.game, layers.game.counter(steady, 0)
    tail = Tail(layers, start, counter) if has_tail(game, None) else None
    for full in count(horizon + 1):
        watcher.expect(counter * (layers.height(start) + layers.height(start + 1)) + _rows_before(layers, steady))
        undecided = []
        for seat in (1, 0):
            for moves in _back_up_turn(layers, start + seat * counter, steady, seat):
                if tail:
                    tail.keep(moves, layers.layer(moves))
                watcher.filled(moves, layers.layer(moves))
            undecided.append(sum(kernels.count_open(row[: game.colorings]) for row in layers.layer(moves)))
        # The two turns start from the same positions but for colour, and the earlier looks one turn further.
        yield full, (changes := undecided[0] - undecided[1])
        if tail and changes <= FEW_CHANGES * layers.layer(start).size:
            layers.keep_only(start)  # the lists of changes need the room
            for round_ in count(full + 1):
                yield round_, [tail.add_turn(round_ - steady, seat) for seat in (0, 1)][-1]


def _back_up_turn(layers: Layers, start: int, round_: int, seat: int) -> Iterator[int]:
    """Fill a turn's layers from last to first, giving each one's number of moves when it is ready."""
    for made in reversed(range(layers.game.counter(round_, seat))):
        layers.back_up(start + made, seat, made)
        yield start + made


def _rows_before(layers: Layers, round_: int) -> int:
    return sum(map(layers.height, range(layers.game.moves_before(round_))))
