import itertools
from types import SimpleNamespace

import pytest

import onelib
from onelib import Match, doubleup, oneup
from onelib.core import compiling
from onelib.games import DOUBLE_UP
from onelib.learn import progress
from onelib.learn.coaching import Review, Standing
from onelib.learn.progress import Progress
from onelib.panels import saved_tasks
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.ladder import LadderPanel
from onelib.panels.review import ReviewPanel
from tests.panels.coach.games import WIN, answer, missed_line, missed_sum
from tests.panels.screen import Screen, click


@pytest.mark.parametrize(("game", "win"), [(missed_line, WIN), (missed_sum, ["sum G4s R3c"])])
def test_a_moment_is_tried_with_its_answer_hidden(game, win):
    match = game()
    panel = ReviewPanel(match)
    (mistake,), task = panel.review.found.mistakes, panel.review
    assert (mistake.at, mistake.seat) == (0, 0)
    assert mistake.reason not in Screen(panel).text + panel.picture()

    answer(panel, task, mistake.played if game is missed_line else [mistake.played])
    assert "Not quite." in Screen(panel).text and mistake.reason not in Screen(panel).text
    click(panel, "review.restart")
    answer(panel, task, win)
    assert "Solved!" in Screen(panel).text


def test_our_reason_is_given_only_for_our_answer():
    ours, other = (missed_sum().start.check(move) for move in ("sum R3c G4s", "sum G4s R3c"))
    mistake = onelib.Mistake(0, 0, missed_sum().moves[0], ours, False, "Three, then four.")
    for move in (ours, other):
        panel = ReviewPanel(Review(missed_sum(), (mistake,), (), "Made up."))
        answer(panel, panel.review, [move])
        assert "Solved!" in Screen(panel).text and (mistake.reason in Screen(panel).text) == (move == ours)


def test_the_summary_comes_first_and_half_a_draw_is_no_chance_of_winning():
    match = missed_line()
    mistake = onelib.Mistake(0, 0, match.moves, Match(match.start, WIN).moves, False, "Why.", 0.5)
    found = Review(match, (mistake,), (), "Made up.", summary="Green was lost from the start.")
    text = Screen(ReviewPanel(found)).text
    assert text.startswith(found.summary) and repr(found).startswith(found.summary)
    assert "cost 50 points" in text and "chance of winning" not in text


def test_a_moment_is_on_show_before_the_review_is_done():
    game, seen = DoubleUpGamePanel(missed_sum()), []
    game.send = lambda *_: seen.append(Screen(game).text)
    click(game, "review")
    assert any("Find a better play" in text and "The chart comes last" in text for text in seen)
    assert "The chart comes last" not in Screen(game).text


@pytest.mark.parametrize(("which", "winner"), [("better", 0), ("played", 1)])
def test_the_answer_and_the_punishment_are_stepped_through_with_the_rivals_hand_hidden(which, winner):
    panel = ReviewPanel(missed_sum())
    click(panel, "review.show", which)
    while any(step["data-value"] == "1" for step in Screen(panel).controls("review.step")):
        assert "red 9 triangle" not in panel.markup
        click(panel, "review.step", 1)
    assert panel.review.stage.state.winner == winner


def test_a_seat_without_mistakes_is_not_called_faultless_and_names_stay_text():
    panel = ReviewPanel(missed_sum(seats=("<b>Al</b>", "<i>Bo")))
    click(panel, "review.seat", 1)
    assert "<i>Bo: no mistake found. That does not prove" in Screen(panel).text
    assert "<b>" not in panel.markup + panel.picture()


@pytest.mark.parametrize("start", [oneup.start(oneup.Rules(players=3)), doubleup.deal(8, seed=1)])
def test_a_game_with_no_moves_can_be_reviewed(start):
    panel = ReviewPanel(Match(start))
    panel.press("review.uncover")
    assert "no mistake found" in Screen(panel).text


def test_review_reports_progress_and_keeps_its_own_copy_of_the_game():
    match, steps = missed_sum(), []
    found = onelib.review(match, progress=lambda done, total: steps.append(done / total))
    match.undo()
    assert steps == sorted(steps) and steps[-1] == 1
    assert len(found.match.moves) == 2
    assert found.mistakes[0].reason in repr(found)
    with pytest.raises(ValueError, match="takes a Match"):
        onelib.review(match.state)


def test_the_chart_says_who_led():
    standings = (Standing(0, (0.8, 0.2)), Standing(1, (0.5, 0.5)), Standing(2, (0.0, 1.0), True))
    panel = ReviewPanel(Review(missed_sum(), (), standings, "Made up."))
    assert "From move 0: Al. From move 2: Greedy bot." in panel.markup


@pytest.mark.parametrize(("seats", "kept"), [(("Al", "greedy"), 1), (("greedy", "Al"), 0), (None, 0)])
def test_only_a_persons_mistakes_are_kept(seats, kept):
    with progress.using(Progress()) as saved:
        ReviewPanel(missed_sum(seats))
        ReviewPanel(missed_sum(seats))
    assert len(saved_tasks.kept_mistakes(saved, DOUBLE_UP)) == kept


@pytest.mark.parametrize(
    ("name", "game", "win"), [("oneup", missed_line, WIN), ("doubleup", missed_sum, ["sum R3c G4s"])]
)
def test_a_mistake_comes_back_on_the_ladder_on_another_machine(name, game, win):
    with progress.using(Progress()) as saved:
        ReviewPanel(game())
    with progress.using(Progress()) as uploaded:
        ladder = LadderPanel(name)
    uploaded.merge(saved.dumps())
    click(ladder, "shelf", "own")
    assert ladder.task.state == game().start
    answer(ladder, ladder, win)
    assert "Your mistakes: 1 of 1" in Screen(ladder).text


@pytest.mark.parametrize(
    "damage",
    [{"record": 7}, {"record": "{}"}, {"played": 3}, {"played": [["x"]]}, {"punishment": ["draw"]}, {"kept": "x"}],
)
def test_a_damaged_mistake_is_left_out(damage):
    with progress.using(Progress()) as saved:
        ReviewPanel(missed_sum())
    (name,) = saved.contents("mistake").sections
    saved.update(name, **damage)
    assert saved_tasks.kept_mistakes(saved, DOUBLE_UP) == []


def test_a_mistake_that_another_release_kept_under_another_key_is_listed_once():
    with progress.using(Progress()) as saved:
        ReviewPanel(missed_sum())
        [(name, section)] = saved.contents("mistake").sections.items()
        saved.forget()
        saved.put("mistake/doubleup/own-old", section)
        ReviewPanel(missed_sum())
        assert list(saved.contents("mistake").sections) == ["mistake/doubleup/own-old"]
        saved.put(name, section)  # as an upload might
        for ticked in ("own-old", name.rpartition("/")[2]):
            saved.put("ladder/doubleup", {ticked: True})
            assert "Your mistakes: 1 of 1" in Screen(LadderPanel("doubleup")).text


@pytest.mark.skipif(not compiling.IS_COMPILED, reason="there is no compiler to wait for")
def test_a_review_does_not_wait_for_the_compiler_and_is_made_again_afterwards(monkeypatch):
    game, message = DoubleUpGamePanel(missed_sum()), {"action": "review", "value": ""}
    for is_compiling in (True, False):
        monkeypatch.setattr(compiling, "is_compiling", lambda answer=is_compiling: answer)
        game.receive(message)
        assert "Find a better play" in Screen(game).text
        assert ("still getting ready" in Screen(game).text) == is_compiling
        click(game, "review.close")


def test_the_oldest_mistakes_make_room(monkeypatch):
    monkeypatch.setattr(saved_tasks, "MOST_KEPT", 2)
    monkeypatch.setattr(saved_tasks, "time", SimpleNamespace(time=itertools.count().__next__))
    saved, starts = Progress(), [doubleup.deal(2, seed=seed) for seed in range(3)]
    for start in starts:
        move = next(start.legal_moves())
        saved_tasks.keep_mistake(
            saved, saved_tasks.second_try(Match(start), onelib.Mistake(0, 0, move, move, False, ""))
        )
    assert [own.state for own in saved_tasks.kept_mistakes(saved, DOUBLE_UP)] == starts[1:]
    assert len(saved.contents("mistake").sections) == 2


def test_an_unfinished_card_game_keeps_its_hands_covered_until_asked():
    match = missed_sum()
    match.undo()
    with progress.using(Progress()) as saved:
        panel = ReviewPanel(match)
    assert Screen(panel).hand == [] and "shows every player's hand" in Screen(panel).text
    click(panel, "review.uncover")
    assert sorted(Screen(panel).hand) == ["G4s", "R3c"]
    answer(panel, panel.review, ["sum G4s R3c"])
    assert saved_tasks.kept_mistakes(saved, DOUBLE_UP) == []  # the ladder would show the hand unasked


def test_a_missed_swap_can_be_tried_again():
    match = Match(oneup.start(oneup.Rules(opening="swap")), ["b1", "c3", "d4"])
    swap, place = match.state.check("swap"), next(move for move in match.state.legal_moves() if not move.is_call)
    match.play(place)
    panel = ReviewPanel(Review(match, (onelib.Mistake(3, 1, (place,), (swap,), False, "Why."),), (), "Made up."))
    click(panel, "review.seat", 1)
    click(panel, "review.stage.swap")
    assert panel.review.judgement.is_solved


@pytest.mark.parametrize(
    ("seats", "names"),
    [(("greedy", "greedy"), ["Greedy bot 1", "Greedy bot 2"]), (("you", "Bo"), ["Player 1", "Bo"])],
)
def test_a_review_calls_the_players_what_the_game_did(seats, names):
    game = DoubleUpGamePanel(missed_sum(seats))
    assert all(name in Screen(game).text for name in names)
    click(game, "review")
    assert f"From the bottom up: {', '.join(names)}." in Screen(game).text


def test_the_line_above_a_moment_follows_the_play():
    panel = ReviewPanel(missed_sum())
    assert "Al, at the start." in Screen(panel).text and "Al to play." in Screen(panel).text
    answer(panel, panel.review, ["sum G4s R3c"])
    assert "Al won!" in Screen(panel).text and "Al to play." not in Screen(panel).text


def test_a_review_leads_to_its_puzzles_and_back_by_way_of_their_analysis():
    game = DoubleUpGamePanel(missed_sum(), seats=["you", "greedy"])
    click(game, "review")
    click(game, "review.puzzles")
    assert "Your mistakes: 0 of 1" in Screen(game).text and game.shown.puzzle.state == missed_sum().start
    click(game, "analyse")
    for words in ("Delete from here", "Your mistakes: 0 of 1"):
        assert words in Screen(game).text
        click(game, "leave")
    assert "Who stood better" in Screen(game).text
