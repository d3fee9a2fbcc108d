"""A bet before a reveal. It never makes a notebook wait."""

import textwrap
from collections.abc import Iterable
from numbers import Real
from typing import Any

from onelib.core.checks import quote, whole_number
from onelib.core.words import listing
from onelib.homework.answers import keep_try, storable, tries_in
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
    The bet is kept with the reader's progress, under `name` or else under the question.

    Pass whatever would give the answer away to `reveal`. `covers` blurs the output of the next one or two cells
    instead, whatever they hold, and only in JupyterLab.
    """

    style_sheets = ("questions.css",)

    def __init__(
        self,
        question: str,
        options: Iterable[object],
        answer: object = None,
        *,
        why: str = "",
        covers: int = 0,
        name: str = "",
    ) -> None:
        self._covers = whole_number("covers", covers, 0, 2)
        self._options = [] if isinstance(options, str) else list(options)
        if len(self._options) < 2:
            raise ValueError(f"options must list at least two choices, not {quote(options)}.")
        self._question, self._answer, self._why = question, answer, why
        self._best = None if answer is None else _best_option(self._options, answer)
        self._name = name or question
        self._section = progress.section_name("bet", self._name)
        self._picked: int | None = None
        super().__init__()
        self.recall()
        self.refresh()

    @property
    def bet(self) -> object:
        """The option that the reader picked, or None so far."""
        return None if self._picked is None else self._options[self._picked]

    def recall(self) -> None:
        last = tries_in(self.progress.get(self._section))[-1:]
        self._picked = next((n for n, option in enumerate(self._options) if [storable(_shown(option))] == last), None)

    def do_bet(self, value: str) -> None:
        self._picked = whole_number("The option", int(value), 0, len(self._options) - 1)
        keep_try(self.progress, self._section, _shown(self.bet), name=self._name, question=self._question)
        self.announce(self._verdict())

    def render(self) -> str:
        buttons = (
            button(_shown(option), "bet", number, aria_pressed=number == self._picked)
            for number, option in enumerate(self._options)
        )
        if self._picked is None:
            words = paragraph("Pick one before you read on.", quiet=True)
            outcome = tag("div", words, data_covers=self._covers or None)
        else:
            outcome = note(self._verdict(), "good" if self._picked == self._best else "info")
        return tag("div", tag("strong", "Predict: "), escape(self._question)) + row(*buttons) + outcome

    def picture(self) -> str:
        lines = textwrap.wrap(f"Predict: {self._question}", 74)
        parts = [text(16, 22 + _LINE * i, words, 15, text_anchor="start") for i, words in enumerate(lines)]
        x, y = 16.0, 18 + _LINE * len(lines)
        for option in self._options:
            words = textwrap.shorten(_shown(option), 74, placeholder="…")
            width = 28 + _LETTER * len(words)
            if x > 16 and x + width > _WIDTH - 16:
                x, y = 16, y + 38
            parts += rect(x, y, width, 30, "#fff", rx=8, stroke=palette.MUTED), text(x + width / 2, y + 15, words)
            x += width + 8
        card = rect(0.5, 0.5, _WIDTH - 1, y + 43, palette.PAPER, rx=10, stroke=palette.GRID)
        return picture(_WIDTH, y + 44, self._question, card, *parts)

    def _verdict(self) -> str:
        if self._best is None:
            return f"Your bet: {_shown(self.bet)}. Read on to find out."
        exact = self._options[self._best] == self._answer
        lead = ("Right." if exact else "Yours is the nearest.") if self._picked == self._best else "Not this time."
        return f"{lead} The answer: {_shown(self._answer).rstrip('.')}. {self._why}".strip()


def _best_option(options: list[Any], answer: Any) -> int:
    if answer in options:
        return options.index(answer)
    if all(isinstance(value, Real) for value in [answer, *options]):
        return min(range(len(options)), key=lambda number: abs(options[number] - answer))
    raise ValueError(f"answer must be {listing([quote(option) for option in options], 'or')}, not {quote(answer)}.")


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else str(value)
