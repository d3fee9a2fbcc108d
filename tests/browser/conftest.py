import os

import pytest

from tests.browser import bare
from tests.browser.lab import Lab, chromium, chromium_path


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        reason = "Browser tests need `chromium` on PATH."
        if os.environ.get("ONELIB_REQUIRE_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    with Lab(browser, tmp_path_factory.mktemp("lab")).running() as running:
        yield running


@pytest.fixture
def lab(lab_server):
    """`lab.open(...)` gives a page. An error in its kernel, from a cell or a click, fails the test."""
    yield lab_server
    lab_server.close_pages()


@pytest.fixture
def show(browser):
    """`show(panel)` gives the panel's element in a page with no Jupyter. An error in its script fails the test."""
    pages, errors = [], []

    def shown(panel, **options):
        element = bare.show(browser, panel, **options)
        element.page.on("pageerror", lambda error: errors.append(error))
        pages.append(element.page)
        return element

    yield shown
    for page in pages:
        page.context.close()
    assert not errors
