"""Endless puzzles, each drawn from a seed and checked by search. Any answer that meets the goal passes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from onelib.core.checks import whole_number
from onelib.core.compiling import effort
from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.oneup.coach.turns import name_of, turn_of, written
from onelib.oneup.distances import distance
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.positions import checked_rules
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State, is_lined_up
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.planning import plan
from onelib.oneup.wins import shortest_win

__all__ = ["MAX_DEFENCE", "MAX_WIN", "Judgement", "Puzzle", "stop_the_threat", "win_in"]

MAX_WIN, MAX_DEFENCE = 10, 5  # the longest puzzle of each kind, in moves

_BOARDS_TRIED = 20_000
_NODES = effort(30_000_000, 1_000_000)
_GUESSES, _LUCKY_GUESSES = 12, 2


@dataclass(frozen=True)
class Judgement:
    """How an attempt stands. After a failed defence, `reply` is how the next player wins."""

    is_finished: bool
    is_solved: bool
    text: str
    reply: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Puzzle:
    """One turn for `state.to_move` to play. `kind` is "win" or "stop"; `threat` is the win to be stopped."""

    kind: str
    state: State
    goal: str
    solution: tuple[Move, ...]
    threat: tuple[Move, ...] = ()

    def judge(self, moves: Iterable[Move | str] | str) -> Judgement:
        """Judge the moves made so far, which may be text such as "b1-a1 c1-b1". A forbidden one raises IllegalMove."""
        made = moves.replace(",", " ").split() if isinstance(moves, str) else list(moves)
        state, allowed = self.state, self.state.moves_left
        if len(made) > allowed:
            raise ValueError(f"This turn has {counted(allowed, 'move')}, not {len(made):,}.")
        for move in made:
            state = state.play(move)
        if state.winner == self.state.to_move:
            return Judgement(True, True, "Solved: that wins.")
        if state.winner is not None:
            name = state.rules.color_name(state.winner)
            return Judgement(True, False, f"That completes {name}'s line, so {name} wins.")
        if len(made) < allowed:
            return Judgement(False, False, f"{counted(allowed - len(made), 'move')} to go.")
        if self.kind == "win":
            return Judgement(True, False, "The turn is over, and your bearings are not lined up.")
        name = state.rules.color_name(state.to_move)
        if reply := shortest_win(state):
            return Judgement(True, False, f"Not quite: {name} wins with {written(tuple(reply))}.", tuple(reply))
        return Judgement(True, True, f"Solved: {name} has no way to win in {counted(state.moves_left, 'move')}.")


def win_in(moves: int, *, seed: int = 0, rules: Rules | None = None) -> Puzzle:
    """A position whose shortest win takes exactly this many moves, with the counter at that number."""
    rules = checked_rules(rules)
    moves = whole_number("moves", moves, 1, min(MAX_WIN, rules.counter_max or MAX_WIN))
    search = Search(rules, _NODES)
    with suppress(OutOfTime):
        for state in _positions(rules, moves, Rng(seed)):
            if (win := search.shortest_win(state)) and len(win) == moves:
                return _win(state, win)
    raise _none_found(f"win in {moves}")


def stop_the_threat(moves: int, *, seed: int = 0, rules: Rules | None = None) -> Puzzle:
    """A position where the mover cannot win, and the next player will unless this turn is well chosen."""
    rules = checked_rules(rules)
    moves = whole_number("moves", moves, 1, min(MAX_DEFENCE, rules.counter_max or MAX_DEFENCE))
    search, rng = Search(rules, _NODES), Rng(seed)
    with suppress(OutOfTime):
        for state in _positions(rules, moves, rng, seat=1):
            threat = search.shortest_win(turn_of(state, 1))
            if not threat or search.shortest_win(state):
                continue
            if sum(_is_lucky(search, state, rng) for _ in range(_GUESSES)) > _LUCKY_GUESSES:
                continue
            if (defence := plan(state)).is_safe:
                return _stop(state, defence.lines[0], threat)
    raise _none_found(f"threat to stop in {moves}")


def posed(kind: str, state: State) -> Puzzle:
    """The puzzle in a position that someone sent, checked by search. Raises ValueError if it holds none."""
    most = MAX_WIN if kind == "win" else MAX_DEFENCE
    if state.to_move == 0 and not (state.is_over or state.is_placing) and state.moves_left <= most:
        search = Search(state.rules, _NODES // 10)
        with suppress(OutOfTime):
            win = search.shortest_win(state)
            if kind == "win" and win and len(win) == state.moves_left:
                return _win(state, win)
            if kind == "stop" and not win and (threat := search.shortest_win(turn_of(state, 1))):
                defence = plan(state)
                if defence.is_safe:
                    return _stop(state, defence.lines[0], threat)
    raise ValueError("Its position holds no puzzle of that kind.")


def _win(state: State, win: list[Move]) -> Puzzle:
    goal = f"{name_of(state, 0)} to play and win in {counted(len(win), 'move')}."
    return Puzzle("win", state, goal, tuple(win))


def _stop(state: State, defence: tuple[Move, ...], threat: list[Move]) -> Puzzle:
    mover, rival = name_of(state, 0), state.rules.color_name(1)
    goal = f"{mover} to play {counted(state.moves_left, 'move')}, and leave {rival} no way to win next turn."
    return Puzzle("stop", state, goal, defence, tuple(threat))


def _positions(rules: Rules, counter: int, rng: Rng, seat: int = 0) -> Iterator[State]:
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


def _none_found(what: str) -> ValueError:
    return ValueError(f"No {what} turned up on this board. Try another seed, or another number of moves.")
