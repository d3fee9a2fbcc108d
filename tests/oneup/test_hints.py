import pytest

from onelib import oneup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.oneup import Rules, book, bots
from onelib.oneup.hints import hints
from onelib.oneup.turns import rivals, turn_of
from tests.oneup.brute_force import RULES, label, tense_position, tense_positions, turn_ends, win_length

pytestmark = pytest.mark.usefixtures("no_tables", "small_budget")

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
    line = hints(state, asker="one panel")[-1].moves
    assert len(line) == 3 or Match(state, line).state.winner == state.to_move
    if len(line) > 1:
        assert hints(state.play(line[0]), asker="one panel")[-1].moves == line[1:]


def test_following_the_hints_from_the_empty_board_beats_strong():
    match, rng = Match(oneup.start()), Rng(20)
    assert "opening book" in hints(match.state)[-1].text
    while not match.state.is_over and match.state.counter <= book.lookup(match.start).round:
        for move in hints(match.state)[-1].moves if match.state.to_move == 0 else [bots.strong(match.state, rng)]:
            match.play(move)
    assert match.state.winner == 0
    assert hints(match.state) == []


def test_a_set_up_outside_the_book_gets_a_hole_only_where_that_beats_chance():
    state = oneup.start(Rules(board="5x5"))
    best = hints(state)[-1]
    assert best.moves[0] in state.legal_moves() and best.holes == (best.moves[0].target,)
    for rules in (Rules(players=4), Rules(players=3, board="5x5")):
        (only,) = hints(oneup.start(rules))
        assert only.moves == () and only.text.startswith("No hole is advised.")


def test_a_draw_is_said_only_where_it_is_proved():
    drawn = oneup.position(".PYP./GRGPR/YPYYG/.RGR.")
    states = [drawn, oneup.start(Rules(opening="toss")), oneup.start(Rules(board="5x5")), oneup.start().play("b1")]
    results = [(found.result, found.proved) for found in map(oneup.analyse, states)]
    assert results == [("draw", True), ("unknown", False), ("unknown", False), ("loss", True)]


def threats_after(state, line):
    end = Match(state, line).state
    later = [seat for seat in range(state.players) if seat not in (state.to_move, end.to_move)]
    return bool(oneup.shortest_win(end)), [seat for seat in later if oneup.shortest_win(turn_of(end, seat))]


def test_with_three_players_it_says_when_a_threat_cannot_be_stopped():
    state = oneup.position("GRYG./Y.PRP/YPRY./G.PRG", Rules(players=3), counter=4, to_move=2)
    threats, _, best = hints(state)
    assert "Green threatens" in threats.text and "No turn stops every rival: Green could still win" in best.text
    assert threats_after(state, best.moves) == (False, [1])
    assert all(oneup.shortest_win(end) or oneup.shortest_win(turn_of(end, 1)) for end in turn_ends(state))


@pytest.mark.parametrize("players", [3, 4])
def test_it_guards_against_every_rival_whenever_that_can_be_done(players):
    outcomes = set()
    for _, state in zip(range(40), tense_positions(Rules(players=players), Rng(21), 2, steps=2), strict=False):
        if oneup.shortest_win(state):
            continue
        best, later = hints(state)[-1], rivals(state)[1:]
        can_guard = any(
            not oneup.shortest_win(end) and not any(oneup.shortest_win(turn_of(end, seat)) for seat in later)
            for end in turn_ends(state)
        )
        assert ("leaves no rival a win" in best.text) == can_guard
        assert not can_guard or threats_after(state, best.moves) == (False, [])
        outcomes.add(can_guard)
    assert outcomes == {True, False}


def test_an_estimate_is_worded_as_one():
    best = hints(oneup.position(".PYP./GRGPR/YPYYG/.RGR.").play("b1-a1"))[-1]
    assert "not proved" in best.text and "By estimate" in best.text and "can force" not in best.text
