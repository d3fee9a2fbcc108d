import json
from pathlib import Path

import pytest

from onelib import Rng, oneup
from onelib.core import compiling
from onelib.core.bot_games import play_game
from onelib.core.match import Match
from onelib.oneup import Rules, analysis, bots, reviewing
from onelib.oneup.hints import hints
from onelib.oneup.reviewing import review
from onelib.oneup.search.evaluation import Evaluation
from onelib.oneup.search.tree_search import THOROUGH, estimate
from onelib.oneup.turns import turns_of
from onelib.panels.oneup.analysis import assess
from tests.oneup.brute_force import RULES, label, turn_ends
from tests.oneup.second_tries import judged, passes

pytestmark = pytest.mark.usefixtures("no_tables", "small_budget")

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
        assert passes(state, mistake.better, mistake.better)
        assert not passes(state, mistake.played, mistake.better)
    assert [sum(standing.shares) for standing in found.standings] == pytest.approx([1] * len(found.standings))


def missed_wins(match):
    return {at for at, state, _, end in turns_of(match) if oneup.shortest_win(state) and end.winner != state.to_move}


def test_it_finds_most_real_mistakes_and_proves_no_false_one(monkeypatch):
    monkeypatch.setattr(analysis, "estimate", estimate)  # accuracy is a claim about the whole budget
    real = marked = hits = 0
    for game in SOLVED_GAMES:
        found = review(Match(oneup.position(game["start"]), game["moves"].split()), tables=False)
        assert_sound(found)
        assert {mistake.at for mistake in found.mistakes if mistake.proved} <= set(game["mistakes"])
        real += len(game["mistakes"])
        marked += sum("wins next turn, whatever" not in mistake.reason for mistake in found.mistakes)
        hits += sum(mistake.at in game["mistakes"] for mistake in found.mistakes)
    assert hits >= 0.7 * real and hits >= 0.8 * marked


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
    assert passes(state, "b1-a1 d2-d3", "d2-d3")
    refused = judged(state, "b1-a1 c1-b1", "d2-d3")
    assert not refused.is_solved and "d2" not in refused.text


def test_the_analysis_board_gives_its_estimate_once():
    state = oneup.position("P.YPR/GRGP./YPYYG/.R.GR", counter=2, to_move=1)
    coach, (verdict, reason, *_) = oneup.analyse(state), assess(state)
    outlook = coach.evaluation.words("Green", "Red")
    assert outlook in coach.reason and outlook in verdict and outlook not in reason


def test_the_review_the_analysis_board_and_hint_rate_a_turn_in_the_same_words(monkeypatch):
    state = oneup.position("P.YPR/GRGP./YPYYG/.R.GR", counter=2, to_move=1)
    _, bad, doubtful, _ = assess(state).choices
    match = Match(state, bad.moves)
    chances = {match.state: 0.95, Match(state, doubtful.moves).state: 0.3}

    def unsure_unless_thorough(state, positions, estimate=analysis.estimate):
        chance = chances.get(state, 0.0) if positions == THOROUGH else 0.5
        return estimate(state, positions)._replace(evaluation=Evaluation(win=chance))

    monkeypatch.setattr(analysis, "estimate", unsure_unless_thorough)
    outlook = oneup.analyse(match.state).evaluation.words("Red", "Green")
    (mistake,) = review(match).mistakes
    assert outlook == "Red is probably winning" and f"After {bad.label}, {outlook}." in mistake.reason
    assert (bad.moves, bad.label, f"Estimate: {outlook}.") in assess(state).choices
    nearly = judged(state, doubtful.label, mistake.better)
    assert nearly.is_solved and "a little worse" in nearly.text


def test_letting_a_proved_win_next_turn_go_is_marked_with_the_defence():
    state, reported = oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2), []
    found = review(Match(state, ["b4-a4", "b3-b4"]), found=reported.append)
    assert_sound(found)
    (mistake,) = reported
    assert all(oneup.shortest_win(end) for end in turn_ends(Match(state, mistake.better).state))
    assert not oneup.shortest_win(Match(state, mistake.played + mistake.punishment).state)


@pytest.mark.parametrize("rules", [Rules(), Rules(advanced=True)], ids=label)
def test_a_turn_that_hint_gave_is_never_marked(rules, monkeypatch):
    """Even if every estimate is taken for a mistake, and Hint is asked afresh at each move."""
    monkeypatch.setattr(reviewing, "_SUSPECT", 0)
    monkeypatch.setattr(reviewing, "_MARKED", 0)
    match, rng = Match(oneup.position(SOLVED_GAMES[1]["start"], rules)), Rng(1)
    while match.state.counter < 4 and not match.state.is_over:
        match.play(bots.random(match.state, rng) if match.state.to_move else hints(match.state)[-1].moves[0])
    assert {mistake.seat for mistake in review(match).mistakes} == {1}


def test_a_mistake_that_an_early_hint_advised_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path))
    monkeypatch.setattr(compiling, "is_compiling", lambda: True)
    # The smaller search is often right, so here any turn is marked.
    monkeypatch.setattr(reviewing, "_SUSPECT", -1)
    monkeypatch.setattr(reviewing, "_MARKED", -1)
    monkeypatch.setattr(reviewing, "_follows_hint", lambda *_: False)
    state = Match(oneup.position(SOLVED_GAMES[1]["start"]), SOLVED_GAMES[1]["moves"].split()[:12]).state
    with compiling.in_a_click():
        early = Match(state, compiling.promptly(hints, state)[-1].moves)
    assert "Hint advised this" in review(early).mistakes[0].reason
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path / "another"))
    assert "Hint" not in review(early).mistakes[0].reason


def test_whoever_was_lost_from_the_start_is_told_so_first():
    found = review(play_game(oneup.start(), [bots.perfect, bots.medium], seed=2))
    assert found.mistakes == () and repr(found).startswith("Green was lost from the start: Red could force a win")


def test_any_answer_that_leaves_no_win_is_proved_and_explained_as_given():
    state = oneup.position(RED_IS_CLOSE, counter=1, to_move=1)
    moves = (move for move in state.legal_moves() if not state.play(move).is_over)
    verdicts = {move: judged(state, [move], hints(state)[-1].moves, "stop") for move in moves}
    for move, verdict in verdicts.items():
        assert verdict.is_solved == (not oneup.shortest_win(state.play(move))) == ("It is proved" in verdict.text)
        assert verdict.is_solved or Match(state, [move, *verdict.reply]).state.winner == 0
    assert {verdict.is_solved for verdict in verdicts.values()} == {True, False}
