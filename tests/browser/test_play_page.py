import sys

from playwright.sync_api import expect

from onelib.games import GAMES
from tests.browser.site import IS_READY, Phone
from tests.harness.servers import free_port, serving
from tests.site.tabs import ask_the_referee, finish_first_lesson, play_on, start_game


def test_onelib_play_keeps_each_browsers_place_through_a_restart_and_says_when_it_has_stopped(browser, tmp_path):
    port, log = free_port(), tmp_path / "log.txt"
    command = [sys.executable, "-m", "onelib", "play", "--no-browser", "--port", str(port)]

    def server():
        return serving(command, f"http://127.0.0.1:{port}/", log, cwd=tmp_path)

    def printed_address():
        return next(word for word in log.read_text(encoding="utf-8").split() if "?token=" in word)

    with server():
        phone, other = Phone(browser, printed_address()), Phone(browser, printed_address())
        assert "token" not in phone.page.url
        second_tab = phone.page.context.new_page()
        second_tab.goto(f"{phone.page.url}#oneup/learn")
        second_tab.wait_for_function(IS_READY)
        for game in GAMES:
            finish_first_lesson(phone, game)
        second_tab.get_by_text("1 of").first.wait_for()
        second_tab.close()
        assert "Allowed." in ask_the_referee(phone, "doubleup", "sum R3c G4s")
        phone.open("doubleup/play")
        phone.page.locator("#new").tap()
        for name in ("Scoring game", "Start the game"):
            expect(phone.page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
        start_game(phone, "doubleup")
        play_on(phone, "doubleup", most=1)
        other.open("oneup/learn")
        other.reload()
        assert "0 of" in other.text
        assert (phone.errors, phone.faults) == ([], [])
        other.page.context.close()

    phone.page.locator('[data-action="undo"]').tap()
    phone.page.get_by_text("onelib play has stopped").wait_for()
    with server():
        phone.page.goto(printed_address())
        phone.open("oneup/learn")
        assert "1 of" in phone.text
        phone.open("doubleup/play")
        assert "the game that you left" in phone.text
    phone.page.context.close()
