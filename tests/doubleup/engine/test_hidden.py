"""What a player has watched, the view at a real table, and states that fit a view."""

import copy
import pickle
from collections import Counter
from dataclasses import replace

import pytest

from onelib import Match, Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.doubleup import Rules, bots, imagine, position, seen
from tests.doubleup.setups import random_states


def all_cards(state):
    showing = [card.unnamed for card in (*state.rule.cards, state.flipped) if card]
    return Counter([*sum(state.hands, ()), *state.deck, *state.discards, *state.scored, *showing])


def test_the_history_is_every_move_but_the_passes_and_explains_every_hand_size():
    match = play_game(doubleup.deal(4, 3, Rules(target=120)), [bots.random] * 4)
    public = [(state, move) for state, move in zip(match.states, match.moves, strict=False) if move.kind != "pass"]
    assert len(match.moves) > len(public) > 130
    history = match.state.view(2).history
    assert [event[:4] for event in history] == [
        (state.to_move, move, state.rule, state.stack) for state, move in public
    ]
    sizes = [5] * 4
    for event in history:
        sizes[event.seat] -= len(event.move.cards) * (event.move.kind != "name")
        for draw in event.draws:
            sizes[draw.seat] += draw.size
    assert tuple(sizes) == match.state.view().counts
    assert match.start.view().history == ()
    assert (
        pickle.loads(pickle.dumps(match.state)).view().history == copy.deepcopy(match.state.view()).history == history
    )


def test_nothing_shows_that_a_player_was_asked_to_double_up():
    asked = position(["R2t G5s", "W B4c", "Y7s Y8s"], "R9s").play("color R2t").play("pass")
    unasked = position(["R2t G5s", "O3t B4c", "Y7s Y8s"], "R9s").play("color R2t")
    assert (asked.view(2), asked.view(2).history) == (unasked.view(2), unasked.view(2).history)


def test_the_history_is_no_part_of_what_a_position_is():
    state = doubleup.deal(2, 1)
    state = state.play(bots.greedy(state.view(), Rng(0)))
    bare = replace(state, pages=())
    assert (len(state.view().history), bare.view().history) == (1, ())
    assert len({state, bare}) == len({state.view(), bare.view()}) == 1


def test_an_imagined_state_fits_the_view_and_holds_the_same_cards():
    rng = Rng(0)
    for state in random_states(range(25)):
        guess = imagine(state.view(), rng)
        assert (guess.view(), guess.view().history) == (state.view(), state.view().history)
        assert all_cards(guess) == all_cards(state)


def test_imagining_is_fair_and_blind():
    rules = Rules(deck="R2t R3c B4s G5c Y6t", hand_size=1)
    views = [
        position(["R2t", held], "R3c", deck=deck, rules=rules).view()
        for held, deck in [("B4s", "G5c Y6t"), ("Y6t", "B4s G5c")]
    ]
    assert imagine(views[0], Rng(1)) == imagine(views[1], Rng(1))
    rng = Rng(0)
    held = Counter(str(imagine(views[0], rng).hands[1][0]) for _ in range(900))
    assert set(held) == {"B4s", "G5c", "Y6t"}
    assert min(held.values()) > 250
    with pytest.raises(ValueError, match="not your turn"):
        imagine(doubleup.deal().view(1), rng)
    with pytest.raises(ValueError, match="rng must be"):
        imagine(views[0], 7)


def test_seen_is_the_view_of_the_real_game():
    match, compared = Match(doubleup.deal(3, 8)), 0
    while not match.state.is_over:
        real = match.state.view()
        if real.seat == 0 and not real.flipped and real.victim is None:
            assert seen(real.hand, real.rule, real.counts[1:], real.stack, real.discards) == real
            compared += 1
        match.play(bots.random(real, Rng(match.length)))
    assert compared > 3


def test_discards_that_are_forgotten_count_as_the_deck():
    assert seen("R7c b1, wild", "red 3 triangle", others=[3, 5]).deck_size == 108 - 12
    assert seen("R7c", "B1 R3t", [1], discards="W G4s").deck_size == 108 - 6
    assert seen("R7c", "R3t", [1], rules=Rules(target=50), scores=[44, 12]).scores == (44, 12)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"others": 3}, "others must list"),
        ({"others": []}, "others must list"),
        ({"others": "3 5"}, "others must list"),
        ({"others": [1] * 12}, "1 to 11 other players"),
        ({"others": [3, 0]}, "Each hand size"),
        ({"others": [60, 60]}, "make 122 cards, but the deck has 108"),
        ({"hand": ""}, "hand is empty"),
        ({"hand": "W=G4"}, "hand holds W=G4"),
        ({"discards": "Q9"}, "stands for no colour"),
        ({"rule": "B1", "stack": 2}, "no symbol"),
    ],
)
def test_seen_refuses_what_no_table_shows(wrong, message):
    with pytest.raises(ValueError, match=message):
        seen(**{"hand": "R7c", "rule": "R3t", "others": [3]} | wrong)
