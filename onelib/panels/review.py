"""A game's review: who stood better, and the moments that mattered, each to try again."""

from dataclasses import replace
from functools import partial
from typing import Any

from onelib import reviews
from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.core.words import counted
from onelib.games import game_of
from onelib.learn import progress
from onelib.learn.coaching import SLIGHT, Mistake, Review
from onelib.panels import saved_tasks
from onelib.panels.analysis import analyse_in
from onelib.panels.base import Panel, Part
from onelib.panels.ladder import LadderPanel
from onelib.panels.markup import button, column, control, fold, group, heading, note, paragraph, row, stand_in
from onelib.panels.player import Player
from onelib.panels.seats import seats_of
from onelib.views.findings import with_words
from onelib.views.review_svg import seat_paints, standings_svg
from onelib.views.svg import escape, tag

_SHOWS_HANDS = "This game is not over, and its review shows every player's hand."


class Reviewing(Part, Player):
    """A review that takes the place of its panel while it `is_open`. One seat's mistakes are on show at a time."""

    found: Review

    def __init__(self, panel: Panel) -> None:
        super().__init__("review")
        self._panel, self.announce = panel, panel.announce
        self.is_open = self._is_under_way = False
        self._reviewed: object = None  # the game whose review need not be made again
        self._covered: Match[Any] | Review | None = None  # a game that waits for leave to show its hands

    def open(self, game: Match[Any] | Review) -> None:
        self.is_open, self._covered = True, game
        if not _holds_secrets(game.match if isinstance(game, Review) else game):
            self.do_uncover("")

    def do_uncover(self, _: str) -> None:
        game, self._covered = self._covered, None
        if game is None:
            return
        match = game.match if isinstance(game, Review) else game
        self._take_seats(match)
        self._chosen: int | None = None
        if isinstance(game, Review):
            self.found = game
        elif self._reviewed != _identity(match):
            self._make_review(match)
        erring = (mistake.seat for mistake in self.found.mistakes if mistake.seat in self._learners)
        self.do_seat(str(next(erring, self._learners[0])))

    def do_close(self, _: str) -> None:
        self.is_open = False

    def do_seat(self, seat: str) -> None:
        self._seat, self._chosen = int(seat), None
        self._keep_all()
        if self._mistakes:
            self.do_moment("0")

    def do_moment(self, index: str) -> None:
        mistake = self._mistakes[int(index)]
        self._chosen = int(index)
        self.pose(replace(saved_tasks.second_try(self.found.match, mistake), names=self._names))
        self.announce(self._about(mistake))

    def do_analyse(self, _: str) -> None:
        """The whole game, at the moment on show."""
        game = self.found.match
        match = Match(game.start, game.moves, game.seats)
        match.go_to(len(game.moves) if self._chosen is None else self._mistakes[self._chosen].at)
        analyse_in(self._panel, match, is_secret=_holds_secrets(game))

    def do_puzzles(self, _: str) -> None:
        with progress.using(self._panel.progress):
            ladder = LadderPanel(self._game.key)
        ladder.press("shelf", "own")
        self._panel.give_way_to(ladder)

    def render(self, *, can_close: bool = True) -> str:
        back = row(button("◂ Back to the game", self.action("close"), data_focus=True)) if can_close else ""
        if self._covered is not None:
            return column(back, note(_SHOWS_HANDS), row(button("Show the hands and review", self.action("uncover"))))
        return column(
            column(back, note(self.found.summary), heading("Who stood better"), data_reveal=True),
            standings_svg(self.found, self._names, self._mistakes, self._chosen),
            paragraph(self._chart_key(), quiet=True),
            group("Whose mistakes", *map(self._seat_button, range(len(self._names)))),
            self._moments(),
            self._luck(),
            fold("How this was judged", paragraph(self.found.method)),
            data_key="review",
        )

    def picture(self) -> str:
        if self._covered is not None:
            return stand_in("Review", _SHOWS_HANDS)
        chart = standings_svg(self.found, self._names, self._mistakes, width=400)
        summary = [("In short", self.found.summary)] if self.found.summary else []
        moments = [(f"Moment {number}", self._about(mistake)) for number, mistake in enumerate(self._mistakes, 1)]
        return with_words(chart, [*summary, ("Who stood better", self._chart_key()), *moments[:4]])

    # Making the review

    def _take_seats(self, match: Match[Any]) -> None:
        self._game = game_of(match.start)
        seats = seats_of(match, self._game.bots)
        self._bots = {index for index, seat in enumerate(seats) if seat.bot}
        self._names = tuple(self._game.module("tasks", "views").seat_names(match, [seat.name for seat in seats]))
        # The seats with most to learn: people before bots, and losers before the winner.
        ranks = [(seat in self._bots, seat == match.state.winner) for seat in range(len(seats))]
        self._learners = [seat for seat, rank in enumerate(ranks) if rank == min(ranks)]
        self._seat = self._learners[0]

    def _make_review(self, match: Match[Any]) -> None:
        """The panel is drawn again at each mistake found, so that the reader can think while the rest is done."""
        self.found, self._reviewed, self._is_under_way = Review(match, (), (), ""), None, True
        try:
            review = partial(reviews.review, progress=_Callback(self._report), found=_Callback(self._show_found))
            self.found = promptly(review, match)
        except BaseException:
            self.is_open, self._reviewed = False, None  # so that the game is on show again
            self._panel.refresh()
            raise
        finally:
            self._is_under_way = False

    def _report(self, done: int, total: int) -> None:
        self._reviewed = _identity(self.found.match)  # so a second Python's smaller review is not kept
        self._panel.working(f"Reviewing: {done} of {total}")

    def _show_found(self, mistake: Mistake) -> None:
        self.found = replace(self.found, mistakes=(*self.found.mistakes, mistake))
        if self._chosen is None and mistake.seat in self._learners:
            self.do_seat(str(mistake.seat))
        self._panel.refresh()

    # A person's mistakes come back on the ladder

    @property
    def _is_kept(self) -> bool:
        return self._seat not in self._bots and not _holds_secrets(self.found.match)

    def _keep_all(self) -> None:
        """Where nobody is named, the game may be a stranger's, so a mistake is kept only once it is tried."""
        for mistake in self._mistakes if self._is_kept and self.found.match.seats else ():
            saved_tasks.keep_mistake(self._panel.progress, saved_tasks.second_try(self.found.match, mistake))

    def _answered(self) -> None:
        if self._is_kept:
            saved_tasks.keep_mistake(self._panel.progress, self.task)

    # Words and markup

    @property
    def _mistakes(self) -> list[Mistake]:
        return [mistake for mistake in self.found.mistakes if mistake.seat == self._seat]

    def _chart_key(self) -> str:
        if self._is_under_way:
            return "The chart comes last. Each moment shows below as it is found."
        is_proved = any(standing.proved for standing in self.found.standings[:-1])
        sentences = [
            f"From the bottom up: {', '.join(self._names)}. The taller band stood better.",
            "A draw counts as half to each." * (self._game.has_draws and len(self._names) == 2),
            "Solid colour is proved, and pale is an estimate." if is_proved else "All of it is an estimate.",
            "The chart sees every hand, but a move is judged by what its player saw." * self._game.has_secrets,
            "A diamond marks luck." * bool(self.found.luck),
        ]
        return " ".join(filter(None, sentences))

    def _seat_button(self, seat: int) -> str:
        count = sum(mistake.seat == seat for mistake in self.found.mistakes)
        paint = seat_paints(self.found)[seat]
        swatch = tag("i", style=f"width:14px;height:14px;border-radius:4px;border:1px solid #fff;background:{paint}")
        label, is_chosen = escape(f"{self._names[seat]}: {counted(count, 'mistake')}"), seat == self._seat
        return control(swatch + label, self.action("seat"), seat, class_="ol-button", aria_pressed=is_chosen)

    def _moments(self) -> str:
        if self._chosen is None:
            none = f"{self._names[self._seat]}: no mistake found. That does not prove there was none."
            analyse = row(button("Analyse", self.action("analyse"), data_once=True))
            return note("Still looking…") if self._is_under_way else note(none) + analyse
        numbers = (
            button(str(index + 1), self.action("moment"), index, aria_pressed=index == self._chosen)
            for index in range(len(self._mistakes))
        )
        are_kept = self._is_kept and self.found.match.seats
        puzzles = button("Go to your puzzles", self.action("puzzles"), data_once=True)
        return column(
            group("Moments that mattered", paragraph("Moment"), *numbers),
            paragraph(self._about(self._mistakes[self._chosen])),
            self.render_task(),
            row(paragraph("These moments come back as puzzles.", quiet=True), puzzles) if are_kept else "",
        )

    def _onward(self) -> str:
        following = (self._chosen or 0) + 1
        return self._next_button("Next moment", "moment", following) if following < len(self._mistakes) else ""

    def _about(self, mistake: Mistake) -> str:
        """What it cost, without the answer."""
        if mistake.proved:
            cost = f"It is proved that this {self._game.decision} made the result under best play worse."
        elif mistake.cost < SLIGHT:
            cost = "This cost little, but a quicker win was missed."
        elif self._game.has_draws:
            cost = f"By estimate, this cost {100 * mistake.cost:.0f} points, where a win is 100 and a draw 50."
        else:
            cost = f"By estimate, this took {100 * mistake.cost:.0f} percentage points off the chance of winning."
        when = f"after {counted(mistake.at, 'move')}" if mistake.at else "at the start"
        return f"{self._names[mistake.seat]}, {when}. {cost}"

    def _luck(self) -> str:
        swings = (
            paragraph(f"{self._names[luck.seat]}, at move {luck.at + 1} ({luck.change:+.0%}): {luck.reason}")
            for luck in self.found.luck
        )
        return fold("Luck, which was nobody's fault", *swings) if self.found.luck else ""


class _Callback(partial[None]):
    """`promptly` may hand a review to a second Python, which cannot call back. There this does nothing."""

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (_ignore,)


def _ignore(*_: object) -> None:
    pass


def _identity(match: Match[Any]) -> object:
    return match.start, match.moves, match.seats


def _holds_secrets(match: Match[Any]) -> bool:
    return game_of(match.start).has_secrets and not match.state.is_over


class ReviewPanel(Panel):
    """Where a game was won and lost. Try each moment again, then see the better play and what the mistake allowed.

    game: a Match of either game, or what `onelib.review` made of one.
    """

    def __init__(self, game: Match[Any] | Review) -> None:
        found = game if isinstance(game, Review) else reviews.review(game)
        super().__init__()
        self.review = Reviewing(self)
        self.review.open(found)
        self.refresh()

    def render(self) -> str:
        return self.review.render(can_close=False)

    def picture(self) -> str:
        return self.review.picture()
