"""A task is a position, a goal and a judge: an exercise, a puzzle, or a second try at a mistake.

Tasks are plain data. Nothing here knows which game they are from, or how they are shown.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from onelib.core.compiling import promptly
from onelib.core.match import Match, S
from onelib.core.words import counted
from onelib.learn.progress import section_name


@dataclass(frozen=True)
class Judgement:
    """How an attempt stands. After a failed defence, `reply` is how the next player wins."""

    is_finished: bool
    is_solved: bool
    text: str
    reply: tuple[Any, ...] = ()


def solved(text: str) -> Judgement:
    return Judgement(True, True, text)


def missed(text: str, reply: Iterable[Any] = ()) -> Judgement:
    return Judgement(True, False, text, tuple(reply))


@dataclass(frozen=True)
class Hint:
    """Plain text, with `moves` for the mover to play in order and `holes` to point at."""

    title: str
    text: str
    moves: tuple[Any, ...] = ()
    holes: tuple[str, ...] = ()


# Says how the game so far falls short of a target, or gives "" if it does not.
Shortfall = Callable[[Match[Any], Any], str]


@dataclass(frozen=True, kw_only=True)
class Task(Generic[S]):
    """Something for `state.to_move` to do. Any moves that meet the goal pass, and `solution` is only one way."""

    key: str  # progress and links are kept under it, so it never changes
    kind: str = ""  # the sort of goal, for the coach: "win", "stop" and so on
    state: S
    goal: str  # in words
    limit: int = 1  # the most moves that an answer may have
    solution: tuple[Any, ...]  # moves, or their text
    reason: str = ""  # why the solution works; in an exercise it is true of every answer that passes
    names: tuple[str, ...] = ()  # one for each seat; without them the players are "You" and rivals

    # The judge is the game's coach, which is given each whole answer, or else the conditions.
    coach: "Callable[[Task[S], tuple[Any, ...]], Judgement] | None" = None
    conditions: tuple[tuple[Shortfall, Any], ...] = ()  # each a check and its target
    rivals: Callable[[S], Sequence[Any]] | None = None  # the next moves of the other players, if they take part

    is_small: bool = False  # whether every answer can be tried, to find a way on from any move

    # An exercise in a course
    edition: str = ""  # in a teacher's, a digest of its start and goal, which parts it from any other of that key
    title: str = ""
    par: int = 0  # the moves in its answer, which a student's copy leaves out
    lesson: str = ""  # the rule, in a sentence or two
    rulings: tuple[str, ...] = ()  # the ids of the rulings that it teaches
    is_our_reading: bool = False  # whether the lesson goes beyond what the publisher says
    hints: tuple[Hint, ...] = ()  # the gentlest first; if there are none, the coach is asked
    faded: frozenset[str] = frozenset()  # the parts of the position that do not matter
    controls: frozenset[str] | None = None  # the kinds of move that have buttons; None is all of them

    # A puzzle
    difficulty: float = 0.0  # measured, from 0 to 1
    threat: tuple[Any, ...] = ()  # the rival's win that is to be stopped

    # A second try
    played: tuple[Any, ...] = ()  # the mistake that was made in the game
    punishment: tuple[Any, ...] = ()  # the moves that followed it, and show what it allowed

    def section(self, game: str) -> str:
        """Where an exercise's progress is kept."""
        return section_name("exercise", game, self.key, *filter(None, [self.edition]))

    def name_of(self, seat: int) -> str:
        if self.names:
            return self.names[seat]
        later = (seat - self.state.to_move) % self.state.players
        return f"Rival {later}" if later else "You"

    def judge(self, moves: Iterable[Any] | str) -> Judgement:
        """Judge the moves made so far, which may be text such as "b1-a1 c1-b1". A forbidden one raises IllegalMove.

        >>> from onelib import oneup
        >>> puzzle = oneup.puzzles.win_in(2)
        >>> puzzle.judge(puzzle.solution[:1]).text
        '1 move to go.'
        >>> puzzle.judge(puzzle.solution).is_solved
        True
        """
        return self.attempt(moves.replace(",", " ").split() if isinstance(moves, str) else moves)[1]

    def attempt(self, moves: Iterable[Any] = ()) -> tuple[Match[S], Judgement]:
        """Play the learner's moves: the game that they make, with any replies, and the judgement of it."""
        match, moves = Match(self.state), list(moves)
        if len(moves) > self.limit:
            raise ValueError(f"This turn has {counted(self.limit, 'move')}, not {len(moves):,}.")
        judgement = self._judged(match, self.limit)
        for made, move in enumerate(moves, 1):
            if judgement.is_finished:
                match.state.check(move)  # if the game is won, IllegalMove names the ruling
                raise ValueError(f"The attempt was over before move {made}, {move}.")
            match.play(move)
            judgement = self._judged(match, self.limit - made)
        return match, judgement

    def way_to_finish(self, moves: Sequence[Any] = ()) -> tuple[Any, ...] | None:
        """Further moves that solve the task after `moves`, or None if none is known.

        Off the solution's path, only a small task is searched.
        """
        made = tuple(moves)
        if list(map(str, made)) == list(map(str, self.solution[: len(made)])):
            return self.solution[len(made) :]
        attempts = [made] if self.is_small else []
        for attempt in attempts:  # breadth first, so the way is one of the shortest
            match, judgement = self.attempt(attempt)
            if judgement.is_solved:
                return attempt[len(made) :]
            if not judgement.is_finished:
                attempts.extend((*attempt, move) for move in match.state.legal_moves())
        return None

    def _judged(self, match: Match[S], moves_left: int) -> Judgement:
        """Lets the rivals reply, on `match`, until the goal is met or the learner is to move again."""
        while True:
            state = match.state
            is_waiting = state.to_move != self.state.to_move and not state.is_over
            if moves_left and not (is_waiting or state.is_over):
                return Judgement(False, False, f"{counted(moves_left, 'move')} to go.")
            judgement = self._of_whole_answer(match)
            replies = self.rivals(state) if self.rivals and is_waiting and not judgement.is_solved else ()
            if not replies:
                return judgement
            for move in replies:
                match.play(move)

    def _of_whole_answer(self, match: Match[S]) -> Judgement:
        if match.moves == self.played:  # a second estimate might let the marked move through
            return missed("That is what was played in the game. There is something better.")
        if self.coach:
            return promptly(self.coach, self, match.moves)
        shortfall = next(filter(None, (check(match, target) for check, target in self.conditions)), "")
        return missed(shortfall) if shortfall else solved(self.reason)


class Chapter(NamedTuple):
    title: str
    tasks: tuple[Task[Any], ...]
