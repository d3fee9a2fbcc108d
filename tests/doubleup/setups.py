"""Seeded decks, options and positions for the tests of the bots, the kernel and the adviser."""

from string import ascii_lowercase

from onelib import Rng, doubleup
from onelib.doubleup.engine.cards import DEFAULT_DECK, NUMBERS, wild_card
from onelib.doubleup.engine.legend import legend_for
from tests.options import random_rules

SIMPLE_BOTS = ["random", "greedy", "saver", "stacker"]


def made_up_deck(rng, size):
    """Other colours, up to 20 symbols, twins, and any share of wilds."""
    colors = ["amber", "fawn", "pink", "red", "light-blue", "zinc"][: 1 + rng.below(6)]
    symbols = [f"{letter}-shape" for letter in ascii_lowercase[: rng.choice([1, 2, 3, 20])]]
    legend, wild_share, top = legend_for(colors, symbols), rng.choice([0, 0.1, 0.3, 0.8]), rng.choice([3, 10, 10])
    deck = []
    while len(deck) < size:
        if deck and rng.random() < wild_share:
            deck.append(wild_card(rng.choice(["free", "even", "odd", *colors])))
        else:
            number = rng.choice(NUMBERS[:top])
            deck.append(legend.card(rng.choice(colors), number, rng.choice(symbols) if number > 1 else ""))
    return deck


def random_setup(seed):
    """Rules, and a number of players that they can deal to. The thin decks bring reshuffles and drawn games."""
    rng = Rng(seed)
    deck = DEFAULT_DECK if seed % 3 == 0 else made_up_deck(rng, rng.choice([5, 9, 16, 30, 108]))
    hand_size = min(rng.choice([1, 2, 4, 5, 5, 8]), (len(deck) - 1) // 2)
    rules = random_rules(  # an option that is not weighted here takes any of its declared values
        doubleup.Rules,
        Rng(seed + 1),
        deck=deck,
        hand_size=hand_size,
        rainbow=rng.choice([None, True, False]),
        two_digit=rng.choice(["match", "sum"]),
        stuck_draw=rng.choice([1, 2, 5]),
        may_pass=rng.choice([False, False, True]),
        stacking=rng.choice([True, True, False]),
        double_up_draw=rng.choice([0, 2, 3]),
        after_double_up=rng.choice(["thrower", "victim"]),
        target=rng.choice([None, None, None, 10, 50]),
    )
    return rules, min(rng.choice([2, 2, 3, 4, 7, 12]), (len(deck) - 1) // hand_size)


def random_states(seeds, most_moves=30):
    """Every state with a decision to make, from a game of random moves for each seed."""
    for seed in seeds:
        rules, players = random_setup(seed)
        state, rng = doubleup.deal(players, seed, rules), Rng(seed)
        for _ in range(most_moves):
            if not state.is_over:
                yield state
                state = state.play(doubleup.bots.random(state.view(), rng))


def huge_hand():
    """Nearly the whole deck against a rule of 19: far too many legal moves to list."""
    return doubleup.position([DEFAULT_DECK[4:], "R2s R3c"], "R1 G9t", deck="R2t")
