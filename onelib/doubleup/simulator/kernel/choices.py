"""The kinds of move that are open, as a set of bits: bit k is set if kind k is.

`held` is how many of the mover's cards count. Wilds sort last, so a smaller number can leave them out.
"""

from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.simulator.kernel.layout import (
    COLOR,
    DOUBLE_UP,
    DRAW,
    FLIP,
    NAME,
    NOBODY,
    NUMBER,
    PASS,
    RAINBOW,
    SUM,
    SYMBOL,
    TENS,
    WILD,
    PackedGame,
    color_of,
    inlined,
    is_wild,
    number_of,
    numbers_of,
    symbol_of,
    takes_tens,
    value_of_rule,
)


@inlined
def legal_kinds(game: PackedGame) -> int:
    if game.flipped:
        return int(1 << NAME)
    if game.victim != NOBODY:
        return int(1 << DOUBLE_UP | 1 << PASS)
    held = game.counts[game.to_move]
    if game.stack:
        return int((hand_fits(game, held) & game.stacking << SYMBOL) | 1 << DRAW)
    plays = playable_kinds(game, held)
    return int(plays | 1 << FLIP) if game.may_pass or not plays else plays


@inlined
def playable_kinds(game: PackedGame, held: int) -> int:
    kinds = singles = sums = 0
    for index in range(held):
        card = game.hands[game.to_move, index]
        kinds |= card_fits(game, card)
        sums |= plus(singles | sums, card)
        singles |= numbers_of(card)
    if game.tens and game.only_sums:
        kinds &= 1 << WILD
    kinds |= (sums >> value_of_rule(game) & 1) << SUM
    if game.rainbow and held + (2 if game.tens else 1) == COLOR_COUNT:
        kinds |= _is_rainbow(game, held) << RAINBOW
    return int(kinds)


@inlined
def hand_fits(game: PackedGame, held: int) -> int:
    kinds = 0
    for index in range(held):
        kinds |= card_fits(game, game.hands[game.to_move, index])
    return kinds


@inlined
def card_fits(game: PackedGame, card: int) -> int:
    """The kinds of move in which this card fits the rule by itself: `choices.matching` for all kinds at once."""
    units, front = game.units, game.tens or game.units
    same_color = (color_of(card) == color_of(units)) | (color_of(card) == color_of(front))
    return int(
        (same_color & (not is_wild(card))) << COLOR
        | (number_of(card) == number_of(front)) << NUMBER
        | (numbers_of(card) >> 1 & takes_tens(game)) << TENS
        | ((symbol_of(card) == symbol_of(units)) & (symbol_of(units) != 0)) << SYMBOL
        | is_wild(card) << WILD
    )


@inlined
def plus(totals: int, card: int) -> int:
    """Each of these totals with the card added. Bit n stands for the total n."""
    evens = totals | totals << 2
    evens |= evens << 4 | totals << 8  # plus 0, 2, 4, 6 or 8
    as_wild = (evens << 1) * (card >> 1 & 1) | (evens << 2) * (card >> 2 & 1)
    return as_wild if is_wild(card) else totals << number_of(card)


@inlined
def _is_rainbow(game: PackedGame, held: int) -> bool:
    seen, repeated = 1 << color_of(game.units), 0
    for index in range(held + 1):
        color = 1 << color_of(game.hands[game.to_move, index] if index < held else game.tens)
        repeated |= seen & color
        seen |= color
    return repeated <= 1  # bit 0 stands for no colour
