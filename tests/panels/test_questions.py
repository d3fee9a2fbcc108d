from fractions import Fraction

import pytest

from onelib.widgets import Check, Predict


def test_the_answer_shows_only_after_a_bet():
    question = Predict("Which?", ["this", "that"], "that", why="Because <i>.")
    assert question.bet is None
    assert "Because" not in question.markup + question.picture()
    question.press("bet", "0")
    assert question.bet == "this"
    assert "Not this time. The answer: that. Because &lt;i&gt;." in question.markup
    question.press("bet", "1")
    assert "Right." in question.markup


def test_the_nearest_number_wins():
    question = Predict("How many?", [100, 1_000, 10_000], 1_234)
    question.press("bet", "1")
    assert "Yours is the nearest. The answer: 1,234." in question.markup


def test_without_an_answer_the_bet_is_noted():
    question = Predict("<b>Who?", ["Al", "Bo"])
    question.press("bet", "1")
    assert "Your bet: Bo." in question.markup
    assert "<b>" not in question.markup + question.picture()
    assert "image/png" in question._repr_mimebundle_()[0]


@pytest.mark.parametrize(("options", "answer"), [(["a", "b"], "c"), (["a"], "a"), ("ab", "a")])
def test_an_impossible_question_is_refused(options, answer):
    with pytest.raises(ValueError, match="must"):
        Predict("Which?", options, answer)


@pytest.mark.parametrize(
    ("answer", "expected", "passed"),
    [
        (..., 6, None),
        (None, 6, None),
        (6.0, 6, True),
        (0, 6, False),
        (1 / 3, Fraction(1, 3), True),
        (" B1-A1", "b1-a1", True),
        ([16, 65], (16, 65), True),
        ([65, 16], (16, 65), False),
        (["b", "a"], {"a", "b"}, True),
        (abs, lambda function: function(-2) == 2, True),
        ("six", lambda number: number > 5, False),
    ],
)
def test_checks(answer, expected, passed):
    assert Check(answer, expected).passed is passed


def test_a_wrong_answer_gets_the_hint_but_not_the_right_answer():
    shown = Check("<x>", 987, hint="Count again.")._repr_html_()
    assert "Count again." in shown
    assert "987" not in shown
    assert "<x>" not in shown
    assert Check(0.33, 1 / 3, tolerance=0.01).passed


@pytest.mark.parametrize(("answer", "words"), [(45.5, "percentage"), (0.46, "one more decimal"), (0.56, "Count again")])
def test_a_right_chance_in_the_wrong_form_is_told_so(answer, words):
    assert words in repr(Check(answer, 0.4551, hint="Count again.", tolerance=0.001))


def test_a_crash_is_reported_without_the_hint():
    shown = repr(Check(1, lambda number: number / 0, hint="Count again."))
    assert "ZeroDivisionError" in shown and "Count again" not in shown
