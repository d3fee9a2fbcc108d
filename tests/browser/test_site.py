"""The built site, under a path of its own on a plain file server."""

import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from onelib.cli import main
from onelib.commands.folders import OutputFolder
from onelib.commands.site import MANIFEST
from onelib.games import GAMES
from onelib.learn import progress
from onelib.site import build, servers
from onelib.site.pages import PAGES
from onelib.site.servers import FolderServer
from tests.browser.firefox import firefox, firefox_path
from tests.browser.lab import loopback_page
from tests.browser.site import IS_READY, Phone, compressed_sizes
from tests.doubleup.engine.test_cases import CASES
from tests.harness.kernels import ROOT
from tests.site import outcomes
from tests.site.tabs import ask_the_referee, finish_first_lesson, game_in_hand, play_on, start_game
from tests.site.test_servers import running

PATH = "some/where"
ANSWERS = [
    ("oneup/referee", "advise", "[data-key=advice] .ol-note"),
    ("doubleup/advice", "advise", "[data-verdict]"),
    ("doubleup/ladder", "hint", ".ol-note"),
    ("oneup/play", "hint", ".ol-side .ol-note"),
]
FILL_STORAGE = """() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage.setItem(size, "x".repeat(size)); } catch {}
}"""


def require(program, path):
    if not path:
        (pytest.fail if os.environ.get("ONELIB_REQUIRE_BROWSER") else pytest.skip)(f"This needs `{program}` on PATH.")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A folder with the site at PATH."""
    require("npm", shutil.which("npm"))
    root = tmp_path_factory.mktemp("site")
    assert main(["site", str(root / PATH)]) == 0
    return root


def served(root):
    return running(FolderServer(("127.0.0.1", 0), root))


def test_the_site_is_within_its_sizes_and_holds_pyodides_licence(root):
    first_board, whole = compressed_sizes(root / PATH)
    assert first_board < 9e6
    assert whole < 15e6
    assert "Mozilla Public License Version 2.0" in (root / PATH / "licences/pyodide.txt").read_text(encoding="utf-8")


def test_the_site_holds_no_answer_key(root):
    assert not [path for path in (root / PATH).rglob("*.html") if b"is the answer key" in path.read_bytes()]
    assert (root / PATH / "read/docs/rules-one-up.html").exists()


def test_a_phone_learns_plays_asks_and_shares_then_carries_on_offline_and_takes_a_new_build(browser, root, tmp_path):
    shutil.copytree(root / PATH, tmp_path / PATH)
    with served(tmp_path) as server:
        url, address = f"{server.url}{PATH}/", server.server_address
        phone = Phone(browser, url)
        assert "two tabletop games" in phone.text
        for game in GAMES:
            finish_first_lesson(phone, game)
        start_game(phone, "doubleup")
        assert play_on(phone, "doubleup").state.is_over
        assert "Not allowed." in ask_the_referee(phone, "oneup", "b2-a1")
        dispute = phone.link()
        start_game(phone, "oneup", "easy")
        begun = play_on(phone, "oneup", most=2)

        phone.page.locator(".tabs:visible [data-tab=more]").tap()
        phone.page.get_by_text("Everything is saved").wait_for()
        phone.page.go_back()
        phone.wait()
        phone.page.get_by_text("How strong are the hints").tap()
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
    assert "Not allowed." in phone.text
    for page in PAGES:
        phone.open(page)
        assert (page, phone.page.locator("#panel .onelib [data-action]").count() > 0, phone.faults) == (page, True, [])
    for page, action, answer in ANSWERS:
        phone.open(page)
        phone.tap(action)
        assert (page, phone.is_in_sight(f"#panel {answer}"), phone.faults) == (page, True, [])
    assert game_in_hand(phone, "oneup").moves == begun.moves
    assert play_on(phone, "oneup").state.is_over
    phone.page.add_style_tag(content="#share { height: 30px; }")
    assert phone.faults == ["Share: 44 by 30"]  # so the sweep can fail
    phone.open("more")
    phone.page.get_by_text("The rules of ONE UP").tap()
    phone.page.wait_for_function("() => document.images[0]?.naturalWidth")
    assert not [error for error in phone.errors if "ERR_" not in error and "fetching the script" not in error]

    files = {name: (tmp_path / PATH / name).read_bytes() for name in json.loads((root / PATH / MANIFEST).read_bytes())}
    files["index.html"] = files["index.html"].replace(b"Unofficial.", b"A later build.")
    OutputFolder(tmp_path / PATH, MANIFEST).write(build.with_offline_copy(files))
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
    phone.open("oneup/learn")
    assert "1 of" in phone.text
    phone.open("oneup/play")
    assert "the game that you left" in phone.text
    phone.page.context.close()


def holding(server, version):
    """A browser's state with this version of the storage in it. Those files never change."""
    texts = json.loads((ROOT / f"tests/site/version-{version}-storage.json").read_bytes())
    items = [{"name": name, "value": text} for name, text in texts.items()]
    return {"cookies": [], "origins": [{"origin": server.url.rstrip("/"), "localStorage": items}]}


def test_offline_use_is_claimed_only_when_true_and_is_repaired(browser, root, tmp_path):
    shutil.copytree(root / PATH, site := tmp_path / PATH)
    (site / "licences/pyodide.txt").unlink()
    with served(tmp_path) as server:
        phone, address = Phone(browser, f"{server.url}{PATH}/#more?utm_source=chat"), server.server_address
        phone.page.get_by_text("work offline. Not saved: licences/pyodide.txt.").wait_for()

    def says(words):
        phone.open("progress")
        phone.open("more")
        phone.page.get_by_text(words).wait_for()

    phone.page.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
    says("still need a connection")
    with running(FolderServer(address, root)):
        says("Everything is saved")
    phone.reload()
    finish_first_lesson(phone, "oneup")
    phone.page.context.close()


def test_stored_progress_opens_and_can_be_downloaded_when_storage_is_full_and_a_hand_is_covered(browser, root):
    with served(root) as server:
        options = {"storage_state": holding(server, 1), "service_workers": "block"}
        phone = Phone(browser, f"{server.url}{PATH}/", **options)
        phone.wait()
        phone.open("oneup/learn")
        assert "1 of" in phone.text
        phone.open("doubleup/play")
        assert "the game that you left" in phone.text

        phone.fill("seating.kind:1", "a person")
        phone.tap("new")
        cards, show = phone.page.locator('[data-action="table.card"]'), phone.page.get_by_text("Show my cards")
        show.tap()
        cards.first.wait_for()
        phone.page.locator(".tabs:visible [data-tab=referee]").tap()
        phone.page.locator('#panel [data-action="page"]').first.wait_for()
        phone.page.go_back()
        show.wait_for()
        assert (cards.count(), phone.page.locator("#link").input_value()) == (0, "")
        assert phone.page.url.endswith("#doubleup/play")
        expect(phone.page.locator("#keep")).to_be_visible()  # Chromium does not promise a new site to keep its storage

        phone.page.evaluate(FILL_STORAGE)
        finish_first_lesson(phone, "doubleup")
        phone.open("progress")
        assert "Reload" not in phone.text
        with phone.page.expect_download() as download:
            phone.page.locator("#unsaved button").tap()
        content = download.value.path().read_text(encoding="utf-8")
        assert any(name.startswith("exercise/doubleup/") for name in progress.read(content).sections)

        # A file that is not UTF-8 needs a library that the first board did without.
        upload = {"name": "progress.json", "mimeType": "text/plain", "buffer": content.encode("utf-16")}
        phone.page.locator('[data-action="files.upload"]').set_input_files(upload)
        phone.page.locator("#panel .ol-good").wait_for()
        assert not phone.errors
        phone.page.context.close()


@pytest.mark.parametrize("version", [1, 2])
def test_two_copies_on_one_host_keep_their_progress_apart(browser, root, tmp_path, version):
    for copy in (PATH, "some"):
        (tmp_path / copy).mkdir(parents=True, exist_ok=True)
        shutil.copy(next(root.rglob("storage.js")), tmp_path / copy)
    with served(tmp_path) as server:
        page = loopback_page(browser, storage_state=holding(server, version))

        def names_in(copy, changes=()):
            page.goto(f"{server.url}{copy}/")
            code = "async (changes) => import('./storage.js').then((its) => (its.store(changes), its.stored()))"
            return sorted(page.evaluate(code, dict(changes)))

        first = names_in(PATH)
        assert len(first) == 3 and "exercise/oneup/row" in first
        assert names_in("some") == (first if version == 1 else [])
        assert names_in("some", dict.fromkeys(first) | {"bet/new": "a text"}) == names_in("some") == ["bet/new"]
        assert names_in(PATH) == first
        page.context.close()


@pytest.mark.parametrize("fault", ["from a file", "as JavaScript", "need WebAssembly"])
def test_a_site_that_cannot_start_says_why(browser, root, tmp_path, monkeypatch, fault):
    shutil.copytree(root / PATH, site := tmp_path / "site")
    if fault == "as JavaScript":
        monkeypatch.setitem(servers._TYPES, ".js", "text/plain")
    next(site.glob("data/pyodide-wasm-*")).write_bytes(gzip.compress(b"not WebAssembly"))
    with served(site) as server:
        phone = Phone(browser, (site / "index.html").as_uri() if fault == "from a file" else server.url)
        phone.page.wait_for_function(IS_READY)
        assert fault in phone.page.inner_text("#trouble")
        phone.page.context.close()


def test_firefox_begins_the_first_game_and_a_puzzle_loads(root, tmp_path):
    require("firefox-esr", firefox_path())
    with served(root) as server, firefox(f"{server.url}{PATH}/", tmp_path) as evaluate:

        def after(code, condition):
            check = f"(({condition}) || !trouble.hidden) && done(document.body.innerText)"
            return evaluate(f"new Promise((done) => {{ {code}; setInterval(() => {check}, 50); }})")

        after("", "loading.hidden")
        for hole in ("b2", "d2"):
            click = f"panel.querySelector('[data-value={hole}]').dispatchEvent(new Event('click', {{bubbles: true}}))"
            text = after(click, "!panel.querySelector('[data-busy]')")
        assert "3 of 10" in text
        assert "win in 3 moves" in after("location.hash = 'oneup/puzzles'", "panel.innerText.includes('Next puzzle')")
