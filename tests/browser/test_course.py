"""An exercise of each course in real JupyterLab: one by keyboard, and one by clicking on a narrow screen."""

from playwright.sync_api import expect


def open_course(lab, game, chapter, **screen):
    page = lab.open([f"from onelib.widgets import Course\nCourse({game!r}, chapter={chapter})"], **screen)
    course = page.locator(".onelib")
    expect(course).to_contain_text("0 of")
    return page, course


def test_a_one_up_exercise_by_keyboard(lab):
    page, course = open_course(lab, "oneup", 4)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            expect(page.locator(".onelib[data-busy]")).to_have_count(0)

    course.locator('[data-value="d3"]').focus()
    press("Enter", "ArrowDown", "Enter")
    expect(course.get_by_role("alert")).to_contain_text("You completed green's line")
    expect(course).to_contain_text("Undone, so try again.", timeout=20_000)

    press("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowUp", "Enter")
    press("ArrowRight", "ArrowDown", "Enter", "ArrowLeft", "Enter")
    expect(course).to_contain_text("1 of 4 solved")
    press("Enter")
    expect(course.locator(".ol-heading")).to_contain_text("Nobody's line")
    expect(course.locator(".ol-heading")).to_be_focused()


def test_a_double_up_exercise_on_a_narrow_screen(lab):
    _, course = open_course(lab, "doubleup", 1, width=400)
    course.get_by_role("button", name="3. Add up to it").click()
    for card in ("R3c", "Y5c"):
        course.locator(f'[data-card="{card}"]').click()
    course.get_by_role("button", name="Sum", exact=True).click()
    expect(course.get_by_role("alert")).to_contain_text("3 + 5 makes 8, but the rule is 7")
    expect(course.locator(".ol-culprit")).to_have_count(2)
    assert course.evaluate("course => course.scrollWidth <= course.clientWidth")

    for card in ("Y5c", "G4c"):
        course.locator(f'[data-card="{card}"]').click()
    course.get_by_role("button", name="Sum", exact=True).click()
    expect(course).to_contain_text("Solved!")
    expect(course).to_contain_text("1 of 5 solved")
