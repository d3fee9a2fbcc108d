"""A student's answers: how they are judged and kept, and the marking of a class's files."""

from onelib.core.lazy import lazy_names

__all__, __getattr__, __dir__ = lazy_names(__name__)
