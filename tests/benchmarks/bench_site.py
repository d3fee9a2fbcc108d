"""The static site in Chromium at 400 px, served from this machine, beside bare Pyodide."""

import json
import shutil
import statistics
import tempfile
from pathlib import Path

from onelib import Match, doubleup, oneup
from onelib.cli import main
from onelib.site import links, pyodide
from onelib.site.servers import FolderServer
from tests.benchmarks.bench_widgets import _RING, _STOPWATCH
from tests.benchmarks.report import Row, use_cores
from tests.browser.lab import chromium, chromium_path, loopback_page
from tests.browser.site import Phone, compressed_sizes
from tests.site.test_servers import running

STARTS, CLICKS, GAMES = 5, 40, 3

_BARE = {
    "index.html": b"""<script>new Worker("worker.js", { type: "module" }).onmessage =
        () => (window.ready = performance.now())</script>""",
    "worker.js": b'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"))',
}
_WATCH = """new MutationObserver(() => window.loading?.hidden && (window.ready ??= performance.now()))
    .observe(document, { subtree: true, attributes: true })"""
_FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_TWO = ["Al", "greedy"]
_CLICKED = {
    "a lesson": ("oneup/learn", [("stage.hole", "d2")]),
    "ONE UP": (
        "oneup/play/" + links.pack(Match(oneup.position(".GRG./PYPYP/RGRGR/.YPY."), seats=["Al", "Bo"])),
        [("board.hole", hole) for hole in _RING],
    ),
    "Double Up": (
        "doubleup/play/" + links.pack(Match(doubleup.position(["R3c G4s Y7t B1 R9s", "O5t P9c"], "R7c"), seats=_TWO)),
        [("table.card", 0), ("table.card", 0), ("table.card", 1), ("table.card", 1)],
    ),
}


def run() -> list[Row]:
    if not (chromium_path() and shutil.which("npm")):
        return [Row("The site", "not measured: it needs `chromium` and `npm` on PATH")]
    use_cores(2)
    with tempfile.TemporaryDirectory() as folder:
        main(["site", f"{folder}/site"])
        return measure(Path(folder))


def measure(folder):
    (folder / "bare").mkdir(exist_ok=True)
    for name, content in (pyodide.pyodide_files() | _BARE).items():
        (folder / "bare" / name).write_bytes(content)
    first, whole = compressed_sizes(folder / "site")
    rows = [Row("The first board, gzipped", f"{first / 1e6:.1f} MB")]
    rows += [Row("The whole site, gzipped", f"{whole / 1e6:.1f} MB")]
    with running(FolderServer(("127.0.0.1", 0), folder)) as server, chromium() as browser:
        rows += _starts(browser, server.url)
        phone = Phone(browser, f"{server.url}site/#more")
        phone.open("oneup/learn")
        phone.page.wait_for_function("() => offline.textContent.startsWith('Everything')")
        return [*rows, *(_clicks(phone, name, *case) for name, case in _CLICKED.items()), *_turns(phone)]


def _starts(browser, url):
    """First visits, each in a new context, with the two pages taking turns."""
    ready, painted = {"site": [], "bare": []}, []
    for name in list(ready) * STARTS:
        page = loopback_page(browser, 400, 760, service_workers="block")
        page.add_init_script(_WATCH)
        page.goto(f"{url}{name}/")
        ready[name].append(page.wait_for_function("() => window.ready", polling=200).json_value() / 1000)
        painted += [page.evaluate(_FIRST_PAINT) / 1000] if name == "site" else []
        page.context.close()
    site, bare = map(statistics.median, ready.values())
    return [
        Row("The first game and the progress bar show", f"{statistics.median(painted):.2f} s"),
        Row("Ready, against bare Pyodide", f"{site:.1f} s against {bare:.1f} s: {site / bare:.2f} times"),
    ]


def _clicks(phone, name, address, clicks):
    phone.open(address)
    phone.page.locator(".onelib").evaluate(_STOPWATCH)
    for number in range(CLICKS):
        phone.page.locator('[data-action="{}"][data-value="{}"]'.format(*clicks[number % len(clicks)])).click()
        phone.page.wait_for_function(f"() => repaints.length > {number}")
    times = phone.page.evaluate("() => repaints")
    return Row(f"Click to repaint, {name}", f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def _turns(phone):
    code = f"{Path(__file__).with_name('site_turns.py').read_text(encoding='utf-8')}\nturn_seconds({GAMES})"
    for name, times in json.loads(phone.page.workers[0].evaluate("(code) => python.runPython(code)", code)).items():
        result = f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s, of {len(times)}"
        yield Row(name, result)
