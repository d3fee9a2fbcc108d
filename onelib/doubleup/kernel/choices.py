"""The kinds of move that are open, as a set of bits: bit k is set if kind k is.

`held` is how many of the mover's cards count. Wilds sort last, so a smaller number can leave them out.
"""

from onelib.doubleup.kernel.layout import (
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
    Game,
    color_of,
    inner,
    is_wild,
    number_of,
    numbers_of,
    symbol_of,
    takes_tens,
    value_of_rule,
)
from onelib.doubleup.legend import COLOR_COUNT


@inner
def legal_kinds(game: Game) -> int:
    if game.flipped:
        return int(1 << NAME)
    if game.victim != NOBODY:
        return int(1 << DOUBLE_UP | 1 << PASS)
    held = game.counts[game.to_move]
    if game.stack:
        return int((hand_fits(game, held) & game.stacking << SYMBOL) | 1 << DRAW)
    plays = playable_kinds(game, held)
    return int(plays | 1 << FLIP) if game.may_pass or not plays else plays


@inner
def playable_kinds(game: Game, held: int) -> int:
    kinds = hand_fits(game, held)
    if game.tens and game.only_sums:
        kinds &= 1 << WILD
    kinds |= _can_sum(game, held) << SUM
    if game.rainbow and held + (2 if game.tens else 1) == COLOR_COUNT:
        kinds |= _is_rainbow(game, held) << RAINBOW
    return int(kinds)


@inner
def hand_fits(game: Game, held: int) -> int:
    kinds = 0
    for index in range(held):
        kinds |= card_fits(game, game.hands[game.to_move, index])
    return kinds


@inner
def card_fits(game: Game, card: int) -> int:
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


@inner
def _can_sum(game: Game, held: int) -> int:
    value, totals = value_of_rule(game), 1
    for index in range(held):
        card = game.hands[game.to_move, index]
        if not is_wild(card):
            totals |= totals << number_of(card) if number_of(card) < value else 0
        else:
            so_far = totals
            for number in range(1, 11):
                totals |= so_far << number if number < value and numbers_of(card) >> number & 1 else 0
    return totals >> value & 1


@inner
def _is_rainbow(game: Game, held: int) -> bool:
    seen, repeated = 1 << color_of(game.units), 0
    for index in range(held + 1):
        color = 1 << color_of(game.hands[game.to_move, index] if index < held else game.tens)
        repeated |= seen & color
        seen |= color
    return repeated <= 1  # bit 0 stands for no colour
