from dataclasses import replace

import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Rules, wins
from tests.oneup.brute_force import RULES, label, tense_position, tense_positions, win_length


def checked_length(state):
    """The length of the shortest win, once the engine has agreed that it wins."""
    win = oneup.shortest_win(state)
    assert win is None or Match(state, win).state.winner == state.to_move
    return win and len(win)


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_it_agrees_with_brute_force(rules):
    rng, small, lengths = Rng(3), len(rules.layout.holes) == 20, set()
    for _ in range(24 if small else 10):
        left = 1 + rng.below(3 if small else 2)
        state = tense_position(rules, rng, 3, steps=2 if small else 1, moves_left=left)
        assert checked_length(state) == win_length(state), state
        lengths.add(win_length(state))
    assert None in lengths and len(lengths) > 1


@pytest.mark.parametrize("rules", [Rules(players=4), Rules(players=4, reversal="own")], ids=label)
def test_it_agrees_with_brute_force_where_the_table_is_too_hopeful(rules):
    rng, causes = Rng(4), {"barred": 0, "lines": 0}
    states = tense_positions(rules, rng, 4, steps=1)
    while min(causes.values()) < 3:
        state = next(states)
        bound = oneup.distance(state)
        if bound <= 3 and checked_length(state) != bound:
            cause = "barred" if checked_length(replace(state, barred=None)) == bound else "lines"
            if causes[cause] < 3:
                causes[cause] += 1
                assert checked_length(state) == win_length(state), state


def test_the_bar_lasts_for_one_move_only():
    state = oneup.position("GPYG./RRR.P/YGPRY/.PGY.", counter=2, last_move="d3-d2")
    assert (oneup.distance(state), checked_length(state)) == (1, 2)
    assert oneup.shortest_win(replace(state, moves_left=1)) is None


@pytest.mark.parametrize("board", oneup.BOARDS)
def test_an_enormous_counter_changes_nothing(board):
    state = tense_position(Rules(board=board, counter_max=None), Rng(5), 20, steps=10)
    assert checked_length(replace(state, counter=10**30, moves_left=10**30)) == checked_length(state) > 0


def test_a_long_search_carries_on_to_the_same_answer(monkeypatch):
    state = tense_position(Rules(), Rng(6), 10, steps=30)
    expected = checked_length(state)
    monkeypatch.setattr(wins, "_BRIEF", 0)
    assert checked_length(state) == expected > 1


def test_a_placement_can_win_and_a_finished_game_cannot():
    assert oneup.shortest_win(oneup.start()) is None
    state = oneup.placing(".RGP./YYY.R/GPRGP/.RGP.", Rules(players=4))
    assert [str(move) for move in oneup.shortest_win(state)] == ["d3"]
    assert oneup.shortest_win(state.play("d3")) is None


def test_a_search_that_is_too_long_says_that_the_answer_is_unknown():
    ring = Rules(board="*......*/" + ".######./" * 6 + "*......*", counter_max=None)
    state = oneup.position(
        "RGPYRGPY/" + "R######G/P######Y/R######G/P######Y/" + ".######./" * 2 + "........", ring, 30
    )
    with pytest.raises(ValueError, match=r"in 30 moves is unknown: .* limit of 600,000 positions"):
        oneup.shortest_win(state, node_limit=600_000)
    assert oneup.shortest_win(replace(state, moves_left=5), node_limit=600_000) is None
