"""One student's file, marked afresh. It is a progress file, and nothing in it is trusted or run."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from onelib.doubleup import lessons as doubleup_lessons
from onelib.homework.answers import answer_key, shown, storable, tries_in
from onelib.learn import progress
from onelib.learn.tasks import Task
from onelib.oneup import lessons as oneup_lessons

STUDENT = "student/name"
KINDS = ("student", "exercise", "check", "bet")  # the sections that are handed in
MAX_NAME = 80
OTHER_BETS = "Other bets"

_COURSES = {"oneup": ("ONE UP rules", oneup_lessons), "doubleup": ("Double Up rules", doubleup_lessons)}
_MOST_TRIES, _MOST_MOVES, _MOST_OTHER_BETS = 25, 30, 40


class Question(NamedTuple):
    topic: str  # a course or a notebook
    title: str
    is_bet: bool = False

    def __str__(self) -> str:
        return f"{self.topic}: {self.title}"


class Mark(NamedTuple):
    """`is_right` is None for a bet that is not in the answer key."""

    is_right: bool | None
    tries: int
    answer: str  # the one that counts: the last at an exercise, the first at a bet
    wrong: tuple[str, ...] = ()


class Sheet(NamedTuple):
    student: str
    file: str
    marks: dict[Question, Mark]

    def score(self, topic: str | None = None) -> int:
        """How many exercises are right. Bets do not count."""
        return sum(
            bool(mark.is_right)
            for asked, mark in self.marks.items()
            if not asked.is_bet and topic in (None, asked.topic)
        )


@cache
def questions() -> dict[str, tuple[Question, Any]]:
    """Every question that can be marked, and its exercise or key, by the name of its section."""
    found: dict[str, tuple[Question, Any]] = {}
    for game, (topic, course) in _COURSES.items():
        for exercise in (exercise for chapter in course.CHAPTERS for exercise in chapter.tasks):
            found[progress.section_name("exercise", game, exercise.key)] = Question(topic, exercise.title), exercise
    for name, key in answer_key().items():
        number, kind, title = name.split(" ", 2)
        asked = Question(f"Notebook {number}", f"{kind} {title}", kind == "bet")
        found[progress.section_name("bet" if asked.is_bet else "check", name)] = asked, key
    return found


def one_line(words: object, limit: int = MAX_NAME) -> str:
    text = words if isinstance(words, str) else ""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text[: 4 * limit]).split())[:limit]


def marked(sections: dict[str, dict[str, Any]], file: str) -> Sheet:
    marks: dict[Question, Mark] = {}
    others = 0
    for name, section in sections.items():
        asked, key = questions().get(name, (None, None))
        if isinstance(key, Task):
            mark = _course_mark(name, section)
        elif asked:
            mark = _notebook_mark(key, section, asked.is_bet)
        elif name.startswith("bet/") and (others := others + 1) <= _MOST_OTHER_BETS:
            asked = Question(OTHER_BETS, one_line(section.get("question"), 200) or name, is_bet=True)
            mark = _notebook_mark(None, section, is_bet=True)
        else:
            continue
        if asked and mark:
            marks[asked] = mark
    return Sheet(one_line(sections.get(STUDENT, {}).get("name")), file, marks)


def _notebook_mark(key: Any, section: dict[str, Any], is_bet: bool) -> Mark | None:
    tries = tries_in(section)[: 1 if is_bet else _MOST_TRIES]  # a bet can be changed once its result is known
    if not tries:
        return None
    wrong = (_words(answer) for answer in tries if key and not key.passes(answer))
    return Mark(key.passes(tries[-1]) if key else None, len(tries), _words(tries[-1]), tuple(wrong))


def _words(answer: Any) -> str:
    return one_line(shown(answer), 200)


def _course_mark(name: str, section: dict[str, Any]) -> Mark | None:
    listed = section.get("wrong")
    attempts = [*(listed[:_MOST_TRIES] if isinstance(listed, list) else []), section.get("solved")]
    tries = [tuple(str(storable(move)) for move in each[:_MOST_MOVES]) for each in attempts if isinstance(each, list)]
    if not tries:
        return None
    wrong = [_words(", ".join(moves)) or "no move" for moves in tries if not _solves(name, moves)]
    is_right = isinstance(section.get("solved"), list) and _solves(name, tries[-1])
    return Mark(is_right, len(tries), _words(", ".join(tries[-1])), tuple(wrong))


@lru_cache(maxsize=20_000)  # a class makes the same few tries over and over
def _solves(name: str, moves: tuple[str, ...]) -> bool:
    try:
        return bool(questions()[name][1].judge(moves).is_solved)
    except ValueError:
        return False
