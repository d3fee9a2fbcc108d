"""A class's files, marked together."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from onelib.core.files import PathLike, checked_path, read_at_most, write_whole
from onelib.core.reading.spreadsheets import workbook_bytes
from onelib.core.words import counted, listing
from onelib.homework.answers import Key, check_own_name
from onelib.homework.class_files import MAX_BYTES, ClassFiles, Found, NotHomeworkError, is_json
from onelib.homework.courses import read_course
from onelib.homework.sheets import (
    NOT_IN_KEY,
    Item,
    Mark,
    Marker,
    MarkingKey,
    MarkSheet,
    key_in,
    key_to_course,
    one_line,
)
from onelib.learn import progress

NOT_CHEAT_PROOF = (
    "Every mark is worked out again from the moves and answers in the file, and nothing in a file is run. "
    "This is not cheat-proof: a student can copy a friend's file, edit their own, or look the answers up."
)
MAX_OTHER_BETS = 200
_MOST_NAMESAKES = 50  # with whom a file that has no id is compared
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I)

OwnKey = PathLike | Sequence[PathLike] | Mapping[str, object] | None


class Marks:
    """A class's homework. Printed, it gives each student's score, the commonest wrong answers and `problems`.

    `sheets` has each student's marks, and `problems` names every file that was not counted or is in doubt.
    `clutter` names the hidden files that are not homework. `key` adds your own questions to ours: see `mark`.
    """

    def __init__(self, key: OwnKey = None) -> None:
        self.clutter: list[str] = []
        self._own: MarkingKey = {}
        self._marker = Marker({})
        self._files: list[tuple[str, bytes]] = []  # to mark again by a key that comes later
        self._hand_ins: list[MarkSheet] = []
        self._faults: list[str] = []
        if isinstance(key, Mapping):
            self._learn(_key_of(key))
            return
        for path in map(checked_path, key if isinstance(key, list | tuple) else [] if key is None else [key]):
            self.add_key(path.name, read_at_most(path, MAX_BYTES))

    @property
    def own_questions(self) -> list[Item]:
        """Those that your key adds."""
        return [asked for asked, _ in self._own.values()]

    def add_key(self, name: str, content: bytes) -> None:
        """Add your own homework file, or a lessons file, to the key, and mark everything again."""
        try:
            key = key_in(progress.read(content).sections) if is_json(content) else key_to_course(read_course(content))
            if not key:
                raise ValueError("It has no question of your own. Run your notebook or open your course, then hand in.")
        except ValueError as error:
            raise ValueError(f"{_file_name(name)} is no key. {error}") from None
        self._learn(key)

    def _learn(self, key: MarkingKey) -> None:
        self._own = {**self._own, **key}
        self._marker, files = Marker(self._own), self._files
        self._files, self._hand_ins = [], []
        self._take(files)

    @property
    def sheets(self) -> list[MarkSheet]:
        return self._counted[0]

    @property
    def problems(self) -> list[str]:
        unknown = list(dict.fromkeys(asked.title for asked in self.questions if asked.topic == NOT_IN_KEY))
        words = f"Not scored, since the key lacks them: {listing(unknown[:8])}. Add your own homework file as a key."
        return [*dict.fromkeys([*[words] * bool(unknown), *self._counted[1], *self._faults])]

    @cached_property
    def _counted(self) -> tuple[list[MarkSheet], list[str]]:
        return _latest_of_each(self._hand_ins)

    @property
    def questions(self) -> list[Item]:
        """Every question of each course and notebook that someone has begun, in the order in which they are set."""
        tried = Counter(asked for sheet in self.sheets for asked in sheet.marks)
        topics = {asked.topic for asked in tried}
        in_key = dict.fromkeys(asked for asked, _ in self._marker.key.values() if asked.topic in topics)
        others = [asked for asked, _ in tried.most_common() if asked not in in_key]
        by_topic = defaultdict(list)
        for asked in [*in_key, *others[:MAX_OTHER_BETS]]:
            by_topic[asked.topic].append(asked)
        return [asked for together in by_topic.values() for asked in together]

    def wrong_answers(self, most: int = 3) -> dict[Item, list[tuple[str, int]]]:
        """Each question's commonest wrong answers, and how many students gave them. The most missed comes first."""
        given: dict[Item, Counter[str]] = {asked: Counter() for asked in self.questions}
        for sheet in self.sheets:
            for asked, mark in sheet.marks.items():
                for answer in dict.fromkeys(mark.wrong):
                    given[asked][answer] += 1
        ranked = sorted(given.items(), key=lambda item: -item[1].total())
        return {asked: answers.most_common(most) for asked, answers in ranked if answers}

    def to_csv(self, path: PathLike) -> None:
        """Write a row for each student, with the mark and the number of tries at each question."""
        write_whole(path, self.csv_bytes())

    def to_xlsx(self, path: PathLike) -> None:
        """Write the same table as a workbook."""
        write_whole(path, self.xlsx_bytes())

    def csv_bytes(self) -> bytes:
        """What `to_csv` writes."""
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(self._rows(_as_text))
        return text.getvalue().encode("utf-8-sig")  # the mark tells Excel how to read accents

    def xlsx_bytes(self) -> bytes:
        """What `to_xlsx` writes."""
        return workbook_bytes(self._rows(str), frozen_at="B2")

    def _rows(self, typed: Callable[[str], str]) -> Iterator[list[str | int]]:
        """`typed` is given each cell that begins with someone's own words."""
        asked = self.questions
        titles = (title for each in asked for title in ([str(each)] if each.is_bet else [str(each), f"{each} (tries)"]))
        yield ["student", "file", "exercises right", "handed in", "hand-ins", *map(typed, titles)]
        for sheet in self.sheets:
            cells = (cell for each in asked for cell in _cells(each, sheet.marks.get(each)))
            yield [typed(sheet.student), typed(sheet.file), sheet.score(), sheet.when, sheet.hand_ins, *cells]

    def clear(self) -> None:
        """Forget the files, and keep the key."""
        self.clutter, self._faults, self._files = [], [], []
        self._learn({})

    def add_folder(self, folder: PathLike) -> None:
        """Read and mark more files."""
        self._take(ClassFiles().in_folder(checked_path(folder)))

    def add(self, name: str, content: bytes) -> None:
        """Mark one more file, or a zip of them."""
        self._take(ClassFiles().in_file(name, lambda: io.BytesIO(content)))

    def refuse(self, name: str, cause: str) -> None:
        """Name a file among the `problems`."""
        self._faults.append(f"{_file_name(name)} was not read. {cause}")

    def _take(self, files: Iterable[Found]) -> None:
        vars(self).pop("_counted", None)
        for name, content in files:
            if isinstance(content, NotHomeworkError) and re.search(r"(^|/)(\.|__MACOSX)", name):
                self.clutter.append(_file_name(name))
            elif isinstance(content, ValueError):
                self.refuse(name, str(content))
            else:
                try:
                    self._add_homework(_file_name(name), content)
                except ValueError as error:
                    self.refuse(name, str(error))

    def _add_homework(self, name: str, content: bytes) -> None:
        sections, damaged = progress.read(content)
        sheet = self._marker.marked(sections, name)
        if damaged:
            self._faults.append(f"{name} is partly damaged, and lacks {listing(list(damaged[:5]))}.")
        if not sheet.student:
            self._faults.append(f"{name} has no student's name, so it is listed under its own.")
        self._files.append((name, content))
        self._hand_ins.append(sheet._replace(student=sheet.student or name))

    def __repr__(self) -> str:
        total = sum(not asked.is_bet for asked in self.questions)
        lines = [counted(len(self.sheets), "student") + "."]
        lines += (f"  {sheet.student}: {sheet.score()} of {total} right" for sheet in self.sheets)
        if wrong := self.wrong_answers():
            lines += ["Commonest wrong answers:", *(f"  {asked}: {tally(answers)}" for asked, answers in wrong.items())]
        lines += self.problems
        if self.clutter:
            lines.append(f"Hidden files that are not homework: {listing(self.clutter)}.")
        return "\n".join([*lines, NOT_CHEAT_PROOF])


def mark(folder: PathLike, key: OwnKey = None) -> Marks:
    """Mark every homework file in a folder and below it, or in a zip. A bad file is named, and the rest are read.

    `key` adds your own questions to ours. It is your own homework file, a lessons file, or a list of such files;
    or else a dict from the names of checks to their answers.

    >>> import pathlib, tempfile
    >>> from onelib import homework
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "essay.txt").write_text("My holiday")
    ...     homework.mark(folder).problems
    ['essay.txt was not read. It is not a homework file.']
    """
    marks = Marks(key)
    marks.add_folder(folder)
    return marks


def _key_of(answers: Mapping[str, object]) -> MarkingKey:
    for name in answers:
        check_own_name(name)
    named = {progress.section_name("check", name): name for name in answers}
    return {
        at: (Item("Our own questions", one_line(name), section=at), Key(answers[name])) for at, name in named.items()
    }


def tally(answers: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{answer} ({counted(students, 'student')})" for answer, students in answers)


def _latest_of_each(hand_ins: list[MarkSheet]) -> tuple[list[MarkSheet], list[str]]:
    """Each student's latest hand-in, in order of name, and notes on the others.

    Two files are one student's if they have the same name and share an id. The name must agree too, since students who
    share a computer may forget to start afresh. A file with no id goes with one whose work continues it.
    """
    students: list[list[MarkSheet]] = []  # the hand-ins of each, latest first
    by_name: defaultdict[str, list[list[MarkSheet]]] = defaultdict(list)
    by_id: defaultdict[str, dict[str, list[MarkSheet]]] = defaultdict(dict)
    notes = []
    for sheet in sorted(hand_ins, key=lambda sheet: sheet.recency, reverse=True):
        name = name_key(sheet.student)
        if sheet.ids:
            same = (by_id[id][name] for id in sheet.ids if name in by_id[id])
        else:
            same = (own for own in by_name[name][:_MOST_NAMESAKES] if own[0].continues(sheet))
        if own := next(same, []):
            notes.append(_why_left_out(sheet, own[0]))
        else:
            if by_name[name]:
                notes.append(
                    f"{by_name[name][0][0].file} and {sheet.file} are both from {sheet.student}. They may be two "
                    "students, or one who began again, so both are listed."
                )
            elif other := next((theirs[0] for id in sheet.ids for theirs in by_id[id].values()), None):
                notes.append(
                    f"{sheet.file} ({sheet.student}) and {other.file} ({other.student}) come from the same saved "
                    "progress, under different names. Both are listed."
                )
            students.append(own)
            by_name[name].append(own)
        own.append(sheet)
        for id in sheet.ids:
            by_id[id].setdefault(name, own)
    latest = (own[0]._replace(hand_ins=len({sheet.recency for sheet in own})) for own in students)
    return sorted(latest, key=lambda sheet: name_key(sheet.student)), notes


def _why_left_out(sheet: MarkSheet, latest: MarkSheet) -> str:
    if sheet.recency == latest.recency:
        words = f"{sheet.file} was left out: it repeats {latest.file}."
    else:
        when = f", at {latest.when}" if latest.when else ""
        words = (
            f"{sheet.file} ({sheet.score()} right) was left out: {latest.student} handed in again{when}. "
            f"The latest counts: {latest.file} ({latest.score()} right)."
        )
    doubt = f" This older kind of file has no id, so if two students are called {sheet.student}, ask both again."
    return words if sheet.ids else words + doubt


def name_key(name: str) -> str:
    """The name without what differs between keyboards: letter case, spacing, apostrophes, how accents are typed."""
    plain = unicodedata.normalize("NFKD", re.sub("[’‘ʼ´`]", "'", name)).casefold()
    return "".join(plain.split())


def _file_name(name: str) -> str:
    """On one line. A long path loses its middle, since its end tells it from the others."""
    return one_line(name if len(name) <= 200 else f"{name[:60]}…{name[-139:]}", 200)


def _cells(asked: Item, mark: Mark | None) -> list[str | int]:
    verdict = (
        {True: "right", False: "wrong", None: "not marked" if asked.topic == NOT_IN_KEY else "picked"}[mark.is_right]
        if mark
        else ""
    )
    if asked.is_bet:
        return [f"{verdict}: {mark.answer}" if mark else ""]
    return [verdict, mark.tries if mark else 0]


def _as_text(words: str) -> str:
    return f"'{words}" if _NOT_TEXT.match(words) else words
