"""The draw-pressure laboratory: move a control, and fresh games are played and charted."""

from collections.abc import Callable

from onelib.core.checks import one_of, whole_number
from onelib.doubleup.engine.rules import MIN_PLAYERS, Rules, checked_rules, most_players
from onelib.doubleup.simulation import Simulation, simulate
from onelib.panels.markup import button, checkbox, fold, row, select, slider
from onelib.views import doubleup_charts
from onelib.views.charts import Chart
from onelib.views.odds_charts import MAX_ROWS, stuck_heat_map
from onelib.widgets.laboratory import Laboratory, LiveForm

CHARTS = {
    "game": "Cards drawn in a game",
    "turn": "Cards drawn on each turn",
    "stack": "The stack and its tail",
    "hands": "Hand size over time",
    "seat": "Pressure by seat",
    "players": "Pressure by number of players",
    "stuck": "Being stuck (exact)",
}
_OF_ONE_RUN: dict[str, Callable[[Simulation], Chart]] = {
    "game": doubleup_charts.cards_drawn_chart,
    "turn": doubleup_charts.turn_chart,
    "stack": doubleup_charts.stack_chart,
    "hands": doubleup_charts.hand_size_chart,
    "seat": doubleup_charts.seat_chart,
}
# Each slider's label and range. With these ranges our deck can deal every setting.
SLIDERS = {
    "hand_size": ("Cards dealt", 1, 8),
    "stuck_draw": ("Draw when stuck", 1, 5),
    "double_up_draw": ("Double Up draw", 0, 5),
}
_TARGET = 50
_MAX_TURNS = 300  # some house rules never end, and a slider must answer all the same
_APART = "column-gap: 32px"  # or the value of one slider reads as part of the next label


class PressureLab(Laboratory):
    """Charts of the cards that Double Up forces on its players, under controls for players, bots and rules.

    `chart` is the one shown first, a key of CHARTS. `run` is the last simulation of this table, and `rules` the
    rules as the controls have them.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        players: int = 4,
        bots: str = "greedy",
        games: int = 20_000,
        seed: int = 0,
        chart: str = "game",
    ) -> None:
        self._first_rules = self.rules = checked_rules(rules)
        self.chart = one_of("chart", chart, list(CHARTS))
        self.run: Simulation | None = None
        self.options = LiveForm(self.rules, lambda: self._use(self.options.rules()), leave_out=(*SLIDERS, "target"))
        super().__init__(players, bots, games, seed)

    def check(self) -> None:
        self.rules.check_players(self.players)
        if self.chart == "stuck" and self.rules.hand_size > MAX_ROWS:
            raise ValueError(f"The heat map has room for hands of up to {MAX_ROWS} cards.")

    def draw(self, *, progress: bool = False) -> Chart:
        if self.chart == "stuck":
            return stuck_heat_map(self.rules, max(self.rules.hand_size, 8))
        if self.chart == "players":
            tables = range(MIN_PLAYERS, most_players(self.rules) + 1)
            each = -(-self.games // len(tables))
            return doubleup_charts.players_chart([self._simulate(each, players, progress) for players in tables])
        run, wanted = self.run, (self.rules, (self.bots,) * self.players, self.seed)
        if run is None or (run.rules, run.bots, run.seed) != wanted:
            self.run = run = self._simulate(self.games, self.players, progress)
        return _OF_ONE_RUN[self.chart](run)

    def render(self) -> str:
        sliders = []
        for option, (label, low, high) in SLIDERS.items():
            high = max(high, getattr(self._first_rules, option))
            cards = getattr(self.rules, option)
            sliders.append(slider(label, f"rule:{option}", cards, low, high))
        scoring = checkbox(f"Scoring game, to {self._target} (D19)", "scoring", self.rules.target is not None)
        return "".join(
            [
                row(select("Show", "chart", CHARTS, self.chart), self._bots_and_seed(), button("Reset rules", "reset")),
                row(self._players_slider(), sliders[0], style=_APART),
                row(*sliders[1:], style=_APART),
                self._chart_markup(),
                fold("More rules", self.options.render(after=scoring)),
            ]
        )

    def do_chart(self, value: str) -> None:
        self.chart = one_of("chart", value, list(CHARTS))
        self._redraw()

    def do_rule(self, option: str, value: str) -> None:
        label, low, high = SLIDERS[option]
        number = whole_number(label, int(value), low, max(high, getattr(self._first_rules, option)))
        self._use(self.options.rules(**{option: number}))

    def do_scoring(self, value: str) -> None:
        self._use(self.options.rules(target=self._target if value else None))

    def do_reset(self, _: str) -> None:
        self._use(self._first_rules)

    @property
    def _target(self) -> int:
        return self._first_rules.target or _TARGET

    def _use(self, rules: Rules) -> None:
        self.rules = rules
        self.options.show(rules)
        self._redraw()

    def _simulate(self, games: int, players: int, progress: bool) -> Simulation:
        return simulate(games, players, self.bots, self.rules, self.seed, max_turns=_MAX_TURNS, progress=progress)
