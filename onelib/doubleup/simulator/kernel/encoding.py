"""Rules, cards and views, put into the arrays and records that the kernel reads."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from onelib.core.options import refuse_unknown
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.legend import Legend
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator import codes
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.expert import network
from onelib.doubleup.simulator.kernel.layout import GAME, Cards

BOT_NAMES = ("random", "greedy", "saver", "stacker", "expert")


def encode(cards: Iterable[Card], legend: Legend) -> Cards:
    return np.array(codes.encode(cards, legend), np.int32)


@lru_cache(maxsize=8)
def encoded_deck(rules: Rules) -> Cards:
    return encode(rules.cards, rules.legend)


def new_game(rules: Rules, bots: Sequence[str]) -> PackedGame:
    """A record that knows the rules and each seat's bot, and has no cards yet."""
    refuse_unknown(rules, ("deck", *codes.OPTIONS), "The compiled simulator")
    game = np.zeros(1, GAME)[0]
    for name, number in codes.option_numbers(rules).items():
        game[name] = number
    game["players"] = len(bots)
    game["bots"][: len(bots)] = [BOT_NAMES.index(name) for name in bots]
    game["colors"] = [codes.places(rules.legend.colors)[color] for color in rules.legend.colors]
    if "expert" in bots:
        fitted = np.asarray(network.weights(network.network_for(rules, len(bots))), np.float32)
        game["weights"] = fitted.reshape(network.SHAPE) / network.SCALE
    return game


def game_as_seen(view: View) -> PackedGame:
    """A record of what the seat to move can see. The other hands and the deck have their sizes, but no cards."""
    game, legend, players = np.zeros(1, GAME)[0], view.rules.legend, len(view.counts)
    for name, number in codes.view_numbers(view).items():
        game[name] = number
    game["deck_end"], game["discard_count"], game["scored_count"] = view.deck_size, len(view.discards), len(view.scored)
    game["counts"][:players] = view.counts
    game["scores"][:players] = view.scores if view.rules.target else 0
    game["hands"][view.seat, : len(view.hand)] = encode(view.hand, legend)
    game["discards"][: len(view.discards)] = encode(view.discards, legend)
    game["scored"][: len(view.scored)] = encode(view.scored, legend)
    return game
