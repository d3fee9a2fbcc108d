from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import ExecutionResult

from onelib.learn.progress import Folder, Progress, section_name, using
from onelib.widgets import Check, Predict
from tests.panels.screen import Screen


def test_the_answer_shows_only_after_a_bet():
    question = Predict("Which?", ["this", "that"], "that", why="Because <i>.")
    assert question.bet is None
    assert "Because" not in question.markup + question.picture()
    question.press("bet", "0")
    assert question.bet == "this"
    assert "Not this time. The answer: that. Because &lt;i&gt;." in question.markup


def test_the_first_bet_stands_in_any_notebook_and_after_any_upload():
    with using(Progress()) as store:
        first, stale = (Predict("Which?", ["this", "that"], "that") for _ in range(2))
    first.press("bet", "0")
    with using(Progress()) as elsewhere:
        elsewhere.put(section_name("bet", "Which?"), {"tries": ["this", "that"]})  # as a release once allowed
    for panel in (first, stale):
        panel.press("bet", "1")
        assert panel.bet == "this" and "Right." not in panel.markup
    store.merge(elsewhere.dumps())
    assert first.bet == "this" and [control["data-value"] for control in Screen(first).controls("bet")] == ["0"]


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


@pytest.mark.parametrize("expected", [0.5, lambda share: 0.4 < share < 0.6])
@pytest.mark.parametrize(
    "answer", [np.array([0.5, 0.5]), pd.Series([True, False]), pd.DataFrame({"a": [1, 2]}), "0.5", [0.5], {1: 2}]
)
def test_the_wrong_type_of_answer_gets_the_hint_and_no_error(answer, expected):
    check = Check(answer, expected, hint="Take the mean.")
    assert check.passed is False
    assert "Take the mean." in repr(check) and "Error" not in repr(check)


@pytest.mark.parametrize(
    ("answer", "expected"), [(np.int64(6), 6), (np.array([16, 65]), (16, 65)), ([1, 2], np.array([1, 2]))]
)
def test_numpys_values_count_as_pythons(answer, expected):
    assert Check(answer, expected).passed


def test_results_wait_for_their_own_question_even_if_its_cell_is_run_again():
    first, second = Predict("First?", [1, 2]), Predict("Second?", [1, 2])
    results = [first.reveal("one **result**"), second.reveal("another", pd.DataFrame({"secret": [1]}))]
    assert "First?" in str(results[0].outputs) and "result" not in str(results[0].outputs)
    Predict("First?", [1, 2]).press("bet", "0")
    assert [output["data"]["text/markdown"] for output in results[0].outputs] == ["one **result**"]
    assert "secret" not in str(results[1].outputs)
    label, _, inside = results[1]._repr_mimebundle_()["text/markdown"].partition("</summary>")
    assert "Second?" in label and "secret" in inside


@pytest.mark.parametrize(
    ("cell", "is_withdrawn"),
    [
        ("other = 1", False),
        ("mine = [6, 7]", True),
        ("mine.append(7)", True),
        ("del mine", True),
        ("mine = 1 / 0", True),
    ],
)
def test_a_verdict_is_withdrawn_when_its_answer_changes(cell, is_withdrawn):
    names, run = {"Check": Check}, ExecutionResult(SimpleNamespace(raw_cell=cell))
    exec("mine = [6]", names)
    exec("check = Check(mine, [6])", names)
    try:
        exec(cell, names)
    except ZeroDivisionError as error:
        run.error_in_exec = error
    assert names["check"]._is_outdated(run) == is_withdrawn


def test_a_bet_is_kept_until_the_reader_starts_afresh():
    with using(Progress()) as store:
        Predict("Which?", [10, 2_000]).press("bet", "1")
        again = Predict("Which?", [10, 2_000])
        result = again.reveal("the result")
        assert (again.bet, Predict("What else?", [10, 2_000]).bet) == (2_000, None)
        assert "the result" in str(result.outputs)
        store.forget()
        assert again.bet is None and "the result" not in str(result.outputs)


def test_an_exercise_keeps_each_new_try_and_opens_its_results_once_solved():
    with using(Progress()) as store:
        result = Check.reveal("02 exercise 1", "the result")
        assert [Check.exercise("02 exercise 1", answer).passed for answer in (..., 12, 12)] == [None, False, False]
        assert "the result" not in str(result.outputs)
        assert Check.exercise("02 exercise 1", 6).passed and "the result" in str(result.outputs)
        assert [section["tries"] for section in store.contents("check").sections.values()] == [[12, 6]]
        assert "solved this before" in repr(Check.exercise("02 exercise 1", ...))


@pytest.mark.parametrize("uploaded", [[12], [12, 4, 5], range(100, 130)])
def test_a_solved_exercise_stays_solved_after_practice_or_any_upload(uploaded):
    with using(Progress()) as store:
        result, check = Check.reveal("02 exercise 1", "the result"), Check.exercise("02 exercise 1", 6)
        with using(Progress()) as elsewhere:
            for answer in uploaded:
                Check.exercise("02 exercise 1", answer)
        store.merge(elsewhere.dumps())
        assert check.passed
        assert "solved this before" in repr(Check.exercise("02 exercise 1", 7)) and "the result" in str(result.outputs)


def test_checks_follow_a_fresh_start_and_an_upload():
    with using(Progress()) as store:
        checks = [Check.exercise("02 exercise 1", 6), Check.exercise("02 exercise 6", 29), Check(20, 20)]
        result, saved = Check.reveal("02 exercise 1", "the result"), store.dumps()
        store.forget("exercise")  # only the rules courses
        assert [check.passed for check in checks] == [True, False, True]
        store.forget()
        assert [check.passed for check in checks] == [None] * 3 and "the result" not in str(result.outputs)
        assert "Right" not in str(checks) and "29" not in str(checks)
        untried = Check.exercise("02 exercise 1", ...)
        store.merge(saved)
        assert "solved this before" in repr(untried) and "the result" in str(result.outputs)
        store.forget()
        assert repr(untried).startswith("Not tried yet")


def test_bets_and_checks_say_when_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    with using(Progress(Folder(tmp_path / "file" / "progress"))):
        bet = Predict("Which?", [1, 2])
        bet.press("bet", "0")
        assert "cannot be saved" in bet.markup and "cannot be saved" in repr(Check.exercise("02 exercise 1", 6))
