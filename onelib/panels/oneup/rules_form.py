"""ONE UP's options, with a list of colours for each player."""

from onelib.oneup.engine.rules import COLOR_NAMES, Rules
from onelib.panels.markup import select
from onelib.panels.rules_form import RulesForm


class BoardRulesForm(RulesForm[Rules]):
    def field(self, key: str) -> str:
        if key != "colors":
            return super().field(key)
        return "".join(map(self._color_field, range(self.value("players"))))

    def _color_field(self, seat: int) -> str:
        """Whoever had the chosen colour gets this player's old one."""
        colors = self.value("colors")
        own = colors[seat]
        swaps = {colors.translate(str.maketrans(own + new, new + own)): name for new, name in COLOR_NAMES.items()}
        choices = {swapped: name.capitalize() for swapped, name in swaps.items()}
        return select(f"Player {seat + 1}'s colour", self.action("set:colors"), choices, colors, data_key=seat)
