"""The bots random, greedy, saver, stacker and expert."""

import numpy as np

from onelib.doubleup.simulator.codes import PackedGame, is_wild, value_of_rule
from onelib.doubleup.simulator.expert.plays import MAX_HAND, list_plays
from onelib.doubleup.simulator.kernel.choices import legal_kinds, playable_kinds
from onelib.doubleup.simulator.kernel.encoding import BOT_NAMES
from onelib.doubleup.simulator.kernel.expert import best_play, take_play
from onelib.doubleup.simulator.kernel.layout import DOUBLE_UP, NAME, RAINBOW, SUM, SYMBOL, constants, inlined, separate
from onelib.doubleup.simulator.kernel.picks import MEMBERS, SIZES, choice, most_cards, pick

_RANDOM, _GREEDY, _SAVER, _STACKER, _EXPERT = constants(len(BOT_NAMES))


@separate
def choose_move(game: PackedGame) -> None:
    """Let the bot of the seat to move choose. The move is left in the record."""
    bot, held, kinds = game.bots[game.to_move], game.counts[game.to_move], legal_kinds(game)
    if bot == _RANDOM:
        pick(game, choice(game, kinds), held, False)
        return
    _shed_most(game, kinds & _winning_kinds(game) or kinds, held)
    if bot == _GREEDY or wins(game):
        return
    if bot == _EXPERT and held <= MAX_HAND:
        list_plays(game, kinds)
        if game.play_count:
            take_play(game, best_play(game) if game.play_count > 1 else 0)
    elif bot == _STACKER and kinds >> SYMBOL & 1:
        pick(game, SYMBOL, held, True)
    elif bot == _SAVER and game.kind not in (NAME, DOUBLE_UP) and _lays_wild(game):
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
def wins(game: PackedGame) -> bool:
    """Whether the move in the record wins."""
    goes_out = not game.target and game.kind != NAME and game.laid_count == game.counts[game.to_move]
    return bool(goes_out or _winning_kinds(game) >> game.kind & 1)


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
