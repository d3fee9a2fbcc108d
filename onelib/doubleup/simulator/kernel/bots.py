"""The bots random, greedy, saver and stacker."""

import numpy as np

from onelib.doubleup.simulator.kernel.choices import legal_kinds, playable_kinds
from onelib.doubleup.simulator.kernel.encoding import BOT_NAMES
from onelib.doubleup.simulator.kernel.layout import (
    DOUBLE_UP,
    NAME,
    RAINBOW,
    SUM,
    SYMBOL,
    PackedGame,
    constants,
    inlined,
    is_wild,
    separate,
    value_of_rule,
)
from onelib.doubleup.simulator.kernel.picks import MEMBERS, SIZES, choice, most_cards, pick

_RANDOM, _GREEDY, _SAVER, _STACKER = constants(len(BOT_NAMES))


@separate
def choose_move(game: PackedGame) -> None:
    """Let the bot of the seat to move choose. The move is left in the record."""
    bot, held, kinds = game.bots[game.to_move], game.counts[game.to_move], legal_kinds(game)
    if bot == _RANDOM:
        pick(game, choice(game, kinds), held, False)
        return
    winning = kinds & _winning_kinds(game)
    _shed_most(game, winning or kinds, held)
    if bot == _GREEDY or winning or game.kind == NAME or (not game.target and game.laid_count == held):
        return
    if bot == _STACKER and kinds >> SYMBOL & 1:
        pick(game, SYMBOL, held, True)
    elif bot == _SAVER and game.kind != DOUBLE_UP and _lays_wild(game):
        while held and is_wild(game.hands[game.to_move, held - 1]):
            held -= 1
        kinds = playable_kinds(game, held) & ~(1 << RAINBOW)
        if kinds:
            _shed_most(game, kinds, held)


@separate
def _shed_most(game: PackedGame, kinds: int, held: int) -> None:
    most = best = 0
    for index in range(SIZES[kinds]):
        kind = int(np.int64(MEMBERS[kinds, index]))
        size = most_cards(game, kind, held)
        if size >= most:
            most, best = size, (best if size == most else 0) | 1 << kind
    pick(game, choice(game, best), held, True)


@inlined
def _winning_kinds(game: PackedGame) -> int:
    reaches_target = 0 < game.target <= game.scores[game.to_move] + value_of_rule(game)
    return int(1 << RAINBOW | reaches_target << SUM)


@inlined
def _lays_wild(game: PackedGame) -> bool:
    found = False
    for index in range(game.laid_count):
        found |= is_wild(game.laid[index])
    return found
