"""Learn and study two tabletop games: ONE UP (`oneup`) and 1Up Double Up (`doubleup`)."""

from typing import TYPE_CHECKING

from onelib import doubleup, oneup
from onelib.core.errors import IllegalMove, NotationError, RecordError
from onelib.core.lazy import lazy_names
from onelib.core.match import Match
from onelib.core.rng import Rng

if TYPE_CHECKING:
    from onelib import homework, records, views, widgets
    from onelib.core.statistics import Estimate, mean, paired_difference, proportion, ratio
    from onelib.learn.coaching import Mistake, Review
    from onelib.reviews import review
    from onelib.tournaments import BotError, Tournament, tournament
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "learn.coaching": ["Mistake", "Review"],
            "core.statistics": ["Estimate", "mean", "paired_difference", "proportion", "ratio"],
            "envs": [],  # it needs an extra, so `import *` must not load it
            "homework": [],
            "records": [],
            "reviews": ["review"],
            "tournaments": ["BotError", "Tournament", "tournament"],
            "views": [],
            "widgets": [],
        },
    )

__all__ = [
    "BotError",
    "Estimate",
    "IllegalMove",
    "Match",
    "Mistake",
    "NotationError",
    "RecordError",
    "Review",
    "Rng",
    "Tournament",
    "doubleup",
    "homework",
    "mean",
    "oneup",
    "paired_difference",
    "proportion",
    "ratio",
    "records",
    "review",
    "tournament",
    "views",
    "widgets",
]
