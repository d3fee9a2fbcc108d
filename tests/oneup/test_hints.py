import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Rules, book, bots
from onelib.oneup.hints import hints
from tests.oneup.brute_force import RULES, label, tense_position, win_length

RED_IS_CLOSE = "GPYG./RRR.P/YGPRY/.PGY."


def test_only_the_last_layer_gives_the_win_away():
    threats, distances, best = hints(oneup.position(RED_IS_CLOSE))
    assert (threats.text, threats.moves, threats.holes) == ("You can win this turn.", (), ())
    assert "you need at least 1 move, and have 1 left" in distances.text and not distances.moves
    assert (best.text, best.holes) == ("Play d2-d3. That wins.", ("a3", "b3", "c3", "d3"))


def test_a_threat_is_named_shown_and_stopped():
    state = oneup.position(RED_IS_CLOSE, counter=2, to_move=1)
    threats, distances, best = hints(state)
    assert "Red threatens to win next turn, in 1 move." in threats.text
    assert threats.holes == ("a3", "b3", "c3", "d3")
    assert "Red needs at least 1 move, and will have 3." in distances.text
    assert win_length(Match(state, best.moves).state) is None


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_the_best_line_is_a_whole_turn_and_stays_the_same_when_followed(rules):
    state = tense_position(rules, Rng(19), 3, steps=10)
    line = hints(state)[-1].moves
    assert len(line) == 3 or Match(state, line).state.winner == state.to_move
    if len(line) > 1:
        assert hints(state.play(line[0]))[-1].moves == line[1:]


def test_following_the_hints_from_the_empty_board_beats_strong():
    match, rng = Match(oneup.start()), Rng(20)
    assert "opening book" in hints(match.state)[-1].text
    while not match.state.is_over and match.state.counter <= book.lookup(match.start).round:
        for move in hints(match.state)[-1].moves if match.state.to_move == 0 else [bots.strong(match.state, rng)]:
            match.play(move)
    assert match.state.winner == 0
    assert hints(match.state) == []


def test_a_set_up_outside_the_book_gets_a_hole():
    state = oneup.start(Rules(players=3))
    best = hints(state)[-1]
    assert best.moves[0] in state.legal_moves() and best.holes == (best.moves[0].target,)
