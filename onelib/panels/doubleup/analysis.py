"""Double Up on the analysis board. Every hand is face up, but the coach knows only what the mover does."""

from collections.abc import Sequence

from onelib import doubleup
from onelib.doubleup import Move, State
from onelib.doubleup.engine.notation import card_words, offer_words
from onelib.doubleup.forecasts import hint
from onelib.panels.analysis import Assessment, Choice
from onelib.panels.doubleup.hint import MOST_SHOWN, method_fold, who_draws
from onelib.panels.doubleup.move_input import TableInput
from onelib.panels.doubleup.setup_form import NAMES, TableSetup
from onelib.views.doubleup.pictures import table_svg

Input, Setup = TableInput, TableSetup
EXAMPLE = doubleup.deal(2, seed=1)


def surface(table: TableInput, best: Sequence[Move]) -> str:
    return table.render(names=NAMES, open_hands=True, guide=True, marked=best[0].cards if best else ())


def still(state: State) -> str:
    return table_svg(state, names=NAMES, width=480)


def assess(state: State) -> Assessment:
    advice, name = hint(state.view()), NAMES[state.to_move]
    choices = [
        Choice([play.move], offer_words(play.move), f"{play.chance:.0%} ({play.low:.0%}–{play.high:.0%})")
        for play in advice.options[:MOST_SHOWN]
    ]
    more = who_draws(advice, name) + method_fold(advice)
    verdict = f"Estimate: {name} wins {advice.options[0].chance:.0%} of the time."
    top = state.rule.units
    method = f"Judged by what {name} can see. In the list of moves, {top} stands for the {card_words(top)}."
    return Assessment(verdict, f"{choices[0].label}. {advice.reason}", choices, method, more)
