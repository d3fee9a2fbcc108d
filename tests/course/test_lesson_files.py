"""A teacher's own course: its file, the analysis board that writes it, and the site that opens it."""

import random
import re
from pathlib import Path

import pytest

from onelib import Match, doubleup, homework, oneup
from onelib.games import GAMES
from onelib.homework.courses import read_course
from onelib.learn.progress import Progress, using
from onelib.panels.analysis import AnalysisPanel
from onelib.panels.course import CoursePanel
from onelib.site import links
from onelib.site.pages import PAGES
from onelib.widgets import Course
from tests.harness.kernels import ROOT
from tests.homework.students import handed_in
from tests.panels.screen import Screen, click

FILES = {game: Path(__file__).with_name("version-1") / f"{game}.toml" for game in GAMES}
TEXT = FILES["oneup"].read_text(encoding="utf-8")


def solve(course, move):
    for hole in move.split("-"):
        click(course, "stage.hole", hole)


def test_the_first_version_still_opens_and_keeps_its_progress_in_the_same_place():
    sections = [task.section(game) for game in GAMES for task in read_course(FILES[game].read_bytes()).tasks]
    assert sections == [
        "exercise/oneup/row/c67c8eb50b",
        "exercise/oneup/green/96ba7a6444",
        "exercise/oneup/place/c3162f2c9d",
        "exercise/doubleup/stack/b91bd77734",
        "exercise/doubleup/throw/265183656a",
    ]
    green = read_course(TEXT).tasks[1]
    assert green.state.rules == oneup.Rules(counter_max=None) and "green's four" in green.judge("c2-c1 b2-b1").text


@pytest.mark.parametrize("game", GAMES)
def test_our_own_files_open_as_a_teachers_and_a_students_copy_sets_the_same_tasks(game):
    course = read_course((ROOT / "onelib" / game / "lessons.toml").read_bytes(), game)
    page = PAGES[f"{game}/course"]
    copy = links.panel_from(page, links.link_to(page, page.make(text=course.text)).rpartition("/")[2])._own
    assert "\nanswer" not in copy.text and len(course.tasks) > 10
    for task, copied in zip(course.tasks, copy.tasks, strict=True):
        assert (copied.section(game), copied.par, copied.solution) == (task.section(game), task.par, ())
        assert copied.judge(task.solution).is_solved


def test_the_manuals_examples_open():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/lessons.md").read_text(encoding="utf-8"), re.DOTALL)
    assert [read_course(example).game for example in examples] == list(GAMES)


@pytest.mark.parametrize(
    ("right", "slip", "said"),
    [
        ('["d2-d3"]', '["c3-d3"]', "Line 15 .* does not solve 'row'.* not lined up"),
        ('["d2-d3"]', '["d2-c3"]', r"Line 15 .*\(U4\)"),
        ('["d2-d3"]', '"d2-d3"', r"Line 15 .*answer must be a \[list\]"),
        ('answer = ["d2-d3"]', "", "Line 8 .*'answer' is missing"),
        ("hints =", "hint =", "Line 16 .*'hint' is not a known field"),
        ('"A row"', "“A row”", "Line 10 .* quotes straight"),
        ("RRR.y", "RRR.", "Line 13 .*Row 2"),
        ("counter = 2", "counter = 0", "Line 24 .*counter must be"),
        ("counter = 2", "counter = 31", "Line 23 .*at most 30 moves"),
        ('"green"', '"row"', "Line 21 .*called 'row' too"),
        ("wins = true", "win = true", "Line 14 .*'win' is not a known field"),
        ("wins = true", "wins = false", "Line 14 .*only be true"),
        ("b1 =", "z9 =", "Line 37 .*no hole called 'z9'"),
        ("counter_max", "top", "Line 26 .*'top' is not a known"),
        ("U7", "D7", "Line 18 .*not 'D7'"),
        ("version = 1", "version = 2\nnew = 1", "Line 1 .*Update onelib"),
        ('"oneup"', '"chess"', "Line 2 .*game must be"),
        ("A row", "x" * 2001, "Line 10 .*limit of 2,000"),
        ("A row", "x" * 100_000, "limit of 100,000 bytes"),
        ('"A row"', "[" * 5_000, "nested too deeply"),
        ("moral", "a." * 300 + "a", "Line 17 .*limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_gets_its_line_and_cause(right, slip, said):
    with pytest.raises(ValueError, match=said):
        read_course(TEXT.replace(right, slip, 1))


@pytest.mark.parametrize("game", GAMES)
def test_no_value_in_any_field_gets_past_the_reader_as_a_crash(game):
    lines = FILES[game].read_text(encoding="utf-8").splitlines()
    for at, line in enumerate(lines):
        for cut in (place + 2 for place, sign in enumerate(line) if sign == "="):
            for junk in ("[]", "{}", "-1", "1.5", '""', "[[1]]", "{ a = 1 }", "2020-01-01", "true"):
                changed = line[:cut] + junk + " }" * line[:cut].count("{")
                try:
                    assert read_course(read_course("\n".join([*lines[:at], changed, *lines[at + 1 :]])).for_students())
                except ValueError as error:
                    assert str(error).startswith("Line ")


def test_a_file_may_be_saved_in_any_usual_way_and_its_words_stay_text(tmp_path):
    words = "<img src=x> & é"
    text = TEXT.replace("A row", words + "\\u0001").replace("Week 1", words).replace("Look at row 3.", words)
    (tmp_path / "file.toml").write_text(text.replace(" = ", "\xa0=\xa0"), encoding="utf-16", newline="\r\n")
    course = Course("oneup", lessons=tmp_path / "file.toml")
    click(course, "hint")
    assert "<img" not in course.markup and Screen(course).text.count(words) == 2 and course.picture()
    with pytest.raises(ValueError, match="for ONE UP, not for Double Up"):
        Course("doubleup", lessons=tmp_path / "file.toml")


def test_a_link_opens_it_without_answers_and_it_is_marked_apart_from_ours():
    page = PAGES["oneup/course"]
    with using(Progress()) as teacher:
        panel = page.make()
        panel.press("upload", FILES["doubleup"].read_bytes())
        assert "not for ONE UP" in panel.markup
        panel.press("upload", TEXT.encode())
        tail = links.link_to(page, panel).rpartition("/")[2]
    with using(Progress()) as student:
        course = links.panel_from(page, tail)
        click(course, "hint")
        assert not Screen(course).controls("hint") and "d2-d3" not in student.dumps()
        solve(course, "d2-d3")
        assert page.make().solved == ("row",) and CoursePanel("oneup").solved == ()
    work, marks = handed_in("Al", (), store=student), homework.Marks()
    marks.add("al.json", work)
    assert marks.sheets[0].score() == 0 and "key lacks" in marks.problems[0]
    for key in (TEXT.encode(), handed_in("Teacher", (), store=teacher)):
        for content, score in ((work, 1), (work.replace(b"d2-d3", b"c3-d3"), 0)):
            marks = homework.Marks()
            marks.add("al.json", content)
            marks.add_key("key", key)
            assert (marks.sheets[0].score("Week 1"), len(marks.questions), marks.problems) == (score, 3, [])


def made(board):
    click(board, "make")
    click(board, "maker.add")
    click(board, "maker.download")
    click(board, "maker.close")
    return read_course(board.outbox[-2][1][0]).tasks


def test_the_board_adds_the_turn_on_show_to_a_course():
    start = oneup.position(".RPG./GRYGY/YRRPP/P..YG", counter=2)
    board = AnalysisPanel(Match(start, ["c2-c1"]))
    board.press("line", "c1-b1")
    (whole,) = made(board)
    assert (whole.state, whole.solution, whole.goal) == (start, ("c2-c1", "c1-b1"), "Win on this turn.")
    click(board, "nudge", -1)
    assert [task.solution for task in made(board)] == [whole.solution, ("c1-b1",)]
    for unfinished, said in ((Match(start), "on the board first"), (Match(start, ["c2-c1"]), "end of the turn")):
        click(board := AnalysisPanel(unfinished), "make")
        assert said in board.markup and not Screen(board).controls("maker.add")


@pytest.mark.parametrize(
    "start",
    [
        oneup.start(oneup.Rules(players=3, advanced=True, counter_max=None)),
        doubleup.deal(4, 3),
        doubleup.deal(2, 2, doubleup.Rules(target=50)),
    ],
    ids=["oneup", "doubleup", "scoring"],
)
def test_any_turn_of_a_game_makes_an_exercise_that_starts_there(start):
    rng, match, count = random.Random(1), Match(start), 0
    while match.length < 18 and not match.state.is_over:
        before = match.state
        while match.state.to_move == before.to_move and not match.state.is_over:
            match.play(rng.choice(list(match.state.legal_moves())))
        (task,) = made(AnalysisPanel(match))
        assert task.state == before and task.judge(task.solution).is_solved
        count += 1
    assert count > 8


def test_a_defence_must_stop_a_win_of_several_moves():
    start = oneup.position(".GPR./RGYRY/YGGPP/P..YR", counter=2)
    (task,) = made(AnalysisPanel(Match(start, ["a1-b1", "a2-a1"])))
    assert "no win" in task.goal and "can still win, with" in task.judge("d4-e4 d3-d4").text
