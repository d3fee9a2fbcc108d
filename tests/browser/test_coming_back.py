"""Leaving and coming back in real JupyterLab: Run All again, a reload, a new kernel, a new server."""

import json

from playwright.sync_api import expect

from tests.browser.games import click, control
from tests.browser.lab import KERNEL, Lab, run_all, wait_until_idle, wait_until_open

CELLS = [
    "from onelib.widgets import Course, OneUpGame\nCourse('oneup', chapter=1)",
    "OneUpGame(seats=['Al', 'Bo'], seed=1)",
]


def panels(page):
    return page.locator(".onelib").nth(0), page.locator(".onelib").nth(1)


def test_a_place_is_kept_through_run_all_a_reload_and_a_new_server(browser, tmp_path):
    lab = Lab(browser, tmp_path)
    with lab.running():
        page = lab.open(CELLS)
        course, game = panels(page)
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        click(course, "stage.hole", "d2")
        click(course, "stage.hole", "d3")
        click(game, "board.hole", "b1")

        def expect_the_same_place():
            expect(game).to_contain_text("This is the game that you left. Al (red) placed a bearing on b1.")
            expect(course).to_contain_text("1 of 4 solved")
            expect(page.locator(".ol-asleep:visible")).to_have_count(0)

        run_all(page)
        expect_the_same_place()
        control(game, "board.hole", "c2").focus()
        page.keyboard.press("ControlOrMeta+s")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        [saved] = (tmp_path / "files").glob("*/scratch.ipynb")
        assert json.loads(saved.read_bytes())["cells"][1]["outputs"]
        page.reload()
        wait_until_open(page)
        expect_the_same_place()

    control(game, "board.hole", "c2").dispatch_event("click")
    expect(game.get_by_role("status")).to_contain_text("server has stopped", timeout=30_000)

    with lab.running():
        page.reload()
        wait_until_open(page)
        expect(page.locator(".ol-asleep img:visible")).to_have_count(2, timeout=30_000)
        expect(page.locator(".ol-asleep").first).to_contain_text("Run > Run All Cells")
        expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
        run_all(page)
        expect_the_same_place()
        lab.close_pages()


def test_a_click_that_gets_no_answer_says_why(lab, tmp_path):
    page = lab.open(CELLS)
    course, game = panels(page)
    flag = tmp_path / "go"
    wait = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.05)"
    page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", wait)
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    control(game, "board.hole", "b1").click()
    expect(game.get_by_role("status")).to_contain_text("Other cells are still running")
    flag.touch()
    expect(game).to_contain_text("Al (red) placed a bearing on b1.")
    expect(game.get_by_role("status")).to_have_count(0)

    page.evaluate(f"{KERNEL}.restart()")
    wait_until_idle(page)
    control(course, "stage.hole", "d2").click()
    expect(course.get_by_role("status")).to_contain_text("has been restarted")


def test_notebook_00_opens_at_its_top_and_two_open_notebooks_share_their_progress(lab, tmp_path):
    other = lab.open([CELLS[0]])
    page = lab.open("00", windowing=True)
    first = page.locator(".onelib").first
    expect(page.get_by_role("heading", name="Start here")).to_be_in_viewport()
    click(first, "stage.hole", "b2")
    expect(first).to_contain_text("Keep them apart")
    course = lab.open([CELLS[0]]).locator(".onelib")
    click(course, "stage.hole", "d2")
    click(course, "stage.hole", "d3")

    same = other.locator(".onelib")
    same.evaluate("async panel => { panel.style.display = 'none'; await new Promise(go => setTimeout(go, 300)); }")
    same.evaluate("panel => panel.style.display = ''")  # as when its tab is chosen again
    expect(same).to_contain_text("1 of 4 solved")

    same.get_by_text("Your progress", exact=True).click()
    with other.expect_download() as download:
        click(same, "files.download")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    click(same, "files.forget", "all")
    expect(same).to_contain_text("0 of 4 solved")
    same.locator("input[type=file]").set_input_files(saved)
    expect(same).to_contain_text("1 of 4 solved")
