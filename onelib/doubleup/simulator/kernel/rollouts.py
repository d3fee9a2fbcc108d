"""Playing on from one seat's view: the twin of `simulator/rollouts.py`."""

import numpy as np

from onelib.core.jit import compiled_with, derive
from onelib.doubleup.engine.moves import KINDS
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.kernel.bots import choose_move
from onelib.doubleup.simulator.kernel.encoding import encode, game_as_seen, new_game
from onelib.doubleup.simulator.kernel.layout import DEALER, Cards, inlined, is_over
from onelib.doubleup.simulator.kernel.piles import begin, insert, shuffle
from onelib.doubleup.simulator.kernel.table import carry_out
from onelib.doubleup.simulator.trials import DRAWN, FEWEST_ROUNDS, UNFINISHED, Trials

# Effort is counted, not timed, so that a seed gives the same advice on any machine. A unit is about a nanosecond.
_EFFORT = 300_000_000
_EFFORT_PER_MOVE, _EFFORT_PER_CARD_HELD = 100, 40

_KIND, _WHOLE, _COUNT, _FIRST_CARD = range(4)  # the columns of a move


def roll_out(trials: Trials) -> list[bytes]:
    """For each move, how each of its rollouts ended."""
    view, legend, moves = trials.view, trials.view.rules.legend, trials.moves
    table = np.full((len(moves), _FIRST_CARD + max(len(move.cards) if move else 0 for move in moves)), -1, np.int32)
    for row, move in zip(table, moves, strict=True):
        if move:
            cards = move.cards
            if view.flipped:
                cards = (legend.named(view.flipped, cards[0].color, cards[0].number),)
            numbers = list(KINDS).index(move.kind), move.whole, len(cards), *encode(cards, legend)
            row[: len(numbers)] = numbers
    seen, game = game_as_seen(view), new_game(view.rules, [trials.bot] * len(view.counts))
    (hidden, shuffled), endings = trials.hidden(), np.zeros((len(moves), trials.most), np.uint8)
    seed, effort = np.uint64(trials.seed), int(_EFFORT * trials.effort)
    rounds = _roll_out(seen, game, encode(hidden, legend), shuffled, table, seed, effort, endings)
    return [row[:rounds].tobytes() for row in endings]


@compiled_with(_nrt=False)
def _roll_out(
    seen: PackedGame,
    game: PackedGame,
    unseen: Cards,
    shuffled: int,
    moves: np.ndarray,
    seed: np.uint64,
    effort: int,
    endings: np.ndarray,
) -> int:
    rounds = 0
    while rounds < endings.shape[1] and game.effort < effort:
        seen.rngs[DEALER] = derive(seed, rounds)
        shuffle(seen, DEALER, unseen, shuffled)
        game.effort += len(unseen)
        for index in range(len(moves)):
            limit = game.effort + effort // (FEWEST_ROUNDS * len(moves))
            _set_up(game, seen, unseen)
            if moves[index, _KIND] >= 0:
                _play(game, moves[index])
            while not is_over(game) and game.effort < limit:
                game.effort += _EFFORT_PER_MOVE + _EFFORT_PER_CARD_HELD * game.counts[game.to_move]
                choose_move(game)
                carry_out(game)
            endings[index, rounds] = game.winner if game.winner >= 0 else DRAWN if is_over(game) else UNFINISHED
        rounds += 1
    return rounds


@inlined
def _set_up(game: PackedGame, seen: PackedGame, unseen: Cards) -> None:
    begin(game, seen.rngs[DEALER])
    game.to_move, game.units, game.tens, game.stack = seen.to_move, seen.units, seen.tens, seen.stack
    game.flipped, game.victim, game.top, game.deck_end = seen.flipped, seen.victim, 0, seen.deck_end
    game.discard_count, game.scored_count = seen.discard_count, seen.scored_count
    _copy(game, game.discards, seen.discards, seen.discard_count)
    _copy(game, game.scored, seen.scored, seen.scored_count)
    _copy(game, game.deck, unseen, seen.deck_end)
    dealt = seen.deck_end
    for seat in range(game.players):
        game.counts[seat], game.scores[seat] = seen.counts[seat], seen.scores[seat]
        for held in range(seen.counts[seat]):
            is_mine = seat == seen.to_move
            insert(game, game.hands[seat], held, seen.hands[seat, held] if is_mine else unseen[dealt])
            dealt += not is_mine


@inlined
def _copy(game: PackedGame, target: Cards, source: Cards, count: int) -> None:
    game.effort += count
    for index in range(count):
        target[index] = source[index]


@inlined
def _play(game: PackedGame, move: np.ndarray) -> None:
    game.kind, game.whole, game.laid_count = move[_KIND], move[_WHOLE], move[_COUNT]
    for index in range(game.laid_count):
        game.laid[index] = move[_FIRST_CARD + index]
    game.effort += _EFFORT_PER_MOVE + game.laid_count * game.counts[game.to_move]
    carry_out(game)
