"""Your own board and deck, kept between visits and used by the referees and by new games."""

from contextlib import suppress
from typing import Any, cast

from onelib import games
from onelib.panels.base import Panel
from onelib.panels.components import OwnComponentsPanel
from onelib.site.pages import Page


class OwnBoxPanel(OwnComponentsPanel):
    def _next_step(self, what: str) -> str:
        return f"The referee uses this {what}, and so does each new game."


def fitted(page: Page, box: Any) -> Panel:
    """The page's referee or game, following the box. A game that has begun is played out as it is."""
    if page.tab == "referee":
        return page.make(components=box)
    game: Any = page.make()
    part = games.named(page.game).component

    def follow(_: object) -> None:
        with suppress(ValueError):  # the other options may not suit it, or be half typed
            rules = game.options.rules(**{part: getattr(box, part)})
            game.options.show(rules)
            if not game.match.length and rules != game.match.start.rules:
                game.do_new("")
            game.refresh()

    box.watch(part, follow)
    if getattr(box, part) != getattr(games.named(page.game).rules_type(), part):
        follow(box)
    return cast(Panel, game)
