"""A game's review: who stood better, and the moments that mattered, each to try again."""

from typing import Any

from onelib import doubleup, oneup, reviews
from onelib.core.match import Match
from onelib.core.words import counted
from onelib.learn.coaching import Mistake, Review
from onelib.panels.base import Panel, Part
from onelib.panels.coach import own_mistakes
from onelib.panels.coach.challenge import Challenge
from onelib.panels.markup import button, column, control, fold, heading, note, paragraph, row
from onelib.panels.parts.seats import seats_of
from onelib.views.findings import with_words
from onelib.views.oneup.words import player
from onelib.views.review_svg import seat_paints, standings_svg
from onelib.views.svg import escape, tag


class Reviewing(Part):
    """A review that takes the place of its panel while it `is_open`. One seat's mistakes are on show at a time."""

    found: Review
    task: Challenge | None = None

    def __init__(self, panel: Panel) -> None:
        super().__init__("review")
        self._panel = panel
        self.is_open = False
        self._reviewed: object = None
        self._unfinished: Match[Any] | None = None  # a card game that waits for leave to show its hands

    def open(self, game: Match[Any] | Review) -> None:
        self.is_open = True
        if isinstance(game, Match) and reviews.game_of(game.start) == "doubleup" and not game.state.is_over:
            self._unfinished = game
        else:
            self._begin(game)

    def do_uncover(self, _: str) -> None:
        if self._unfinished:
            self._begin(self._unfinished)

    def _begin(self, game: Match[Any] | Review) -> None:
        self.is_open, self._unfinished = False, None  # so that a failure leaves the game on show
        if isinstance(game, Review):
            self.found = game
        elif not isinstance(game, Match) or self._reviewed != (game.start, game.moves, game.seats):
            self.found = reviews.review(game, progress=self._report)
        match = self.found.match
        self._reviewed = (match.start, match.moves, match.seats)
        self._take_seats(match)
        self.is_open = True
        erring = {mistake.seat for mistake in self.found.mistakes}
        # A person who lost has most to learn.
        seats = range(match.start.players)
        self._choose(min(seats, key=lambda s: (s in self._bots, s == match.state.winner, s not in erring)))

    def _take_seats(self, match: Match[Any]) -> None:
        is_oneup = isinstance(match.start, oneup.State)
        seats = seats_of(match, oneup.bots.BOTS if is_oneup else doubleup.bots.BOTS)
        self._bots = {index for index, seat in enumerate(seats) if seat.bot}
        self._names = names = [seat.name for seat in seats]
        if is_oneup:
            self._names = [player(match.start, seat, names if match.seats else ()) for seat in range(len(seats))]

    def do_close(self, _: str) -> None:
        self.is_open = False

    def do_seat(self, seat: str) -> None:
        self._choose(int(seat))

    def do_moment(self, index: str) -> None:
        self._chosen = int(index)
        mistake = self._mistakes[self._chosen]
        puzzle, played, punishment = own_mistakes.as_puzzle(self.found.match, mistake)
        self.task = Challenge(
            self.action("task"),
            self._panel,
            puzzle,
            self._names,
            played=played,
            punishment=punishment,
            on_try=lambda _: self._keep(mistake),
        )
        self._panel.announce(self._about(mistake))

    def render(self, *, can_close: bool = True) -> str:
        back = row(button("◂ Back to the game", self.action("close"), data_focus=True)) if can_close else ""
        if self._unfinished:
            warning = note("This game is not over, and its review shows every player's hand.")
            return column(back, warning, row(button("Show the hands and review", self.action("uncover"))))
        return column(
            back,
            heading("Who stood better"),
            standings_svg(self.found, self._names, self._mistakes, self._chosen),
            paragraph(self._chart_key(), quiet=True),
            row(*map(self._seat_button, range(len(self._names))), role="group", aria_label="Whose mistakes"),
            self._moments(),
            self._luck(),
            fold("How this was judged", paragraph(self.found.method)),
            data_key="review",
            data_reveal=True,
        )

    def picture(self) -> str:
        chart = standings_svg(self.found, self._names, self._mistakes, width=400)
        moments = [(f"Moment {number}", self._about(mistake)) for number, mistake in enumerate(self._mistakes, 1)]
        return with_words(chart, [("Who stood better", self._chart_key()), *moments[:4]])

    @property
    def _mistakes(self) -> list[Mistake]:
        return [mistake for mistake in self.found.mistakes if mistake.seat == self._seat]

    def _report(self, done: int, total: int) -> None:
        self._panel.working(f"Reviewing: {done} of {total}")

    def _choose(self, seat: int) -> None:
        self._seat, self._chosen, self.task = seat, 0, None
        # Where nobody is named, the game may be a stranger's, so a mistake is kept only once it is tried.
        for mistake in self._mistakes if self.found.match.seats else ():
            self._keep(mistake)
        if self._mistakes:
            self.do_moment("0")

    def _keep(self, mistake: Mistake) -> None:
        """A person's mistakes come back on the ladder."""
        if mistake.seat not in self._bots:
            own_mistakes.keep(self._panel.progress, own_mistakes.as_puzzle(self.found.match, mistake))

    def _chart_key(self) -> str:
        proved = {standing.proved for standing in self.found.standings[:-1]}
        shades = "Solid colour is proved, and pale is an estimate." if True in proved else "All of it is an estimate."
        if reviews.game_of(self.found.match.start) == "doubleup":
            shades += " The chart sees every hand, but a move is judged by what its player saw."
        luck = " A diamond marks luck." * bool(self.found.luck)
        return f"From the bottom up: {', '.join(self._names)}. The taller band stood better. {shades}{luck}"

    def _seat_button(self, seat: int) -> str:
        count = sum(mistake.seat == seat for mistake in self.found.mistakes)
        paint = seat_paints(self.found)[seat]
        swatch = tag("i", style=f"width:14px;height:14px;border-radius:4px;border:1px solid #fff;background:{paint}")
        label, is_chosen = escape(f"{self._names[seat]}: {counted(count, 'moment')}"), seat == self._seat
        return control(swatch + label, self.action("seat"), seat, class_="ol-button", aria_pressed=is_chosen)

    def _moments(self) -> str:
        mistakes = self._mistakes
        if self.task is None:
            return note(
                f"The review found no mistake by {self._names[self._seat]}. That does not prove there was none."
            )
        numbers = (
            button(str(index + 1), self.action("moment"), index, aria_pressed=index == self._chosen)
            for index in range(len(mistakes))
        )
        is_last, following = self._chosen + 1 == len(mistakes), self._chosen + 1
        onward = button("Next moment", self.action("moment"), following, primary=self.task.is_passed, data_key="next")
        is_kept = self.found.match.seats and self._seat not in self._bots
        return column(
            row(paragraph("Moment"), *numbers, role="group", aria_label="Moments that mattered"),
            paragraph(self._about(mistakes[self._chosen])),
            self.task.render("" if is_last else onward),
            paragraph("These moments come back as puzzles on the ladder.", quiet=True) if is_kept else "",
        )

    def _about(self, mistake: Mistake) -> str:
        """What it cost, without the answer."""
        cost = f"By estimate, this took {100 * mistake.cost:.0f} points off the chance of winning."
        if mistake.cost < 0.03:
            cost = "This cost little, but a win at once was missed."
        proof = "It is proved that this turn made the result under best play worse."
        when = f"after {counted(mistake.at, 'move')}" if mistake.at else "at the start"
        return f"{self._names[mistake.seat]}, {when}. {proof if mistake.proved else cost}"

    def _luck(self) -> str:
        swings = (
            paragraph(f"{self._names[luck.seat]}, at move {luck.at + 1} ({luck.change:+.0%}): {luck.reason}")
            for luck in self.found.luck
        )
        return fold("Luck, which was nobody's fault", *swings) if self.found.luck else ""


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
