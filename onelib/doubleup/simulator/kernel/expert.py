"""The expert's choice: the twin of `expert/player.py`, on the same lists of plays and the same features."""

import numpy as np

from onelib.core.jit import compiled_with
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.expert import features, plays
from onelib.doubleup.simulator.expert.features import FEATURES, TALLIES, count_unseen, describe
from onelib.doubleup.simulator.expert.network import UNITS
from onelib.doubleup.simulator.expert.plays import CARDS, FACE, KIND, LAST, WHOLE
from onelib.doubleup.simulator.kernel.layout import INTERNAL, inlined, separate, share

share(count_unseen, features.drawn_since, features.rule_after, features.spread, features.pair, plays.add_play)
share(
    describe,
    features.of_big_table,
    plays.list_plays,
    plays.add_run,
    plays.add_sums,
    plays.last_numbers,
    plays.add_named,
    inline=False,
)

_EFFORT_PER_PLAY = 200


@separate
def best_play(game: PackedGame) -> int:
    """The row of `game.plays` that the network likes best."""
    for index in range(TALLIES):
        game.unseen[index] = 0
    for index in range(game.top, game.deck_end):
        count_unseen(game, game.deck[index])
    for seat in range(game.players):
        for index in range(game.counts[seat] * (seat != game.to_move)):
            count_unseen(game, game.hands[seat, index])
    best, most = 0, -np.inf
    for row in range(game.play_count):
        note_features(game, row)
        odds = log_odds(game)
        if odds > most:
            best, most = row, odds
    game.effort += _EFFORT_PER_PLAY * (game.play_count + 1)
    return best


@separate
def note_features(game: PackedGame, row: int) -> None:
    for feature, value in enumerate(describe(game, row)):
        game.features[feature] = value


# The shipped weights are multiples of 1/512, so their sums are exact in whatever order fastmath takes them.
@compiled_with(**INTERNAL, fastmath=True)
def log_odds(game: PackedGame) -> float:
    """What the network makes of `game.features`. It leaves its sums in `game.sums`."""
    rows, values, total = game.weights, game.features, 0.0
    for unit in range(UNITS):
        game.sums[unit] = 0
    for at in range(0, FEATURES, 5):  # one row at a time is four times as slow: it gets no vector instructions
        a, b, c = rows[at, values[at]], rows[at + 1, values[at + 1]], rows[at + 2, values[at + 2]]
        d, e = rows[at + 3, values[at + 3]], rows[at + 4, values[at + 4]]
        for unit in range(UNITS):
            game.sums[unit] += a[unit] + b[unit] + c[unit] + d[unit] + e[unit]
    for unit in range(UNITS):
        total += np.float64(max(game.sums[unit], np.float32(0))) * game.weights[FEATURES, 0, unit]
    return total


@inlined
def take_play(game: PackedGame, row: int) -> None:
    """Leave a play in the record as the move chosen. Wilds under the last card are discarded, so need no names."""
    play, count = game.plays[row], 0
    for index in range(game.counts[game.to_move]):
        game.laid[count] = game.hands[game.to_move, index]
        count += (play[CARDS] >> index & 1) * (index != play[LAST])
    game.laid[count] = play[FACE]
    game.kind, game.whole, game.laid_count = play[KIND], play[WHOLE], count + (play[FACE] != 0)
