from playwright.sync_api import expect

from tests.browser.games import click
from tests.browser.lab import wait_until_idle

BAR = """from onelib.core.progress_bars import progress_bar
with progress_bar(2, "Waiting", delay=0) as bar:
    bar.update()
print("later")"""


def test_a_progress_bar_leaves_no_red_strip(lab):
    page = lab.open(["from onelib.widgets import Predict\nPredict('Which?', [1, 2])", BAR])
    expect(page.locator(".jp-Cell-outputArea").nth(1).locator(".jp-OutputArea-output").first).to_have_text("later")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def run_cell(page, number, source=None):
    cell = f"jupyterapp.shell.currentWidget.content.widgets[{number}].model.sharedModel"
    if source is not None:
        page.evaluate(f"source => {cell}.setSource(source)", source)
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {number}")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
    wait_until_idle(page)


def test_results_follow_their_question_and_a_verdict_follows_its_answer(lab):
    page = lab.open(
        [
            "from onelib import oneup, widgets\nnear = widgets.Predict('Near?', [1, 2])\nnear",
            "far = widgets.Predict('Far?', [1, 2])\nfar",
            "near.reveal('It is **near**.')",
            "answer = 6",
            "widgets.Check(answer, 6)",
            "far.reveal(oneup.start(), 'It is far.')",
            "mine = 6\nwidgets.Check.exercise('02 exercise 1', mine)",
            "widgets.Progress()",
        ]
    )
    _, far, near_result, _, check, far_result, exercise = (
        page.locator(".jp-Cell-outputArea").nth(number) for number in range(7)
    )
    expect(far_result).to_contain_text("Hidden until you predict: Far?", timeout=30_000)
    run_cell(page, 1)
    click(far, "bet", 0)
    expect(far_result).to_contain_text("It is far.")
    expect(far_result.locator("img")).to_be_visible()
    expect(near_result).to_contain_text("Hidden until you predict: Near?")
    expect(near_result).not_to_contain_text("It is near")

    for changed in ("answer = 7", "del answer"):
        expect(check.get_by_text("✓ Right.")).to_be_visible()
        run_cell(page, 3, changed)
        expect(check).to_contain_text("Your answer has changed")
        run_cell(page, 3, "answer = 6")
        run_cell(page, 4)

    expect(exercise.get_by_text("✓ Right.")).to_be_visible()
    page.get_by_text("Start everything afresh").click()
    for verdict in (check, exercise):
        expect(verdict).to_contain_text("The saved progress has changed")
    expect(far_result).to_contain_text("Hidden until you predict: Far?")
    run_cell(page, 6)

    expect(exercise.get_by_text("✓ Right.")).to_be_visible()
    page.locator(".jp-Cell .cm-content").nth(6).click()
    page.keyboard.type(" # edited")
    expect(exercise.get_by_text("✓ Right.")).to_be_hidden()
    expect(exercise.get_by_text("Edited since it was checked")).to_be_visible()
