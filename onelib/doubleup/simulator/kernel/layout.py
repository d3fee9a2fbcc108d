"""How a game lies in memory: a card is one integer, and all the rest is one numpy record."""

from typing import Any

import numpy as np

from onelib.core.jit import compiled_with
from onelib.doubleup.engine import moves
from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.engine.rules import MAX_CARDS, MAX_PLAYERS

# For functions that only compiled code calls. They allocate nothing, so they need not count references to arrays.
_INTERNAL = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
inlined = compiled_with(**_INTERNAL, forceinline=True)
separate = compiled_with(**_INTERNAL)  # for the big ones: inlining these too would double the time to compile


def constants(count: int, first: int = 0) -> Any:
    """Consecutive numbers as numpy integers: numba would compile a function anew for each plain one passed to it."""
    return np.arange(first, first + count)


RAINBOW, COLOR, NUMBER, TENS, SYMBOL, WILD, SUM, FLIP, DRAW, NAME, DOUBLE_UP, PASS = constants(len(moves.KINDS))
BY_STUCK, BY_STACK, BY_DOUBLE_UP, BY_REFILL = constants(4)
NOBODY, NO_CARD = constants(2, first=-1)
DEALER: Any = np.int64(MAX_PLAYERS)  # the generator for shuffles comes after those of the seats

# A card's bits, from the top: its kind of wild, colour, number and symbol, each as its place in alphabetical order
# so that cards sort as `Card`s do; whether its colour is printed; and a bit for each number that it may count as.
WILD_AT, COLOR_AT, NUMBER_AT, SYMBOL_AT, PRINTED_AT = 24, 21, 17, 12, 11

# A position holds up to MAX_CARDS, and as many again in its discards. The few extra keep hands in different cache sets.
_ROOM = 2 * MAX_CARDS + 16
_OPTIONS = ["hand_size", "rainbow", "only_sums", "stuck_draw", "may_pass", "stacking", "double_up_draw", "after_victim"]
_MOMENT = ["to_move", "units", "tens", "stack", "flipped", "victim", "empty_flips", "winner"]

GAME = np.dtype(
    [
        *((name, np.int64) for name in (*_OPTIONS, "target", "players", *_MOMENT)),  # target is 0 in the plain game
        *((name, np.int64) for name in ("top", "deck_end", "discard_count", "scored_count")),
        *((name, np.int64) for name in ("kind", "laid_count", "whole")),  # the move chosen, with `laid`
        *((name, np.int64) for name in ("drawer", "cause", "size", "refilled")),  # the last forced draw; all refills
        ("effort", np.int64),  # the work done so far, which the adviser limits
        ("rngs", np.uint64, MAX_PLAYERS + 1),
        ("colors", np.int64, COLOR_COUNT),  # in the order of the legend
        *((name, np.int64, MAX_PLAYERS) for name in ("bots", "counts", "scores")),
        ("hands", np.int32, (MAX_PLAYERS, _ROOM)),  # each sorted
        *((name, np.int32, _ROOM) for name in ("deck", "discards", "scored", "laid")),
        ("totals", np.int32, (21, _ROOM)),  # room to work out sums, which have at most 19 cards
    ],
    align=True,
)

PackedGame = Any  # one GAME record; compiled code reads its fields as attributes
Cards = np.ndarray


@inlined
def is_wild(card: int) -> bool:
    return card >> WILD_AT != 0


@inlined
def color_of(card: int) -> int:
    return card >> COLOR_AT & 7


@inlined
def number_of(card: int) -> int:
    return card >> NUMBER_AT & 15


@inlined
def symbol_of(card: int) -> int:
    return card >> SYMBOL_AT & 31


@inlined
def numbers_of(card: int) -> int:
    """Bit n is set if the card may count as n."""
    return card & (1 << PRINTED_AT) - 1


@inlined
def unnamed(card: int) -> int:
    if not is_wild(card):
        return card
    return card & ~(15 << NUMBER_AT if card >> PRINTED_AT & 1 else 15 << NUMBER_AT | 7 << COLOR_AT)


@inlined
def value_of_rule(game: PackedGame) -> int:
    return number_of(game.units) + (10 if game.tens else 0)


@inlined
def takes_tens(game: PackedGame) -> bool:
    return not game.tens and number_of(game.units) < 10


@inlined
def is_over(game: PackedGame) -> bool:
    return bool(game.winner != NOBODY or game.empty_flips >= game.players)
