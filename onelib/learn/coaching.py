"""What a game's coach offers, and what it says of a whole game: a review and its mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from onelib.core.match import Match
from onelib.core.words import counted
from onelib.learn.tasks import Hint, Judgement, Task

SLIGHT = 0.03  # a mistake that costs less than this was marked only because it let a quicker win go


@dataclass(frozen=True)
class Mistake:
    """A turn of ONE UP, or a move of Double Up, that cost its player."""

    at: int  # the moves made before it began
    seat: int
    played: Any  # a tuple of moves in ONE UP, and one move in Double Up
    better: Any  # likewise
    proved: bool  # whether it is proved to have made the best-play result worse
    reason: str  # in words that may give the answer away
    cost: float = 1.0  # how far it lowered its seat's share (see Standing); an estimate unless proved
    punishment: tuple[Any, ...] = ()  # the moves that follow `played` and show what it allowed


class Standing(NamedTuple):
    """Who stood better after `at` moves: a share for each seat, adding up to 1. A draw is shared out."""

    at: int
    shares: tuple[float, ...]
    proved: bool = False


class Luck(NamedTuple):
    """A swing that was nobody's fault. `change` is in the seat's chance of winning."""

    at: int
    seat: int
    change: float
    reason: str


@dataclass(frozen=True, repr=False)
class Review:
    """The mistakes of every seat, in order. `method` says how they were found, and so how far to trust them."""

    match: Match[Any]
    mistakes: tuple[Mistake, ...]
    standings: tuple[Standing, ...]
    method: str
    luck: tuple[Luck, ...] = ()
    summary: str = ""  # what to know before all else, such as that a player was lost from the start

    def __repr__(self) -> str:
        lines = [f"{counted(len(self.mistakes), 'mistake')} in {counted(len(self.match.moves), 'move')}."]
        for mistake in self.mistakes:
            estimate = "a quicker win missed" if mistake.cost < SLIGHT else f"an estimated {mistake.cost:.0%} of a win"
            weight = "proved" if mistake.proved else estimate
            lines.append(f"  Seat {mistake.seat}, after {counted(mistake.at, 'move')} ({weight}): {mistake.reason}")
        return "\n".join(filter(None, [self.summary, *lines, self.method]))


Report = Callable[[int, int], object]  # is told the steps done, and the steps in all
Found = Callable[[Mistake], object]  # is told of each mistake as soon as it is found


class Coach(Protocol):
    """What each game's `reviewing` module offers."""

    def review(self, match: Match[Any], progress: Report, found: Found, /) -> Review: ...

    def judge(self, task: Task[Any], moves: tuple[Any, ...], /) -> Judgement:
        """Whether a whole, legal answer meets the goal. The words of a miss do not give the solution away."""

    def hints(self, task: Task[Any], /) -> Sequence[Hint]:
        """The gentlest first, stopping short of the moves to play."""
