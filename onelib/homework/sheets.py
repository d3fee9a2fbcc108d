"""One student's homework file: how it is made, and how it is marked afresh. Nothing in it is trusted or run.

It is a progress file. Version 2 adds a section for each time that the student has handed in: see docs/formats.md.
"""

import unicodedata
import uuid
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from onelib.core.reading.json_text import JsonFormat
from onelib.games import GAMES
from onelib.homework.answers import Key, answer_key, option_text, shown, storable, tries_in
from onelib.homework.courses import course_in
from onelib.learn import progress
from onelib.learn.lesson_files import MAX_MOVES, Lessons
from onelib.learn.tasks import Task

FORMAT = JsonFormat("onelib-progress", 2, "homework file")
STUDENT = "student/name"
KINDS = ("student", "exercise", "check", "bet", "key")  # the sections that are handed in
MAX_NAME = 80
OTHER_BETS, NOT_IN_KEY = "Other bets", "Not in the key"

_HAND_IN = "student/hand-in/"  # and then its id
_MOST_TRIES, _MOST_OTHERS = 100, 40


class Item(NamedTuple):
    topic: str  # a course or a notebook
    title: str
    is_bet: bool = False  # or else not in the key: it is shown, and not scored
    section: str = ""  # of a teacher's question, whose title may be that of another

    def __str__(self) -> str:
        return f"{self.topic}: {self.title}"


# By the name of the section that holds the answers: the question, and what judges it.
MarkingKey = Mapping[str, tuple[Item, Key | Task[Any]]]


class Mark(NamedTuple):
    """`is_right` is None for a question that is not in the answer key."""

    is_right: bool | None
    tries: int
    answer: str  # the one that counts: a right one or else the last at an exercise, and the first at a bet
    wrong: tuple[str, ...] = ()
    history: tuple[str, ...] = ()  # the tries that a later file of the same student must begin with


class MarkSheet(NamedTuple):
    student: str
    file: str
    marks: dict[Item, Mark]
    ids: tuple[str, ...] = ()  # of this hand-in and the student's earlier ones
    time: datetime | None = None
    hand_ins: int = 1  # how many different files of this student were read

    def score(self, topic: str | None = None) -> int:
        """How many exercises are right. Bets do not count."""
        return sum(
            bool(mark.is_right)
            for asked, mark in self.marks.items()
            if not asked.is_bet and topic in (None, asked.topic)
        )

    @property
    def when(self) -> str:
        """When it was handed in, by this computer's time zone."""
        return f"{self.time:%Y-%m-%d %H:%M}" if self.time else ""

    @property
    def recency(self) -> tuple[float, int]:
        """Larger for a later file. Where the time does not tell, the later has more tries."""
        return self.time.timestamp() if self.time else 0, sum(mark.tries for mark in self.marks.values())

    def continues(self, earlier: "MarkSheet") -> bool:
        """Whether this holds all the work of the other, try for try."""
        return all(
            (own := self.marks.get(asked))
            and own.history[: len(mark.history)] == mark.history
            and (own.is_right or not mark.is_right)
            for asked, mark in earlier.marks.items()
        )


@cache
def questions() -> MarkingKey:
    """The key to every question in our courses and notebooks."""
    found: dict[str, tuple[Item, Key | Task[Any]]] = {}
    for game in GAMES.values():
        for task in (task for chapter in game.chapters for task in chapter.tasks):
            found[task.section(game.key)] = Item(f"{game.title} rules", task.title), task
    for name, key in answer_key().items():
        number, kind, title = name.split(" ", 2)
        asked = Item(f"Notebook {number}", f"{kind} {title}", kind == "bet")
        found[progress.section_name("bet" if asked.is_bet else "check", name)] = asked, key
    return found


def key_to_course(lessons: Lessons) -> MarkingKey:
    sections = {task.section(lessons.game): task for task in lessons.tasks}
    return {name: (Item(lessons.title, task.title, section=name), task) for name, task in sections.items()}


def key_in(sections: Mapping[str, dict[str, Any]]) -> MarkingKey:
    """The key to the checks, bets and courses that were run with this progress. Its tries play no part."""
    found: dict[str, tuple[Item, Key | Task[Any]]] = {}
    for name, section in sections.items():
        if name.startswith(("key/check/", "key/bet/")):
            name, topic = name.removeprefix("key/"), one_line(section.get("topic")) or "Our own questions"
            with suppress(ValueError):
                asked = Item(topic, one_line(section.get("name")), name.startswith("bet/"), name)
                found[name] = asked, Key.unsealed(str(section.get("seal")))
        elif name.startswith("key/") and (lessons := course_in(section)):
            found |= key_to_course(lessons)
    return found


def hand_in(store: progress.Progress) -> str:
    """The text of a homework file. Its id stays in the progress, so every later file has it too."""
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    store.put(_HAND_IN + uuid.uuid4().hex, {"version": FORMAT.version, "time": time})
    return store.dumps(*KINDS)


def one_line(words: object, limit: int = MAX_NAME) -> str:
    """Printable text on one line, with each accent joined to its letter."""
    text = unicodedata.normalize("NFC", words[: 4 * limit]) if isinstance(words, str) else ""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(text.split())[:limit]


class Marker:
    """Marks files by our key and a teacher's own. Where both have a question, ours stands."""

    def __init__(self, own: MarkingKey) -> None:
        self.key = {**questions(), **own, **questions()}
        self._solves = lru_cache(maxsize=20_000)(self._replay)  # a class makes the same few tries over and over

    def marked(self, sections: dict[str, dict[str, Any]], file: str) -> MarkSheet:
        marks = {self.key[name][0]: self._mark(name, section) for name, section in sections.items() if name in self.key}
        others = [
            name for name in sections if name.startswith(("bet/", "check/", "exercise/")) and name not in self.key
        ]
        marks |= (_unmarked(name, sections[name]) for name in others[:_MOST_OTHERS])
        times = {name: _time_of(section) for name, section in sections.items() if name.startswith(_HAND_IN)}
        return MarkSheet(
            one_line(sections.get(STUDENT, {}).get("name")),
            file,
            {asked: mark for asked, mark in marks.items() if mark},
            ids=tuple(times),
            time=max(filter(None, times.values()), default=None),
        )

    def _mark(self, name: str, section: dict[str, Any]) -> Mark | None:
        asked, judge = self.key[name]
        if not isinstance(judge, Task):
            if asked.is_bet:
                return _bet_mark(judge, section)
            return _mark_of([(answer, judge.passes(answer)) for answer in tries_in(section)])
        missed = section.get("wrong")
        attempts = [*(missed[:_MOST_TRIES] if isinstance(missed, list) else []), section.get("solved")]
        tries = [tuple(map(str, map(storable, each[:MAX_MOVES]))) for each in attempts if isinstance(each, list)]
        mark = _mark_of([(", ".join(moves) or "no move", self._solves(name, moves)) for moves in tries])
        return mark and mark._replace(history=mark.wrong)  # a later file may have more misses before `solved`

    def _replay(self, name: str, moves: tuple[str, ...]) -> bool:
        _, task = self.key[name]
        try:
            return isinstance(task, Task) and task.judge(moves).is_solved
        except ValueError:
            return False


def _time_of(section: dict[str, Any]) -> datetime | None:
    if type(section.get("version")) is int:
        FORMAT.check_version(section["version"])
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        return datetime.fromisoformat(section["time"]).astimezone()
    return None


def _unmarked(name: str, section: dict[str, Any]) -> tuple[Item, Mark | None]:
    if name.startswith("bet/"):
        return Item(OTHER_BETS, one_line(section.get("question"), 200) or name, True), _bet_mark(None, section)
    tries = tries_in(section) or tries_in(
        {"tries": [section["solved"]] if "solved" in section else section.get("wrong")}
    )
    title = one_line(section.get("name")) or name.split("/")[:3][-1]
    return Item(NOT_IN_KEY, title, True, name), _mark_of([(each, None) for each in tries])


def _bet_mark(key: Key | None, section: dict[str, Any]) -> Mark | None:
    # A bet is kept as the words on its button, where the key may have a number.
    buttons = key if not key or key.seal else Key(any_of=tuple(map(option_text, key.right_answers)))
    return _mark_of([(bet, buttons.passes(_words(bet)) if buttons else None) for bet in tries_in(section)[:1]])


def _mark_of(tries: list[tuple[Any, bool | None]]) -> Mark | None:
    """From each answer and whether it is right, oldest first."""
    if not tries:
        return None
    answer, is_right = ([each for each in tries if each[1]] or tries)[-1]
    history = tuple(_words(given) for given, _ in tries[:_MOST_TRIES])
    wrong = tuple(words for words, (_, verdict) in zip(history, tries, strict=False) if verdict is False)
    return Mark(is_right, len(tries), _words(answer), wrong, history)


def _words(answer: Any) -> str:
    return one_line(shown(answer), 200)
