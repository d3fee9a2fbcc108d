"""1Up Double Up: shed your cards by colour, number, symbol or sum."""

from onelib.core.lazy import lazy_names

__all__, __getattr__, __dir__ = lazy_names(__name__)
