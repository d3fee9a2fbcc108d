import os
import sys

from playwright.sync_api import expect

from tests.browser.lab import loopback_page
from tests.harness.kernels import strict_kernel_environment
from tests.harness.servers import PATIENCE, free_port, serving


def test_onelib_play_serves_both_games_and_both_courses_with_no_code(browser, tmp_path):
    port, errors = free_port(), tmp_path / "errors.txt"
    environment = os.environ | strict_kernel_environment(tmp_path) | {"ONELIB_TEST_ERROR_LOG": str(errors)}
    command = [sys.executable, "-m", "onelib", "play", "--no-browser", "--port", str(port)]
    address = f"http://127.0.0.1:{port}/"
    with serving(command, f"{address}api/kernels", tmp_path / "voila.log", env=environment, cwd=tmp_path):
        page = loopback_page(browser)
        page.goto(address)
        shown = page.locator(".onelib:visible")

        def click(selector):
            shown.locator(selector).first.click(timeout=PATIENCE * 1000)
            expect(shown).not_to_have_attribute("data-busy", "reader", timeout=60_000)

        click('[data-value="d2"]')
        click('[data-value="d3"]')
        expect(shown).to_contain_text("A row wins")

        page.get_by_role("tab", name="Play ONE UP").click()
        click('[data-value="a1"]')
        expect(shown).to_contain_text("a1 is an access square")

        page.get_by_role("tab", name="Learn Double Up").click()
        click('[data-card="R3t"]')
        click('[data-value="color"]')
        expect(shown).to_contain_text("Your card is now the rule")

        page.get_by_role("tab", name="Play Double Up").click()
        expect(shown.locator("[data-card]")).to_have_count(5)

        assert "play_page" not in page.inner_text("body")
        page.context.close()
    assert not errors.exists(), errors.read_text(encoding="utf-8")
