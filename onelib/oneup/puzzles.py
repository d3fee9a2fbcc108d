"""Endless puzzles, each drawn from a seed and checked by search. Any answer that meets the goal passes."""

from collections.abc import Iterator
from contextlib import suppress

from onelib.core.checks import whole_number
from onelib.core.compiling import effort
from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.learn.tasks import Judgement, Task
from onelib.oneup.distances import distance
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.notation import EMPTY
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State, is_lined_up
from onelib.oneup.reviewing import judge
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.planning import plan
from onelib.oneup.turns import name_of, turn_of

__all__ = ["MAX_DEFENCE", "MAX_WIN", "Judgement", "Puzzle", "stop_the_threat", "win_in"]

MAX_WIN, MAX_DEFENCE = 10, 5  # the longest puzzle of each kind, in moves

_BOARDS_TRIED = 20_000
_NODES = effort(30_000_000, 1_000_000)
_GUESSES, _LUCKY_GUESSES = 12, 2


Puzzle = Task  # one turn to play: its `kind` is "win" or "stop", and `threat` is the win to be stopped


def longest(kind: str, rules: Rules) -> int:
    """The most moves that a puzzle of this kind may have."""
    return min(MAX_WIN if kind == "win" else MAX_DEFENCE, rules.counter_max or MAX_WIN)


def win_in(moves: int, *, seed: int = 0, rules: Rules | None = None) -> Task[State]:
    """A position whose shortest win takes exactly this many moves, with the counter at that number.

    >>> from onelib import oneup
    >>> oneup.puzzles.win_in(2, seed=1).goal
    'Red to play and win in 2 moves.'
    """
    return _drawn("win", moves, seed, checked_rules(rules))


def stop_the_threat(moves: int, *, seed: int = 0, rules: Rules | None = None) -> Task[State]:
    """A position where the mover cannot win, and the next player will unless this turn is well chosen."""
    return _drawn("stop", moves, seed, checked_rules(rules))


def posed(kind: str, state: State) -> Task[State]:
    """The puzzle in a position that someone sent, checked by search. Raises ValueError if it holds none."""
    is_a_turn = state.to_move == 0 and not (state.is_over or state.is_placing)
    if kind in ("win", "stop") and is_a_turn and state.moves_left <= longest(kind, state.rules):
        with suppress(OutOfTime):
            if puzzle := _puzzle_in(state, kind, Search(state.rules, _NODES // 10)):
                return puzzle
    raise ValueError("Its position holds no puzzle of that kind.")


def _drawn(kind: str, moves: int, seed: int, rules: Rules) -> Task[State]:
    moves = whole_number("moves", moves, 1, longest(kind, rules))
    search, rng = Search(rules, _NODES), Rng(seed)
    with suppress(OutOfTime):
        for state in _positions(rules, moves, rng, seat=0 if kind == "win" else 1):
            if puzzle := _puzzle_in(state, kind, search, rng):
                return puzzle
    what = "win" if kind == "win" else "threat to stop"
    raise ValueError(f"No {what} in {moves} turned up on this board. Try another seed, or another number of moves.")


def _puzzle_in(state: State, kind: str, search: Search, rng: Rng | None = None) -> Task[State] | None:
    """With an `rng`, a threat that random play often stops is no puzzle."""
    mover, moves = name_of(state, 0), counted(state.moves_left, "move")
    if kind == "win":
        solution, threat = tuple(search.shortest_win(state) or ()), None
        if len(solution) != state.moves_left:
            return None
        goal = f"{mover} to play and win in {moves}."
    else:
        threat = search.shortest_win(turn_of(state, 1))
        if not threat or search.shortest_win(state):
            return None
        if rng and sum(_is_lucky(search, state, rng) for _ in range(_GUESSES)) > _LUCKY_GUESSES:
            return None
        if not (defence := plan(state)).is_safe:
            return None
        solution = tuple(defence.lines[0])
        goal = f"{mover} to play {moves}, and leave {state.rules.color_name(1)} no way to win next turn."
    return Task(
        key=f"{kind} {state.moves_left} {state.diagram}",
        kind=kind,
        state=state,
        goal=goal,
        limit=state.moves_left,
        solution=solution,
        coach=judge,
        threat=tuple(threat or ()),
    )


def _positions(rules: Rules, counter: int, rng: Rng, seat: int) -> Iterator[State]:
    """Shuffled boards that no one has won, where `seat` may be within one turn of a line."""
    board = rules.layout
    contents = list((rules.colors * LINE_LENGTH).ljust(len(board.holes), EMPTY))
    for _ in range(_BOARDS_TRIED):
        rng.shuffle(contents)
        holes = dict(zip(board.holes, contents, strict=True))
        cells = "".join(holes.get(cell, mark) for cell, mark in enumerate("".join(board.rows)))
        state = State(rules, cells, 0, counter, counter)
        if distance(state, seat) <= counter and not any(is_lined_up(cells, rules, color) for color in rules.colors):
            yield state


def _is_lucky(search: Search, state: State, rng: Rng) -> bool:
    """Whether a turn played at random happens to stop the threat."""
    for _ in range(state.moves_left):
        state = state.play(rng.choice(state.legal_moves()))
        if state.is_over:
            return False
    return search.shortest_win(state) is None
