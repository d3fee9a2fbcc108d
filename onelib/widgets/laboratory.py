"""What the two Double Up laboratories share: a table of bots, a seed, and one chart that follows the controls."""

from collections.abc import Callable

from onelib.core.checks import one_of, whole_number
from onelib.core.rng import MASK, check_seed
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from onelib.doubleup.simulator.kernel.encoding import BOT_NAMES
from onelib.panels.markup import button, image, note, select, slider
from onelib.panels.parts.rules_form import RulesForm
from onelib.views.charts import Chart
from onelib.widgets.shell import Shell

MAX_GAMES = 50_000


class LiveForm(RulesForm[Rules]):
    """A form of rules that calls `on_change` after every edit."""

    def __init__(
        self, rules: Rules, on_change: Callable[[], None], *, name: str = "options", leave_out: tuple[str, ...] = ()
    ) -> None:
        super().__init__(rules, name=name, leave_out=leave_out)
        self._on_change = on_change

    def do_set(self, key: str, typed: str) -> None:
        super().do_set(key, typed)
        self._on_change()


class Laboratory(Shell):
    """A subclass gives `check`, `draw` and `render`. A setting that cannot be played leaves the last chart up."""

    def __init__(self, players: int, bots: str, games: int, seed: int) -> None:
        self.players = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
        self.bots = one_of("bots", bots, BOT_NAMES)
        self.games = whole_number("games", games, 1, MAX_GAMES)
        self.seed = check_seed(seed)
        self._refusal = ""
        self.check()
        self._show(self.draw(progress=True))
        super().__init__()
        self.refresh()

    def check(self) -> None:
        """Raise ValueError if the controls, as they are, cannot be played."""
        raise NotImplementedError

    def draw(self, *, progress: bool = False) -> Chart:
        """The chart for the controls as they are."""
        raise NotImplementedError

    def picture(self) -> bytes:
        return self._png

    def do_players(self, value: str) -> None:
        self.players = whole_number("players", int(value), MIN_PLAYERS, MAX_PLAYERS)
        self._redraw()

    def do_bots(self, value: str) -> None:
        self.bots = one_of("bots", value, BOT_NAMES)
        self._redraw()

    def do_reseed(self, _: str) -> None:
        self.seed = (self.seed + 1) & MASK
        self._redraw()

    def _redraw(self) -> None:
        try:
            self.check()
        except ValueError as error:
            self._refusal = f"{error} The chart still shows the last setting that could be played."
        else:
            self._refusal = ""
            self._show(self.draw())
        self.announce(self._refusal or self.finding)

    def _show(self, chart: Chart) -> None:
        self.finding, self.sample, self._png = chart.title, chart.note, chart.png()

    def _chart_markup(self) -> str:
        return note(self._refusal, "bad") + image(self._png, f"{self.finding}. {self.sample}", width=768)

    def _players_slider(self) -> str:
        return slider("Players", "players", self.players, MIN_PLAYERS, MAX_PLAYERS)

    def _bots_and_seed(self) -> str:
        return select("Bots", "bots", BOT_NAMES, self.bots) + button("New seed", "reseed")
