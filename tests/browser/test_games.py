"""Both games in real JupyterLab. A twin of each widget, outside the browser, says which move to make next."""

import re

import pytest
from playwright.sync_api import expect

from onelib import Match, Rng, doubleup, oneup, records
from onelib.widgets import DoubleUpGame, OneUpGame
from tests.browser.games import IMPORTS, click, control, key_in, settle
from tests.browser.lab import run_all
from tests.panels.screen import doubleup_clicks, let_bots_play, oneup_clicks

START = ".GRG./PYPYP/RGRGR/.YPY."
ONEUP = {"seats": ["you", "random"], "seed": 4, "pace": "fast"}
DOUBLEUP = {"seats": ["you", "greedy"], "seed": 4, "pace": "fast"}


def open_games(lab, *cells, **options):
    page = lab.open([IMPORTS, *cells], **options)
    expect(page.locator(".onelib")).to_have_count(len(cells), timeout=60_000)
    return page.locator(".onelib").all()


def wait_for_bots(game):
    game.locator("[data-timer]").first.wait_for(state="detached")
    settle(game.page)


def play_to_the_end(game, twin, press, clicks_for):
    game.focus()
    while not twin.state.is_over:
        for action, value in clicks_for(twin.state.view()):
            press(game, action, value)
            twin.press(action, str(value))
        let_bots_play(twin)
        wait_for_bots(game)
        assert game.locator("xpath=following-sibling::*[@aria-live]").text_content() == twin.announcement
    expect(game.locator(".ol-status")).to_contain_text(" won")


@pytest.mark.parametrize("press", [click, key_in], ids=["mouse", "keyboard"])
def test_a_game_of_each_is_played_to_its_end(lab, press):
    board, table = open_games(lab, f"OneUpGame(**{ONEUP})", f"DoubleUpGame(**{DOUBLEUP})")
    rng = Rng(0)
    play_to_the_end(board, OneUpGame(**ONEUP), press, lambda state: oneup_clicks(oneup.bots.greedy(state, rng)))
    rng = Rng(0)
    play_to_the_end(
        table, DoubleUpGame(**DOUBLEUP), press, lambda view: doubleup_clicks(view, doubleup.bots.greedy(view, rng))
    )


def test_keeping_a_game(lab, tmp_path):
    first, second = open_games(lab, f'OneUpGame(oneup.position("{START}"), seats=["Al", "Bo"])', "OneUpGame()")
    page, match = first.page, Match(oneup.position(START), ["b1-a1", "d1-e1"])
    for hole in ("b1", "a1", "d1", "e1"):
        click(first, "board.hole", hole)
    for game in (first, second):
        game.get_by_text("Replay, save and open").click()

    with page.expect_download() as download:
        click(first, "record.download")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert records.load(saved).state == match.state
    second.locator("input[type=file]").set_input_files(saved)
    expect(second).to_contain_text("2 of 2")

    second.get_by_role("slider", name="Move").press("ArrowLeft")
    expect(control(second, "board.hole", "e1")).to_have_attribute("aria-label", "e1, access square, empty")
    for content, words in (
        (b"{", "JSON breaks at line 1, column 2"),
        (b"", "empty"),
        (b" " * 20_000_000, "over the limit"),
    ):
        saved.write_bytes(content)
        second.locator("input[type=file]").set_input_files(saved)
        expect(second.get_by_role("alert")).to_contain_text(words)
        expect(second).to_contain_text("1 of 2")

    click(first, "undo")
    click(first, "record.copy")
    assert records.loads(page.evaluate("navigator.clipboard.readText()")).moves == match.moves[:1]
    second.get_by_label("Or paste a record here").press("ControlOrMeta+v")
    click(second, "record.paste")
    expect(second).to_contain_text("1 of 1")


def test_a_cell_run_three_times_gives_one_move_a_click_and_names_show_as_typed(lab):
    [game] = open_games(lab, 'OneUpGame(seats=["Al", "Bo"])')
    for _ in range(2):
        run_all(game.page)
    click(game, "board.hole", "b1")
    game.get_by_text("Players, bots and rules").click()
    game.get_by_label("Name of player 1").fill("<b>Al</b>")
    game.page.keyboard.press("Enter")
    expect(game.locator(".ol-log > div")).to_have_text(["<b>Al</b> (red) placed a bearing on b1."])
    expect(game.get_by_role("alert")).to_have_count(0)


def test_the_biggest_games_fit_a_narrow_screen_and_every_control_has_a_name(lab):
    games = open_games(
        lab,
        'OneUpGame(oneup.start(oneup.Rules(4, "*......*/......../*......*")), seats=["W" * 40, "a", "b", "c"])',
        'DoubleUpGame(doubleup.position([doubleup.Rules().cards[28::2], *["R2s"] * 11], "B1 R7c", stack=3),\n'
        '    seats=["W" * 40, *["greedy"] * 11])',
        width=400,
        dark=True,
    )
    click(games[1], "table.card", 39)
    for game in games:
        for title in game.locator("summary").all():
            title.click()
        boxes = game.locator("*:visible").evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
        frame = game.bounding_box()
        assert frame["x"] <= min(box["left"] for box in boxes)
        assert max(box["right"] for box in boxes) <= frame["x"] + frame["width"] <= 400
        for role in ("button", "combobox", "textbox"):
            assert game.get_by_role(role, name=re.compile(r"\w")).count() == game.get_by_role(role).count() > 0
