"""A bet before a reveal. It never makes a notebook wait."""

import textwrap
from collections.abc import Iterable
from numbers import Real
from typing import Any

from onelib.core.checks import quote, whole_number
from onelib.core.words import listing
from onelib.homework.answers import answer_key, check_own_name, keep_key, option_text, sealed, storable, tries_in
from onelib.learn import progress
from onelib.panels.base import Panel
from onelib.panels.markup import button, note, paragraph, row
from onelib.views import palette
from onelib.views.svg import escape, picture, rect, tag, text

_WIDTH, _LINE, _LETTER = 680, 22, 8.2  # of a stand-in, in pixels


class PredictPanel(Panel):
    """A question with a button for each option. Once the reader has bet, it gives the answer and `why`.

    `answer` is one of the options. If those are all numbers it may be any number, and the nearest option wins.
    Without an answer the bet is only noted, and the cells that follow settle it.
    The first bet stands. It is kept with the reader's progress, under `name` or else under the question.
    With a name and an answer, your own homework file is a key to it.

    Pass whatever would give the answer away to `reveal`.
    """

    def __init__(
        self, question: str, options: Iterable[object], answer: object = None, *, why: str = "", name: str = ""
    ) -> None:
        self._options = [] if isinstance(options, str) else list(options)
        if len(self._options) < 2:
            raise ValueError(f"options must list at least two choices, not {quote(options)}.")
        self._question, self._answer, self._why = question, answer, why
        self._best = None if answer is None else _best_option(self._options, answer)
        labels = list(map(option_text, self._options))
        is_ours = name in answer_key() and option_text(answer_key()[name].answer) in labels
        if not is_ours:
            check_own_name(name)
        self._name = name or question
        self._section = progress.section_name("bet", self._name)
        self._picked: int | None = None
        super().__init__()
        if name and not is_ours and self._best is not None:
            keep_key(self.progress, "bet", name, sealed(storable(labels[self._best]), name))
        self.recall()
        self.refresh()

    @property
    def bet(self) -> object:
        """The option that the reader picked, or None so far."""
        return None if self._picked is None else self._options[self._picked]

    def recall(self) -> None:
        labels = [storable(option_text(option)) for option in self._options]
        bets = tries_in(self.progress.get(self._section))
        self._picked = next((labels.index(bet) for bet in bets if bet in labels), None)

    def do_bet(self, value: str) -> None:
        number = whole_number("The option", int(value), 0, len(self._options) - 1)
        with self.progress.locked():
            self.recall()  # the bet may have been placed in another notebook
            if self._picked is None:
                self._picked = number
                bets = [*tries_in(self.progress.get(self._section)), storable(option_text(self.bet))]
                self.progress.update(self._section, name=self._name, question=self._question, tries=bets)
        self.announce(self._verdict())

    def render(self) -> str:
        picked = self._picked
        buttons = (
            button(option_text(option), "bet", at, aria_pressed=at == picked, disabled=picked not in (None, at))
            for at, option in enumerate(self._options)
        )
        if picked is None:
            outcome = paragraph("Pick one before you read on. Your first pick stands.", quiet=True)
        else:
            outcome = note(self._verdict(), "good" if picked == self._best else "info")
        return tag("div", tag("strong", "Predict: "), escape(self._question)) + row(*buttons) + outcome

    def picture(self) -> str:
        lines = textwrap.wrap(f"Predict: {self._question}", 74)
        parts = [text(16, 22 + _LINE * i, words, 15, text_anchor="start") for i, words in enumerate(lines)]
        x, y = 16.0, 18 + _LINE * len(lines)
        for option in self._options:
            words = textwrap.shorten(option_text(option), 74, placeholder="…")
            width = 28 + _LETTER * len(words)
            if x > 16 and x + width > _WIDTH - 16:
                x, y = 16, y + 38
            parts += rect(x, y, width, 30, "#fff", rx=8, stroke=palette.MUTED), text(x + width / 2, y + 15, words)
            x += width + 8
        card = rect(0.5, 0.5, _WIDTH - 1, y + 43, palette.PAPER, rx=10, stroke=palette.GRID)
        return picture(_WIDTH, y + 44, self._question, card, *parts)

    def _verdict(self) -> str:
        if self._best is None:
            return f"Your bet: {option_text(self.bet)}. Read on to find out."
        exact = self._options[self._best] == self._answer
        lead = ("Right." if exact else "Yours is the nearest.") if self._picked == self._best else "Not this time."
        return f"{lead} The answer: {option_text(self._answer).rstrip('.')}. {self._why}".strip()


def _best_option(options: list[Any], answer: Any) -> int:
    if answer in options:
        return options.index(answer)
    if all(isinstance(value, Real) for value in [answer, *options]):
        return min(range(len(options)), key=lambda number: abs(options[number] - answer))
    raise ValueError(f"answer must be {listing([quote(option) for option in options], 'or')}, not {quote(answer)}.")
