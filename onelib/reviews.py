"""Where a game of either kind was won and lost."""

from typing import Any

from onelib.core.checks import quote
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.games import game_of
from onelib.learn.coaching import Found, Report, Review


def review(match: Match[Any], *, progress: Report | None = None, found: Found | None = None) -> Review:
    """The mistakes of every seat in order, and who stood better when. `widgets.Review` shows it on the board.

    `progress(done, total)` is called as the work goes on; by default a bar shows. `found(mistake)` is called with
    each mistake as soon as it is found.

    >>> from onelib import Match, doubleup, review
    >>> start = doubleup.position(["R3c G4s", "R9t"], rule="R7t", deck="O2t O3s")
    >>> review(Match(start, ["color R3c", "color R9t"])).mistakes[0].better.kind
    'sum'
    """
    if not isinstance(match, Match):
        raise ValueError(f"review takes a Match of either game, such as records.load gives, not {quote(match)}.")
    coach, found = game_of(match.start).coach, found or (lambda _: None)
    match = Match(match.start, match.moves, match.seats)  # the caller's may be played on
    if progress:
        return coach.review(match, progress, found)
    with progress_bar(0, "Reviewing") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return coach.review(match, advance, found)
