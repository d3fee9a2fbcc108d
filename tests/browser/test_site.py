"""The built site, under a path of its own on a plain file server."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

from onelib.cli import main
from onelib.site import build
from onelib.site.pages import GAMES, PAGES
from onelib.site.servers import FolderServer
from tests.browser.firefox import firefox, firefox_path
from tests.browser.site import Phone, compressed_sizes
from tests.doubleup.engine.test_cases import CASES
from tests.harness.kernels import ROOT
from tests.harness.servers import PATIENCE
from tests.site import outcomes
from tests.site.tabs import ask_the_referee, finish_first_lesson, game_in_hand, play_on, start_game
from tests.site.test_servers import running

PATH = "some/where"


def require(program, path):
    if not path:
        (pytest.fail if os.environ.get("ONELIB_REQUIRE_BROWSER") else pytest.skip)(f"This needs `{program}` on PATH.")


@pytest.fixture(scope="module")
def root(tmp_path_factory, worker_id):
    """A folder with the site at PATH. The first test process to want it builds it for them all."""
    require("npm", shutil.which("npm"))
    base = tmp_path_factory.getbasetemp()
    root = (base if worker_id == "master" else base.parent) / "site"
    try:
        root.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 3 * PATIENCE
        while not (root / "tried").exists() and time.monotonic() < deadline:
            time.sleep(0.5)
    else:
        try:
            assert main(["site", str(root / PATH)]) == 0
        finally:
            (root / "tried").touch()
    return root


def served(root):
    return running(FolderServer(("127.0.0.1", 0), root))


def test_the_site_is_within_its_sizes_and_holds_pyodides_licence(root):
    first_board, whole = compressed_sizes(root / PATH)
    assert first_board < 9e6
    assert whole < 15e6
    assert "Mozilla Public License Version 2.0" in (root / PATH / "licences/pyodide.txt").read_text(encoding="utf-8")


def test_a_phone_learns_plays_asks_and_shares_then_carries_on_offline_and_takes_a_new_build(browser, root, tmp_path):
    shutil.copytree(root / PATH, tmp_path / PATH)
    with served(tmp_path) as server:
        url, address = f"{server.url}{PATH}/", server.server_address
        phone = Phone(browser, url)
        assert "Four in a row" in phone.text
        for game in GAMES:
            finish_first_lesson(phone, game)
        start_game(phone, "doubleup")
        assert play_on(phone, "doubleup").state.is_over
        assert "(U4" in ask_the_referee(phone, "oneup", "b2-a1")
        dispute = phone.link()
        start_game(phone, "oneup", "easy")
        begun = play_on(phone, "oneup", most=2)

        phone.page.locator(".tabs:visible [data-tab=more]").tap()
        phone.page.locator("#offline").wait_for()
        phone.page.go_back()
        phone.wait()
        assert "smaller budget" in phone.text

        inputs = [CASES, [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("tests/records/version-*/*"))]]
        code = f"{Path(outcomes.__file__).read_text(encoding='utf-8')}\noutcomes({json.dumps(inputs)!r})"
        there = phone.page.workers[0].evaluate("(code) => python.runPython(code)", code)
        assert there == outcomes.outcomes(json.dumps(inputs))
    assert all(request.startswith(url) for request in phone.requests)
    assert not phone.errors

    phone.page.goto("about:blank")
    phone.page.goto(dispute)
    phone.wait()
    assert "(U4" in phone.text
    for page in PAGES:
        phone.open(page)
        assert (page, phone.page.locator("#panel .onelib [data-action]").count() > 0, phone.clipped) == (page, True, [])
    phone.open("oneup/play")
    phone.tap("hint")
    assert game_in_hand(phone, "oneup").moves == begun.moves
    assert play_on(phone, "oneup").state.is_over
    phone.open("more")
    phone.page.get_by_text("The rules of ONE UP").tap()
    phone.page.wait_for_function("() => document.images[0]?.naturalWidth")
    assert not [error for error in phone.errors if "ERR_" not in error and "fetching the script" not in error]

    files = {name: (tmp_path / PATH / name).read_bytes() for name in build.check_folder(tmp_path / PATH)}
    files["index.html"] = files["index.html"].replace(b"Unofficial.", b"A later build.")
    build.write_site(tmp_path / PATH, build.with_offline_copy(files))
    with running(FolderServer(address, tmp_path)):
        phone.page.evaluate(
            """async () => {
                const replaced = new Promise((done) => navigator.serviceWorker.oncontrollerchange = done);
                await (await navigator.serviceWorker.getRegistration()).update();
                await replaced;
            }"""
        )
    phone.page.goto(url)
    phone.wait()
    assert "A later build." in phone.text
    assert "1 of" in phone.text
    phone.open("oneup/play")
    assert "the game that you left" in phone.text
    phone.page.context.close()


def test_firefox_solves_the_first_exercise_and_a_puzzle_loads(root, tmp_path):
    require("firefox-esr", firefox_path())
    with served(root) as server, firefox(f"{server.url}{PATH}/", tmp_path) as evaluate:

        def after(code, condition):
            check = f"(({condition}) || !trouble.hidden) && done(document.body.innerText)"
            return evaluate(f"new Promise((done) => {{ {code}; setInterval(() => {check}, 50); }})")

        after("", "loading.hidden")
        for hole in ("d2", "d3"):
            click = f"panel.querySelector('[data-value={hole}]').dispatchEvent(new Event('click', {{bubbles: true}}))"
            text = after(click, "!panel.querySelector('[data-busy]')")
        assert "Solved!" in text
        assert "win in 3 moves" in after("location.hash = 'oneup/puzzles'", "panel.innerText.includes('Next puzzle')")
