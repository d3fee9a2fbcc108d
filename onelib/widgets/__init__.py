"""Things to click in a notebook. Each loads on first use, so a notebook pays only for what it shows."""

from onelib.core.lazy import lazy_names

__getattr__, __dir__ = lazy_names(
    __name__,
    {
        "oneup_game": ["OneUpGame"],
        "doubleup_game": ["DoubleUpGame"],
        "course": ["Course"],
        "oneup_referee": ["OneUpReferee"],
        "doubleup_referee": ["DoubleUpReferee"],
        "components": ["OwnComponents"],
        "explorer": ["GraphExplorer"],
        "questions": ["Predict", "Check"],
        "puzzle": ["Puzzles"],
        "solution": ["SetupExplorer"],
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
