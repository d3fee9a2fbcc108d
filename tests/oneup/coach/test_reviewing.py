import json
from pathlib import Path

import pytest

from onelib import IllegalMove, oneup
from onelib.core.bot_games import play_game
from onelib.core.match import Match
from onelib.oneup import Rules, bots
from onelib.oneup.coach.reviewing import judge, review, turns_of
from tests.oneup.brute_force import RULES, label

pytestmark = pytest.mark.usefixtures("no_tables")

# Games that nothing was fitted or tuned on, with the turns that the exact tables show to have changed the result.
SOLVED_GAMES = json.loads(Path(__file__).with_name("solved_games.json").read_text(encoding="utf-8"))
RED_IS_CLOSE = "GPYG./RRR.P/YGPRY/.PGY."
OTHER_RULES = [
    *RULES[1:6],
    Rules(opening="toss", counter_max=5),
    Rules(opening="swap"),
    Rules(opening="ready", counter_rises="turn"),
]


def assert_sound(found):
    """What the panel relies on: legal lines, a mistake that fails its own retry, and shares that add up."""
    for mistake in found.mistakes:
        state = found.match.states[mistake.at]
        assert mistake.seat == state.to_move and mistake.reason and 0 <= mistake.cost <= 1
        assert found.match.moves[mistake.at :][: len(mistake.played)] == mistake.played
        assert Match(state, mistake.played + mistake.punishment).length
        assert judge(state, mistake.better, mistake.better).passed
        assert not judge(state, mistake.played, mistake.better).passed
    assert [sum(standing.shares) for standing in found.standings] == pytest.approx([1] * len(found.standings))


def missed_wins(match):
    return {at for at, state, _, end in turns_of(match) if oneup.shortest_win(state) and end.winner != state.to_move}


def test_it_finds_most_real_mistakes_and_proves_no_false_one():
    real = marked = hits = 0
    for game in SOLVED_GAMES:
        found = review(Match(oneup.position(game["start"]), game["moves"].split()), tables=False)
        assert_sound(found)
        assert {mistake.at for mistake in found.mistakes if mistake.proved} <= set(game["mistakes"])
        real, marked = real + len(game["mistakes"]), marked + len(found.mistakes)
        hits += sum(mistake.at in game["mistakes"] for mistake in found.mistakes)
    assert hits >= real / 2 and hits >= 0.8 * marked


@pytest.mark.parametrize("rules", OTHER_RULES, ids=label)
def test_under_any_rules_every_missed_win_is_marked(rules):
    games = (
        play_game(oneup.start(rules), [bots.random] * rules.players, seed=seed, max_moves=32) for seed in range(99)
    )
    match = next(filter(missed_wins, games))
    calls = []
    found = review(match, lambda *call: calls.append(call))
    assert_sound(found)
    turns = list(turns_of(match))
    assert missed_wins(match) <= {mistake.at for mistake in found.mistakes}
    assert calls == [(done, len(turns)) for done in range(len(turns) + 1)]


def test_with_three_players_a_win_allowed_is_marked_but_not_called_proved():
    state = oneup.position(RED_IS_CLOSE, Rules(players=3), to_move=2)
    (mistake,) = review(Match(state, ["b1-a1", "d2-d3"])).mistakes
    assert (mistake.seat, mistake.proved, [*map(str, mistake.punishment)]) == (2, False, ["d2-d3"])
    assert not oneup.shortest_win(Match(state, mistake.better).state)


def test_a_placement_that_gives_up_the_win_is_proved_by_the_book():
    drawn = next(setup for setup in oneup.book.setups() if setup.verdict.winner is None and setup.apart)
    holes = oneup.Rules().layout.names
    cells = drawn.diagram.replace("/", "")
    red, green = ([holes[hole] for hole in holes if cells[hole] == color] for color in "RG")
    found = review(Match(oneup.start(), [hole for pair in zip(red, green, strict=True) for hole in pair]))
    assert_sound(found)
    assert found.mistakes[-1].seat == 0 and all(mistake.proved for mistake in found.mistakes)
    assert (found.standings[0].shares, found.standings[-1].shares) == ((1, 0), (0.5, 0.5))


def test_a_game_with_no_whole_turn_has_no_mistakes():
    state = oneup.position(RED_IS_CLOSE, counter=3)
    assert review(Match(state)).mistakes == review(Match(state, ["b1-a1"])).mistakes == ()


def test_a_second_try_is_judged_without_giving_the_answer():
    state = oneup.position(RED_IS_CLOSE, counter=2)
    assert judge(state, ["b1-a1", "d2-d3"], ["d2-d3"]).passed
    tries = [judge(state, moves, ["d2-d3"]) for moves in (["b1-a1"], ["b1-a1", "c1-b1"])]
    assert not any(passed or "d2" in words for passed, words in tries)
    with pytest.raises(IllegalMove):
        judge(state, ["a1-b1"], ["d2-d3"])
    with pytest.raises(ValueError, match="has 2 moves, not 3"):
        judge(state, ["b1-a1", "c1-b1", "d2-d3"], ["d2-d3"])
