"""A student's answers: how they are judged and kept, and the marking of a class's files."""

from typing import TYPE_CHECKING

from onelib.core.lazy import lazy_names

if TYPE_CHECKING:
    from onelib.homework.marking import Marks, mark
else:
    __getattr__, __dir__ = lazy_names(__name__, {"marking": ["Marks", "mark"]})

__all__ = ["Marks", "mark"]
