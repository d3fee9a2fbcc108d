import pytest
from playwright.sync_api import expect

PLANTED = """
import ipywidgets
button = ipywidgets.Button(description="Press")
button.on_click(lambda _: 1 / 0)
button.on_click(lambda _: setattr(button, "description", "Pressed"))
button
"""


def test_an_error_behind_a_real_click_fails_the_test(lab):
    page = lab.open([PLANTED])
    page.get_by_role("button", name="Press", exact=True).click()
    expect(page.get_by_role("button", name="Pressed")).to_be_visible(timeout=60_000)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab.close_pages()
