"""Double Up's ladder of puzzles, easiest first."""

from functools import cache

from onelib.doubleup.coach.ladder import rungs
from onelib.doubleup.engine.state import State
from onelib.doubleup.reviewing import judge
from onelib.learn.tasks import Task


@cache
def tasks() -> tuple[Task[State], ...]:
    return tuple(
        Task(
            key=rung.key,
            state=rung.state,
            goal=rung.task,
            solution=rung.answer,
            reason=rung.reason,
            coach=judge,
            difficulty=rung.difficulty,
        )
        for rung in rungs()
    )
