"""The toss and the swap, on screen."""

from onelib import oneup
from onelib.oneup import Rules, analysis, bots
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from tests.panels.screen import Screen, click, let_bots_play, slide


def place(game, bearings):
    for _ in range(bearings):
        slide(game, str(game.state.legal_moves()[0]))


def test_a_person_tosses_and_undoing_it_gives_no_second_try():
    winners = set()
    for seed in range(6):
        game = OneUpGamePanel(oneup.start(Rules(opening="toss")), seats=["Al", "Bo"], seed=seed)
        place(game, 8)
        click(game, "toss")
        first = game.state.first
        assert f"{('Al (red)', 'Bo (green)')[first]} won the toss" in Screen(game).text
        click(game, "undo")
        click(game, "toss")
        assert game.state.first == first and not Screen(game).controls("toss")
        winners.add(first)
    assert winners == {0, 1}


def test_the_swap_is_chosen_in_the_form_and_offered_once():
    game = OneUpGamePanel(seats=["greedy", "Bo"], seed=1)
    game.press("options.set:opening", "swap")
    click(game, "new")
    let_bots_play(game)
    assert not Screen(game).controls("swap")
    place(game, 1)
    let_bots_play(game)
    click(game, "hint")
    assert "The opening book says" in Screen(game).text
    click(game, "swap")
    assert "swapped sides" in Screen(game).text and game.state.first == 1
    assert not Screen(game).controls("swap")


def test_an_opening_that_does_not_fit_is_refused_in_the_forms_words():
    game = OneUpGamePanel(seats=["Al", "Bo"], seed=1)
    game.press("options.set:opening", "swap")
    game.press("options.set:players", "3")
    click(game, "new")
    assert "The swap rule is for two players" in Screen(game).text


def test_a_bot_on_screen_plans_once_a_turn(monkeypatch):
    planned, plan = [], analysis.plan
    monkeypatch.setattr(analysis, "plan", lambda state, *more: planned.append(state) or plan(state, *more))
    game = OneUpGamePanel(oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=4), seats=[bots.medium, "Bo"], seed=1)
    let_bots_play(game)
    assert (len(game.match.moves), len(planned)) == (4, 1)


def test_the_referee_offers_the_swap_rule_to_one_who_tries_it():
    referee = OneUpRefereePanel(oneup.placing("..R../...../.G..R/....."))
    referee.press("typed", "swap")
    referee.press("try", "")
    click(referee, "allow", "opening")
    assert referee.state.first == 1
