"""Moved to oneup/turns.py."""

from onelib.oneup.turns import name_of, rivals, turn_of, win_now, written

__all__ = ["name_of", "rivals", "turn_of", "win_now", "written"]
