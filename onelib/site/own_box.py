"""Your own board and deck, kept between visits and used by the referees and by new games."""

from contextlib import suppress
from typing import Any, cast

from onelib import doubleup, oneup
from onelib.panels.base import Panel
from onelib.panels.components import OwnComponentsPanel
from onelib.site.pages import Page

_SECTION = "box/own"
_PARTS = {"oneup": "board", "doubleup": "deck"}


class OwnBoxPanel(OwnComponentsPanel):
    """The components panel, with what it holds kept in the learner's progress."""

    def __init__(self) -> None:
        super().__init__()
        self.recall()
        self.refresh()

    def recall(self) -> None:
        kept, before = self.progress.get(_SECTION), {"board": self.board, "deck": self.deck}
        self._oneup, self._doubleup = oneup.Rules(), doubleup.Rules()
        with suppress(KeyError, ValueError):
            self._oneup = oneup.Rules(board=kept["board"])
        with suppress(KeyError, ValueError):
            self._doubleup = doubleup.Rules(deck=kept["deck"])
        self._drawing = "\n".join(self._oneup.layout.rows)
        for part in before:
            for watcher in self._watchers[part] if getattr(self, part) != before[part] else ():
                watcher(self)

    def _accept(self, what: str, facts: str) -> None:
        self.progress.update(_SECTION, **{what: self.board if what == "board" else [str(card) for card in self.deck]})
        super()._accept(what, facts)

    def _next_step(self, what: str) -> str:
        return f"The referee uses this {what}, and so does each new game."


def fitted(page: Page, box: Any) -> Panel:
    """The page's referee or game, following the box. A game that has begun is played out as it is."""
    if page.tab == "referee":
        return page.make(components=box)
    game: Any = page.make()
    part = _PARTS[page.game]

    def follow(_: object) -> None:
        with suppress(ValueError):  # the other options may not suit it, or be half typed
            rules = game.options.rules(**{part: getattr(box, part)})
            game.options.show(rules)
            if not game.match.length and rules != game.match.start.rules:
                game.do_new("")
            game.refresh()

    box.watch(part, follow)
    if part in box.progress.get(_SECTION):
        follow(box)
    return cast(Panel, game)
