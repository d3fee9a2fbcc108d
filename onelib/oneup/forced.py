"""Can either of two players force a win?"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from numbers import Real
from time import monotonic

from onelib.core.checks import quote
from onelib.core.words import counted
from onelib.oneup import book
from onelib.oneup.analysis import PROOFS, first_answer
from onelib.oneup.engine.fields import is_undecided
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.openings import best_moves
from onelib.oneup.search.evaluation import Analysis
from onelib.oneup.search.kernel.bits import ENDLESS
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.planning import after
from onelib.oneup.turns import name_of

__all__ = ["Solution", "solve"]

MAX_SECONDS = 86_400
_AMPLE = 2.0  # seconds: with less, the tree search would take too large a part of them
_GLANCE = 100_000  # nodes
_REMEMBERED_PLACEMENTS = 200_000


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found out. Rounds count on from the state's counter.

    proved: whether the result is settled. If it is not, the result is unknown, which is not a draw.
    winner: the seat that can force a win, or None unless one is proved.
    round:  a round by which that win is forced, or None.
    line:   best play: the winner hurries and the loser holds out. It stops short of the win if time ran out.
            The opening book's line ends with the first step; solve the position after it to search on.
    looked: the last round through which neither player can force a win, or None if no whole round was cleared.
    nodes:  how many positions the search looked at. `from_book` and `from_tables` say if it was looked up.
    """

    state: State
    proved: bool = False
    winner: int | None = None
    round: int | None = None
    line: tuple[Move, ...] = ()
    looked: int | None = None
    nodes: int = 0
    from_book: bool = False
    from_tables: bool = False

    def __str__(self) -> str:
        source = "From the opening book." if self.from_book else f"Searched {counted(self.nodes, 'position')}."
        source = "From the exact tables." if self.from_tables else source
        if self.winner is not None:
            name = name_of(self.state, self.winner)
            if self.state.is_over:
                return f"{name} has won."
            when = f" by round {self.round}" if self.round else ""
            return f"{name} can force a win{when}{self._line_words()}. {source}"
        if self.proved:
            return f"A draw: neither player can ever force a win. {source}"
        if self.looked is None:
            return f"Unknown: no forced win was found, but the search did not get through a whole round. {source}"
        return f"Unknown: neither player can force a win by round {self.looked}, but one may later. {source}"

    def __repr__(self) -> str:
        return f"<{self}>"

    def _line_words(self) -> str:
        """The line, with a comma between turns."""
        state, words = self.state, ""
        for move in self.line:
            words += f"{', ' if state.moves_left == state.counter else ' '}{move}"
            state = state.play(move)
        return words and f": {words.lstrip(', ')}{'' if state.is_over else ' and so on'}"


def solve(state: State, seconds: float = 2.0) -> Solution:
    """Look for a forced win by either player, one turn further at a time, for at most `seconds`.

    The opening book answers at once where it can, and so do the exact tables if `onelib solve --tables` has made
    them; damaged tables raise a ValueError. If the search settles nothing, any proof that `analyse` has is given.
    `seconds` leaves that out, and one-time compiling and table building.

    >>> from onelib import oneup
    >>> found = oneup.solve(oneup.start())
    >>> found.winner, found.round, found.from_book
    (0, 5, True)
    """
    state = checked_state(state)
    if state.players != 2:
        raise ValueError(
            f"solve needs a two-player game, and this one has {state.players} players: with more, whether a win "
            "can be forced depends on who gangs up on whom. shortest_win works for any number."
        )
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or seconds < 0 or not seconds <= MAX_SECONDS:
        raise ValueError(f"seconds must be a number from 0 to {MAX_SECONDS:,}, not {quote(seconds)}.")
    if state.is_over:
        return Solution(state, True, state.winner, state.round)
    if is_undecided(state):
        return _through_the_swap(state, seconds)
    if state.usual is not state:
        found = solve(state.usual, seconds)
        return replace(found, state=state, winner=None if found.winner is None else found.winner ^ (state.first or 0))
    verdict = book.lookup(state)
    if verdict and verdict.proved:
        return Solution(state, True, verdict.winner, verdict.round, _book_line(state), from_book=True)
    if exact := first_answer(state, ("tables",)):
        return _as_solution(state, exact, seconds)
    solver = _Solver(state, table_bits=21 if seconds <= 5 else 24)
    solver.glance()
    solver.search.run(solver.work, float(seconds))
    found = replace(solver.found, nodes=solver.search.nodes)
    if verdict and not found.proved and (verdict.round or 0) >= (found.looked or 0):  # a book that was stopped early
        return replace(found, line=_book_line(state), looked=verdict.round, from_book=True)
    if not found.proved and not state.is_placing:
        known = first_answer(state, (*PROOFS, "evaluator") if seconds >= _AMPLE else PROOFS)
        if known and known.proved:
            return replace(_as_solution(state, known, 0), looked=found.looked, nodes=found.nodes)
    return found


def _through_the_swap(state: State, seconds: float) -> Solution:
    if state.first is None:
        raise ValueError("A toss is still to come, and the result may hang on it. Solve the position after the toss.")
    if not (moves := best_moves(state)):
        raise ValueError("No opening book covers these rules, so solve the position once the chance to swap is past.")
    found = solve(state.play(moves[0]), seconds)
    return replace(found, state=state, line=(moves[0], *found.line))


def _as_solution(state: State, proof: Analysis, seconds: float) -> Solution:
    """The tables carry the line on. Each of its turns is a search, so none is begun after a third of the time."""
    enough, line, (win, loss, _, turns) = monotonic() + seconds / 3, proof.line, proof.evaluation
    if not (win or loss):
        return Solution(state, True, line=line, from_tables=proof.source == "tables")
    while monotonic() < enough and (following := first_answer(after(state, line), ("tables",))):
        line += following.line
    winner = state.to_move if win else 1 - state.to_move
    last_round = turns and state.round + turns - (winner >= state.to_move)
    return Solution(state, True, winner, last_round, line, from_tables=proof.source == "tables")


def _book_line(state: State) -> tuple[Move, ...]:
    verdict = book.lookup(state)
    return (verdict.move, *_book_line(state.play(verdict.move))) if verdict else ()


class _Solver:
    """One search. `found` always holds what is known so far, so it can be stopped at any moment.

    Turns are numbered from 0 for the one under way, or during the set-up for the first turn after it.
    """

    def __init__(self, state: State, table_bits: int) -> None:
        self.found, self.search = Solution(state), Search(state.rules)
        self._prover = Prover(self.search, table_bits)
        self._prover.compile()
        self._first_seat = 0 if state.is_placing else state.to_move
        self._placed = lru_cache(_REMEMBERED_PLACEMENTS)(State.play)
        self._is_forced = lru_cache(_REMEMBERED_PLACEMENTS)(self._decide)

    def glance(self) -> None:
        """Take a win this turn that is quick to find, so that even no time at all is enough for it."""
        state = self.found.state
        self.search.allow(_GLANCE)
        with suppress(OutOfTime):
            if win := self.search.shortest_win(state):
                self.found = Solution(state, True, state.to_move, state.round, tuple(win))
        self.search.allow(ENDLESS)

    def work(self) -> None:
        with suppress(OutOfTime):
            if not self.found.proved:
                self._deepen()
            self._finish_line()

    def _deepen(self) -> None:
        state = self.found.state
        for turn in count():
            rounds, seat = divmod(self._first_seat + turn, 2)
            if self._is_forced(state, turn)[0]:
                self.found = replace(self.found, proved=True, winner=seat, round=state.round + rounds)
                return
            if seat == 1:
                self.found = replace(self.found, looked=state.round + rounds)

    def _finish_line(self) -> None:
        state, winner, last_round = self.found.state, self.found.winner, self.found.round
        assert winner is not None and last_round is not None
        turns, known = 2 * (last_round - state.round) + winner - self._first_seat, self.found.line
        for played in count():
            move = known[played] if played < len(known) else self._best_move(state, winner, turns)
            if played >= len(known):
                self.found = replace(self.found, line=(*self.found.line, move))
            turns -= not state.is_placing and state.moves_left == 1
            state = state.play(move)
            if state.is_over:
                return

    def _best_move(self, state: State, winner: int, turns: int) -> Move:
        """The winner's move wins in time. The loser's escapes a win one round sooner."""
        horizon = turns if state.to_move == winner else turns - 2
        move = self._is_forced(state, horizon)[1] if horizon >= 0 else None
        return move or min(state.legal_moves(), key=lambda move: state.play(move).is_over)

    def _decide(self, state: State, turn: int) -> tuple[bool, Move | None]:
        """As `Prover.is_forced`, but also during the set-up."""
        if not state.is_placing:
            return self._prover.is_forced(state, turn)
        is_attacker = state.to_move == turn % 2
        for move in state.legal_moves():
            if self.search.is_spent:
                raise OutOfTime
            placed = self._placed(state, move)
            if (placed.winner == turn % 2 if placed.is_over else self._is_forced(placed, turn)[0]) == is_attacker:
                return is_attacker, move
        return not is_attacker, None
