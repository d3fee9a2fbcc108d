"""Picking the cards for a kind of move. The move is left in `game.kind`, `game.laid` and `game.whole`."""

from numba.cpython.unsafe.numbers import trailing_zeros

from onelib.core.jit import below
from onelib.doubleup.kernel.choices import card_fits
from onelib.doubleup.kernel.layout import (
    COLOR_AT,
    DOUBLE_UP,
    DRAW,
    FLIP,
    NAME,
    NUMBER_AT,
    PASS,
    RAINBOW,
    SUM,
    SYMBOL,
    TENS,
    WILD,
    Cards,
    Game,
    color_of,
    inner,
    is_wild,
    number_of,
    numbers_of,
    value_of_rule,
)
from onelib.doubleup.kernel.piles import shuffle
from onelib.doubleup.legend import COLOR_COUNT
from onelib.doubleup.picks import IMPOSSIBLE

_WITHOUT_CARDS = 1 << RAINBOW | 1 << FLIP | 1 << DRAW | 1 << PASS


@inner
def lowest(bits: int) -> int:
    return int(trailing_zeros(bits))


@inner
def choice(game: Game, bits: int) -> int:
    """One of the bits that are set, as `Rng.choice` takes it from a rising list."""
    count, rest = 0, bits
    while rest:
        count, rest = count + 1, rest & rest - 1
    for _ in range(below(game.rngs, game.to_move, count)):
        bits &= bits - 1
    return lowest(bits)


@inner
def most_cards(game: Game, kind: int, held: int) -> int:
    if kind == SUM:
        _longest_sums(game, game.hands[game.to_move], held)
        return int(game.longest[0, value_of_rule(game)])
    if kind == SYMBOL:
        return _matching(game, kind, held)
    return 0 if _WITHOUT_CARDS >> kind & 1 or kind == NAME else 1


@inner
def pick(game: Game, kind: int, held: int, biggest: bool) -> None:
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


@inner
def _matching(game: Game, kind: int, held: int) -> int:
    """Copy the cards that fit to `game.laid`, and count them."""
    count = 0
    for index in range(held):
        card = game.laid[count] = game.hands[game.to_move, index]
        count += card_fits(game, card) >> kind & 1
    return count


@inner
def _named(game: Game, wild: int, numbers: int) -> int:
    number = choice(game, numbers)
    color = game.colors[below(game.rngs, game.to_move, COLOR_COUNT)]  # a choice of one colour uses a number up too
    return int(wild | number << NUMBER_AT | (color_of(wild) or color) << COLOR_AT)


@inner
def _sum(game: Game, held: int, biggest: bool) -> None:
    value = wanted = value_of_rule(game)
    count = 0
    for index in range(held):
        card = game.laid[count] = game.hands[game.to_move, index]
        count += number_of(card) < value
    shuffle(game, game.to_move, game.laid, count)
    _longest_sums(game, game.laid, count)
    game.laid_count = 0
    for index in range(count):
        card = game.laid[index]
        still_needed = game.longest[index, wanted] - 1 if biggest else 0
        numbers, untried = 0, numbers_of(card) & (1 << min(value, wanted + 1)) - 1
        while untried:
            number, untried = lowest(untried), untried & untried - 1
            numbers |= (game.longest[index + 1, wanted - number] >= still_needed) << number
        if numbers:
            card = _named(game, card, numbers) if is_wild(card) else card
            game.laid[game.laid_count] = card
            game.laid_count += 1
            wanted -= number_of(card)
            if not wanted:
                break


@inner
def _longest_sums(game: Game, cards: Cards, count: int) -> None:
    value, rows = value_of_rule(game), game.longest
    for total in range(value + 1):
        rows[count, total] = IMPOSSIBLE if total else 0
    for index in range(count - 1, -1, -1):
        for total in range(value + 1):
            rows[index, total] = rows[index + 1, total]
        untried = numbers_of(cards[index]) & (1 << value) - 1
        while untried:
            number, untried = lowest(untried), untried & untried - 1
            for total in range(number, value + 1):
                rows[index, total] = max(rows[index, total], rows[index + 1, total - number] + 1)
