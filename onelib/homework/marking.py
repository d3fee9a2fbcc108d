"""A class's files, read and marked together."""

import csv
import hashlib
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from onelib.core.files import PathLike, checked_path, read_at_most, write_whole
from onelib.core.words import counted, listing
from onelib.homework.sheets import KINDS, Mark, Question, Sheet, marked, one_line, questions
from onelib.learn import progress

MAX_BYTES = 4_000_000  # of one file, or of one zip of files
MAX_FILES = 5_000
NOT_CHEAT_PROOF = (
    "Every mark is worked out again from the moves and answers in the file, and nothing in a file is run. "
    "This is not cheat-proof: a student can copy a friend's file, edit their own, or look the answers up."
)
_MOST_UNPACKED = 100_000_000
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I)


class Marks:
    """A class's homework. Printed, it gives each student's score, the commonest wrong answers and `problems`.

    `sheets` has each student's marks, and `problems` names every file that was damaged, repeated or in doubt.
    """

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.problems: list[str] = []
        self._files: dict[str, str] = {}  # by a digest of what they hold

    @property
    def questions(self) -> list[Question]:
        """Every question of each course and notebook that someone has begun, in the order in which they are set."""
        tried = dict.fromkeys(asked for sheet in self.sheets for asked in sheet.marks)
        topics = {asked.topic for asked in tried}
        return [*dict.fromkeys([*(asked for asked, _ in questions().values() if asked.topic in topics), *tried])]

    def wrong_answers(self, most: int = 3) -> dict[Question, list[tuple[str, int]]]:
        """Each question's commonest wrong answers, and how many students gave them. The most missed comes first."""
        given: dict[Question, Counter[str]] = {asked: Counter() for asked in self.questions}
        for sheet in self.sheets:
            for asked, mark in sheet.marks.items():
                given[asked].update(dict.fromkeys(mark.wrong, 1))
        ranked = sorted(given.items(), key=lambda item: -item[1].total())
        return {asked: answers.most_common(most) for asked, answers in ranked if answers}

    def to_csv(self, path: PathLike) -> None:
        """Write a row for each student, with the mark and the number of tries at each question."""
        write_whole(path, self.csv_bytes())

    def csv_bytes(self) -> bytes:
        """What `to_csv` writes."""
        asked, text = self.questions, io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        titles = (title for each in asked for title in ([str(each)] if each.is_bet else [str(each), f"{each} (tries)"]))
        writer.writerow(["student", "file", "exercises right", *titles])
        for sheet in self.sheets:
            cells = (cell for each in asked for cell in _cells(each, sheet.marks.get(each)))
            writer.writerow([_as_text(sheet.student), _as_text(sheet.file), sheet.score(), *cells])
        return text.getvalue().encode("utf-8-sig")  # the mark tells Excel how to read accents

    def add_folder(self, folder: PathLike) -> None:
        """Read and mark more files."""
        root = checked_path(folder)
        if not root.exists():
            raise ValueError(f"There is no folder called {root}.")
        paths = [root] if root.is_file() else _files_under(root)
        for path in paths:
            name = path.name if path == root else path.relative_to(root).as_posix()
            try:
                self.add(name, read_at_most(path, MAX_BYTES))
            except OSError as error:
                self.problems.append(f"{one_line(name, 200)} was not read. {error.strerror or error}.")
        if not paths:
            self.problems.append(f"{root} holds no files.")

    def add(self, name: str, content: bytes, *, may_be_zip: bool = True) -> None:
        """Mark one more file, or a zip of them."""
        name = one_line(name, 200)
        try:
            if len(content) > MAX_BYTES:
                raise ValueError(f"It is over the limit of {MAX_BYTES:,} bytes.")
            if may_be_zip and name.lower().endswith(".zip"):
                self._add_zip(name, content)
            elif name.lower().endswith(".ipynb"):
                raise ValueError('It is a notebook. Ask for the file that "Download my homework" makes.')
            else:
                self._add_sheet(name, progress.read(content))
        except ValueError as error:
            self.problems.append(f"{name} was not read. {error}")

    def _add_zip(self, name: str, content: bytes) -> None:
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except Exception as error:  # a damaged zip can raise nearly anything
            raise ValueError("It is not a zip that can be opened.") from error
        members = [each for each in archive.infolist() if not each.is_dir() and _is_wanted(each.filename)]
        if len(members) > MAX_FILES or sum(each.file_size for each in members) > _MOST_UNPACKED:
            raise ValueError(f"It unpacks to more than {MAX_FILES:,} files or {_MOST_UNPACKED:,} bytes.")
        for member in members:
            try:
                with archive.open(member) as file:
                    unpacked = file.read(MAX_BYTES + 1)
            except Exception:
                self.problems.append(f"{name}/{one_line(member.filename, 200)} was not read. It is damaged or locked.")
            else:
                self.add(f"{name}/{member.filename}", unpacked, may_be_zip=False)

    def _add_sheet(self, name: str, contents: progress.Contents) -> None:
        sections = {key: each for key, each in contents.sections.items() if key.partition("/")[0] in KINDS}
        digest = hashlib.sha256(json.dumps(sections, sort_keys=True).encode()).hexdigest()
        if digest in self._files:
            self.problems.append(f"{name} was left out: it repeats {self._files[digest]}.")
            return
        self._files[digest] = name
        sheet = marked(sections, name)
        if contents.damaged:
            self.problems.append(f"{name} is partly damaged, and lacks {listing(list(contents.damaged[:5]))}.")
        if not sheet.student:
            self.problems.append(f"{name} has no student's name, so it is listed under its own.")
            sheet = sheet._replace(student=name)
        if twin := next((each for each in self.sheets if each.student.casefold() == sheet.student.casefold()), None):
            self.problems.append(f"{name} and {twin.file} are both from {sheet.student}, and differ. Both are listed.")
        self.sheets.append(sheet)
        self.sheets.sort(key=lambda each: each.student.casefold())

    def __repr__(self) -> str:
        total = sum(not asked.is_bet for asked in self.questions)
        lines = [counted(len(self.sheets), "student") + "."]
        lines += (f"  {sheet.student}: {sheet.score()} of {total} right" for sheet in self.sheets)
        wrong = [f"  {asked}: {tally(answers)}" for asked, answers in self.wrong_answers().items()]
        return "\n".join([*lines, *["Commonest wrong answers:"] * bool(wrong), *wrong, *self.problems, NOT_CHEAT_PROOF])


def mark(folder: PathLike) -> Marks:
    """Mark every homework file in a folder and below it, or in a zip. A bad file is named, and the rest are read."""
    marks = Marks()
    marks.add_folder(folder)
    return marks


def tally(answers: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{answer} ({counted(students, 'student')})" for answer, students in answers)


def _files_under(root: Path) -> list[Path]:
    found = []
    for path in root.rglob("*"):
        if path.is_file() and _is_wanted(path.relative_to(root).as_posix()):
            found.append(path)
        if len(found) > MAX_FILES:
            raise ValueError(f"{root} holds over {MAX_FILES:,} files. Name the folder that has only the homework.")
    # The shortest name first, so that "Al (1).json" is the one called a repeat of "Al.json".
    return sorted(found, key=lambda path: (len(path.name), path))


def _is_wanted(name: str) -> bool:
    """Not one of the hidden files that systems leave in folders and zips."""
    return not any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


def _cells(asked: Question, mark: Mark | None) -> list[object]:
    verdict = {True: "right", False: "wrong", None: "picked"}[mark.is_right] if mark else ""
    if asked.is_bet:
        return [f"{verdict}: {mark.answer}" if mark else ""]
    return [verdict, mark.tries if mark else 0]


def _as_text(words: str) -> str:
    return f"'{words}" if _NOT_TEXT.match(words) else words
