import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from onelib import homework
from onelib.homework.hand_search import HandSearch
from onelib.homework.sheets import questions
from onelib.learn.progress import Progress, using
from onelib.panels.homework import HandInPanel, MarkingPanel
from onelib.panels.oneup.search_by_hand import SearchByHandPanel
from tests.homework.students import FIRST, handed_in
from tests.panels.screen import Screen, click


def marks_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return homework.mark(folder)


def rows_of(marks):
    return list(csv.DictReader(io.StringIO(marks.csv_bytes().decode("utf-8-sig"))))


def test_a_class_is_marked_by_the_last_answer_and_the_first_bet(tmp_path):
    files = {
        "zoe.json": handed_in("Zoë", [12, 4, 6], bets=[2, 1], solves=True),
        "al/work.json": handed_in("Al", [6, 12], bets=[1]),
    }
    marks = marks_of(tmp_path, files)
    columns = ["student", "exercises right", "Notebook 02: exercise 1", "Notebook 02: exercise 1 (tries)"]
    columns += ["Notebook 02: bet 1", f"ONE UP rules: {FIRST.title}"]
    assert [[row[column] for column in columns] for row in rows_of(marks)] == [
        ["Al", "0", "wrong", "2", "right: 31", ""],
        ["Zoë", "2", "right", "3", "wrong: 40", "right"],
    ]
    assert list(marks.wrong_answers().values()) == [[("12", 2), ("4", 1)], [("40", 1)]]
    assert marks.problems == [] and "not cheat-proof" in repr(marks)


def test_the_first_version_of_the_file_still_reads():
    (sheet,) = homework.mark(Path(__file__).with_name("homework-1.json")).sheets
    assert (sheet.student, sheet.score(), len(sheet.marks)) == ("Student 1", 2, 3)


def test_ticks_are_not_believed_and_code_is_not_run(tmp_path):
    file = json.loads(handed_in("Al", solves=True))
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for name, section in file["sections"].items():
        if name.startswith(("exercise/", "check/")):
            section.update(solved=[code], tries=[code], passed=True, right=True)
    marks = marks_of(tmp_path, {"al.json": json.dumps(file).encode()})
    assert [mark.is_right for mark in marks.sheets[0].marks.values()] == [False, False]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "junk", [None, 5, "text", [], [[]], [[[["deep"]]]], [10**400], {"a": 1}, [None] * 500, [["x" * 999]]]
)
def test_no_section_can_stop_the_marking(tmp_path, junk):
    entries = dict.fromkeys(["name", "question", "tries", "solved", "wrong"], junk)
    sections = dict.fromkeys([*questions(), "student/name", "bet/other"], entries)
    file = {"format": "onelib-progress", "version": 1, "sections": sections}
    marks = marks_of(tmp_path, {"odd.json": json.dumps(file).encode()})
    assert len(rows_of(marks)) == 1 and marks.sheets[0].score() == 0
    assert "1 student" in Screen(MarkingPanel(tmp_path)).text


def test_damaged_and_repeated_files_are_named_and_the_rest_are_read(tmp_path):
    good, archive = handed_in("Al"), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("class/bo.json", handed_in("Bo"))
        packed.writestr("__MACOSX/class/._bo.json", b"\0")
    bad = {
        "al (1).json": good.replace(b"\n", b"\r\n"),
        "al-later.json": handed_in("al", [12]),
        "cut.json": good[:90],
        "empty.json": b"",
        "lesson.ipynb": b"{}",
        "photo.jpg": bytes(range(256)),
        "broken.zip": archive.getvalue()[:50],
    }
    marks = marks_of(tmp_path, {"al.json": good, "all.zip": archive.getvalue(), ".DS_Store": b"\0", **bad})
    assert [sheet.student for sheet in marks.sheets] == ["Al", "al", "Bo"]
    assert sorted(name for name in bad for problem in marks.problems if problem.startswith(name)) == sorted(bad)
    assert len(marks.problems) == len(bad)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-Al", "@Al", "007", "1/2", "TRUE", "March 3"])
def test_names_stay_text_in_the_csv(tmp_path, name):
    assert rows_of(marks_of(tmp_path, {"a.json": handed_in(name)}))[0]["student"] == f"'{name}"


def test_names_and_answers_stay_text_on_screen(tmp_path):
    marks = marks_of(tmp_path, {"a.json": handed_in('<b>"Al",\nJr', ["<i>6"])})
    panel = MarkingPanel(tmp_path)
    assert not {"b", "i"} & {element["tag"] for element in Screen(panel).elements}
    assert '<b>"Al", Jr' in Screen(panel).text and rows_of(marks)[0]["student"] == '\'<b>"Al", Jr'


def test_a_missing_folder_is_named_and_a_shared_page_reads_none(tmp_path):
    panel = MarkingPanel()
    panel.press("folder", str(tmp_path / "nowhere"))
    click(panel, "read")
    assert "There is no folder called" in Screen(panel).text
    with pytest.raises(ValueError, match="only the files that are dropped"):
        MarkingPanel(reads_folders=False).press("read")


def test_nothing_is_downloaded_without_a_name_or_any_work():
    panel = HandInPanel()
    for told in ("Type your name first", "nothing to hand in"):
        click(panel, "download")
        assert told in Screen(panel).text and not panel.outbox
        panel.press("name", "Al")


def test_the_search_by_hand_refuses_slips_resumes_and_is_marked(tmp_path):
    clicks = [("a2", "You hold a2"), ("b1", "not joined"), ("a1", "another"), ("a3", "Take"), ("a2", "already")]
    with using(Progress()) as store:
        panel = SearchByHandPanel()
        for hole, told in clicks:
            click(panel, "hole", hole)
            assert told in Screen(panel).text
        panel, search = SearchByHandPanel(), HandSearch(["a2", "a1", "a3"])
        while not search.is_done:
            search.click(hole := (search.unseen or search.queue)[0])
            click(panel, "hole", hole)
        assert "A shortest route to e3 has 7 steps" in Screen(panel).text
        click(panel, "restart")
        click(panel, "hole", "e4")
    (mark,) = marks_of(tmp_path, {"a.json": store.dumps().encode()}).sheets[0].marks.values()
    assert mark.is_right and mark.wrong == ("added a hole that is no neighbour", "went back to a hole already taken")
