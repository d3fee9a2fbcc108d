"""The site and the play page on a phone's screen, worked by touch."""

import gzip
import json
import re

from playwright.sync_api import expect

from tests.browser.lab import loopback_page
from tests.harness.servers import PATIENCE

IS_READY = "() => document.getElementById('loading').hidden"
_IS_ANSWERED = "() => !document.querySelector('.onelib[data-busy]')"
_STORED = """async () => (await import(new URL("storage.js", document.querySelector("script[src]").src))).stored()"""
_CLIPPED = """() => [...document.querySelectorAll("html, header, header a, header button, .siblings a, .ol-button")]
    .filter((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.innerText.slice(0, 40))"""

# With every fold open. A dot of a graph or a chart is left out, and so is a link within a sentence.
_SMALL = """() => {
    const closed = [...document.querySelectorAll("details:not([open])")];
    for (const fold of closed) fold.open = true;
    const small = [...document.querySelectorAll("a, button, summary, select, textarea, input, .ol-hole")]
        .filter((part) => part.checkVisibility() && !(part.matches("a") && getComputedStyle(part).display === "inline"))
        .map((part) => (part.matches("[type=checkbox], [type=file]") ? part.closest("label") ?? part : part))
        .map((part) => [part.getBoundingClientRect(), part.dataset.action ?? part.textContent])
        .filter(([box]) => Math.min(box.width, box.height) < 43.5)
        .map(([box, name]) => `${name}: ${Math.round(box.width)} by ${Math.round(box.height)}`);
    for (const fold of closed) fold.open = false;
    return [...new Set(small)];
}"""
_JARGON = re.compile(
    r".{0,30}\b(?:[Cc]lick\w*|[Ss]eed|[Pp]ar|Binder|compiler|smaller (?:search|budget)|[UD][0-9]+)\b.{0,30}"
)


def compressed_sizes(folder):
    """The bytes that a host which gzips must send for the first board, and for the whole site."""
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) for path in folder.rglob("*") if path.is_file()}
    index = (folder / "index.html").read_text(encoding="utf-8")
    first = json.loads(index.partition('id="settings">')[2].partition("</script>")[0])["host"]["first"].values()
    needed = [*(folder / name for name in (*first, "index.html", "icon-192.png")), *folder.glob("scripts-*/*")]
    return sum(sizes[path] for path in needed), sum(sizes.values())


class Phone:
    """The same errands as `tests.site.tabs.Tab`, in Chromium. `errors` collects what the page or Python raised."""

    def __init__(self, browser, url, *, before="", **options):
        self.page = loopback_page(browser, 390, 720, has_touch=True, is_mobile=True, **options)
        self.page.context.set_default_timeout(PATIENCE * 1000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.context.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(before)
        self.page.goto(url)

    def wait(self):
        self.page.wait_for_function(IS_READY)
        self.page.wait_for_function(_IS_ANSWERED)

    def open(self, address):
        self.page.evaluate(
            """(address) => new Promise((done) => {
                if (location.hash === `#${address}`) return done();
                addEventListener("hashchange", done, { once: true });
                location.hash = address;
            })""",
            address,
        )
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def tap(self, action, value=""):
        self._reached(f'[data-action="{action}"][data-value="{value}"]').tap()
        self.wait()
        if action == "new":  # the table scrolls under the finger, where a quick tap would be half a double tap
            self.page.wait_for_timeout(600)

    def fill(self, action, value):
        field = self._reached(f'[data-action="{action}"]')
        if field.evaluate("(field) => field.matches('select')"):
            field.select_option(str(value))
        else:
            field.fill(str(value))
            field.blur()
        self.wait()

    def let_bots_play(self):
        self.page.wait_for_function("() => !document.querySelector('#panel [data-timer], .onelib[data-busy]')")

    def link(self):
        self.page.locator("#share").tap()
        expect(self.page.locator("#sharing")).to_be_visible(timeout=PATIENCE * 1000)
        link = self.page.locator("#link").input_value()
        self.page.locator("#close").tap()
        return link

    @property
    def text(self):
        return self.page.inner_text("main")

    @property
    def stored(self):
        return self.page.evaluate(_STORED)

    @property
    def faults(self):
        """Labels that are cut off, targets too small for a thumb, and words in sight that are not a player's."""
        spoken = "".join(self.page.locator("#panel > [aria-live]").all_inner_texts())
        in_sight = self.text.replace(spoken, "")
        return [*self.page.evaluate(_CLIPPED), *self.page.evaluate(_SMALL), *_JARGON.findall(in_sight)]

    def is_in_sight(self, selector):
        """Whether the first such part begins on the screen, and is clear of the tab bar if it can be."""
        part, bar = (self.page.locator(each).first.bounding_box() for each in (selector, ".tabs:visible"))
        return part["y"] > -1 and part["y"] + min(part["height"], bar["y"] - 10) <= bar["y"]

    def _reached(self, selector):
        control = self.page.locator(f"#panel {selector}").first
        control.evaluate("(at) => { while ((at = at.parentElement.closest('details'))) at.open = true; }")
        return control
