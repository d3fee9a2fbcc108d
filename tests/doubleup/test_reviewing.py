import pytest

from onelib import IllegalMove, Match, Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.doubleup import Rules, advise, bots, imagine, reviewing, seen
from onelib.doubleup.reasons import reason
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.judge import Judge
from onelib.doubleup.simulator.kernel import rollouts as compiled_rollouts
from onelib.learn.tasks import Task
from tests.doubleup.setups import huge_hand, random_states


def review(match):
    return reviewing.review(match, lambda done, total: None, lambda mistake: None)


def passes(state, answer, better):
    task = Task(key="", state=state, goal="", solution=(state.check(better),), coach=reviewing.judge)
    return task.judge([answer]).is_solved


def table(*facts, seed=0, **more):
    return imagine(seen(*facts, **more), Rng(seed))


def test_a_careless_game_is_marked_and_each_mark_can_be_tried_again(either):
    match, steps = play_game(doubleup.deal(2, 11), [bots.random, bots.expert], max_moves=14), []
    reported = {}
    found = reviewing.review(match, lambda *step: steps.append(step), lambda new: reported.update({len(steps): new}))
    assert [done for done, _ in steps] == list(range(steps[0][1] + 1))
    assert tuple(reported.values()) == found.mistakes  # each at its own step
    assert {mistake.seat for mistake in found.mistakes} == {0}
    assert ("No rollouts" in found.method) == (either == "no compiler")
    for mistake in found.mistakes:
        state = match.states[mistake.at]
        assert (mistake.played, mistake.proved) == (match.moves[mistake.at], False)
        assert not passes(state, mistake.played, mistake.better)
        assert passes(state, str(mistake.better), mistake.better)
        assert Match(state, [mistake.played, *mistake.punishment]).state in match.states
    assert [standing.at for standing in found.standings] == list(range(len(match.states)))
    assert [sum(standing.shares) for standing in found.standings] == pytest.approx([1] * len(match.states))
    assert not {swing.at for swing in found.luck if swing.at} & {mistake.at for mistake in found.mistakes}


def test_advice_is_never_a_mistake_whatever_the_seed_the_rules_and_the_two_budgets(monkeypatch):
    # One rollout makes the advice as erratic as it can be.
    views = [doubleup.deal(2, 10).view(), *(state.view() for state in list(random_states(range(30)))[::15])]
    advised = [(view, advise(view, seed=seed, rollouts=1).options[0].move) for seed, view in enumerate(views)]
    with monkeypatch.context() as plain:
        plain.setattr(rollouts, "kernel", lambda: None)
        smaller = [(view, Judge(view).best(0)) for view in views]
        assert not any(Judge(view, [move]).mistake(move) for view, move in smaller)
    assert not any(Judge(view, [move]).mistake(move) for view, move in advised + smaller)


def test_advice_finds_a_play_that_the_network_underrates():
    view = doubleup.deal(2, 2).view()
    best, runner_up, *_ = advise(view).options
    assert (str(best.move), str(runner_up.move)) == ("symbol Y6s", "symbol Y6s G8s")
    assert best.low > runner_up.high + 0.1
    assert not any(Judge(view, [option.move]).mistake(option.move) for option in (best, runner_up))


def test_the_better_move_of_a_review_is_the_advice(either):
    match = play_game(doubleup.deal(2, 11), [bots.random, bots.expert], max_moves=6)
    mistake, *_ = review(match).mistakes
    assert mistake.better == advise(match.states[mistake.at].view()).options[0].move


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
    assert (swing.at, swing.seat) == (0, 0)
    assert swing.reason == "Drew 2 wilds while stuck, and the flip made the rule green 1 in front of blue 5 square."
    assert swing.change == found.standings[1].shares[0] - found.standings[0].shares[0] > 0.3


def test_a_needless_flip_is_marked(either):
    state = table("W R9c", "B4t", [1], rules=Rules(may_pass=True))
    assert not passes(state, "flip", "wild W=R9")
    assert "flip" in [str(mistake.played) for mistake in review(Match(state, ["flip"])).mistakes]


def test_any_answer_that_is_as_good_passes(either):
    state = table("R3c G4s", "R7c", [4])
    assert passes(state, "sum R3c G4s", "sum G4s R3c")
    twins = table("B5t Y5t O9c P8s", "R5s", [5])
    assert passes(twins, "number B5t", "number Y5t")
    with pytest.raises(IllegalMove):
        passes(state, "flip", "color R3c")


def test_games_with_no_moves_no_end_or_huge_hands(either, monkeypatch):
    # Such games use up whatever effort they are given, so they get a tenth.
    monkeypatch.setattr(compiled_rollouts, "_EFFORT", compiled_rollouts._EFFORT // 10)
    assert review(Match(doubleup.deal())).mistakes == ()
    endless = play_game(doubleup.deal(2, 0, Rules(target=1_000_000)), [bots.greedy] * 2, max_moves=2)
    found = review(endless)
    assert found.mistakes == () and "far off" in found.method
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
        (seen("B2t B5t R7c", "R9t", [5]), "sum R7c B2t", "sum B2t R7c", "same cards with the blue 2 triangle last"),
    ],
)
def test_a_reason_names_what_the_better_play_does(view, better, worse, words):
    assert words in reason(view, view.check(better), view.check(worse))
    assert words not in reason(view, view.check(worse), view.check(better))
