"""Learn and study two tabletop games: ONE UP (`oneup`) and 1Up Double Up (`doubleup`)."""

from onelib.core.lazy import lazy_names

__all__, __getattr__, __dir__ = lazy_names(__name__)
