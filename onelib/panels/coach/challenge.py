"""A position to try with the answer hidden, and then the answer to step through."""

from collections.abc import Callable, Sequence
from typing import Any

from onelib import reviews
from onelib.core.match import Match
from onelib.learn.coaching import Rung, Try
from onelib.panels.base import Panel, Part
from onelib.panels.coach.stages import stage_for
from onelib.panels.markup import beside, button, column, heading, note, paragraph, row
from onelib.views.svg import tag


class Challenge(Part):
    """Any answer that is as good as the puzzle's passes. `on_try(solved)` is told of each whole answer: it is
    not solved if ours had been shown.

    played: what was played in a real game, and `punishment` what that allowed.
    """

    def __init__(
        self,
        name: str,
        panel: Panel,
        puzzle: Rung,
        names: Sequence[str],
        *,
        played: tuple[Any, ...] = (),
        punishment: tuple[Any, ...] = (),
        on_try: Callable[[bool], None],
    ) -> None:
        super().__init__(name)
        self.puzzle, self._panel, self._on_try = puzzle, panel, on_try
        self._played, self._lines = played, {"better": puzzle.answer, "played": (*played, *punishment)}
        self._was_shown = False
        self.stage = stage_for(puzzle.state, self._try, self.action("stage"), names)
        self.do_again("")

    @property
    def is_passed(self) -> bool:
        return bool(self.verdict and self.verdict.passed)

    def do_again(self, _: str) -> None:
        self._go(Match(self.puzzle.state), "")

    def do_undo(self, _: str) -> None:
        self._match.undo()
        self._go(self._match, "")

    def do_show(self, which: str) -> None:
        self._was_shown = True
        self._go(Match(self.puzzle.state), which)
        self._panel.announce(f"{self._line_words()} {self.puzzle.reason}")

    def do_step(self, by: str) -> None:
        if self._showing:
            moves = self._lines[self._showing][: max(len(self._match.moves) + int(by), 0)]
            self._go(Match(self.puzzle.state, moves), self._showing)
            self._panel.announce(self._story())

    def render(self, *ending: str) -> str:
        """`ending` is the owner's markup, such as a button for the next puzzle."""
        made, showing, verdict = self._match.moves, self._showing, self.verdict
        surface = self.stage.draw(self._lines[showing][len(made) :] if showing else (), active=self._is_open)
        # The controls come before the words, which change in length.
        tools = row(
            button("Undo", self.action("undo"), disabled=not made or bool(showing)),
            button("Try again", self.action("again"), disabled=not (made or showing)),
            self._show_button("Show the answer", "better"),
            self._show_button("Show what was played", "played") if self._played else "",
            *ending,
        )
        if showing:
            is_in_reason = self.puzzle.reason.lower().startswith(self.stage.written(self._lines[showing]))
            line = "" if is_in_reason and showing == "better" else self._line_words()
            words = [self._stepper(), paragraph(self._story()), note(line), note(self.puzzle.reason)]
        elif verdict:
            title = "That works." if verdict.passed else "Not yet."
            said = note(verdict.words, "good" if verdict.passed else "bad", title=title)
            words = [tag("div", said, data_verdict=True), note(self.puzzle.reason) if verdict.passed else ""]
        else:
            words = [paragraph(self.stage.how_to(), quiet=True)]
        return column(
            heading(self.puzzle.task),
            tag("div", paragraph(self.stage.status()), data_steady="status"),
            beside(
                tag("div", surface, class_="ol-play-area", data_steady=self.puzzle.key),
                tools,
                self.stage.refusal_note(),
                *words,
            ),
        )

    @property
    def _is_open(self) -> bool:
        return not (self._showing or self.verdict)

    def _go(self, match: Match[Any], showing: str) -> None:
        self._match, self._showing = match, showing
        self.verdict: Try | None = None
        self.stage.follow(match)

    def _try(self, move: Any) -> None:
        if not self._is_open:
            self.stage.refusal = ValueError("Press Try again to make moves of your own.")
            return
        self._match.play(move)
        self.stage.follow(self._match)
        if self.stage.is_answered(self._match):
            self.verdict = self._judged(self._match.moves)
            self._on_try(self.verdict.passed and not self._was_shown)
        self._panel.announce(f"{self._story()} {self.verdict.words if self.verdict else ''}")

    def _judged(self, moves: tuple[Any, ...]) -> Try:
        if moves == self._played:  # a second estimate might let the marked move through
            return Try(False, "That is what was played in the game. There is something better.")
        return reviews.judge(self.puzzle.state, moves, self.puzzle.answer)

    def _show_button(self, label: str, which: str) -> str:
        return button(label, self.action("show"), which, aria_pressed=self._showing == which)

    def _stepper(self) -> str:
        made, length = len(self._match.moves), len(self._lines[self._showing])
        return row(
            button("◂", self.action("step"), -1, disabled=made == 0, aria_label="One move back"),
            button("▸", self.action("step"), 1, disabled=made == length, aria_label="One move on"),
            paragraph(f"Move {made} of {length}", quiet=True),
        )

    def _story(self) -> str:
        match = self._match
        return self.stage.story(match.states[-2], match.moves[-1]) if match.moves else "Press ▸ to see it played."

    def _line_words(self) -> str:
        if self._showing == "better":
            return f"One good answer: {self.stage.written(self.puzzle.answer)}."
        goes_on = " Step on to see what it allows." * (len(self._lines["played"]) > len(self._played))
        return f"In the game: {self.stage.written(self._played)}.{goes_on}"
