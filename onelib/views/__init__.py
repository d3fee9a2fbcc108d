"""Charts and pictures: pure functions from states and results. Each loads on first use."""

from onelib.core.lazy import lazy_names

__all__, __getattr__, __dir__ = lazy_names(__name__)
