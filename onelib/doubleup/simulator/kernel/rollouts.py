"""Playing on from one seat's view, with the cards that it cannot see dealt at random."""

from collections.abc import Sequence

import numpy as np

from onelib.core.jit import compiled_with, derive
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.moves import KINDS, Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.kernel.bots import choose_move
from onelib.doubleup.simulator.kernel.encoding import encode, game_as_seen, new_game
from onelib.doubleup.simulator.kernel.layout import DEALER, Cards, PackedGame, inlined, is_over
from onelib.doubleup.simulator.kernel.piles import begin, insert, shuffle
from onelib.doubleup.simulator.kernel.table import carry_out

# Effort is counted, not timed, so that a seed gives the same advice on any machine. A unit is about a nanosecond.
_EFFORT = 300_000_000
_EFFORT_PER_MOVE, _EFFORT_PER_CARD_HELD = 100, 40
_FEWEST_ROUNDS = 10

_KIND, _WHOLE, _COUNT, _FIRST_CARD = range(4)  # the columns of a move


def roll_out(
    view: View, unseen: Sequence[Card], moves: Sequence[Move], seed: int, most: int
) -> tuple[int, list[int], list[int]]:
    """The rollouts made for each move, at most `most`; and how many of each move's were won, and were cut short."""
    legend, bots = view.rules.legend, ["greedy"] * len(view.counts)
    table = np.zeros((len(moves), _FIRST_CARD + max(len(move.cards) for move in moves)), np.int32)
    for row, move in zip(table, moves, strict=True):
        cards = move.cards
        if view.flipped:
            cards = (legend.named(view.flipped, cards[0].color, cards[0].number),)
        row[: _FIRST_CARD + len(cards)] = list(KINDS).index(move.kind), move.whole, len(cards), *encode(cards, legend)
    won, cut_short = np.zeros((2, len(moves)), np.int64)
    seen, game = game_as_seen(view, bots), new_game(view.rules, bots)
    rounds = _roll_out(seen, game, encode(unseen, legend), table, np.uint64(seed), most, won, cut_short)
    return rounds, won.tolist(), cut_short.tolist()


@compiled_with(_nrt=False)
def _roll_out(
    seen: PackedGame,
    game: PackedGame,
    unseen: Cards,
    moves: np.ndarray,
    seed: np.uint64,
    most: int,
    won: Cards,
    cut_short: Cards,
) -> int:
    """In a round every move meets the same hidden cards, so that luck plays less part in comparing them."""
    rounds = 0
    while rounds < most and game.effort < _EFFORT:
        seen.rngs[DEALER] = derive(seed, rounds)
        shuffle(seen, DEALER, unseen, len(unseen))
        game.effort += len(unseen)
        for index in range(len(moves)):
            limit = game.effort + _EFFORT // (_FEWEST_ROUNDS * len(moves))
            _set_up(game, seen, unseen)
            _play(game, moves[index])
            while not is_over(game) and game.effort < limit:
                game.effort += _EFFORT_PER_MOVE + _EFFORT_PER_CARD_HELD * game.counts[game.to_move]
                choose_move(game)
                carry_out(game)
            won[index] += game.winner == seen.to_move
            cut_short[index] += not is_over(game)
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
