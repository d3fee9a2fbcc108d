"""Things to click in a notebook. Each loads on first use, so a notebook pays only for what it shows."""

from typing import TYPE_CHECKING

from onelib.core.lazy import lazy_names

if TYPE_CHECKING:
    from onelib.widgets.bets import Predict
    from onelib.widgets.checks import Check
    from onelib.widgets.explorer import GraphExplorer
    from onelib.widgets.house_rules import HouseRuleLab
    from onelib.widgets.pressure import PressureLab
    from onelib.widgets.puzzles import Puzzles
    from onelib.widgets.shelled import (
        Course,
        DoubleUpGame,
        DoubleUpReferee,
        HandIn,
        Ladder,
        Marking,
        OneUpGame,
        OneUpReferee,
        OwnComponents,
        Progress,
        Review,
        SearchByHand,
        SetupExplorer,
        TableAdvice,
    )
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "bets": ["Predict"],
            "checks": ["Check"],
            "shelled": [
                "OneUpGame",
                "DoubleUpGame",
                "Course",
                "OneUpReferee",
                "DoubleUpReferee",
                "OwnComponents",
                "Progress",
                "SetupExplorer",
                "Review",
                "Ladder",
                "TableAdvice",
                "SearchByHand",
                "HandIn",
                "Marking",
            ],
            "explorer": ["GraphExplorer"],
            "puzzles": ["Puzzles"],
            "pressure": ["PressureLab"],
            "house_rules": ["HouseRuleLab"],
        },
    )

__all__ = [
    "Check",
    "Course",
    "DoubleUpGame",
    "DoubleUpReferee",
    "GraphExplorer",
    "HandIn",
    "HouseRuleLab",
    "Ladder",
    "Marking",
    "OneUpGame",
    "OneUpReferee",
    "OwnComponents",
    "Predict",
    "PressureLab",
    "Progress",
    "Puzzles",
    "Review",
    "SearchByHand",
    "SetupExplorer",
    "TableAdvice",
]
