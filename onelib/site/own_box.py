"""Your own board and deck, kept between visits and used by the referees and by new games."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from onelib import games
from onelib.panels.base import Panel
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.markup import button, row
from onelib.site.pages import Page


class OwnBoxPanel(OwnComponentsPanel):
    def render(self) -> str:
        return row(button("Count your Double Up cards ▾", "count")) + super().render()

    def do_count(self, _: str) -> None:
        """On a phone the board fills the first screen."""
        self.bring_into_view()

    def _next_step(self, what: str) -> str:
        return f"The referee uses this {what}, and so does each new game."


def fitted(page: Page, panel_at: Callable[[str], Any]) -> Panel:
    """The page's panel, following the box. A game that has begun is played out as it is."""
    box = panel_at("box")
    if page.address.endswith("/card"):
        card: Any = page.make(page.game, components=box)
        card.follows = lambda: panel_at(f"{page.game}/play").match.start.rules
        return cast(Panel, card)
    if page.tab != "play":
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
