"""Rules, cards and views, turned into the numbers that the kernel reads."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from onelib.doubleup.engine.cards import EVEN, FREE, ODD, Card
from onelib.doubleup.engine.legend import Legend
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.kernel import layout
from onelib.doubleup.simulator.kernel.layout import Cards, PackedGame

BOT_NAMES = ("random", "greedy", "saver", "stacker")


def encode(cards: Iterable[Card | None], legend: Legend) -> Cards:
    """Each card as one integer, and None as 0."""
    wilds, colors, symbols = _places([*legend.colors, FREE, EVEN, ODD]), _places(legend.colors), _places(legend.symbols)

    def code(card: Card) -> int:
        return (
            wilds[card.wild] << layout.WILD_AT
            | colors[card.color] << layout.COLOR_AT
            | card.number << layout.NUMBER_AT
            | symbols[card.symbol] << layout.SYMBOL_AT
            | bool(card.fixed_color) << layout.PRINTED_AT
            | sum(1 << number for number in card.numbers)
        )

    return np.array([code(card) if card else layout.NO_CARD for card in cards], np.int32)


@lru_cache(maxsize=8)
def encoded_deck(rules: Rules) -> Cards:
    return encode(rules.cards, rules.legend)


def new_game(rules: Rules, bots: Sequence[str]) -> PackedGame:
    """A record that knows the rules and each seat's bot, and has no cards yet."""
    game = np.zeros(1, layout.GAME)[0]
    for name in ("hand_size", "stuck_draw", "may_pass", "stacking", "double_up_draw"):
        game[name] = getattr(rules, name)
    game["rainbow"] = rules.allows_rainbow
    game["only_sums"] = rules.two_digit == "sum"
    game["after_victim"] = rules.after_double_up == "victim"
    game["target"] = rules.target or 0
    game["players"] = len(bots)
    game["bots"][: len(bots)] = [BOT_NAMES.index(name) for name in bots]
    game["colors"] = [_places(rules.legend.colors)[color] for color in rules.legend.colors]
    return game


def game_as_seen(view: View, bots: Sequence[str]) -> PackedGame:
    """A record of what the seat to move can see. The other hands and the deck have their sizes, but no cards."""
    game, legend, players = new_game(view.rules, bots), view.rules.legend, len(view.counts)
    game["units"], game["tens"], game["flipped"] = encode([view.rule.units, view.rule.tens, view.flipped], legend)
    game["to_move"], game["stack"], game["deck_end"] = view.seat, min(view.stack, 2**31), view.deck_size
    game["victim"] = layout.NOBODY if view.victim is None else view.victim
    game["counts"][:players] = view.counts
    game["scores"][:players] = view.scores if view.rules.target else 0
    game["hands"][view.seat, : len(view.hand)] = encode(view.hand, legend)
    game["discard_count"], game["scored_count"] = len(view.discards), len(view.scored)
    game["discards"][: len(view.discards)] = encode(view.discards, legend)
    game["scored"][: len(view.scored)] = encode(view.scored, legend)
    return game


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: place for place, name in enumerate(["", *sorted(names)])}
