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

if TYPE_CHECKING:
    from onelib.doubleup.adviser import advise
    from onelib.doubleup.engine.deck_files import read_deck, write_deck
    from onelib.doubleup.odds import answer_odds, opening_odds, stuck_odds
    from onelib.doubleup.simulation import simulate
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "adviser": ["advise"],
            "deck_files": ["read_deck", "write_deck"],
            "odds": ["answer_odds", "opening_odds", "stuck_odds"],
            "simulation": ["simulate"],
        },
    )

__all__ = [
    "RULINGS",
    "Card",
    "Move",
    "Rule",
    "Rules",
    "State",
    "View",
    "advise",
    "answer_odds",
    "bots",
    "deal",
    "opening_odds",
    "position",
    "read_deck",
    "simulate",
    "stuck_odds",
    "write_deck",
]
