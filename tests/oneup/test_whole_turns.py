import pytest

from onelib import Rng, oneup
from onelib.oneup.search.planning import after
from tests.oneup.brute_force import RULES, label, layers, tense_position, win_length

THREATENED = oneup.position("R..YP/PGPGG/YPGYR/R..YR", counter=7)


def every_ending(state):
    *earlier, last = layers(state)
    return last | {end for layer in earlier for end in layer if end.is_over}


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_endings_are_those_of_the_engine(rules):
    rng = Rng(1)
    for counter in (1, 2, 3) if len(rules.layout.holes) == 20 else (1, 2):
        state = tense_position(rules, rng, counter, steps=1)
        ways = oneup.endings(state)
        assert ways.keys() == every_ending(state)
        assert all(after(state, line) == end for end, line in ways.items())


def test_safe_endings_leave_the_next_player_no_win():
    state = tense_position(oneup.Rules(), Rng(4), 2, steps=1)
    ends = every_ending(state)
    safe = {end for end in ends if (end.winner == state.to_move if end.is_over else not win_length(end))}
    assert oneup.endings(state, safe=True).keys() == safe
    assert 0 < len(safe) < len(ends)


def test_a_sample_is_of_about_that_size_and_legal():
    ways = oneup.endings(THREATENED, sample=300)
    assert 250 < len(ways) < 400
    assert all(after(THREATENED, line) == end for end, line in ways.items())
    assert len({line[0] for line in ways.values()}) > len(THREATENED.legal_moves()) / 2


def test_a_placement_is_a_whole_turn():
    assert [*oneup.endings(oneup.start()).values()] == [(move,) for move in oneup.start().legal_moves()]


def test_too_many_endings_are_refused():
    with pytest.raises(ValueError, match="sample="):
        oneup.endings(oneup.position(THREATENED.diagram, counter=9))
    with pytest.raises(ValueError, match="up to 250 moves"):
        oneup.endings(oneup.position(THREATENED.diagram, oneup.Rules(counter_max=None), counter=251), sample=5)
