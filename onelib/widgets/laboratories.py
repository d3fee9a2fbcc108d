"""Double Up's laboratories: move a control, and fresh games are played and charted."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from onelib.core.checks import one_of, whole_number
from onelib.core.rng import MASK, check_seed
from onelib.core.statistics import Estimate
from onelib.doubleup.alternatives import other_guesses
from onelib.doubleup.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, checked_rules, most_players
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.forecasts import Forecast, forecast
from onelib.doubleup.hidden import checked_view, view_with, with_whole_deck
from onelib.doubleup.pressure import MEASURES, label
from onelib.doubleup.simulation import Simulation, simulate
from onelib.doubleup.simulator.kernel.encoding import BOT_NAMES
from onelib.doubleup.studies import Comparison, compare
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.doubleup.advice import TableAdvicePanel
from onelib.panels.markup import button, checkbox, column, fold, image, note, paragraph, row, select, slider, timer
from onelib.panels.rules_form import RulesForm
from onelib.views import doubleup_charts
from onelib.views.charts import Chart
from onelib.views.odds_charts import MAX_ROWS, forecast_chart, stuck_heat_map
from onelib.views.strategy_charts import comparison_chart, guesses_chart
from onelib.views.svg import tag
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
    """A table of bots, a seed, and one chart. A setting that cannot be played leaves the last chart up."""

    def __init__(self, players: int, bots: str, games: int, seed: int, start: State | View | None) -> None:
        self.start = None if start is None else with_whole_deck(checked_view(start))
        players = len(self.start.counts) if self.start else players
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

    def _check_table(self, rules: Rules) -> None:
        if not self.start:
            rules.check_players(self.players)
        elif rules.cards != self.start.rules.cards:
            raise ValueError("start has another deck than the rules. Make the position with the same one.")
        elif max(self.start.scores) >= rules.target if rules.target else 0 in self.start.counts:
            raise ValueError("Under these rules, someone in this position has already won.")

    def _simulate(self, games: int, rules: Rules, turns: int, progress: bool = False, players: int = 0) -> Simulation:
        start, players = self.start and view_with(self.start, rules=rules), players or self.players
        return simulate(games, players, self.bots, rules, self.seed, max_turns=turns, progress=progress, start=start)

    def _chart_markup(self) -> str:
        return note(self._refusal, "bad") + image(self._png, f"{self.finding}. {self.sample}", width=768)

    def _players_slider(self) -> str:
        return "" if self.start else slider("Players", "players", self.players, MIN_PLAYERS, MAX_PLAYERS)

    def _bots_and_seed(self) -> str:
        return select("Bots", "bots", BOT_NAMES, self.bots) + button("New seed", "reseed")


# The name of each chart in the menu, and the function that draws it, if it is of one simulation.
CHARTS: dict[str, tuple[str, Callable[[Simulation], Chart] | None]] = {
    "game": ("Cards drawn in a game", doubleup_charts.cards_drawn_chart),
    "turn": ("Cards drawn on each turn", doubleup_charts.turn_chart),
    "stack": ("The stack and its tail", doubleup_charts.stack_chart),
    "hands": ("Hand size over time", doubleup_charts.hand_size_chart),
    "seat": ("Pressure by seat", doubleup_charts.seat_chart),
    "players": ("Pressure by number of players", None),
    "stuck": ("Being stuck (exact)", None),
}
# Each slider's label and range. With these ranges our deck can deal every setting.
SLIDERS = {
    "hand_size": ("Cards dealt", 1, 8),
    "stuck_draw": ("Draw when stuck", 1, 5),
    "double_up_draw": ("Double Up draw", 0, 5),
}
_TARGET = 50
_SLIDER_TURNS = 300  # some house rules never end, and a slider must answer all the same
_APART = "column-gap: 32px"  # or the value of one slider reads as part of the next label


class PressureLab(Laboratory):
    """Charts of the cards that Double Up forces on its players, under controls for players, bots and rules.

    `chart` is the one shown first, a key of CHARTS. `run` is the last simulation of this table, and `rules` the
    rules as the controls have them. With `start`, a view or a state, games go on from there, and the cards that
    its mover cannot see are dealt afresh for each.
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
        start: State | View | None = None,
    ) -> None:
        self._first_rules = self.rules = _rules_for(start, rules)
        self._charts = {key: name for key, (name, of_one_run) in CHARTS.items() if of_one_run or not start}
        self.chart = one_of("chart", chart, list(self._charts))
        self.run: Simulation | None = None
        self.options = LiveForm(self.rules, lambda: self._use(self.options.rules()), leave_out=(*SLIDERS, "target"))
        super().__init__(players, bots, games, seed, start)

    def check(self) -> None:
        self._check_table(self.rules)
        if self.chart == "stuck" and self.rules.hand_size > MAX_ROWS:
            raise ValueError(f"The heat map has room for hands of up to {MAX_ROWS} cards.")

    def draw(self, *, progress: bool = False) -> Chart:
        if of_one_run := CHARTS[self.chart][1]:
            run, wanted = self.run, (self.rules, (self.bots,) * self.players, self.seed)
            if run is None or (run.rules, run.bots, run.seed) != wanted:
                self.run = run = self._simulate(self.games, self.rules, _SLIDER_TURNS, progress)
            return of_one_run(run)
        if self.chart == "stuck":
            return stuck_heat_map(self.rules, max(self.rules.hand_size, 8))
        tables = range(MIN_PLAYERS, most_players(self.rules) + 1)
        each = -(-self.games // len(tables))
        runs = [self._simulate(each, self.rules, _SLIDER_TURNS, progress, players) for players in tables]
        return doubleup_charts.players_chart(runs)

    def render(self) -> str:
        menu, sliders = self._charts, []
        for option, (title, low, high) in SLIDERS.items():
            high = max(high, getattr(self._first_rules, option))
            cards = getattr(self.rules, option)
            sliders.append(slider(title, f"rule:{option}", cards, low, high))
        scoring = checkbox(f"Scoring game, to {self._target} (D19)", "scoring", self.rules.target is not None)
        return "".join(
            [
                row(select("Show", "chart", menu, self.chart), self._bots_and_seed(), button("Reset rules", "reset")),
                "" if self.start else row(self._players_slider(), sliders[0], style=_APART),
                row(*sliders[1:], style=_APART),
                self._chart_markup(),
                fold("More rules", self.options.render(after=scoring)),
            ]
        )

    def do_chart(self, value: str) -> None:
        self.chart = one_of("chart", value, list(self._charts))
        self._redraw()

    def do_rule(self, option: str, value: str) -> None:
        title, low, high = SLIDERS[option]
        number = whole_number(title, int(value), low, max(high, getattr(self._first_rules, option)))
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


_EVERYTHING = "everything"
_VIEWS = {_EVERYTHING: "Every measure"} | {name: f"Other decks and readings: {label(name)}" for name in MEASURES}

# The form takes any rules, so long games get a smaller sample. Work is counted, not timed, to keep results the same.
_WORK = 50_000_000  # cards looked at for one chart: two or three seconds
_WORK_PER_TURN = 5
_PILOT_GAMES = 20
_MAX_TURNS = 1_000


class HouseRuleLab(Laboratory):
    """What changes when the rules `before` become the rules `after`, and whether that holds for other decks.

    `after` is at first the house rule that a stack cannot be passed on. `comparison` is the last one made.
    `start` is as for `PressureLab`; other readings are then tried, but no other decks.
    """

    def __init__(
        self,
        before: Rules | None = None,
        after: Rules | None = None,
        *,
        players: int = 4,
        bots: str = "greedy",
        games: int = 20_000,
        seed: int = 0,
        start: State | View | None = None,
    ) -> None:
        before = _rules_for(start, before)
        after = replace(before, stacking=not before.stacking) if after is None else checked_rules(after)
        self.before = LiveForm(before, self._redraw, name="before")
        self.after = LiveForm(after, self._redraw, name="after")
        self.showing = _EVERYTHING
        super().__init__(players, bots, games, seed, start)

    def check(self) -> None:
        for form in (self.before, self.after):
            self._check_table(form.rules())

    def draw(self, *, progress: bool = False) -> Chart:
        before, after = self.before.rules(), self.after.rules()
        if self.showing != _EVERYTHING:
            return self._other_guesses_chart(before, after)
        self.comparison = self._compare(before, after, self._affordable([before, after], progress))
        self._table = self.comparison.table
        return comparison_chart(self.comparison)

    def render(self) -> str:
        table = tag("div", self._table.to_html(border=0, classes="ol-table"), style="overflow-x: auto")
        return "".join(
            [
                fold("After: your house rules", self.after.render(), is_open=True),
                fold("Before: the rules to compare with", self.before.render()),
                row(
                    select("Show", "show", _VIEWS, self.showing),
                    self._bots_and_seed(),
                    button("Clear house rules", "clear"),
                ),
                row(self._players_slider()),
                self._chart_markup(),
                fold("The chart as a table", table, paragraph(self.sample, quiet=True)),
            ]
        )

    def do_show(self, value: str) -> None:
        self.showing = one_of("The chart", value, list(_VIEWS))
        self._redraw()

    def do_clear(self, _: str) -> None:
        with suppress(ValueError):  # redrawing says what is wrong with the rules before
            self.after.show(self.before.rules())
        self._redraw()

    def _other_guesses_chart(self, before: Rules, after: Rules) -> Chart:
        # A guess at the very option that is being compared would wipe the comparison out,
        # and another deck may be too small to deal.
        pairs = {"as set above": (before, after)} | {
            guess: (replace(before, **options), replace(after, **options))
            for guess, options in other_guesses(before).items()
            if all(getattr(before, option) == getattr(after, option) for option in options)
            and not (self.start and "deck" in options)
            and len(options.get("deck", before.deck)) > self.players * max(before.hand_size, after.hand_size)
        }
        games = self._affordable([rules for pair in pairs.values() for rules in pair])
        changes: dict[str, Estimate] = {}
        repeats, undecided = [], 0
        for guess, pair in pairs.items():
            comparison = self._compare(*pair, games)
            if not changes:
                self.comparison = comparison
            elif _same_games(comparison, self.comparison):
                repeats.append(guess)
            changes[guess] = comparison.change(self.showing)
            undecided += sum(int(run.games.winner.isna().sum()) for run in (comparison.before, comparison.after))
        note = f"Each row: {self.comparison.summary} In all the rows, {undecided:,} tied or unfinished."
        self._table = pd.DataFrame.from_dict(
            {
                guess: (each.brief, "same games" if guess in repeats else each.verdict())
                for guess, each in changes.items()
            },
            orient="index",
            columns=["change (95% interval)", "verdict"],
        )
        return guesses_chart(self.showing, changes, note, repeats)

    def _compare(self, before: Rules, after: Rules, games: int) -> Comparison:
        return compare(self._simulate(games, before, _MAX_TURNS), self._simulate(games, after, _MAX_TURNS))

    def _affordable(self, rule_sets: list[Rules], progress: bool = False) -> int:
        """How many games to play under each of these rules, judging by a few."""
        work = 0.0
        for rules in rule_sets:
            turns = self._simulate(_PILOT_GAMES, rules, _MAX_TURNS, progress).hand_sizes
            work += (turns.games * (turns["mean"] + _WORK_PER_TURN)).sum() / _PILOT_GAMES
        return min(self.games, max(int(round(_WORK / work, -2)), _PILOT_GAMES))


_HAND_DELAY = 200  # milliseconds, so that a run of clicks waits for no forecast
_MOST_ROUNDS = 5


class HandLab(TableAdvicePanel, Shell):
    """Click a hand, a rule and the rivals' counts together, and see who draws after each play.

    It takes the arguments of `TableAdvice`. `forecast` is the last one made.
    """

    def __init__(self, start: State | View | None = None, *, components: OwnComponentsPanel | None = None) -> None:
        self.rounds = 1
        self.forecast: Forecast | None = None
        super().__init__(start, components=components)

    def picture(self) -> bytes:
        """A notebook stores this, so what the referee was last given stays out of it."""
        if not self._answer:
            self.press("advise")
        is_first = self.forecast and self.forecast.view is self._start
        return self._png if is_first else forecast_chart(forecast(self._start)).png()

    def do_rounds(self, value: str) -> None:
        self.rounds = whole_number("rounds", int(value), 1, _MOST_ROUNDS)

    def _question(self) -> object:
        return super()._question(), self.rounds

    def _asking(self) -> str:
        """The last chart stays, faded, until the next is ready, so that nothing moves."""
        is_stale = self._asked != (question := self._question())
        return column(
            row(slider("Your turns ahead", "rounds", self.rounds, 1, _MOST_ROUNDS)),
            tag("div", self._answer, style="opacity: 0.35" if is_stale else None, aria_busy=is_stale),
            timer("advise", hash(repr(question)), _HAND_DELAY) if is_stale else "",
        )

    def _answered(self, view: View) -> str:
        self.forecast = forecast(view, rounds=self.rounds)
        chart = forecast_chart(self.forecast)
        self._png = chart.png()
        self.announce(chart.title)
        return image(self._png, f"{chart.title}. {self.forecast!r}", width=768) + paragraph(self.forecast.reason)


def _rules_for(start: State | View | None, rules: Rules | None) -> Rules:
    return checked_view(start).rules if rules is None and start is not None else checked_rules(rules)


def _same_games(one: Comparison, other: Comparison) -> bool:
    return one.before.games.equals(other.before.games) and one.after.games.equals(other.after.games)
