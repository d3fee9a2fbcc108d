"""The house-rule laboratory: two sets of rules on the same seeds."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from onelib.core.checks import one_of
from onelib.core.statistics import Estimate
from onelib.doubleup.alternatives import other_guesses
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.pressure import MEASURES, label
from onelib.doubleup.simulation import simulate
from onelib.doubleup.studies import Comparison, compare
from onelib.panels.markup import button, fold, paragraph, row, select
from onelib.views.charts import Chart
from onelib.views.strategy_charts import comparison_chart, guesses_chart
from onelib.views.svg import tag
from onelib.widgets.laboratory import Laboratory, LiveForm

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
    ) -> None:
        before = checked_rules(before)
        after = replace(before, stacking=not before.stacking) if after is None else checked_rules(after)
        self.before = LiveForm(before, self._redraw, name="before")
        self.after = LiveForm(after, self._redraw, name="after")
        self.showing = _EVERYTHING
        super().__init__(players, bots, games, seed)

    def check(self) -> None:
        for form in (self.before, self.after):
            form.rules().check_players(self.players)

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
        return compare(before, after, games, players=self.players, bots=self.bots, seed=self.seed, max_turns=_MAX_TURNS)

    def _affordable(self, rule_sets: list[Rules], progress: bool = False) -> int:
        """How many games to play under each of these rules, judging by a few."""
        work = 0.0
        for rules in rule_sets:
            pilot = simulate(_PILOT_GAMES, self.players, self.bots, rules, max_turns=_MAX_TURNS, progress=progress)
            turns = pilot.hand_sizes
            work += (turns.games * (turns["mean"] + _WORK_PER_TURN)).sum() / _PILOT_GAMES
        return min(self.games, max(int(round(_WORK / work, -2)), _PILOT_GAMES))


def _same_games(one: Comparison, other: Comparison) -> bool:
    return one.before.games.equals(other.before.games) and one.after.games.equals(other.after.games)
