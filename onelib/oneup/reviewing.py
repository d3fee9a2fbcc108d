"""The coach: reviews, judgements and hints."""

from onelib.core.match import Match
from onelib.learn.coaching import Found, Report, Review
from onelib.learn.tasks import Hint, Judgement, Task
from onelib.oneup.coach import reviewing
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State


def review(match: Match[State], progress: Report, found: Found) -> Review:
    made = reviewing.review(match, progress)  # type: ignore[arg-type, unused-ignore]
    for mistake in made.mistakes:
        found(mistake)
    return made


def judge(task: Task[State], moves: tuple[Move, ...]) -> Judgement:
    return Judgement(True, *reviewing.judge(task.state, moves, task.solution))


def hints(task: Task[State]) -> list[Hint]:
    return []
