"""The front page: a line on what this is, the first game, and the ways on from it."""

from onelib.panels.first_game import FirstGamePanel
from onelib.panels.markup import box
from onelib.site.pages import FROM_THE_FRONT, PAGES
from onelib.views.svg import escape, tag

WHAT_THIS_IS = "Learn, play and referee two tabletop games."


class FrontPanel(FirstGamePanel):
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
