"""The front page: a line on what this is, the first game, and the ways on from it."""

from dataclasses import replace
from typing import Any

from onelib.panels.first_game import FirstGamePanel
from onelib.panels.markup import box
from onelib.site.own_box import fitted
from onelib.site.pages import FROM_THE_FRONT, PAGES
from onelib.views.svg import escape, tag

WHAT_THIS_IS = "Learn, play and referee two tabletop games."


class FrontPanel(FirstGamePanel):
    """The script is for our board and deck, but the real game follows `components`, as the Play page's does."""

    def __init__(self, game: str, components: Any = None) -> None:
        self._box = components
        super().__init__(game)

    def _game_for(self, seats: list[str]) -> Any:
        page = replace(PAGES[f"{self._game.key}/play"], arguments={"seats": seats})
        return fitted(page, lambda _: self._box) if self._box else page.make()

    def render(self) -> str:
        # The line gives way once the game has begun, as a phone needs the room.
        line = box("ol-tagline", WHAT_THIS_IS) if self._packed() is None else ""
        key = self._game.key
        pages = (PAGES[address.format(game=key)] for address in FROM_THE_FRONT if address != f"{key}/start")
        cards = (
            tag("a", tag("strong", escape(page.full_title)), tag("span", escape(page.about)), href=f"#{page.address}")
            for page in pages
        )
        return line + super().render() + box("cards", *cards)
