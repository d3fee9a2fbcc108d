from onelib.core.match import Match
from onelib.learn.tasks import Task
from onelib.oneup.reviewing import judge


def judged(state, moves, better, kind=""):
    moves, better = (Match(state, line.split() if isinstance(line, str) else line).moves for line in (moves, better))
    return judge(Task(key="", kind=kind, state=state, goal="", limit=state.moves_left, solution=better), moves)


def passes(state, moves, better):
    return judged(state, moves, better).is_solved
