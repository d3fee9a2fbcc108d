"""How a game lies in memory: a card is one integer, and all the rest is one numpy record."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import register_jitable

from onelib.core.jit import compiled_with
from onelib.doubleup.engine import moves
from onelib.doubleup.engine.legend import COLOR_COUNT, MAX_SYMBOLS
from onelib.doubleup.engine.rules import MAX_CARDS, MAX_PLAYERS
from onelib.doubleup.simulator import codes
from onelib.doubleup.simulator.codes import COLOR_AT, NUMBER_AT, PRINTED_AT, PackedGame, is_wild
from onelib.doubleup.simulator.expert.features import FEATURES, TALLIES, remember
from onelib.doubleup.simulator.expert.network import SHAPE, UNITS
from onelib.doubleup.simulator.expert.plays import COLUMNS, MAX_PLAYS, MAX_SETS

# For functions that only compiled code calls. They allocate nothing, so they need not count references to arrays.
INTERNAL = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
inlined = compiled_with(**INTERNAL, forceinline=True)
separate = compiled_with(**INTERNAL)  # for the big ones: inlining these too would double the time to compile


def share(*functions: Callable[..., Any], inline: bool = True) -> None:
    """Let compiled code call these functions, which stay plain ones for Python."""
    for function in functions:
        register_jitable(_nrt=False, forceinline=inline)(function)


share(codes.is_wild, codes.color_of, codes.number_of, codes.symbol_of, codes.numbers_of, codes.plus)
share(codes.value_of_rule, codes.takes_tens, codes.card_fits, remember)


def constants(count: int, first: int = 0) -> Any:
    """Consecutive numbers as numpy integers: numba would compile a function anew for each plain one passed to it."""
    return np.arange(first, first + count)


RAINBOW, COLOR, NUMBER, TENS, SYMBOL, WILD, SUM, FLIP, DRAW, NAME, DOUBLE_UP, PASS = constants(len(moves.KINDS))
BY_STUCK, BY_STACK, BY_DOUBLE_UP, BY_REFILL = constants(4)  # the first three as in `batches.CAUSES`
NOBODY, NO_CARD = constants(2, first=-1)
DEALER: Any = np.int64(MAX_PLAYERS)  # the generator for shuffles comes after those of the seats

# A position holds up to MAX_CARDS, and as many again in its discards. The few extra keep hands in different cache sets.
_ROOM = 2 * MAX_CARDS + 16
_MOMENT = ["to_move", "units", "tens", "stack", "flipped", "victim", "empty_flips", "winner"]

GAME = np.dtype(
    [
        *((name, np.int64) for name in (*codes.OPTIONS, "players", *_MOMENT)),  # target is 0 in the plain game
        *((name, np.int64) for name in ("top", "deck_end", "discard_count", "scored_count")),
        *((name, np.int64) for name in ("kind", "laid_count", "whole")),  # the move chosen, with `laid`
        *((name, np.int64) for name in ("drawer", "cause", "size", "refilled")),  # the last forced draw; all refills
        ("effort", np.int64),  # the work done so far, which the adviser limits
        ("rngs", np.uint64, MAX_PLAYERS + 1),
        ("colors", np.int64, COLOR_COUNT),  # in the order of the legend
        *((name, np.int64, MAX_PLAYERS) for name in ("bots", "counts", "scores", "drawn")),
        ("lacked", np.int64, (MAX_PLAYERS, MAX_SYMBOLS + 1)),  # with `drawn`, what the expert remembers
        ("hands", np.int32, (MAX_PLAYERS, _ROOM)),  # each sorted
        *((name, np.int32, _ROOM) for name in ("deck", "discards", "scored", "laid")),
        ("totals", np.int32, (21, _ROOM)),  # room to work out sums, which have at most 19 cards
        # The expert's network, and its room to think
        ("weights", np.float32, SHAPE),
        ("sums", np.float32, UNITS),
        ("features", np.uint8, FEATURES),
        ("unseen", np.int64, TALLIES),
        ("play_count", np.int64),
        ("plays", np.int64, (MAX_PLAYS, COLUMNS)),
        *((name, np.int64, MAX_SETS) for name in ("sets", "set_totals")),
    ],
    align=True,
)

Cards = np.ndarray


@inlined
def unnamed(card: int) -> int:
    if not is_wild(card):
        return card
    return card & ~(15 << NUMBER_AT if card >> PRINTED_AT & 1 else 15 << NUMBER_AT | 7 << COLOR_AT)


@inlined
def is_over(game: PackedGame) -> bool:
    return bool(game.winner != NOBODY or game.empty_flips >= game.players)
