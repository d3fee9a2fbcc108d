import pytest
from playwright.sync_api import Error, expect

from tests.browser.lab import loopback_page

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


def test_the_browser_reaches_a_server_by_its_loopback_address_and_not_by_a_name(lab):
    page = loopback_page(lab.browser)
    assert page.goto(lab.url("api/status")).ok
    with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
        page.goto(lab.url("api/status").replace("127.0.0.1", "localhost"))
    page.context.close()
