"""A teacher's named checks and bets, from their notebook through the hand-out to the marks."""

import csv
import io
import json
import random
from pathlib import Path

import nbformat
import pytest

from onelib import homework
from onelib.cli import main
from onelib.homework.answers import Key, sealed
from onelib.learn.progress import Progress, using
from onelib.panels.course import CoursePanel
from onelib.panels.homework import MarkingPanel
from onelib.widgets import Check, Predict
from tests.course.test_lesson_files import TEXT
from tests.homework.students import handed_in

CELLS = [
    "%matplotlib inline\nfrom onelib import widgets\nfrom onelib.widgets import Check as C",
    "größe = 7351\nchecks = [C(größe, 7351, name='=size')]",
    "checks += [widgets.Check(\n  answer=0.6154, name='share',\n  expected=8 / 13, tolerance=0.01)]",
    "pets = {'newt', 'vole'}\nchecks += [C(pets, {'vole', 'newt'}, name='pets'), C(..., len('x' * 4242), name='long')]",
    "def f(n):\n    ### BEGIN SOLUTION\n    return n * 9191\n    ### END SOLUTION\n",
    "checks += [C(f, lambda f: f(1) == 9191, name='f')]",
    "bet = widgets.Predict('Which?', [10, 20], 18.25, why='Since 6262.', name='bet')\nbet.reveal('It is 6262.')",
    "a, b = 5353, 2\nc: int = 6464\npair = C([a, c], (5353, 6464), name='pair')",
    "# 'lessons.toml', 'data.csv', 'key.json'",
]
SECRETS = ["7351", "6154", "8 / 13", "vole", "4242", "9191", "18.25", "6262", "5353", "6464"]


def run(cells, store, *changes):
    code, names = "\n".join(cells).replace("%matplotlib", "#"), {}
    for old, new in changes:
        assert old in code
        code = code.replace(old, new, 1)
    with using(store):
        exec(code, names)
    return names


def write_notebook(path, cells):
    path.parent.mkdir(exist_ok=True)
    outputs = [nbformat.v4.new_output("stream", text="7351")]
    cells = [nbformat.v4.new_code_cell(cell, outputs=outputs, metadata={"x": 7351}) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"widgets": {"x": 7351}}), path)


def test_from_a_teachers_folder_to_the_marks(tmp_path):
    own, copy, teacher = tmp_path / "own", tmp_path / "own" / "copy", Progress(page="@week")
    write_notebook(own / "week.ipynb", CELLS)
    write_notebook(own / ".ipynb_checkpoints" / "week.ipynb", CELLS)
    run(CELLS, teacher, ("größe = 7351", "größe = 12"))["bet"].press("bet", "0")  # the teacher's own tries are wrong
    for name, text in {"lessons.toml": TEXT, "more.cfg": TEXT, "data.csv": "1", "answers.md": "7351"}.items():
        (own / name).write_text(text, encoding="utf-8")
    with using(teacher):
        CoursePanel("oneup", lessons=own / "lessons.toml")  # so the key quotes a lessons file, without being one
    (own / "key.json").write_bytes(key := handed_in("Teacher", (), store=teacher))
    assert b"[[chapter" in key
    assert [main(["handout", str(copy), "--from", str(own)]) for _ in range(2)] == [0, 0]
    files = {path.name: path.read_text(encoding="utf-8") for path in copy.glob("[!.]*")}
    assert sorted(files) == ["STUDENTS.md", "data.csv", "lessons.toml", "more.cfg", "week.ipynb"]
    nbformat.validate(notebook := nbformat.reads(files["week.ipynb"], 4))
    readable = json.dumps([notebook.metadata, *([cell.source, cell.metadata, cell.outputs] for cell in notebook.cells)])
    assert [each for each in [*SECRETS, "d2-d3"] if each in readable + files["more.cfg"]] == []

    cells, student = [cell.source for cell in notebook.cells], Progress(page="renamed")
    assert [check.passed for check in run(cells, Progress())["checks"]] == [None, None, None, None, False]
    answers = [("größe = ...", "größe = 12"), ("answer=...", "answer=0.62"), ("pets = ...", "pets = ['Vole', 'newt']")]
    names = run(cells, student, *answers, ("C(...", "C(4242"), ("    ...", "    return 9191"))
    names["bet"].press("bet", "1")
    assert [check.passed for check in names["checks"]] == [False, True, True, True, True]
    assert "Since 6262" in names["bet"].markup and (names["pair"].passed, names["b"]) == (None, 2)
    (tmp_path / "al.json").write_bytes(handed_in("Al", store=student))

    marks = homework.mark(tmp_path / "al.json", key=own / "key.json")
    (row,) = csv.DictReader(io.StringIO(marks.csv_bytes().decode("utf-8-sig")))
    assert row["exercises right"] == "5" and row["Notebook 02: exercise 1"] == "right" and not marks.problems
    assert (row["'@week: =size"], row["'@week: bet"], row["'@week: f"]) == ("wrong", "right: 20", "right")
    assert homework.mark(tmp_path / "al.json", key={"=size": 12}).sheets[0].score() == 2


def test_a_students_own_key_counts_for_nothing_and_the_panel_takes_a_key_late():
    files, panel = {}, MarkingPanel()
    for who, expected in (("Teacher", 3), ("Al", 4)):
        with using(Progress()) as store:
            assert Check(4, expected, name="mine").passed is (who == "Al")
        files[who] = handed_in(who, (), store=store)
    panel.marks.add("al.json", files["Al"])
    panel.press("key", handed_in("Bo"))
    assert "no question of your own" in panel.markup and b"not marked: 4" in panel.marks.csv_bytes()
    panel.press("key", files["Teacher"])
    assert [mark.is_right for mark in panel.marks.sheets[0].marks.values()] == [False] and not panel.marks.problems


def test_a_topics_questions_stand_together():
    with using(Progress(page="one")) as store:
        for page in ("one", "two"):
            store.page = page
            Check(1, 1, name=page), Predict("Which?", [1, 2], 1, name=page)
    marks = homework.Marks()
    for add in (marks.add, marks.add_key):
        add("al.json", handed_in("Al", (), store=store))
    assert [asked.topic for asked in marks.questions] == ["one", "one", "two", "two"]


def test_the_first_seals_still_open():
    marks = homework.mark(path := Path(__file__).with_name("homework-2-with-key.json"), key=path)
    right = {asked.title: mark.is_right for asked, mark in marks.sheets[0].marks.items()}
    assert right == {"number": True, "list": True, "set": True, "text": False, "bet": True, "A row": True}


def test_a_seal_passes_what_its_answer_would():
    rng = random.Random(1)
    for _ in range(300):
        right, tolerance = round(rng.uniform(-50, 50), rng.randrange(4)), rng.choice([0.001, 0.05, 1, 20])
        key = Key.unsealed(sealed([right, "A b"], "name", tolerance))
        for off in (0, 1, -1, 1.001, -1.001, rng.uniform(-3, 3)):
            assert key.passes((right + off * tolerance, " a  B")) is (abs(off) <= 1)
        assert not any(map(key.passes, [right, [right], "a b", None, {1: 2}, [float("nan"), "a b"]]))
    assert [Key.unsealed(sealed(0.1, "name", 0)).passes(each) for each in (0.1, 0.1 + 1e-16)] == [True, False]


@pytest.mark.parametrize(("right", "wrong"), [({1: 2}, {1: 3}), ([*range(50)], [*range(51)]), ("x" * 300, "x" * 301)])
def test_an_answer_too_big_for_the_file_is_still_judged_whole(right, wrong):
    assert [Check(each, right, name="big").passed for each in (right, wrong, "passed")] == [True, False, False]


def test_our_names_are_not_free():
    for ask in (lambda: Check(1, 1, name="02 exercise 1"), lambda: Predict("Who?", ["Al", "Bo"], name="02 bet 1")):
        with pytest.raises(ValueError, match="one of our questions"):
            ask()


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("right = 3\nCheck(..., right, name='a')", "cell 1, line 2: Students could read the answer in `right`"),
        ("Check(..., 3, name='a')\nCheck(..., 4, name='a')", "line 2: Another check is called 'a'"),
        ("Check(*both, name='a')", "no *"),
        ("Check(..., 3, name='a'", "not Python"),
        ("# BEGIN SOLUTION\nx = 3", "no END SOLUTION"),
    ],
)
def test_no_hand_out_is_written_that_would_show_an_answer(tmp_path, capsys, cell, said):
    write_notebook(tmp_path / "own" / "week.ipynb", [cell])
    assert main(["handout", str(tmp_path / "copy"), "--from", str(tmp_path / "own")]) == 1
    assert said in capsys.readouterr().err and not (tmp_path / "copy").exists()
