"""Double Up's strategy card, to keep beside the table or to print."""

from onelib.core.checks import one_of, whole_number
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from onelib.doubleup.strategy_card import SIDES
from onelib.panels.base import Panel
from onelib.panels.markup import box, button, row
from onelib.views.doubleup.strategy_card import card_svg
from onelib.views.sheets import sheet


class StrategyCardPanel(Panel):
    """What to play in Double Up, in four small tables, for two `players` or for more. The bot `card` follows it.

    >>> "Start a stack?" in StrategyCardPanel(players=4).sheet()
    True
    """

    def __init__(self, players: int = 2) -> None:
        self._side = SIDES[whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS) > 2]
        super().__init__()
        self.refresh()

    def sheet(self) -> str:
        """A page to print, as HTML, with the cards for both sizes of table."""
        return sheet(
            "Double Up: strategy cards", "svg { display: block; width: 100%; height: auto; }", *map(card_svg, SIDES)
        )

    def do_side(self, side: str) -> None:
        self._side = one_of("The card", side, list(SIDES))

    def do_print(self, _: str) -> None:
        self.send({"print": self.sheet()})

    def do_download(self, _: str) -> None:
        self.download("doubleup-strategy.html", self.sheet())

    def render(self) -> str:
        sides = (button(side.capitalize(), "side", side, aria_pressed=side == self._side) for side in SIDES)
        ways = (
            button("Print both", "print", primary=True, data_once=True),
            button("Download", "download", data_once=True),
        )
        return row(*sides) + box("", self.picture(), style="max-width: 440px") + row(*ways)

    def picture(self) -> str:
        return card_svg(self._side)
