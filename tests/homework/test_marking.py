import csv
import io
import json
import zipfile
from datetime import datetime
from itertools import permutations
from pathlib import Path

import openpyxl
import pytest

from onelib import homework
from onelib.homework import class_files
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


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return archive.getvalue()


def added(*files):
    marks = homework.Marks()
    for number, content in enumerate(files):
        marks.add(f"{number}.json", content)
    return marks


def scores(marks):
    return [(sheet.student, sheet.score(), sheet.hand_ins) for sheet in marks.sheets]


def version_1(content):
    file = json.loads(content)
    file["sections"] = {name: section for name, section in file["sections"].items() if "hand-in" not in name}
    return json.dumps(file).encode()


def rows_of(marks):
    return list(csv.DictReader(io.StringIO(marks.csv_bytes().decode("utf-8-sig"))))


def test_a_class_is_marked_by_any_right_try_and_the_first_bet(tmp_path):
    files = {
        "zoe.json": handed_in("Zoë", [12, 4, 6], bets=[2, 1], solves=True),
        "al/work.json": handed_in("Al", [4, 12], bets=[1]),
    }
    marks = marks_of(tmp_path, files)
    columns = ["student", "exercises right", "Notebook 02: exercise 1", "Notebook 02: exercise 1 (tries)"]
    columns += ["Notebook 02: bet 1", f"ONE UP rules: {FIRST.title}"]
    assert [[row[column] for column in columns] for row in rows_of(marks)] == [
        ["Al", "0", "wrong", "2", "right: 31", ""],
        ["Zoë", "2", "right", "3", "wrong: 40", "right"],
    ]
    assert list(marks.wrong_answers().values()) == [[("4", 2), ("12", 2)], [("40", 1)]]
    assert marks.problems == [] and "not cheat-proof" in repr(marks)


def test_the_first_version_of_the_file_still_reads():
    (sheet,) = homework.mark(Path(__file__).with_name("homework-1.json")).sheets
    assert (sheet.student, sheet.score(), len(sheet.marks)) == ("Student 1", 2, 3)


def test_the_second_version_of_the_file_still_reads_and_a_later_one_is_refused():
    path = Path(__file__).with_name("homework-2.json")
    (sheet,) = homework.mark(path).sheets
    assert (sheet.student, sheet.score(), len(sheet.marks), len(sheet.ids)) == ("Zoë", 2, 3, 2)
    assert sheet.time == datetime.fromisoformat("2026-12-29T23:47:49.369+00:00")
    assert "Update onelib" in added(path.read_bytes().replace(b'"version": 2', b'"version": 3')).problems[0]


def test_the_latest_hand_in_counts_in_any_order_and_the_teacher_sees_that():
    store, elsewhere = Progress(), Progress()
    files = [handed_in("Zoë", [12], store=store), handed_in("zoe\u0308 ", [4], store=store)]
    elsewhere.merge(files[0])
    files.append(handed_in("ZOË", [6], store=elsewhere))
    for order in permutations(files):
        assert scores(added(*order)) == [("ZOË", 1, 3)]
    panel = MarkingPanel()
    panel.marks = added(*files, files[2])
    panel.refresh()
    for words in ("latest of 3", "0.json (0 right) was left out: ZOË handed in again", "it repeats 2.json"):
        assert words in Screen(panel).text


def test_the_latest_counts_even_if_it_holds_less():
    store = Progress()
    first = handed_in("Al", solves=True, store=store)
    store.forget("exercise")
    second = json.loads(handed_in("Al", store=store))
    next(each for name, each in second["sections"].items() if "hand-in" in name)["time"] = "2999-01-01T00:00:00Z"
    assert scores(added(json.dumps(second).encode(), first)) == [("Al", 1, 2)]


def test_two_students_never_become_one():
    sams = added(handed_in("Sam"), handed_in("Sam"))
    assert scores(sams) == [("Sam", 1, 1)] * 2 and "both are listed" in sams.problems[0]
    shared = Progress()
    one_computer = added(handed_in("Al", store=shared), handed_in("Bo", store=shared))
    assert scores(one_computer) == [("Al", 1, 1), ("Bo", 1, 1)] and "same saved progress" in one_computer.problems[0]
    first = handed_in("Al", store=shared)
    shared.forget()
    assert len(added(first, handed_in("Al", store=shared)).sheets) == 2


def test_a_file_with_no_id_goes_with_the_one_whose_work_continues_it():
    early, late, other = (version_1(handed_in("Sam", tries)) for tries in ([12], [12, 6], [4]))
    for order in permutations([early, late, other]):
        assert sorted(scores(added(*order))) == [("Sam", 0, 1), ("Sam", 1, 2)]
    assert scores(added(early, handed_in("Sam", [12, 6]))) == [("Sam", 1, 2)]
    copies = added(late, late)
    assert scores(copies) == [("Sam", 1, 1)] and "if two students are called Sam" in copies.problems[0]


def test_an_old_file_is_marked_by_its_first_bet_and_by_any_right_try():
    old = Path(__file__).with_name("homework-1.json").read_bytes()
    (sheet,) = added(old.replace(b'["31"]', b'["40", "31"]').replace(b"[12, 6]", b"[6, 12]")).sheets
    assert [mark.is_right for mark in sheet.marks.values()] == [False, True, True]


def test_only_what_is_read_is_limited_and_every_other_file_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(class_files, "MAX_READ_BYTES", 100_000)
    beside = {"al.ipynb": b"{" + bytes(5_000_000), "photo.jpg": b"\xff\xd8" * 100_000}
    inner = {"bo.zip": zipped({"work.txt": handed_in("Bo")}), "none.zip": zipped({})}
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"di.json": handed_in("Di")})})})
    everything = {**beside, **inner, "a.zip": deep, ".class/Al.json": handed_in("Al"), "__MACOSX/._bo.zip": b"\0\5"}
    (tmp_path / "link").symlink_to(tmp_path)
    marks = marks_of(tmp_path, {"class.zip": zipped(everything), ".late/Cy.json": handed_in("Cy")})
    assert [sheet.student for sheet in marks.sheets] == ["Al", "Bo", "Cy"]
    unread = [f"class.zip/{name}" for name in (*beside, "none.zip", "a.zip/b.zip/c.zip")]
    assert {problem.partition(" was not read")[0] for problem in marks.problems} == {*unread, "link"}
    assert "class.zip/__MACOSX/._bo.zip" in repr(marks)


def test_past_a_limit_the_files_that_were_not_read_are_named(monkeypatch):
    monkeypatch.setattr(class_files, "MAX_READ_BYTES", 4_000_000)
    marks = homework.Marks()
    marks.add("class.zip", zipped({"a.json": handed_in("Al"), "big.json": b"{" * 4_000_001, "last.json": b"{}"}))
    assert len(marks.sheets) == 1
    assert "big.json was not read. It is over" in marks.problems[0] and "last.json was not" in marks.problems[1]


def test_dropped_files_arrive_in_pieces_of_any_size():
    files = {"al.json": handed_in("Al"), "empty": b"", "class.zip": zipped({"bo.json": handed_in("Bo")})}
    listing = json.dumps([["film.zip", 10**9], *([name, len(content)] for name, content in files.items())])
    panel, stream = MarkingPanel(), listing.encode() + b"\n" + b"".join(files.values())
    panel.press("files", b'[["lost.json", 99]]\n{')
    for at in range(0, len(stream), 300):
        panel.press("files_more" if at else "files", stream[at : at + 300])
    assert [sheet.student for sheet in panel.marks.sheets] == ["Al", "Bo"]
    assert [problem.split()[0] for problem in panel.marks.problems] == ["lost.json", "film.zip", "empty"]


def test_a_large_class_is_shown_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr("onelib.panels.homework._PAGE", 2)
    panel = MarkingPanel()
    panel.marks = added(*map(handed_in, ["Zed", "Émile", "Al"]))
    panel.refresh()
    assert "Émile" in panel.markup and "Zed" not in panel.markup
    panel.press("page", "2")
    assert "Émile" not in panel.markup and "Zed" in panel.markup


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
    entries = dict.fromkeys(["name", "question", "tries", "solved", "wrong", "time"], junk)
    sections = dict.fromkeys([*questions(), "student/name", "student/hand-in/1", "bet/other"], entries)
    file = {"format": "onelib-progress", "version": 1, "sections": sections}
    marks = marks_of(tmp_path, {"odd.json": json.dumps(file).encode()})
    assert len(rows_of(marks)) == 1 and marks.sheets[0].score() == 0
    assert "1 student" in Screen(MarkingPanel(tmp_path)).text


def test_damaged_and_repeated_files_are_named_and_the_rest_are_read(tmp_path):
    good, archive = handed_in("Al"), zipped({"class/bo.json": handed_in("Bo"), "__MACOSX/class/._bo.json": b"\0\5"})
    bad = {
        "al (1).json": good.replace(b"\n", b"\r\n"),
        "al-later.json": handed_in("al", [12]),
        "cut.json": good[:90],
        "empty.json": b"",
        "lesson.ipynb": b"{}",
        "photo.jpg": bytes(range(256)),
        "broken.zip": archive[:50],
    }
    marks = marks_of(tmp_path, {"al.json": good, "all.zip": archive, ".DS_Store": b"\0\1", **bad})
    assert [sheet.student.lower() for sheet in marks.sheets] == ["al", "al", "bo"]
    assert sorted(name for name in bad for problem in marks.problems if problem.startswith(name)) == sorted(bad)
    assert sorted(marks.clutter) == [".DS_Store", "all.zip/__MACOSX/class/._bo.json"]
    assert len(marks.problems) == len(bad)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-Al", "@Al", "007", "1/2", "TRUE", "March 3", "#N/A"])
def test_names_stay_text_in_the_csv_and_the_workbook(tmp_path, name):
    marks = marks_of(tmp_path, {"a.json": handed_in(name)})
    assert rows_of(marks)[0]["student"] == f"'{name}"
    marks.to_xlsx(tmp_path / "marks.xlsx")
    student, _, score, *_ = openpyxl.load_workbook(tmp_path / "marks.xlsx").active[2]
    assert (student.value, student.data_type, score.value) == (name, "s", 1)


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
    clicks = [("a2", "You hold a2"), ("b1", "not joined"), ("a1", "another"), ("a3", "front"), ("a2", "already")]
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
