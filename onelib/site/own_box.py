"""Your own board and deck, kept between visits and used by the referees and by new games."""

from contextlib import suppress
from typing import Any

from onelib import doubleup, oneup
from onelib.panels.base import Panel
from onelib.panels.components import OwnComponentsPanel
from onelib.site.pages import Page

_SECTION = "box/own"
_PARTS = {"oneup": "board", "doubleup": "deck"}


class OwnBoxPanel(OwnComponentsPanel):
    def __init__(self) -> None:
        super().__init__()
        self.recall()
        for part in _PARTS.values():
            self.watch(part, self._keep)
        self.refresh()

    def recall(self) -> None:
        kept = self.progress.get(_SECTION)
        self._oneup, self._doubleup = oneup.Rules(), doubleup.Rules()
        with suppress(KeyError, ValueError):
            self._oneup = oneup.Rules(board=kept["board"])
        with suppress(KeyError, ValueError):
            self._doubleup = doubleup.Rules(deck=kept["deck"])
        self._drawing = "\n".join(self._oneup.layout.rows)

    def _keep(self, _: object) -> None:
        self.progress.put(_SECTION, {"board": self.board, "deck": [str(card) for card in self.deck]})

    def _next_step(self, what: str) -> str:
        return f"The referee uses this {what}, and so will your next new game."


def fitted(page: Page, box: Any) -> Panel:
    """A referee, or a game whose options for the next game follow the box."""
    if page.tab == "referee":
        return page.make(components=box)
    panel: Any = page.make()
    part = _PARTS[page.game]

    def follow(_: object) -> None:
        with suppress(ValueError):  # the other options may not suit it, or be half typed
            panel.options.show(panel.options.rules(**{part: getattr(box, part)}))
            panel.refresh()

    box.watch(part, follow)
    if box.progress.get(_SECTION):
        follow(box)
    return panel  # type: ignore[no-any-return]
