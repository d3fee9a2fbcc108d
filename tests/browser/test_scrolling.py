"""What moves the page in real JupyterLab, and what must not."""

import shutil

from playwright.sync_api import expect

from tests.harness.kernels import ROOT

FAILING_BOT = "from onelib.widgets import OneUpGame\nOneUpGame(seats=[lambda state: 'z9', 'you'], pace='slow')"


def test_a_refusal_comes_into_view_after_a_click_but_not_after_a_timer(lab):
    cells = ["from onelib.widgets import Course\nCourse('doubleup', chapter=1)", FAILING_BOT]
    page = lab.open(cells, width=400, height=600)
    course, game = page.locator(".onelib").nth(0), page.locator(".onelib").nth(1)
    course.locator('[data-card="G8s"]').click()
    expect(course).to_contain_text("Picked")
    colour = course.get_by_role("button", name="Colour", exact=True)
    colour.evaluate("button => button.scrollIntoView({ block: 'end' })")
    colour.click()
    expect(course.get_by_role("alert")).to_be_in_viewport(ratio=0.9)

    expect(game.get_by_role("alert")).to_have_count(1)
    game.get_by_role("button", name="Play", exact=True).click()
    expect(game.get_by_role("alert")).to_have_count(0)
    course.evaluate("course => course.scrollIntoView()")
    expect(game.get_by_role("alert")).to_have_count(1)
    expect(game.get_by_role("alert")).not_to_be_in_viewport()


def test_the_links_within_a_rules_page_jump(lab):
    page = lab.open([""], run=False)
    shutil.copy(ROOT / "docs" / "rules-double-up.md", lab.folder / "files")
    page.evaluate(
        "void jupyterapp.commands.execute('docmanager:open', {path: 'rules-double-up.md', factory: 'Markdown Preview'})"
    )
    rules = page.locator(".jp-MarkdownViewer")
    for link, heading in [("questions", "Questions players ask"), ("Stuck", "Stuck"), ("D12", "D12. Stuck")]:
        rules.get_by_role("link", name=link, exact=True).first.click()
        expect(rules.locator(f'[data-jupyter-id="{heading.replace(" ", "-")}"]')).to_be_in_viewport()
