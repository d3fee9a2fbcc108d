from playwright.sync_api import expect

from tests.browser.games import click
from tests.panels.coach.games import WIN, missed_line

GAME = """from onelib import Match, oneup, widgets
start = oneup.position("RRR../GPYGP/YGPRG/.PYY.", counter=4)
widgets.OneUpGame(Match(start, {moves}, seats=["Al", "greedy"]))"""


def test_a_game_is_reviewed_on_a_phone_and_its_mistake_comes_back(lab):
    cells = [GAME.format(moves=list(map(str, missed_line().moves))), "widgets.Ladder('oneup')"]
    page = lab.open(cells, width=400)
    game, ladder = page.locator(".onelib").nth(0), page.locator(".onelib").nth(1)
    game.get_by_role("button", name="Review").click()
    expect(game).to_contain_text("Find a better turn", timeout=120_000)
    for hole in "-".join(WIN).split("-"):
        click(game, "review.stage.hole", hole)
    expect(game).to_contain_text("Solved!")
    click(ladder, "shelf", "own")
    expect(ladder).to_contain_text("Your mistakes: 0 of 1")
    assert page.evaluate("[...document.querySelectorAll('.onelib')].every(p => p.scrollWidth <= p.clientWidth)")
    click(game, "review.close")
    expect(game.get_by_role("button", name="New game").first).to_be_visible()
