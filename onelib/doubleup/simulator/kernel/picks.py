"""Picking the cards for a kind of move. The move is left in `game.kind`, `game.laid` and `game.whole`."""

from typing import Any

import numpy as np

from onelib.core.jit import below
from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.engine.moves import KINDS
from onelib.doubleup.simulator.codes import (
    COLOR_AT,
    NUMBER_AT,
    PackedGame,
    card_fits,
    color_of,
    is_wild,
    number_of,
    numbers_of,
    plus,
    value_of_rule,
)
from onelib.doubleup.simulator.kernel.layout import (
    DOUBLE_UP,
    DRAW,
    FLIP,
    NAME,
    PASS,
    RAINBOW,
    SUM,
    SYMBOL,
    TENS,
    WILD,
    Cards,
    inlined,
    separate,
)
from onelib.doubleup.simulator.kernel.piles import shuffle

_WITHOUT_CARDS = 1 << RAINBOW | 1 << FLIP | 1 << DRAW | 1 << PASS

# For each set of kinds or of numbers, written as bits: how many members it has, and those members in rising order.
_BITS = np.arange(1 << len(KINDS))[:, None] >> np.arange(len(KINDS)) & 1
SIZES: Any = _BITS.sum(axis=1, dtype=np.int8)
MEMBERS: Any = np.argsort(-_BITS, kind="stable").astype(np.int8)


@inlined
def choice(game: PackedGame, bits: int) -> int:
    """One of the bits that are set, as `Rng.choice` takes it from a rising list."""
    return int(np.int64(MEMBERS[bits, below(game.rngs, game.to_move, int(np.int64(SIZES[bits])))]))


@inlined
def most_cards(game: PackedGame, kind: int, held: int) -> int:
    if kind == SUM:
        return _longest_sum(game, game.hands[game.to_move], held, True)
    if kind == SYMBOL:
        return _matching(game, kind, held)
    return 0 if _WITHOUT_CARDS >> kind & 1 or kind == NAME else 1


@separate
def pick(game: PackedGame, kind: int, held: int, biggest: bool) -> None:
    seat = game.to_move
    game.kind, game.laid_count = kind, 1
    if _WITHOUT_CARDS >> kind & 1:
        game.laid_count = 0
    elif game.flipped:
        game.laid[0] = _named(game, game.flipped, numbers_of(game.flipped))
        game.whole = below(game.rngs, seat, 2) if game.tens else 0
    elif kind == SUM:
        _sum(game, held, biggest)
    elif kind == SYMBOL:
        count = _matching(game, kind, held)
        shuffle(game, seat, game.laid, count)
        game.laid_count = count if biggest else 1 + below(game.rngs, seat, count)
    else:
        card = game.laid[below(game.rngs, seat, _matching(game, WILD if kind == DOUBLE_UP else kind, held))]
        is_one = kind == TENS or (kind == DOUBLE_UP and (game.tens != 0 or game.stack > 0))
        game.laid[0] = _named(game, card, 1 << 1 if is_one else numbers_of(card)) if is_wild(card) else card


@inlined
def _matching(game: PackedGame, kind: int, held: int) -> int:
    """Copy the cards that fit to `game.laid`, and count them."""
    count = 0
    for index in range(held):
        card = game.laid[count] = game.hands[game.to_move, index]
        count += card_fits(game, card) >> kind & 1
    return count


@inlined
def _named(game: PackedGame, wild: int, numbers: int) -> int:
    number = choice(game, numbers)
    color = game.colors[below(game.rngs, game.to_move, COLOR_COUNT)]  # a choice of one colour uses a number up too
    return int(wild | number << NUMBER_AT | (color_of(wild) or color) << COLOR_AT)


@separate
def _sum(game: PackedGame, held: int, biggest: bool) -> None:
    value = wanted = value_of_rule(game)
    count = 0
    for index in range(held):
        card = game.laid[count] = game.hands[game.to_move, index]
        count += number_of(card) < value
    shuffle(game, game.to_move, game.laid, count)
    still_needed = _longest_sum(game, game.laid, count, biggest)
    game.laid_count = 0
    for index in range(count):
        card, rest = game.laid[index], game.totals[max(still_needed - 1, 0), index + 1]
        if not plus(rest, card) >> wanted & 1:
            continue
        if is_wild(card):
            numbers = 0
            for number in range(1, 11):
                numbers |= (rest << number >> wanted & 1) << number
            numbers &= numbers_of(card) & ~(1 << value)
            if not numbers:
                continue
            card = _named(game, card, numbers)
        game.laid[game.laid_count] = card
        game.laid_count += 1
        wanted, still_needed = wanted - number_of(card), still_needed - 1
        if not wanted:
            break


@separate
def _longest_sum(game: PackedGame, cards: Cards, count: int, measure: bool) -> int:
    """The most cards that add up to the rule, or 0 unless asked to `measure` it.

    It leaves in `game.totals[k, i]` the totals that k or more of cards[i:] can make, for each k that it tried.
    """
    totals = game.totals[0, count] = 1
    for index in range(count - 1, -1, -1):
        totals = game.totals[0, index] = totals | plus(totals, cards[index])
    most = 0
    while measure:
        totals = game.totals[most + 1, count] = 0
        for index in range(count - 1, -1, -1):
            totals = game.totals[most + 1, index] = totals | plus(game.totals[most, index + 1], cards[index])
        if not totals >> value_of_rule(game) & 1:
            break
        most += 1
    return most
