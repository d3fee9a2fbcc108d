"""The coach: reviews, judgements and hints."""

from onelib.core.match import Match
from onelib.doubleup.coach import reviewing
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.state import State
from onelib.learn.coaching import Found, Report, Review
from onelib.learn.tasks import Hint, Judgement, Task


def review(match: Match[State], progress: Report, found: Found) -> Review:
    made = reviewing.review(match, progress)  # type: ignore[arg-type, unused-ignore]
    for mistake in made.mistakes:
        found(mistake)
    return made


def judge(task: Task[State], moves: tuple[Move, ...]) -> Judgement:
    return Judgement(True, *reviewing.judge(task.state, moves, task.solution))


def hints(task: Task[State]) -> list[Hint]:
    return []
