import os

import pytest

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
