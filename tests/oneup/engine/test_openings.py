"""The toss, the swap rule, the ready-made set-up, and a counter that rises every turn."""

from functools import reduce

import pytest
from hypothesis import given

from onelib import IllegalMove, Match, Rng, oneup, records
from onelib.oneup import Rules, State
from tests.oneup.random_play import any_match

SWAPPING, TOSSING = Rules(opening="swap"), Rules(opening="toss")


def placed(rules, bearings=16):
    state = oneup.start(rules)
    while state.placed < bearings:
        state = state.play(state.legal_moves()[0])
    return state


def turns(state, count):
    """The seat and the length of each of the next turns."""
    seen = []
    while len(seen) < count:
        if state.moves_left == state.counter:
            seen.append((state.to_move, state.counter))
        state = next(after for after in map(state.play, state.legal_moves()) if not after.is_over)
    return seen


def test_the_toss_comes_after_the_last_placement_and_its_winner_begins_every_round():
    toss = placed(Rules(opening="toss", players=3))
    assert toss.is_toss and toss.is_placing
    assert [str(move) for move in toss.legal_moves()] == ["red-first", "green-first", "purple-first"]
    assert turns(toss.play(" Green First"), 7) == [(1, 1), (2, 1), (0, 1), (1, 2), (2, 2), (0, 2), (1, 3)]
    assert toss.play("red-first").usual == placed(Rules(players=3))


def test_a_swap_hands_over_the_first_players_bearings_and_first_move():
    offered = reduce(State.play, ["c4", "b2", "e2"], oneup.start(SWAPPING))
    swapped = offered.play("swap")
    assert (swapped.diagram, swapped.to_move, swapped.may_swap) == ("..G../...../.R..G/.....", 0, False)
    assert swapped == oneup.placing(swapped.diagram, SWAPPING, swapped=True)
    while swapped.is_placing:
        swapped = swapped.play(swapped.legal_moves()[0])
    assert turns(swapped, 4) == [(1, 1), (0, 1), (1, 2), (0, 2)]
    assert turns(placed(SWAPPING), 4) == [(0, 1), (1, 1), (0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("state", "move", "words"),
    [
        (placed(Rules(), 3), "swap", "only if you play with the swap rule"),
        (placed(SWAPPING, 1), "swap", "exactly three bearings"),
        (placed(SWAPPING, 5), "swap", "exactly three bearings"),
        (placed(SWAPPING, 3).play("swap"), "swap", "once"),
        (placed(TOSSING, 3), "red-first", "when every bearing is placed"),
        (placed(TOSSING), "b1-a1", "red-first or green-first"),
        (placed(TOSSING), "yellow-first", "red-first or green-first"),
        (placed(TOSSING).play("red-first"), "green-first", "settled"),
    ],
)
def test_a_call_out_of_place_is_refused_with_its_reason(state, move, words):
    with pytest.raises(IllegalMove, match=words) as refusal:
        state.play(move)
    assert refusal.value.ruling == "U2"


def test_the_counter_can_rise_every_turn():
    state = placed(Rules(counter_rises="turn", players=3, counter_max=5))
    assert turns(state, 7) == [(0, 1), (1, 2), (2, 3), (0, 4), (1, 5), (2, 5), (0, 5)]
    assert [state.counter_for(seat) for seat in range(3)] == [4, 2, 3]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_ready_made_set_up_is_one_that_the_players_could_have_placed(players):
    ready = oneup.start(Rules(opening="ready", players=players, colors="YRGP"))

    def can_reach(state):
        if not state.is_placing:
            return state == ready.usual
        return any(can_reach(state.play(move)) for move in state.legal_moves() if ready.at(move.target) == state.color)

    assert can_reach(oneup.start(ready.usual.rules))


@pytest.mark.parametrize(
    ("options", "words"),
    [({"opening": "swap", "players": 3}, "two players"), ({"opening": "ready", "board": "5x5"}, "4 × 5")],
)
def test_an_opening_that_cannot_be_played_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        Rules(**options)


@given(any_match())
def test_the_usual_game_is_the_same_game_and_any_moment_can_start_a_record(match):
    for state, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
        if not move.is_call:
            assert state.usual.play(move) == after.usual
    for state in (Rng(match.length).choice(match.states), *(s for s in match.states if s.is_toss or s.placed == 3)):
        if not state.is_over:
            assert records.loads(records.dumps(Match(state))).state == state
