from playwright.sync_api import expect

from tests.browser.games import click

BET = "from onelib.widgets import Predict\nPredict('Which?', [1, 2], 2, covers=1)"
BAR = """from onelib.core.progress_bars import progress_bar
with progress_bar(2, "Waiting", delay=0) as bar:
    bar.update()
print("later")"""


def test_a_bet_uncovers_the_next_cell_and_a_progress_bar_leaves_no_red_strip(lab):
    page = lab.open([BET, "'the answer'", BAR])
    question, answer, later = (page.locator(".jp-OutputArea-output").nth(number) for number in range(3))
    expect(answer).to_have_css("filter", "blur(45px)", timeout=30_000)
    expect(later).to_have_css("filter", "none")
    click(question, "bet", 0)
    expect(answer).to_have_css("filter", "none")
    expect(later).to_have_text("later")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
