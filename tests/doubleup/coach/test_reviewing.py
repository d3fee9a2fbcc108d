import pytest

from onelib import IllegalMove, Match, Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.doubleup import Rules, bots, imagine, seen
from onelib.doubleup.coach import losses
from onelib.doubleup.coach.reasons import reason
from onelib.doubleup.coach.reviewing import judge, review
from onelib.doubleup.simulator.kernel import rollouts as compiled_rollouts
from tests.doubleup.setups import huge_hand


@pytest.fixture(params=["compiled", "no compiler"])
def either(request):
    if request.param == "no compiler":
        request.getfixturevalue("no_compiler")
    return request.param


def table(*facts, seed=0, **more):
    return imagine(seen(*facts, **more), Rng(seed))


def test_a_careless_game_is_marked_and_each_mark_can_be_tried_again(either):
    match, steps = play_game(doubleup.deal(2, 11), [bots.random, bots.expert], max_moves=14), []
    found = review(match, lambda done, total: steps.append((done, total)))
    assert [done for done, _ in steps] == list(range(steps[0][1] + 1))
    assert {mistake.seat for mistake in found.mistakes} == {0}
    assert ("budget is smaller" in found.method) == (either == "no compiler")
    for mistake in found.mistakes:
        state = match.states[mistake.at]
        assert (mistake.played, mistake.proved) == (match.moves[mistake.at], False)
        assert not judge(state, (mistake.played,), (mistake.better,)).passed
        assert judge(state, (str(mistake.better),), (mistake.better,)).passed
        assert Match(state, [mistake.played, *mistake.punishment]).state in match.states
    assert [standing.at for standing in found.standings] == list(range(len(match.states)))
    assert [sum(standing.shares) for standing in found.standings] == pytest.approx([1] * len(match.states))
    assert not {swing.at for swing in found.luck if swing.at} & {mistake.at for mistake in found.mistakes}


def test_a_missed_win_is_marked(either):
    (mistake,) = review(Match(table("R3c G4s", "R7c", [4]), ["color R3c"])).mistakes
    assert mistake.better.kind == "sum"
    assert "wins at once" in mistake.reason


def test_the_hidden_cards_change_the_chart_but_never_the_verdict():
    states = [table("R2t G5t B8t", "R7t", [4], stack=3, seed=seed) for seed in (0, 1)]
    first, second = (review(Match(state, ["draw"])) for state in states)
    assert len(first.mistakes) == 1
    assert first.mistakes == second.mistakes
    assert first.standings != second.standings


def test_a_lucky_flip_is_luck_and_no_mistake():
    # Seat 1 can go out on the rule as it is, or on most that might be flipped; but not on a green 1 in front of it.
    state = doubleup.position(["O4c", "R2t R3c"], "B5s", deck="G1 W W" + " R6t" * 9)
    found = review(Match(state, ["flip"]))
    assert found.mistakes == ()
    *_, swing = found.luck
    assert (swing.at, swing.seat, swing.reason) == (0, 0, "Drew W W while stuck, and the flip made the rule G1 B5s.")
    assert swing.change == found.standings[1].shares[0] - found.standings[0].shares[0] > 0.3


def test_a_move_that_the_adviser_does_not_list_is_scored_as_it_was_played(either):
    state = table("W R9c", "B4t", [1], rules=Rules(may_pass=True))
    assert not judge(state, ("flip",), ("wild W=R9",)).passed
    view = table("W R9c G2s", "B4t", [5]).view()
    odd = view.check("wild W=O6")
    assert odd not in [option.move for option in doubleup.advise(view, rollouts=1).options]
    assert 0.2 < losses.loss(view, odd, view.check("wild W=R1")).worse < 0.9


def test_any_answer_that_is_as_good_passes(either):
    state = table("R3c G4s", "R7c", [4])
    assert judge(state, ("sum R3c G4s",), ("sum G4s R3c",)).passed
    twins = table("B5t Y5t O9c P8s", "R5s", [5])
    assert judge(twins, ("number B5t",), ("number Y5t",)).passed
    with pytest.raises(IllegalMove):
        judge(state, ("flip",), ("color R3c",))
    with pytest.raises(ValueError, match="one move, not 0"):
        judge(state, (), ("color R3c",))


def test_games_with_no_moves_no_end_or_huge_hands(either, monkeypatch):
    # Such games use up whatever effort they are given, so they get a tenth.
    monkeypatch.setattr(compiled_rollouts, "_EFFORT", compiled_rollouts._EFFORT // 10)
    assert review(Match(doubleup.deal())).mistakes == ()
    endless = play_game(doubleup.deal(2, 0, Rules(target=1_000_000)), [bots.greedy] * 2, max_moves=2)
    found = review(endless)
    assert {standing.shares for standing in found.standings} == {(0.5, 0.5)}
    assert either != "compiled" or found.mistakes == ()
    state = huge_hand()
    assert len(review(Match(state, [bots.random(state.view(), Rng(0))])).standings) == 2


@pytest.mark.parametrize(
    ("view", "better", "worse", "words"),
    [
        (seen("W R2t G8c", "R7c", [5]), "color R2t", "wild W=G8", "keeps a wild"),
        (seen("R2t G5s B9c", "R7c", [5]), "sum R2t G5s", "color R2t", "sheds 1 more card"),
        (seen("R2t G5s", "R7t", [5], stack=3), "symbol R2t", "draw", "passes on the stack of 3"),
        (seen("R2t G5t B9c", "Y7t", [5], stack=1), "symbol R2t", "symbol R2t G5t", "keeps a triangle"),
        (seen("R8t R9c G5c", "R7s", [5]), "color R8t", "color R9c", "only circles"),
        (seen("R1 R9c G5t B8t", "R7s", [3]), "color R1", "color R9c", "go out less often"),
        (seen("R1 R9c G5t B8t", "R7s", [6]), "color R1", "color R9c", "lay fewer cards"),
    ],
)
def test_a_reason_names_what_the_better_play_does(view, better, worse, words):
    assert words in reason(view, view.check(better), view.check(worse))
    assert words not in reason(view, view.check(worse), view.check(better))
