"""The kinds of move that are open, as a set of bits: bit k is set if kind k is.

`held` is how many of the mover's cards count. Wilds sort last, so a smaller number can leave them out.
"""

from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.simulator.codes import (
    PackedGame,
    card_fits,
    color_of,
    numbers_of,
    plus,
    value_of_rule,
)
from onelib.doubleup.simulator.kernel.layout import (
    DOUBLE_UP,
    DRAW,
    FLIP,
    NAME,
    NOBODY,
    PASS,
    RAINBOW,
    SUM,
    SYMBOL,
    WILD,
    inlined,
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
    if game.tens and game.two_digit:  # it takes only sums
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
def _is_rainbow(game: PackedGame, held: int) -> bool:
    seen, repeated = 1 << color_of(game.units), 0
    for index in range(held + 1):
        color = 1 << color_of(game.hands[game.to_move, index] if index < held else game.tens)
        repeated |= seen & color
        seen |= color
    return repeated <= 1  # bit 0 stands for no colour
