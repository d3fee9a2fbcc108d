"""Random options and games, for property tests."""

from itertools import islice

from hypothesis import strategies as st

from onelib import Match, Rng, doubleup
from onelib.doubleup.decks import deck_csv, read_table
from onelib.doubleup.engine.cards import DEFAULT_DECK
from tests.options import any_rules_of


def deck_from_bytes(content):
    return read_table(content).cards


OWN_DECK = deck_from_bytes(
    deck_csv().replace("purple", "pink").replace("orange", "light blue").replace("5,square", "5,star").encode()
)

# The thin decks run out, which brings reshuffles and drawn games.
any_rules = any_rules_of(
    doubleup.Rules,
    deck=[OWN_DECK, DEFAULT_DECK[::5], DEFAULT_DECK[::9] + DEFAULT_DECK[-6:]],
    target=[None, None, 20, 200],
)


@st.composite
def any_match(draw, most_moves=80):
    rules, seed = draw(any_rules), draw(st.integers(0, 2**64 - 1))
    players = draw(st.integers(2, min(12, (len(rules.deck) - 1) // rules.hand_size)))
    match, rng = Match(doubleup.deal(players, seed, rules)), Rng(seed)
    for _ in range(rng.below(most_moves)):
        if not match.state.is_over:
            view = match.state.view()
            match.play(rng.choice(islice(view.legal_moves(rng.choice(view.kinds())), 50)))
    return match
