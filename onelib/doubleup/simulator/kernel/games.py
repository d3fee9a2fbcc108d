"""Whole games from a deal or a position, written into a batch's arrays: the twin of `readable_games.py`."""

from collections.abc import Sequence

import numpy as np

from onelib.core.jit import compiled_with, derive, mix
from onelib.core.rng import GAMMA
from onelib.doubleup.engine.state import State
from onelib.doubleup.hidden import unseen_cards
from onelib.doubleup.simulator.batches import Batch, BatchSettings
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.kernel.bots import choose_move
from onelib.doubleup.simulator.kernel.choices import hand_fits, playable_kinds
from onelib.doubleup.simulator.kernel.encoding import encode, encoded_deck, new_game
from onelib.doubleup.simulator.kernel.layout import (
    BY_STACK,
    BY_STUCK,
    DEALER,
    NOBODY,
    RAINBOW,
    SYMBOL,
    Cards,
    inlined,
    is_over,
)
from onelib.doubleup.simulator.kernel.piles import deal, shuffle
from onelib.doubleup.simulator.kernel.rollouts import remembering, set_up
from onelib.doubleup.simulator.kernel.table import carry_out

# Whether there is a position; it as its mover sees it; room to shuffle; how many cards to shuffle; and a state's seed.
_Start = tuple[bool, PackedGame, Cards, int, np.uint64]


def play_batch(settings: BatchSettings, bots: Sequence[str], numbers: range) -> Batch:
    """Play the games with these numbers, given the name of each seat's bot."""
    batch = Batch.empty(numbers, settings.max_turns)
    game, cards, given = new_game(settings.rules, bots), encoded_deck(settings.rules), settings.start
    seen, shuffled, seed = game, 0, 0
    if isinstance(given, State):
        others = (card for seat, hand in enumerate(given.hands) if seat != given.to_move for card in hand)
        seen, cards, seed = remembering(given.view()), encode([*given.deck, *others], given.rules.legend), given.seed
        seen["empty_flips"] = given.empty_flips
    elif given:
        seen, cards = remembering(given), encode(unseen_cards(given), given.rules.legend)
        shuffled = len(cards)
    start = given is not None, seen, cards.copy(), shuffled, np.uint64(seed)
    return batch.trimmed(_play(game, cards, start, np.uint64(settings.seed), batch.games, batch.draws, batch.hands))


# It returns a plain number: were it to return an array, an interrupt would surface as a SystemError.
@compiled_with(_nrt=False)
def _play(
    game: PackedGame,
    cards: Cards,
    start: _Start,
    seed: np.uint64,
    games: np.ndarray,
    draws: np.ndarray,
    hands: np.ndarray,
) -> int:
    draw_count = 0
    for index in range(len(games)):
        row = games[index]
        row.seed = derive(seed, np.int64(row.game))  # type: ignore[arg-type]
        if start[0]:
            _resume(game, cards, start, row.seed)
        else:
            deal(game, cards, row.seed)
        held = game.counts[game.to_move]
        opening = playable_kinds(game, held) | hand_fits(game, held * (game.stack > 0))
        row.opening_stuck, row.opening_rainbow = opening == 0, opening >> RAINBOW & 1
        row.opening_symbol = opening >> SYMBOL & 1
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
def _resume(game: PackedGame, hidden: Cards, start: _Start, seed: np.uint64) -> None:
    """Set the position up. A view's hidden cards are dealt as `imagine` deals them."""
    _, seen, cards, shuffled, later_shuffles = start
    for index in range(shuffled):
        cards[index] = hidden[index]
    game.rngs[DEALER] = seen.rngs[DEALER] = seed
    if shuffled:
        shuffle(game, DEALER, cards, shuffled)
        later_shuffles = mix(game.rngs[DEALER] + np.uint64(GAMMA))
    set_up(game, seen, cards)
    game.rngs[DEALER], game.empty_flips = later_shuffles, seen.empty_flips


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
