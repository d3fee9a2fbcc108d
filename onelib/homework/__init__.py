"""A student's answers: how they are judged and kept, and the marking of a class's files."""

from onelib.homework.marking import Marks, mark

__all__ = ["Marks", "mark"]
