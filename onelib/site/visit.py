"""One browser tab's panels and progress. Both hosts pass it the page's requests, and pass back what it emits.

Each is a JSON object. A request has one of these keys:

    stored    texts that the browser keeps, by name: at first, and again if changes may have gone unheard
    changed   what other tabs have stored since: a list of [name, old text, new text]
    open      an address; the answer is `opened`, with the panel's markup and styles
    message   for the panel at `address`; the answers carry its markup and whatever it sends
    share     an address; the answer is `shared`, with a `link` or `refused`
"""

import base64
import json
import traceback
from collections import UserDict
from collections.abc import Callable
from functools import partial
from typing import Any

from onelib.games import GAMES
from onelib.learn import progress
from onelib.panels.analysis import AnalysisPanel
from onelib.panels.base import Panel
from onelib.panels.ladder import LadderPanel
from onelib.site.pages import PAGES, Page

Emit = Callable[[str], object]

_SHOWS_HANDS = "It shows every hand, and the order of the deck."
_LINKS_KEPT = 5


class Visit:
    def __init__(self) -> None:
        self._emit: Emit = print
        self._storage = _Storage(lambda changes: self._tell(stored=changes))
        self._progress = progress.Progress(self._storage, page="site")
        self._panels: dict[str, Panel] = {}
        self._shown: dict[str, str] = {}  # the markup that the page has, by address

    def handle(self, request: str, emit: Emit) -> None:
        """A fault is reported to the page, and the visit goes on."""
        self._emit = emit
        try:
            with progress.using(self._progress):
                self._answer(json.loads(request))
        except Exception as error:
            self._tell(fault=f"{type(error).__name__}: {error}", traceback=traceback.format_exc())

    def _answer(self, request: dict[str, Any]) -> None:
        match request:
            case {"stored": dict(texts)}:
                names = {*texts, *self._storage}
                self._progress.follow([(name, self._storage.get(name), texts.get(name)) for name in names])
            case {"changed": list(changes)}:
                self._progress.follow(changes)
            case {"open": str(address)}:
                self._open(address)
            case {"share": str(address)}:
                self._share(address)
            case {"message": dict(message), "address": str(address)}:
                buffers = [base64.b64decode(buffer) for buffer in request.get("buffers", ())]
                self._panel(address).receive(message, buffers)
            case _:
                raise ValueError("The page sent a request that this version does not know. Reload it.")

    def _open(self, address: str) -> None:
        page, tail = page_at(address)
        try:
            panel = self._panel(address)
        except ValueError as error:
            if not tail:
                raise
            self._tell(opened=address, refused=f"This link cannot be opened. {error}")
            return
        if isinstance(panel.shown, AnalysisPanel | LadderPanel):  # other pages add to what these show
            panel.shown.recall()
        panel.refresh()  # it may show something that another page has changed
        notice = f"This {page.shares} came from a link. {_warning(page)}".strip() if tail else ""
        self._shown = {address: panel.markup}
        self._tell(opened=address, markup=panel.markup, styles=panel.styles(), notice=notice)

    def _share(self, address: str) -> None:
        from onelib.site.links import link_to

        page, panel = page_at(address)[0], self._panel(address)
        if isinstance(panel.shown, AnalysisPanel) and panel.guest:
            page, panel = PAGES[f"{page.game}/analysis"], panel.shown
        try:
            self._tell(shared=address, link=link_to(page, panel), what=page.shares, notice=_warning(page))
        except ValueError as error:
            self._tell(shared=address, refused=f"There is no link yet. {error}")

    def _panel(self, address: str) -> Panel:
        if address not in self._panels:
            panel = self._panels[address] = self._made(*page_at(address))
            panel.send = partial(self._pass_on, address, panel)  # type: ignore[method-assign]
            for old in [known for known in self._panels if known not in PAGES][:-_LINKS_KEPT]:
                del self._panels[old]
        return self._panels[address]

    def _made(self, page: Page, tail: str) -> Panel:
        if tail:
            from onelib.site.links import panel_from

            return panel_from(page, tail)
        if page.tab not in ("play", "referee") and not page.uses_box:
            return page.make()
        from onelib.site.own_box import fitted

        return fitted(page, self._panel)

    def _pass_on(self, address: str, panel: Panel, content: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        drawn = {} if self._shown.get(address) == panel.markup else {"markup": panel.markup}
        self._shown[address] = panel.markup
        encoded = [base64.b64encode(buffer).decode() for buffer in buffers or ()]
        self._tell(address=address, **drawn, announcement=panel.announcement, message=content, buffers=encoded)

    def _tell(self, **answer: Any) -> None:
        self._emit(json.dumps(answer))


def page_at(address: str) -> tuple[Page, str]:
    """The page, and the rest of the address, which is a link's tail."""
    for known, page in PAGES.items():
        if f"{address}/".startswith(f"{known}/"):
            return page, address[len(known) + 1 :]
    raise ValueError("There is no such page.")


def _warning(page: Page) -> str:
    return _SHOWS_HANDS if GAMES[page.game].has_secrets else ""


class _Storage(UserDict[str, str]):
    """A copy of what the browser keeps, which tells the browser of each change."""

    def __init__(self, tell: Callable[[dict[str, str | None]], None]) -> None:
        super().__init__()
        self._tell = tell

    def __setitem__(self, name: str, text: str) -> None:
        self.data[name] = text
        self._tell({name: text})

    def __delitem__(self, name: str) -> None:
        del self.data[name]
        self._tell({name: None})
