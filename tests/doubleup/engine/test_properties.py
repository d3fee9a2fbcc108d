"""What holds in every game of Double Up, over random options."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import islice, permutations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from onelib import IllegalMove, Match, Rng, doubleup
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.moves import KINDS, WITHOUT_CARDS
from tests.doubleup.random_play import any_match


@settings(max_examples=150)
@given(any_match())
def test_no_card_is_lost_or_doubled(match):
    for state in match.states:
        piles = (
            *state.hands,
            state.rule.cards,
            state.deck,
            state.discards,
            state.scored,
            filter(None, [state.flipped]),
        )
        assert sorted(card.unnamed for pile in piles for card in pile) == list(state.rules.deck)


def every_try(state):
    """Each way to say something with the mover's cards, legal or not. Only red is tried before the last card."""
    hand, letters = state.hands[state.to_move], list(state.rules.legend.colors.values())

    def spellings(card, is_last):
        colors = letters if is_last else [state.rules.legend.colors.get(card.color, letters[0])]
        return [f"{card}={color}{n}" for color in colors for n in range(1, 11)] if card.is_wild else [str(card)]

    yield from WITHOUT_CARDS
    yield from (f"name {color}{n}{whole}" for color in letters for n in range(12) for whole in ("", " whole"))
    for size in range(1, len(hand) + 1):
        kinds = ["sum", "symbol"] if size > 1 else [kind for kind in KINDS if kind not in (*WITHOUT_CARDS, "name")]
        for cards in set(permutations(hand, size)):
            for words in product(*(spellings(card, at == size) for at, card in enumerate(cards, 1))):
                yield from (" ".join([kind, *words]) for kind in kinds)


def assert_play_accepts_exactly_the_legal_moves(state):
    accepted = set()
    for text in every_try(state):
        try:
            accepted.add(state.check(text))
        except IllegalMove:
            continue
    assert sorted(accepted) == sorted(state.legal_moves())
    assert {move.kind for move in accepted} == set(state.view().kinds())
    assert bool(accepted) != state.is_over


@given(any_match())
def test_play_accepts_exactly_what_legal_moves_offers(match):
    def is_small(state):
        hand = state.hands[state.to_move]
        return len(hand) + 1.5 * sum(card.is_wild for card in hand) <= 5

    for state in list(filter(is_small, match.states))[-2:]:
        assert_play_accepts_exactly_the_legal_moves(state)


def test_twin_wilds_and_twin_cards_make_each_sum_once():
    for hand in ("W W R3c", "W-odd W-red R3c", "R3c R3c B1 B1 G5s"):
        assert_play_accepts_exactly_the_legal_moves(doubleup.position([hand, DEFAULT_DECK[:3]], "B1 R2c"))


@given(any_match())
def test_notation_round_trips_and_states_are_values(match):
    again = Match(match.start, [str(move).swapcase() for move in match.moves])
    assert again.moves == match.moves
    assert again.state == match.state == pickle.loads(pickle.dumps(again.state))
    assert hash(again.state) == hash(match.state)
    for move in islice(match.state.legal_moves(), 100):
        assert match.state.check(str(move)) == move


def with_hidden_cards_shuffled(state, seed):
    others = [seat for seat in range(state.players) if seat != state.to_move]
    hidden, hands = [*state.deck, *(card for seat in others for card in state.hands[seat])], list(state.hands)
    Rng(seed).shuffle(hidden)
    for seat in others:
        hands[seat] = tuple(sorted(hidden.pop() for _ in hands[seat]))
    return replace(state, hands=tuple(hands), deck=tuple(hidden), seed=seed)


@given(any_match(), st.integers(0, 1000))
def test_hidden_cards_change_neither_a_view_nor_a_seeded_bots_choice(match, seed):
    state, twin = match.state, with_hidden_cards_shuffled(match.state, seed)
    assert state.view() == twin.view()
    if not state.is_over:
        for bot in (doubleup.bots.random, doubleup.bots.greedy):
            assert bot(state.view(), Rng(seed)) == bot(twin.view(), Rng(seed))


def test_a_view_does_not_tell_who_else_was_asked_to_throw():
    def asked(second_hand):
        return doubleup.position(["R2s B8t", second_hand, "W Y2s", "G2s G3s"], "R7c").play("color R2s")

    one_holder, two_holders = asked("P2c P3s"), asked("W-odd P3s")
    assert one_holder.view() == two_holders.play("pass").view()
    assert [one_holder.view(seat) for seat in (0, 3)] == [two_holders.view(seat) for seat in (0, 3)]


def test_the_same_seed_gives_the_same_game_whatever_the_hash_seed():
    program = (
        "from onelib import doubleup, oneup\n"
        "from onelib.core.bot_games import play_game\n"
        "for game, start in (doubleup, doubleup.deal(4, 7)), (oneup, oneup.start(oneup.Rules(players=4))):\n"
        "    print(*play_game(start, [game.bots.random, game.bots.greedy] * 2, seed=7, max_moves=150).moves)"
    )
    games = {
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": hash_seed})
        for hash_seed in ("0", "1", "12345")
    }
    assert len(games) == 1
    assert len(games.pop().split()) > 50
