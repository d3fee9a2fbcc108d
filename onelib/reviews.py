"""Where a game of either kind was won and lost."""

from collections.abc import Callable
from typing import Any, Protocol

from onelib import doubleup, oneup
from onelib.core.checks import quote
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.learn.coaching import Review, Rung, Try

GAMES = {"oneup": "ONE UP", "doubleup": "Double Up"}


class _Reviewing(Protocol):
    """What each game's `coach.reviewing` module offers."""

    def review(self, match: Match[Any], progress: Callable[[int, int], Any], /) -> Review: ...

    def judge(self, state: Any, moves: Any, better: Any, /) -> Try: ...


def review(match: Match[Any], *, progress: Callable[[int, int], object] | None = None) -> Review:
    """The mistakes of every seat in order, and who stood better when. `widgets.Review` shows it on the board.

    `progress(done, total)` is called as the work goes on; by default a bar shows.
    """
    if not isinstance(match, Match):
        raise ValueError(f"review takes a Match of either game, such as records.load gives, not {quote(match)}.")
    reviewing = _reviewing(match.start)
    match = Match(match.start, match.moves, match.seats)  # the caller's may be played on
    if progress:
        return reviewing.review(match, progress)
    with progress_bar(0, "Reviewing") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return reviewing.review(match, advance)


def judge(state: Any, moves: tuple[Any, ...], better: tuple[Any, ...]) -> Try:
    """Whether these moves, a whole turn or one move of Double Up, are as good as `better`."""
    return _reviewing(state).judge(state, moves, better)


def rungs(game: str) -> tuple[Rung, ...]:
    """The game's ladder, easiest first."""
    if game == "oneup":
        from onelib.oneup.coach import ladder as oneup_ladder

        return oneup_ladder.rungs()
    from onelib.doubleup.coach import ladder as doubleup_ladder

    return doubleup_ladder.rungs()


def game_of(state: object) -> str:
    if not isinstance(state, oneup.State | doubleup.State):
        raise ValueError(f"Only ONE UP and Double Up have a coach, and {quote(state)} is a state of neither.")
    return "oneup" if isinstance(state, oneup.State) else "doubleup"


def _reviewing(state: object) -> _Reviewing:
    """Loaded when first needed, so that one game never waits for the other's compiled code."""
    if game_of(state) == "oneup":
        from onelib.oneup.coach import reviewing as oneup_reviewing

        return oneup_reviewing
    from onelib.doubleup.coach import reviewing as doubleup_reviewing

    return doubleup_reviewing
