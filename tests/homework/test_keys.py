"""Every entry of the answer key, from a student's click to the teacher's mark."""

import pytest

from onelib import homework
from onelib.homework.answers import answer_key
from onelib.homework.hand_search import NAME as BY_HAND
from onelib.homework.hand_search import HandSearch
from onelib.learn.progress import Progress, using
from onelib.panels.bets import PredictPanel
from onelib.panels.homework import HandInPanel
from onelib.panels.oneup.search_by_hand import SearchByHandPanel
from onelib.widgets import Check
from onelib.widgets.trials import TRIALS
from tests.panels.screen import click


def teachers_mark():
    """The mark for the one thing that the student has done."""
    panel, marks = HandInPanel(), homework.Marks()
    panel.press("name", "Al")
    click(panel, "download")
    marks.add("al.json", panel.outbox[-1][1][0])
    (mark,) = marks.sheets[0].marks.values()
    return mark.is_right


@pytest.mark.parametrize("name", [name for name in answer_key() if " bet " in name])
def test_a_bet(name):
    """The notebooks' own tests show that the key has the true answer, among the options that are offered."""
    for picked in (0, 1):
        with using(Progress()):
            click(PredictPanel("Which?", ["another", answer_key()[name].answer], name=name), "bet", picked)
            assert teachers_mark() is bool(picked)


@pytest.mark.parametrize("name", [name for name in answer_key() if " exercise " in name and name not in TRIALS])
def test_an_exercise(name):
    """Those whose answers are code are marked in test_lessons.py, from the notebooks' folded answers."""
    for answer, is_right in [*((each, True) for each in answer_key()[name].right_answers), (-1, False)]:
        with using(Progress()):
            assert Check.exercise(name, answer).passed is is_right and teachers_mark() is is_right


@pytest.mark.parametrize("order", answer_key()[BY_HAND].any_of)
def test_the_search_by_hand(order):
    with using(Progress()):
        panel, search = SearchByHandPanel(), HandSearch()
        while not search.is_done:
            search.click(hole := min(search.unseen or search.queue, key=order.index))
            click(panel, "hole", hole)
        assert search.taken == order and teachers_mark()
