"""Rulings as the referee and the course show them, and a search over their questions."""

from collections.abc import Callable, Mapping

from onelib.core.rulings import BOOK, Question, Ruling, Variant
from onelib.core.words import counted
from onelib.learn.ruling_search import find_questions
from onelib.panels.base import Part
from onelib.panels.markup import box, column, fold, note, paragraph, strong, text_field
from onelib.views.svg import escape, tag

_MOST_ANSWERS = 6


def ruling_parts(ruling: Ruling) -> list[str]:
    """A ruling's text, each part marked as the publisher's or ours."""
    return [tag("div", _source(label), escape(words)) for label, words in ruling.parts]


def ruling_fold(ruling: Ruling, *more: str, title: str = "") -> str:
    """A ruling's text and number, and the other ways to play it."""
    number = paragraph(f"This is ruling {ruling.id} on the rules page.", quiet=True)
    parts = *ruling_parts(ruling), *map(_variant, ruling.variants), *more, number
    return fold(title or f"Ruling: {ruling.title}", *parts)


class RulingSearch(Part):
    """Answers come as the words are typed. With nothing typed, every ruling is listed."""

    def __init__(self, rulings: Mapping[str, Ruling], example: str, announce: Callable[[str], None]) -> None:
        super().__init__("search")
        self._rulings, self._example, self._announce = rulings.values(), example, announce
        self._typed = ""
        self.found: list[tuple[Ruling, Question]] = []

    def render(self) -> str:
        label = "What is the argument about?"
        field = text_field(label, self.action("words"), self._typed, placeholder=self._example, data_live=True)
        if self.found:
            answers = (_answer(*entry) for entry in self.found[:_MOST_ANSWERS])
            return column(field, paragraph(self._summary(), quiet=True), *answers)
        every = (
            ruling_fold(ruling, *(_answer(ruling, question) for question in ruling.questions), title=ruling.title)
            for ruling in self._rulings
        )
        return column(field, note(self._summary()), *every)

    def do_words(self, typed: str) -> None:
        self._typed, self.found = typed, find_questions(self._rulings, typed)
        self._announce(self._summary())

    def _summary(self) -> str:
        if len(self.found) > _MOST_ANSWERS:
            return f"The best {_MOST_ANSWERS} of {len(self.found)} answers."
        if self.found:
            return f"{counted(len(self.found), 'answer')}."
        return "No question has those words. Try others, or open a ruling below." if self._typed.strip() else ""


def _answer(ruling: Ruling, question: Question) -> str:
    return box(
        "ol-answer",
        strong(question.text),
        paragraph(question.answer),
        box("ol-quiet", _source(question.source), escape(ruling.title)),
        _variant(question.variant) if question.variant else "",
    )


def _source(label: str) -> str:
    return tag("span", escape(label), class_="ol-source ol-book" if label == BOOK else "ol-source") + " "


def _variant(variant: Variant) -> str:
    return paragraph(f"Another way to play: {variant.effect}", quiet=True)
