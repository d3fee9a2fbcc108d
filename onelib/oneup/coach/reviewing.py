"""Moved to oneup/reviewing.py."""

from typing import Any

from onelib.learn.coaching import Try
from onelib.learn.tasks import Task
from onelib.oneup import reviewing
from onelib.oneup.reviewing import review
from onelib.oneup.turns import turns_of

__all__ = ["judge", "review", "turns_of"]


def judge(state: Any, moves: Any, better: Any, *, tables: bool = True) -> Try:
    task = Task(key="", state=state, goal="", limit=state.moves_left, solution=tuple(better))
    judgement = reviewing.judge(task, tuple(moves), tables=tables)
    return Try(judgement.is_solved, judgement.text)
