"""Things to click in a notebook. Each loads on first use, so a notebook pays only for what it shows."""

from onelib.core.lazy import lazy_names

__all__, __getattr__, __dir__ = lazy_names(__name__)
