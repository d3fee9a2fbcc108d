"""Fitting the expert's networks by self-play: temporal-difference learning, TD(lambda), one game at a time."""

import math

import numpy as np

from onelib.core import rng
from onelib.core.jit import below, compiled_with, derive
from onelib.core.progress_bars import progress_bar
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.expert.features import FEATURES
from onelib.doubleup.simulator.expert.network import NETWORKS, SCALE, SHAPE, UNITS, packed
from onelib.doubleup.simulator.expert.plays import MAX_HAND, list_plays
from onelib.doubleup.simulator.kernel.bots import choose_move, wins
from onelib.doubleup.simulator.kernel.choices import legal_kinds
from onelib.doubleup.simulator.kernel.encoding import encoded_deck, new_game
from onelib.doubleup.simulator.kernel.expert import best_play, log_odds, note_features, take_play
from onelib.doubleup.simulator.kernel.layout import INTERNAL, Cards, is_over, separate
from onelib.doubleup.simulator.kernel.piles import deal
from onelib.doubleup.simulator.kernel.table import carry_out

GAMES, SEED = 2_500_000, 2024

# Each network's rules, the numbers of players that it meets in turn, and its share of the games.
COURSES = {
    "two players": (Rules(), (2,), 1.0),
    "more players": (Rules(), (4, 3, 4, 5, 4, 3, 4, 7), 0.8),
    "scoring game": (Rules(target=50), (2, 3, 4), 0.06),
}
_FIRST_RATE, _LAST_RATE = 0.03, 0.0003
_LAMBDA = 0.6  # how much a move learns from the end of the game, and not from its player's next guess
_EXPLORE = 20  # one move in this many is random, so that the network also learns what bad plays cost
_BATCH, _LONGEST = 1_000, 1_000

_STEP = np.dtype([("seat", np.int64), ("explored", np.bool_), ("best", np.float64), ("features", np.uint8, FEATURES)])


def networks(games: int = GAMES, seed: int = SEED) -> bytes:
    """The content of `data/expert.bin`. The two-player network plays `games` games, and the others fewer."""
    return packed(weight for name in NETWORKS for weight in _train(name, games, seed).flat)


def _train(network: str, games: int, seed: int) -> np.ndarray:
    """A network's weights as they are stored, after it has played its share of `games` against itself."""
    rules, tables, part = COURSES[network]
    game, cards = new_game(rules, ["greedy"] * max(tables)), encoded_deck(rules)
    start = np.random.default_rng(seed).normal(0, 0.05, SHAPE).astype(np.float32)
    start[FEATURES] *= 4
    game["weights"] = start
    steps, targets, batches = np.zeros(_LONGEST, _STEP), np.zeros(max(tables)), math.ceil(games * part / _BATCH)
    with progress_bar(batches * _BATCH, f"Training ({network})", unit="game") as bar:
        for batch in range(batches):
            game["players"] = tables[batch % len(tables)]
            rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (batch / batches) ** 1.5
            _play_and_learn(game, cards, np.uint64(rng.derive(seed, batch)), np.float32(rate), steps, targets)
            bar.update(_BATCH)
    was_met = (game["weights"] != start).any(axis=2, keepdims=True)  # a value never met should count for nothing
    return np.asarray(np.round(game["weights"] * was_met * SCALE), np.int16)


@compiled_with(_nrt=False)
def _play_and_learn(
    game: PackedGame, cards: Cards, seed: np.uint64, rate: np.float32, steps: np.ndarray, targets: np.ndarray
) -> None:
    for number in range(_BATCH):
        deal(game, cards, derive(seed, number))  # type: ignore[arg-type]
        count = 0
        while not is_over(game) and count < len(steps):
            choose_move(game)  # greedy's, which stands if it wins
            if not wins(game) and game.counts[game.to_move] <= MAX_HAND:
                list_plays(game, legal_kinds(game))
                if game.play_count:
                    _choose(game, steps[count])
                    count += 1
            carry_out(game)
        for seat in range(game.players):
            targets[seat] = seat == game.winner
        for index in range(count - 1, -1, -1):
            step = steps[index]
            _learn(game, step, targets[step.seat], rate)
            targets[step.seat] = step.best + (0 if step.explored else _LAMBDA * (targets[step.seat] - step.best))


@separate
def _choose(game: PackedGame, step: PackedGame) -> None:
    row = best_play(game)
    note_features(game, row)
    step.seat, step.best = game.to_move, 1 / (1 + math.exp(-log_odds(game)))
    step.explored = game.play_count > 1 and below(game.rngs, game.to_move, np.int64(_EXPLORE)) == 0  # type: ignore[arg-type]
    if step.explored:
        row = below(game.rngs, game.to_move, game.play_count)
        note_features(game, row)
    for feature in range(FEATURES):
        step.features[feature] = game.features[feature]
    take_play(game, row)


@compiled_with(**INTERNAL, fastmath=True)
def _learn(game: PackedGame, step: PackedGame, target: float, rate: np.float32) -> None:
    """One step of gradient descent on the cross-entropy."""
    for feature in range(FEATURES):
        game.features[feature] = step.features[feature]
    error = np.float32(rate * (target - 1 / (1 + math.exp(-log_odds(game)))))
    for unit in range(UNITS):
        total = max(game.sums[unit], np.float32(0))
        game.sums[unit] = error * game.weights[FEATURES, 0, unit] if total > 0 else np.float32(0)
        game.weights[FEATURES, 0, unit] += error * total
    for feature in range(FEATURES):
        row = game.weights[feature, game.features[feature]]
        for unit in range(UNITS):
            row[unit] += game.sums[unit]
