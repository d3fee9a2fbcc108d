"""What a player reads: who won, the seed, the rules in force, and refusals in the controls' words."""

import re

from playwright.sync_api import expect

from onelib import Match, doubleup, oneup, records
from onelib.panels.course import CoursePanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from tests.browser.games import click


def test_a_record_names_its_winner_and_options_show_in_their_own_words(show, tmp_path):
    game = show(OneUpGamePanel())
    won = Match(oneup.position("GGPY./PYGYP/RR.RG/PY.R.", counter=2), ["d1-c1", "c1-c2"], seats=["strong", "you"])
    records.save(won, saved := tmp_path / "won.json")
    game.locator("input[type=file]").set_input_files(saved)
    expect(game.locator(".ol-status")).to_contain_text("Strong bot (red) won")

    game.get_by_role("button", name="New game").click()
    game.get_by_text("More options", exact=True).click()
    game.get_by_label("Counter stops at").fill("0")
    click(game, "new")
    expect(game.get_by_role("alert")).to_contain_text('"Counter stops at" must be')
    game.get_by_label("Counter stops at").fill("9")
    game.get_by_label("Advanced play").select_option("True")
    click(game, "new")
    expect(game.locator(".ol-play-area")).to_contain_text("Advanced play")


def test_each_new_game_shows_a_seed_of_its_own(show):
    game, seeds = show(panel := DoubleUpGamePanel()), set()
    for title in ("Players, bots and rules", "Replay, save and open"):
        game.get_by_text(title).click()
    for _ in range(3):
        click(game, "show_seed")
        seed = int(re.search(r"Game number: (\d+)", game.inner_text())[1])
        assert panel.state == doubleup.deal(2, seed)
        seeds |= {seed, seed + 1}
        click(game, "new")
    assert len(seeds) == 6


def test_the_hints_of_the_set_up_still_hold_after_a_move_of_ones_own(show):
    course = show(panel := CoursePanel("oneup", chapter=5))
    click(course, "stage.hole", "e2")
    for _ in range(3):
        click(course, "hint")
    click(course, "stage.hole", re.search(r"Place a bearing on (\w+)", course.inner_text())[1])
    assert panel.solved == ("set-up",)


def test_moving_backwards_finds_the_ruling_on_reversing(show):
    referee = show(OneUpRefereePanel())
    click(referee, "page", "search")
    referee.get_by_role("textbox").fill("Can I move backwards")
    expect(referee.locator(".ol-answer").first).to_contain_text("No reversing")
