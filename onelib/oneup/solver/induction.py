"""Backward induction: from the horizon to the set-ups, one layer for each single move."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from onelib.core.words import counted
from onelib.oneup.search.shape import Shape
from onelib.oneup.search.strategy import LAST_ROUND
from onelib.oneup.solver.checkpoints import Checkpoint, Stage
from onelib.oneup.solver.layers import Layers
from onelib.oneup.solver.tail import Tail

SAVE_EVERY = 60  # seconds between checkpoints, at the least


class Watcher:
    """Hears how a solve is going. This one does nothing about it."""

    def expect(self, rows: int) -> None:
        """At least so many rows are still to be filled."""

    def filled(self, moves: int, layer: np.ndarray) -> None:
        """The layer after so many moves is ready, until the next but one overwrites it."""

    def say(self, news: str) -> None:
        """Something worth a line."""


@dataclass(frozen=True)
class Solution:
    """`starts` has the entry of every colouring with the corners empty, as the second player sees it."""

    starts: np.ndarray
    horizon: int
    fixed_point: bool


def depth_needed(game: Shape, rounds: int | None) -> int:
    """The most moves that a layer comes after. A round that repeats stands late enough to have every pattern."""
    if rounds is not None and rounds < game.counter_max:
        return game.moves_before(rounds + 1)
    return max(game.moves_before(game.counter_max), 2 * max(game.distances.values())) + 2 * game.counter_max


def checkpoints(game: Shape, folder: Path) -> tuple[Checkpoint, Checkpoint]:
    """One for the round that repeats, which a longer solve can build on, and one for the rounds before it."""
    return Checkpoint(folder, "repeated", game), Checkpoint(folder, "opening", game)


def solve(game: Shape, rounds: int | None, *, folder: Path | None, jobs: int, watcher: Watcher) -> Solution:
    """Solve through `rounds`, or with None until more rounds change nothing. `folder` takes the checkpoints."""
    repeated, opening = checkpoints(game, folder) if folder else (None, None)
    depth = depth_needed(game, rounds)
    layers = Layers(game, depth, jobs)
    if rounds is not None and rounds < game.counter_max:
        layers.end_at(depth)
        stage = Stage(rounds + 1, rounds, fixed_point=False)
    else:
        stage = _repeat_last_round(layers, depth, rounds, repeated, watcher)

    saved = opening.stage() if opening else None
    if opening and saved and (saved.horizon, saved.fixed_point) == (stage.horizon, stage.fixed_point):
        opening.load(layers.layer(game.moves_before(saved.round)))
        watcher.say(f"Going on from the checkpoint at round {saved.round}.")
        stage = saved
    watcher.expect(_rows_before(game, stage.round))
    saved_at = time.monotonic()
    for round_ in range(stage.round - 1, 0, -1):
        for moves in _back_up_round(layers, game.moves_before(round_), round_):
            watcher.filled(moves, layers.layer(moves))
        # The earliest rounds are quick, and the strategy needs their layers to go past a watcher.
        if opening and round_ >= LAST_ROUND and time.monotonic() - saved_at >= SAVE_EVERY:
            opening.save(Stage(round_, stage.horizon, stage.fixed_point), layers.layer(moves), jobs)
            saved_at = time.monotonic()
    return Solution(layers.layer(0)[0, : game.colorings].copy(), stage.horizon, stage.fixed_point)


def _repeat_last_round(
    layers: Layers, depth: int, rounds: int | None, checkpoint: Checkpoint | None, watcher: Watcher
) -> Stage:
    """Once the counter has stopped all rounds are alike, so each repeat moves the horizon one round further off."""
    counter = layers.game.counter_max
    stage = Stage(counter, counter - 1, fixed_point=False)
    saved = checkpoint.stage() if checkpoint else None
    if checkpoint and saved and (rounds is None or saved.horizon <= rounds):
        checkpoint.load(layers.layer(depth))
        watcher.say(f"Going on from the checkpoint that looks ahead to round {saved.horizon}.")
        stage = saved
    else:
        layers.end_at(depth)
        checkpoint = None if saved else checkpoint  # one that looks further than this run will is worth keeping

    saved_at = time.monotonic()
    repeats = _repeats(layers, depth - 2 * counter, stage.horizon, watcher)
    while not stage.fixed_point and stage.horizon != rounds:
        stage = next(repeats)
        is_last = stage.fixed_point or stage.horizon == rounds
        if checkpoint and (is_last or time.monotonic() - saved_at >= SAVE_EVERY):
            checkpoint.save(stage, layers.layer(depth), layers.jobs)
            saved_at = time.monotonic()
    return stage


def _repeats(layers: Layers, start: int, horizon: int, watcher: Watcher) -> Iterator[Stage]:
    """One repeat in full, then only what changes. A turn that changes nothing is the fixed point: no later one can."""
    game, counter = layers.game, layers.game.counter_max
    watcher.expect(counter * (len(layers.layer(start)) + len(layers.layer(start + 1))) + _rows_before(game, counter))
    tail = Tail(layers, start)
    for moves in _back_up_round(layers, start, counter):
        tail.keep(moves, layers.layer(moves))
        watcher.filled(moves, layers.layer(moves))
    yield Stage(counter, horizon + 1, fixed_point=False)
    for round_ in count(horizon + 2):
        changes = [tail.add_turn(round_ - counter) for _seat in range(2)]
        watcher.say(f"Looking ahead to round {round_} changes {counted(sum(changes), 'position')}.")
        yield Stage(counter, round_, fixed_point=changes[-1] == 0)


def _back_up_round(layers: Layers, start: int, counter: int) -> Iterator[int]:
    """Fill a round's layers from last to first, giving each one's number of moves when it is ready."""
    for made in reversed(range(2 * counter)):
        layers.back_up(start + made, counter, made)
        yield start + made


def _rows_before(game: Shape, round_: int) -> int:
    return sum(len(game.patterns(moves)) for moves in range(game.moves_before(round_)))
