"""Handing homework in, and marking it."""

import json
import re
import textwrap
from collections import Counter

from onelib.core.files import PathLike
from onelib.core.words import counted
from onelib.homework.marking import MAX_BYTES, NOT_CHEAT_PROOF, Marks, tally
from onelib.homework.sheets import KINDS, MAX_NAME, STUDENT, Mark, Question, marked, one_line
from onelib.panels.base import Panel
from onelib.panels.markup import button, fold, heading, note, paragraph, row, select, text_field
from onelib.panels.parts.stand_ins import stand_in
from onelib.views.svg import escape, tag

_ALL = "All topics"
_ABOUT = (
    "Type your name, download one small file, and send it to your teacher. It holds your name, and your exercises, "
    "bets and tries from every lesson that you have done here."
)


class HandInPanel(Panel):
    """A student types a name, and downloads one file of their exercises, bets and tries."""

    def __init__(self) -> None:
        super().__init__()
        self.recall()
        self.refresh()

    def recall(self) -> None:
        self._student, self._note = one_line(self.progress.get(STUDENT).get("name")), ""

    def do_name(self, typed: str) -> None:
        self.progress.put(STUDENT, {"name": one_line(typed)})
        self.recall()

    def do_download(self, _: str) -> None:
        if not self._student:
            self._note = note("Type your name first, so that your teacher knows whose this is.", "bad")
            return
        self.progress.put(STUDENT, {"name": self._student})
        sheet = marked(self.progress.contents(*KINDS).sections, "")
        if not sheet.marks:
            self._note = note("There is nothing to hand in yet. Try an exercise or place a bet first.", "bad")
            return
        filename = "-".join(["homework", *re.findall(r"\w+", self._student[:40])]) + ".json"
        self.download(filename, self.progress.dumps(*KINDS))
        bets = sum(asked.is_bet for asked in sheet.marks)
        words = (
            f"{filename} holds {counted(len(sheet.marks) - bets, 'exercise')} ({sheet.score()} right) and "
            f"{counted(bets, 'bet')}. If you do more, download it again."
        )
        self._note = note(words, "good", title="Downloaded.")
        self.announce(words)

    def render(self) -> str:
        name = text_field("Your name", "name", self._student, enter="download", maxlength=MAX_NAME)
        controls = row(name, button("Download my homework", "download", primary=True))
        return heading("Hand in your homework") + paragraph(_ABOUT) + controls + self._note

    def picture(self) -> str:
        return stand_in("Hand in your homework", _ABOUT)


class MarkingPanel(Panel):
    """A teacher drops the class's homework files here, or names their `folder`. `marks` holds the result.

    A page that others can reach passes `reads_folders=False`, and then only what is dropped is read.
    """

    style_sheets = ("questions.css",)

    def __init__(self, folder: PathLike | None = None, *, reads_folders: bool = True) -> None:
        self.marks, self._reads_folders = Marks(), reads_folders
        if folder is not None:
            self.marks.add_folder(folder)
        super().__init__()
        self._folder, self._topic, self._refusal = "", _ALL, ""
        self.refresh()

    def do_files(self, packed: bytes) -> None:
        """base.js sends a line of JSON that lists each file's name and size, and then their bytes."""
        listed, _, content = packed.partition(b"\n")
        at, self._refusal = 0, ""
        for name, size in json.loads(listed):
            self.marks.add(name, content[at : at + size])
            at += size
        self.announce(f"{counted(len(self.marks.sheets), 'student')} marked.")

    def do_folder(self, typed: str) -> None:
        self._folder = typed

    def do_read(self, _: str) -> None:
        if not self._reads_folders:
            raise ValueError("This page reads only the files that are dropped on it.")
        self._refusal = "" if (folder := self._folder.strip().strip('"')) else "Type the folder's name first."
        try:
            if folder:
                self.marks.add_folder(folder)
        except (OSError, ValueError) as error:
            self._refusal = str(error)

    def do_topic(self, topic: str) -> None:
        self._topic = topic

    def do_csv(self, _: str) -> None:
        self.download("marks.csv", self.marks.csv_bytes())

    def do_clear(self, _: str) -> None:
        self.marks, self._topic, self._refusal = Marks(), _ALL, ""

    def picture(self) -> str:
        # No names: a teacher's notebook may be shared with its outputs.
        return stand_in("Mark homework", f"Drop the class's files here, or name their folder. {NOT_CHEAT_PROOF}")

    def render(self) -> str:
        marks, words = self.marks, "Drop the class's files or a zip of them here, or click to choose them"
        chooser = tag("input", type="file", multiple=True, data_action="files", data_limit=MAX_BYTES)
        label = "Or their folder, on the computer that runs Python"
        folder = text_field(label, "folder", self._folder, enter="read") + button("Read the folder", "read")
        problems = tag("ul", *(tag("li", escape(problem)) for problem in marks.problems), class_="ol-scroll")
        return "".join(
            [
                heading("Mark homework"),
                tag("label", escape(words), chooser, class_="ol-drop"),
                row(
                    folder if self._reads_folders else "",
                    button("Download the CSV", "csv", primary=True, disabled=not marks.sheets),
                    button("Clear", "clear", disabled=not marks.sheets and not marks.problems),
                ),
                note(self._refusal, "bad"),
                paragraph(NOT_CHEAT_PROOF, quiet=True),
                fold("Files to look at", problems, is_open=True) if marks.problems else "",
                self._results() if marks.sheets else "",
            ]
        )

    def _results(self) -> str:
        every = self.marks.questions
        topics = list(dict.fromkeys(asked.topic for asked in every))
        shown = [asked for asked in every if self._topic in (_ALL, asked.topic)]
        wrong = [
            tag("tr", tag("td", escape(asked)), tag("td", escape(tally(answers))))
            for asked, answers in self.marks.wrong_answers().items()
            if asked in shown
        ]
        return "".join(
            [
                row(
                    heading(counted(len(self.marks.sheets), "student")),
                    select("Show", "topic", [_ALL, *topics], self._topic),
                ),
                self._table(shown),
                paragraph(
                    "✓ right, ✗ wrong, · not tried. A number counts the tries. Bets are not in the score.", quiet=True
                ),
                heading("The commonest wrong answers"),
                _scrolled(wrong, "Wrong answers") if wrong else paragraph("Nobody gave a wrong answer."),
            ]
        )

    def _table(self, shown: list[Question]) -> str:
        sheets, topic = self.marks.sheets, None if self._topic == _ALL else self._topic
        exercises = sum(not asked.is_bet for asked in shown)
        spans = Counter(asked.topic for asked in shown)
        titles = (tag("th", tag("span", escape(textwrap.shorten(each.title, 30))), title=str(each)) for each in shown)
        right = (sum(bool(sheet.marks[each].is_right) for sheet in sheets if each in sheet.marks) for each in shown)
        rows = [
            tag("tr", tag("td"), tag("td"), *(tag("th", escape(name), colspan=spans[name]) for name in spans)),
            tag("tr", tag("th", "Student"), tag("th", f"Of {exercises}"), *titles, class_="ol-titles"),
        ]
        for sheet in sheets:
            name = tag("th", escape(sheet.student), title=sheet.file, scope="row")
            cells = (_mark(sheet.marks.get(asked)) for asked in shown)
            rows.append(tag("tr", name, tag("td", str(sheet.score(topic))), *cells))
        rows.append(tag("tr", tag("th", "Total ✓"), tag("td"), *(tag("td", str(count)) for count in right)))
        return _scrolled(rows, "Students by exercise", "ol-marks")


def _mark(mark: Mark | None) -> str:
    if mark is None:
        return "<td>·</td>"
    sign, tone = {True: ("✓", "ol-right"), False: ("✗", "ol-wrong"), None: (mark.answer, None)}[mark.is_right]
    return tag("td", escape(sign), f" {mark.tries}" * (mark.tries > 1), class_=tone, title=mark.answer)


def _scrolled(rows: list[str], label: str, kind: str = "") -> str:
    table = tag("table", *rows, class_=f"ol-table {kind}".strip())
    return tag("div", table, class_="ol-scroll", role="region", aria_label=label, tabindex=0, data_key=label)
