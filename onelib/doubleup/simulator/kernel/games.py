"""Whole games from the deal, written into a batch's arrays: the twin of `readable_games.py`."""

from collections.abc import Sequence

import numpy as np

from onelib.core.jit import compiled_with, derive
from onelib.doubleup.simulator.batches import Batch, BatchSettings
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.kernel.bots import choose_move
from onelib.doubleup.simulator.kernel.choices import hand_fits, playable_kinds
from onelib.doubleup.simulator.kernel.encoding import encoded_deck, new_game
from onelib.doubleup.simulator.kernel.layout import BY_STACK, BY_STUCK, NOBODY, RAINBOW, SYMBOL, Cards, inlined, is_over
from onelib.doubleup.simulator.kernel.piles import deal
from onelib.doubleup.simulator.kernel.table import carry_out


def play_batch(settings: BatchSettings, bots: Sequence[str], numbers: range) -> Batch:
    """Play the games with these numbers, given the name of each seat's bot."""
    batch = Batch.empty(numbers, settings.max_turns)
    game, cards = new_game(settings.rules, bots), encoded_deck(settings.rules)
    return batch.trimmed(_play(game, cards, np.uint64(settings.seed), batch.games, batch.draws, batch.hands))


# It returns a plain number: were it to return an array, an interrupt would surface as a SystemError.
@compiled_with(_nrt=False)
def _play(
    game: PackedGame, cards: Cards, seed: np.uint64, games: np.ndarray, draws: np.ndarray, hands: np.ndarray
) -> int:
    draw_count = 0
    for index in range(len(games)):
        row = games[index]
        row.seed = derive(seed, np.int64(row.game))  # type: ignore[arg-type]
        deal(game, cards, row.seed)
        opening = playable_kinds(game, game.hand_size)
        row.opening_stuck, row.opening_rainbow = opening == 0, opening >> RAINBOW & 1
        row.opening_symbol = hand_fits(game, game.hand_size) >> SYMBOL & 1
        while not is_over(game):
            if not game.flipped and game.victim == NOBODY:
                if row.turns == len(hands):
                    break
                _count_cards(game, hands[row.turns])
                row.turns += 1
            choose_move(game)
            carry_out(game)
            row.decisions += 1
            if game.drawer != NOBODY:
                _note_draw(game, row, draws[draw_count])
                draw_count += 1
        row.winner, row.is_over, row.rainbow = game.winner, is_over(game), game.kind == RAINBOW
        row.drawn_refill = game.refilled
    return draw_count


@inlined
def _count_cards(game: PackedGame, sums: np.ndarray) -> None:
    held = 0
    for seat in range(game.players):
        held += game.counts[seat]
    sums[0] += 1
    sums[1] += held
    sums[2] += held * held


@inlined
def _note_draw(game: PackedGame, row: PackedGame, draw: PackedGame) -> None:
    draw.game, draw.seat, draw.turn, draw.cause, draw.size = row.game, game.drawer, row.turns, game.cause, game.size
    if game.cause == BY_STUCK:
        row.drawn_stuck += game.size
    elif game.cause == BY_STACK:
        row.drawn_stack += game.size
    else:
        row.drawn_double_up += game.size
