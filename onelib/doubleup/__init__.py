"""1Up Double Up: shed your cards by colour, number, symbol or sum."""

from typing import TYPE_CHECKING

from onelib.core.lazy import lazy_names
from onelib.doubleup import bots
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import deal, position
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.rulings import RULINGS
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import imagine, seen

if TYPE_CHECKING:
    from onelib.doubleup import dilemmas, pressure, robustness, studies
    from onelib.doubleup.adviser import Advice, Option, advise
    from onelib.doubleup.decks import read_deck, write_deck
    from onelib.doubleup.dilemmas import Weighing
    from onelib.doubleup.odds import Odds, OpeningOdds, answer_odds, opening_odds, stuck_odds
    from onelib.doubleup.robustness import Survival, Trial
    from onelib.doubleup.simulation import Simulation, simulate
    from onelib.doubleup.simulator.house_rules import HouseRuleError
    from onelib.doubleup.studies import Challenge, Comparison
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "adviser": ["Advice", "Option", "advise"],
            "dilemmas": ["Weighing"],
            "decks": ["read_deck", "write_deck"],
            "odds": ["Odds", "OpeningOdds", "answer_odds", "opening_odds", "stuck_odds"],
            "pressure": [],
            "robustness": ["Survival", "Trial"],
            "simulation": ["Simulation", "simulate"],
            "simulator.house_rules": ["HouseRuleError"],
            "studies": ["Challenge", "Comparison"],
        },
    )

__all__ = [
    "RULINGS",
    "Advice",
    "Card",
    "Challenge",
    "Comparison",
    "HouseRuleError",
    "Move",
    "Odds",
    "OpeningOdds",
    "Option",
    "Rule",
    "Rules",
    "Simulation",
    "State",
    "Survival",
    "Trial",
    "View",
    "Weighing",
    "advise",
    "answer_odds",
    "bots",
    "deal",
    "dilemmas",
    "imagine",
    "opening_odds",
    "position",
    "pressure",
    "read_deck",
    "robustness",
    "seen",
    "simulate",
    "stuck_odds",
    "studies",
    "write_deck",
]
