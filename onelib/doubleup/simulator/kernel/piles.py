"""Dealing, shuffling and drawing: the twin of `positions.deal` and of the last part of `table.py`."""

import numpy as np

from onelib.core.jit import derive, mix
from onelib.core.rng import GAMMA
from onelib.doubleup.simulator.codes import PackedGame, is_wild
from onelib.doubleup.simulator.expert.features import FORGOTTEN
from onelib.doubleup.simulator.kernel.layout import (
    BY_REFILL,
    DEALER,
    NO_CARD,
    NOBODY,
    Cards,
    inlined,
    separate,
    unnamed,
)


@inlined
def shuffle(game: PackedGame, rng: int, cards: Cards, count: int) -> None:
    state = game.rngs[rng]  # `below`, written out so that the state stays in a register
    for i in range(count - 1, 0, -1):
        state += np.uint64(GAMMA)
        j = (mix(state) >> np.uint64(32)) * np.uint64(i + 1) >> np.uint64(32)
        cards[i], cards[j] = cards[j], cards[i]
    game.rngs[rng] = state


@inlined
def insert(game: PackedGame, cards: Cards, count: int, card: int) -> None:
    """Add a card to the first `count`, keeping them sorted."""
    # Visiting every place is quicker than a search, whose end the processor would have to guess.
    for index in range(count):
        cards[index], card = min(cards[index], card), max(cards[index], card)
    cards[count] = card
    game.effort += count + 4


@inlined
def begin(game: PackedGame, seed: int) -> None:
    """Seed the shuffles and the seats as `deal` and `seat_rngs` do, and start the counts afresh."""
    game.rngs[DEALER] = seed
    for seat in range(game.players):
        game.rngs[seat] = derive(seed, seat)  # type: ignore[arg-type]
        game.drawn[seat] += FORGOTTEN
    game.winner, game.empty_flips, game.refilled = NOBODY, 0, 0


@separate
def deal(game: PackedGame, cards: Cards, seed: int) -> None:
    """D3, from the sorted deck."""
    begin(game, seed)
    game.to_move = game.tens = game.stack = game.flipped = game.discard_count = game.scored_count = game.top = 0
    game.victim = NOBODY
    for index in range(len(cards)):
        game.deck[index] = cards[index]
    shuffle(game, DEALER, game.deck, len(cards))
    wilds_met = 0
    while is_wild(game.deck[wilds_met]):
        wilds_met += 1
    game.units, game.deck_end = game.deck[wilds_met], len(cards) - 1
    for index in range(wilds_met, game.deck_end):
        game.deck[index] = game.deck[index + 1]
    if wilds_met:
        shuffle(game, DEALER, game.deck, game.deck_end)
    for seat in range(game.players):
        game.scores[seat], game.counts[seat] = 0, game.hand_size
        for held in range(game.hand_size):
            insert(game, game.hands[seat], held, game.deck[game.top])
            game.top += 1


@inlined
def discard(game: PackedGame, card: int) -> None:
    if card:
        game.discards[game.discard_count] = unnamed(card)
        game.discard_count += 1


@inlined
def top_card(game: PackedGame) -> int:
    if game.top == game.deck_end:
        _renew_deck(game)
        if not game.deck_end:
            return int(NO_CARD)
    game.top += 1
    return int(game.deck[game.top - 1])


@separate
def _renew_deck(game: PackedGame) -> None:
    if game.discard_count:
        pile, count, game.discard_count = game.discards, game.discard_count, 0
    else:
        pile, count, game.scored_count = game.scored, game.scored_count, 0
    for index in range(count):
        insert(game, game.deck, index, pile[index])
    shuffle(game, DEALER, game.deck, count)
    game.top, game.deck_end = 0, count


@separate
def draw(game: PackedGame, seat: int, count: int, cause: int) -> None:
    size = 0
    while size < count:
        card = top_card(game)
        if not card:
            break
        insert(game, game.hands[seat], game.counts[seat] + size, card)
        size += 1
    game.counts[seat] += size
    game.drawn[seat] += size
    if cause == BY_REFILL:
        game.refilled += size
    else:
        game.drawer, game.cause, game.size = seat, cause, size
