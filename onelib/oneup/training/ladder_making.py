"""Finding puzzles in seeded positions, checking each by search, and measuring how hard it is."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from math import log
from statistics import fmean
from typing import Any, NamedTuple

from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.learn.tasks import Task
from onelib.oneup.analysis import consult, evaluate
from onelib.oneup.distances import distance
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.fields import holes_of
from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.engine.state import State, is_lined_up
from onelib.oneup.reviewing import judge
from onelib.oneup.search.evaluation import Evaluation, lost, won
from onelib.oneup.search.kernel.endings import FIELDS, Position, safe_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import Line, after
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.strategy import steps_alone
from onelib.oneup.turns import name_of, turn_of, win_now, written

# How many puzzles are wanted of each kind, for turns of 1, 2, 3... moves.
WANTED = {"win": (3, 3, 3, 3, 2, 2), "stop": (3, 3), "trap": (2, 4, 2), "escape": (4,)}

_MOST_TRIED = 3_000  # positions, for each kind and counter
_MOST_RIGHT = 5  # answers for each move of the turn, unless the puzzle is a plain win
_ORDERS, _HARDEST = 3, 1_000_000  # the difficulty is from so many shuffled searches, and is 1 at so many positions


class _Found(NamedTuple):
    task: str
    answer: Line
    reason: str
    is_right: Callable[["_HumanSearch", State], bool]  # of the position that a turn ends in


def ladder(seed: int) -> bytes:
    """The ladder's file."""
    entries: list[dict[str, Any]] = []
    rng = Rng(seed)
    with progress_bar(sum(map(sum, WANTED.values())), "Finding puzzles", unit="puzzle") as bar:
        for kind, numbers in WANTED.items():
            for counter, number in enumerate(numbers, 1):
                states = (_position(counter, rng) for _ in range(_MOST_TRIED))
                found = ((state, puzzle) for state in states if not state.is_over and (puzzle := _FINDERS[kind](state)))
                entries += (_entry(kind, *each) for each in islice(found, number))
                bar.update(number)
    return f"{json.dumps(sorted(entries, key=lambda entry: entry['difficulty']), indent=1)}\n".encode()


def _position(counter: int, rng: Rng) -> State:
    """A shuffled set-up, played at random up to a turn of that round, so that the tables have it."""
    bearings = list(DEFAULT_RULES.colors * LINE_LENGTH)
    rng.shuffle(bearings)
    board = DEFAULT_RULES.layout
    state = State(DEFAULT_RULES, "".join(bearings.pop() if hole in board.ordinary else EMPTY for hole in board.holes))
    if any(is_lined_up(state.cells, DEFAULT_RULES, color) for color in DEFAULT_RULES.colors):
        return _position(counter, rng)
    for _ in range(ONE_UP.moves_before(counter, rng.below(2))):
        state = state if state.is_over else state.play(rng.choice(state.legal_moves()))
    return state


def _entry(kind: str, state: State, found: _Found) -> dict[str, Any]:
    last_move = state.barred and f"{state.barred.target}-{state.barred.source}"
    work = fmean(log(_HumanSearch(Rng(order)).positions_to_solve(state, found)) for order in range(_ORDERS))
    return {
        "key": f"{kind}-{state.cells.replace('.', 'o')}-{state.counter}",
        "task": found.task,
        "position": {
            "diagram": state.diagram,
            "counter": state.counter,
            "to_move": state.to_move,
            "last_move": last_move,
        },
        "answer": written(found.answer),
        "reason": found.reason,
        "difficulty": round(min(work / log(_HARDEST), 1), 3),
    }


def _names(state: State) -> tuple[str, str]:
    return name_of(state, state.to_move), name_of(state, 1 - state.to_move)


def _win(state: State) -> _Found | None:
    if not (win := win_now(state)) or len(win) < state.counter:
        return None
    player, holes = _names(state)[0], " ".join(sorted(after(state, win).winning_line))
    others = sum(after(state, win[:made]).at(str(move.source)) != state.color for made, move in enumerate(win))
    clearing = f" It takes {counted(others, 'move')} of other bearings to clear the way." if others else ""
    task = f"{player} to play and win in {counted(len(win), 'move')}."
    return _Found(task, win, f"{written(win)} puts {player} on {holes}.{clearing}", lambda *_: False)


def _stop(state: State) -> _Found | None:
    threat = win_now(turn_of(state, 1 - state.to_move))
    if (
        not threat
        or len(_safe_turns(state)) > _MOST_RIGHT * state.counter
        or not (answer := _only("stop", state, lambda left: left != lost()))
    ):
        return None
    player, rival = _names(state)
    task = f"{player} to play {counted(state.counter, 'move')}, and leave {rival} no win next turn."
    end = after(state, answer)
    is_barred = win_now(replace(end, barred=None))
    how = f"{rival} may not play {end.barred}, which would reverse the last move, and so" if is_barred else rival
    reason = f"{rival} threatened {written(threat)}. After {written(answer)}, {how} has no win in {end.counter}."
    return _Found(task, answer, reason, lambda search, end: not search.can_win(end))


def _trap(state: State) -> _Found | None:
    if state.to_move or evaluate(state) != won(2) or not (answer := _only("trap", state, lambda left: left == won(2))):
        return None
    (player, rival), end = _names(state), after(state, answer)
    threat = win_now(turn_of(end, state.to_move))
    task = f"{player} to play {counted(state.counter, 'move')}, and force a win by next turn."
    plan = f"{player} threatens {written(threat)}" if threat else f"{rival} has to open a way"
    reason = f"After {written(answer)}, {plan}. No turn of {counted(end.counter, 'move')} stops every win."
    return _Found(task, answer, reason, lambda search, end: search.is_trapped(end))


def _escape(state: State) -> _Found | None:
    if state.to_move == 0 or distance(state, 0) > state.counter + 4:  # only a near first player can lay a trap
        return None
    traps = [line for line in _safe_turns(state) if evaluate(after(state, line)) == won(2)]
    if not traps or not (answer := _only("escape", state, lambda left: left not in (lost(1), lost(2)))):
        return None
    player, rival = _names(state)
    task = f"{player} to play {counted(state.counter, 'move')}, so that {rival} cannot force a win within two turns."
    trap = written(consult(after(state, traps[0])).line)
    reason = (
        f"{written(traps[0])} looks safe, but {rival} answers {trap} and wins next turn. {written(answer)} escapes."
    )
    return _Found(task, answer, reason, lambda search, end: not search.can_win(end) and not search.can_trap(end))


_FINDERS = {"win": _win, "stop": _stop, "trap": _trap, "escape": _escape}


def _safe_turns(state: State) -> list[Line]:
    if win_now(state):
        return []
    search = Search(state.rules)
    endings, _ = safe_endings(search, Position.of(search, state))
    return [tuple(search.moves(line)) for line in endings[:, FIELDS:].tolist()]


def _only(kind: str, state: State, meets_task: Callable[[Evaluation], bool]) -> Line | None:
    """A right answer, if there are few, and `judge` passes just those whether or not it has the tables."""
    turns = {line: evaluate(after(state, line)).a_turn_earlier for line in _safe_turns(state)}
    right = [line for line in turns if meets_task(turns[line])]
    if not 0 < len(right) <= _MOST_RIGHT * state.counter:
        return None
    task = Task(key="", kind=kind, state=state, goal="", limit=state.moves_left, solution=right[0])
    verdicts = (
        judge(task, line, tables=tables).is_solved == (line in right) for tables in (True, False) for line in turns
    )
    return right[0] if all(verdicts) else None


class _HumanSearch:
    """A search that knows only what a person can count: the steps to a line, with nothing in the way.

    It uses the ordinary engine, so it is also a second check on each puzzle.
    """

    def __init__(self, rng: Rng) -> None:
        self._rng, self._positions = rng, 1
        self._wins: dict[State, bool] = {}

    def positions_to_solve(self, state: State, found: _Found) -> int:
        is_plain_win = after(state, found.answer).is_over
        if not (self.can_win(state) if is_plain_win else any(found.is_right(self, end) for end in self._ends(state))):
            raise ValueError(f"The two searches disagree about {state!r}.")
        return self._positions

    def can_win(self, state: State) -> bool:
        if state not in self._wins:
            steps = steps_alone()[sum(1 << hole for hole in holes_of(state.cells, state.color))]
            self._wins[state] = steps <= state.moves_left and any(
                later.winner == state.to_move
                if later.is_over
                else later.to_move == state.to_move and self.can_win(later)
                for later in self._following(state)
            )
        return self._wins[state]

    def is_trapped(self, state: State) -> bool:
        return not self.can_win(state) and all(map(self.can_win, self._ends(state)))

    def can_trap(self, state: State) -> bool:
        return any(map(self.is_trapped, self._ends(state)))

    def _ends(self, state: State, seen: set[State] | None = None) -> Iterator[State]:
        seen = set() if seen is None else seen
        for later in self._following(state):
            if not (later.is_over or later in seen):
                seen.add(later)
                yield from self._ends(later, seen) if later.to_move == state.to_move else [later]

    def _following(self, state: State) -> Iterator[State]:
        moves: list[Move] = state.legal_moves()
        self._rng.shuffle(moves)
        for move in moves:
            self._positions += 1
            yield state.play(move)
