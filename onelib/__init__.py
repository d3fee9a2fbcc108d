"""Learn and study two tabletop games: ONE UP (`oneup`) and 1Up Double Up (`doubleup`)."""

from onelib import doubleup, oneup
from onelib.core.errors import IllegalMove, NotationError, RecordError
from onelib.core.match import Match
from onelib.core.rng import Rng

__all__ = ["IllegalMove", "Match", "NotationError", "RecordError", "Rng", "doubleup", "oneup"]
