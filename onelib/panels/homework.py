"""Handing homework in, and marking it."""

import json
import re
import textwrap
from collections import Counter, deque

from onelib.core.files import PathLike
from onelib.core.words import counted, listing
from onelib.homework.class_files import MAX_BYTES, MAX_ZIP_BYTES
from onelib.homework.marking import NOT_CHEAT_PROOF, Marks, OwnKey, name_key, tally
from onelib.homework.sheets import KINDS, MAX_NAME, STUDENT, Item, Mark, Marker, MarkSheet, hand_in, key_in, one_line
from onelib.panels.base import Panel
from onelib.panels.markup import box, button, fold, heading, note, paragraph, row, select, stand_in, text_field, upload
from onelib.views.svg import escape, tag

_ALL = "All topics"
_PAGE = 200  # students on screen at once
_MOST_NAMED = 5_000  # files in a list on screen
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
        self.progress.update(STUDENT, name=one_line(typed))
        self.recall()

    def do_download(self, _: str) -> None:
        if not self._student:
            self._note = note("Type your name first, so that your teacher knows whose this is.", "bad")
            return
        self.progress.update(STUDENT, name=self._student)
        sections = self.progress.contents(*KINDS).sections
        sheet = Marker(own := key_in(sections)).marked(sections, "")
        if not (sheet.marks or own):  # a teacher need not answer their own questions to make a key
            self._note = note("There is nothing to hand in yet. Try an exercise or place a bet first.", "bad")
            return
        filename = "-".join(["homework", *re.findall(r"\w+", self._student[:40])]) + ".json"
        self.download(filename, hand_in(self.progress))
        bets = sum(asked.is_bet for asked in sheet.marks)
        words = (
            f"{filename} holds {counted(len(sheet.marks) - bets, 'exercise')} ({sheet.score()} right) and "
            f"{counted(bets, 'bet')}. If you do more, hand in again: the latest counts."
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

    `key` adds your own questions to ours, as it does in `homework.mark`.
    A page that others can reach passes `reads_folders=False`, and then only what is dropped is read.
    """

    def __init__(self, folder: PathLike | None = None, *, key: OwnKey = None, reads_folders: bool = True) -> None:
        self.marks, self._reads_folders = Marks(key), reads_folders
        if folder is not None:
            self.marks.add_folder(folder)
        super().__init__()
        self._folder, self._topic, self._refusal, self._first = "", _ALL, "", 0
        self._awaited: deque[tuple[str, int]] = deque()  # the names and sizes of files that are on their way
        self._arrived = bytearray()
        self.refresh()

    def do_files(self, packed: bytes) -> None:
        """base.js sends a line of JSON that lists each file's name and size, then the bytes of those within the limit.

        This gets the first piece of that, and `do_files_more` each of the others.
        """
        listed, _, content = packed.partition(b"\n")
        for name, _ in self._awaited:
            self.marks.refuse(name, "It never arrived. Drop it again.")
        self._awaited, self._arrived, self._refusal = deque(), bytearray(), ""
        for name, size in json.loads(listed):
            if size > MAX_ZIP_BYTES:
                self.marks.refuse(name, f"It is over the limit of {MAX_ZIP_BYTES:,} bytes. Unpack it, or split it.")
            else:
                self._awaited.append((name, size))
        self.do_files_more(content)

    def do_files_more(self, content: bytes) -> None:
        self._arrived += content
        while self._awaited and len(self._arrived) >= self._awaited[0][1]:
            name, size = self._awaited.popleft()
            self.marks.add(name, bytes(memoryview(self._arrived)[:size]))
            del self._arrived[:size]
        if not self._awaited:
            self._arrived.clear()
            self.announce(f"{counted(len(self.marks.sheets), 'student')} marked.")

    def do_key(self, content: bytes) -> None:
        try:
            self.marks.add_key("That file", content)
            self._refusal = ""
        except ValueError as error:
            self._refusal = str(error)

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

    def do_page(self, first: str) -> None:
        self._first = int(first)

    def do_xlsx(self, _: str) -> None:
        self.download("marks.xlsx", self.marks.xlsx_bytes())

    def do_csv(self, _: str) -> None:
        self.download("marks.csv", self.marks.csv_bytes())

    def do_clear(self, _: str) -> None:
        self.marks.clear()
        self._topic, self._refusal, self._first = _ALL, "", 0

    def picture(self) -> str:
        # No names: a teacher's notebook may be shared with its outputs.
        return stand_in("Mark homework", f"Drop the class's files here, or name their folder. {NOT_CHEAT_PROOF}")

    def render(self) -> str:
        marks, words = self.marks, "Drop the class's files or a zip of them here, or choose them"
        chooser = tag("input", type="file", multiple=True, data_action="files", data_limit=MAX_ZIP_BYTES)
        label = "Or their folder, on the computer that runs Python"
        folder = text_field(label, "folder", self._folder, enter="read") + button("Read the folder", "read")
        problems, own = marks.problems, Counter(asked.topic for asked in marks.own_questions)
        keyed = listing([f"{counted(count, 'question')} of {topic}" for topic, count in own.items()])
        about_key = (
            f"The key also has {keyed}." if own else "For your own questions: your own homework, or a lessons file."
        )
        return "".join(
            [
                heading("Mark homework"),
                tag("label", escape(words), chooser, class_="ol-drop"),
                row(folder) if self._reads_folders else "",
                row(upload("Add a key", "key", MAX_BYTES), paragraph(about_key, quiet=True)),
                row(
                    button("Download the workbook", "xlsx", primary=True, disabled=not marks.sheets),
                    button("Download the CSV", "csv", disabled=not marks.sheets),
                    button("Clear", "clear", disabled=not (marks.sheets or problems or marks.clutter)),
                ),
                note(self._refusal, "bad"),
                note(f"{counted(len(self._awaited), 'file')} still to arrive." if self._awaited else ""),
                paragraph(NOT_CHEAT_PROOF, quiet=True),
                fold("Files to look at", _listed(problems), is_open=True) if problems else "",
                fold("Hidden files that are not homework", _listed(marks.clutter)) if marks.clutter else "",
                self._results() if marks.sheets else "",
            ]
        )

    def _results(self) -> str:
        every = self.marks.questions
        students = len(self.marks.sheets)
        pages = {str(at): f"{at + 1:,} to {min(at + _PAGE, students):,}" for at in range(0, students, _PAGE)}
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
                    heading(counted(students, "student")),
                    select("Show", "topic", [_ALL, *topics], self._topic),
                    select("Students", "page", pages, str(self._first)) if len(pages) > 1 else "",
                ),
                self._table(shown),
                paragraph(
                    "✓ right, ✗ wrong, · not tried. A number counts the tries. Bets are not in the score.", quiet=True
                ),
                heading("The commonest wrong answers"),
                _scrolled(wrong, "Wrong answers") if wrong else paragraph("Nobody gave a wrong answer."),
            ]
        )

    def _table(self, shown: list[Item]) -> str:
        sheets, topic = self.marks.sheets, None if self._topic == _ALL else self._topic
        exercises = sum(not asked.is_bet for asked in shown)
        names = Counter(name_key(sheet.student) for sheet in sheets)
        spans = Counter(asked.topic for asked in shown)
        titles = (tag("th", tag("span", escape(textwrap.shorten(each.title, 30))), title=str(each)) for each in shown)
        right = (sum(bool(sheet.marks[each].is_right) for sheet in sheets if each in sheet.marks) for each in shown)
        rows = [
            tag("tr", tag("td") * 3, *(tag("th", escape(name), colspan=spans[name]) for name in spans)),
            tag(
                "tr",
                tag("th", "Student"),
                tag("th", f"Of {exercises}"),
                tag("th", "Handed in"),
                *titles,
                class_="ol-titles",
            ),
        ]
        for sheet in sheets[self._first : self._first + _PAGE]:
            name = tag("th", escape(sheet.student), title=sheet.file, scope="row")
            handed_in = _handed_in(sheet, has_namesake=names[name_key(sheet.student)] > 1)
            cells = (_mark(sheet.marks.get(asked)) for asked in shown)
            rows.append(tag("tr", name, tag("td", str(sheet.score(topic))), handed_in, *cells))
        rows.append(tag("tr", tag("th", "Total ✓"), tag("td") * 2, *(tag("td", str(count)) for count in right)))
        return _scrolled(rows, "Students by exercise", "ol-marks")


def _listed(lines: list[str]) -> str:
    more = [f"And {len(lines) - _MOST_NAMED:,} more: print(marks) lists them all."] if len(lines) > _MOST_NAMED else []
    return tag("ul", *(tag("li", escape(line)) for line in [*lines[:_MOST_NAMED], *more]), class_="ol-scroll")


def _handed_in(sheet: MarkSheet, *, has_namesake: bool) -> str:
    latest = paragraph(f"latest of {sheet.hand_ins}", quiet=True) if sheet.hand_ins > 1 else ""
    file = paragraph(sheet.file if len(sheet.file) <= 40 else f"…{sheet.file[-39:]}", quiet=True)
    return tag("td", sheet.when or "no date", latest, file if has_namesake else "")


def _mark(mark: Mark | None) -> str:
    if mark is None:
        return "<td>·</td>"
    sign, tone = {True: ("✓", "ol-right"), False: ("✗", "ol-wrong"), None: (mark.answer, None)}[mark.is_right]
    return tag("td", escape(sign), f" {mark.tries}" * (mark.tries > 1), class_=tone, title=mark.answer)


def _scrolled(rows: list[str], label: str, kind: str = "") -> str:
    table = tag("table", *rows, class_=f"ol-table {kind}".strip())
    return box("ol-scroll", table, role="region", aria_label=label, tabindex=0, data_key=label)
