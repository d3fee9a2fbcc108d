"""Click to repaint in real JupyterLab: from the click event to the frame after the page has changed."""

import statistics
import tempfile

from tests.benchmarks.report import Row, use_cores
from tests.browser.games import IMPORTS, click
from tests.browser.lab import Lab, chromium, chromium_path

CLICKS = 48

# Three bearings go round a corner of the board for ever, and no step reverses the one before.
_RING = ["b1", "a1", "b2", "b1", "a2", "b2", "a1", "a2"]
CASES = {
    "ONE UP": (
        'OneUpGame(oneup.position(".GRG./PYPYP/RGRGR/.YPY."), seats=["Al", "Bo"])',
        [("board.hole", hole) for hole in _RING],
    ),
    "Double Up, 12 players and 40 cards": (
        'DoubleUpGame(doubleup.position([doubleup.Rules().cards[28::2], *["R2s R3t"] * 11], "R7c"), pace="step")',
        [("table.card", 0), ("table.play", "symbol"), ("undo", ""), ("table.card", 39), ("table.card", 39)],
    ),
}
_STOPWATCH = """root => {
    window.repaints = [];
    let clicked = null;
    root.addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
    new MutationObserver((changes) => {
        const isDrawn = changes.some((change) => change.target !== root && change.attributeName !== "tabindex");
        if (clicked === null || !isDrawn) return;
        const start = clicked;
        clicked = null;
        requestAnimationFrame(() => setTimeout(() => repaints.push(performance.now() - start)));
    }).observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def run() -> list[Row]:
    if not chromium_path():
        return [Row("Click to repaint", "not measured: no `chromium` on PATH")]
    return [*_on_cores(2, "two cores"), *_on_cores(1, "one core")]


def _on_cores(count, label):
    """The browser, its driver, the server and the kernel all share these cores."""
    use_cores(count)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, Lab(browser, folder).running() as lab:
        return [_measure(lab, f"{name}, {label}", *case) for name, case in CASES.items()]


def _measure(lab, name, code, clicks):
    page = lab.open([IMPORTS, code])
    game = page.locator(".onelib")
    game.evaluate(_STOPWATCH)
    for number in range(CLICKS):
        click(game, *clicks[number % len(clicks)])
        page.wait_for_function(f"repaints.length > {number}")
    times = page.evaluate("repaints")
    lab.close_pages()
    result = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms ({len(times)} clicks)"
    return Row(f"Click to repaint, {name}", result)
