"""Things to click in a notebook. Each loads on first use, so a notebook pays only for what it shows."""

from typing import TYPE_CHECKING

from onelib.core.lazy import lazy_names

if TYPE_CHECKING:
    from onelib.widgets.checks import Check
    from onelib.widgets.explorer import GraphExplorer
    from onelib.widgets.house_rules import HouseRuleLab
    from onelib.widgets.pressure import PressureLab
    from onelib.widgets.puzzles import Puzzles
    from onelib.widgets.shelled import (
        Course,
        DoubleUpGame,
        DoubleUpReferee,
        OneUpGame,
        OneUpReferee,
        OwnComponents,
        Predict,
        SetupExplorer,
    )
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "checks": ["Check"],
            "shelled": [
                "OneUpGame",
                "DoubleUpGame",
                "Course",
                "OneUpReferee",
                "DoubleUpReferee",
                "OwnComponents",
                "Predict",
                "SetupExplorer",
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
    "HouseRuleLab",
    "OneUpGame",
    "OneUpReferee",
    "OwnComponents",
    "Predict",
    "PressureLab",
    "Puzzles",
    "SetupExplorer",
]
