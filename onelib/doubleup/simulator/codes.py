"""Cards, options and views as plain numbers, which both the compiled kernel and the expert read."""

from collections.abc import Iterable
from typing import Any

from onelib.core.options import options_of
from onelib.doubleup.engine.cards import EVEN, FREE, ODD, Card
from onelib.doubleup.engine.legend import Legend
from onelib.doubleup.engine.moves import KINDS
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.view import View

PackedGame = Any  # the kernel's record, or a plain object with the same fields; both read them as attributes

RAINBOW, COLOR, NUMBER, TENS, SYMBOL, WILD, SUM, FLIP, DRAW, NAME, DOUBLE_UP, PASS = range(len(KINDS))

# A card's bits, from the top: its kind of wild, colour, number and symbol, each as its place in alphabetical order
# so that cards sort as `Card`s do; whether its colour is printed; and a bit for each number that it may count as.
WILD_AT, COLOR_AT, NUMBER_AT, SYMBOL_AT, PRINTED_AT = 24, 21, 17, 12, 11

# The options of `Rules` that the kernel plays by. It keeps each as a number, under the same name, and refuses others.
OPTIONS = (
    *("hand_size", "rainbow", "two_digit", "stuck_draw", "may_pass", "stacking"),
    *("double_up_draw", "after_double_up", "target", "double_up"),
)


def encode(cards: Iterable[Card | None], legend: Legend) -> list[int]:
    """Each card as one integer, and None as 0."""
    wilds, colors, symbols = places([*legend.colors, FREE, EVEN, ODD]), places(legend.colors), places(legend.symbols)

    def code(card: Card) -> int:
        return (
            wilds[card.wild] << WILD_AT
            | colors[card.color] << COLOR_AT
            | card.number << NUMBER_AT
            | symbols[card.symbol] << SYMBOL_AT
            | bool(card.fixed_color) << PRINTED_AT
            | sum(1 << number for number in card.numbers)
        )

    return [code(card) if card else 0 for card in cards]


def places(names: Iterable[str]) -> dict[str, int]:
    return {name: place for place, name in enumerate(["", *sorted(names)])}


def option_numbers(rules: Rules) -> dict[str, int]:
    """None is 0, and a word is its place among the option's choices."""
    values = {name: getattr(rules, name) for name in OPTIONS} | {"rainbow": rules.allows_rainbow}
    return {
        name: list(options_of(rules)[name].choices).index(value) if isinstance(value, str) else int(value or 0)
        for name, value in values.items()
    }


def view_numbers(view: View) -> dict[str, int]:
    """The single numbers of a view. -1 is nobody."""
    units, tens, flipped = encode([view.rule.units, view.rule.tens, view.flipped], view.rules.legend)
    victim = -1 if view.victim is None else view.victim
    stack = min(view.stack, 2**31)
    return {"units": units, "tens": tens, "flipped": flipped, "to_move": view.seat, "stack": stack, "victim": victim}


# The kernel compiles the rest of this file as it stands.


def is_wild(card: int) -> bool:
    return card >> WILD_AT != 0


def color_of(card: int) -> int:
    return card >> COLOR_AT & 7


def number_of(card: int) -> int:
    return card >> NUMBER_AT & 15


def symbol_of(card: int) -> int:
    return card >> SYMBOL_AT & 31


def numbers_of(card: int) -> int:
    """Bit n is set if the card may count as n."""
    return card & (1 << PRINTED_AT) - 1


def plus(totals: int, card: int) -> int:
    """Each of these totals with the card added. Bit n stands for the total n."""
    evens = totals | totals << 2
    evens |= evens << 4 | totals << 8  # plus 0, 2, 4, 6 or 8
    as_wild = (evens << 1) * (card >> 1 & 1) | (evens << 2) * (card >> 2 & 1)
    return as_wild if is_wild(card) else totals << number_of(card)


def value_of_rule(game: PackedGame) -> int:
    return number_of(game.units) + (10 if game.tens else 0)


def takes_tens(game: PackedGame) -> bool:
    return not game.tens and number_of(game.units) < 10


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
