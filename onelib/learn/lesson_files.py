"""The lessons file: a course of exercises in TOML, ours or a teacher's. docs/lessons.md describes the format.

Every version that was ever released must keep opening.
"""

import hashlib
import json
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, NamedTuple, get_args, get_origin

from onelib.core.checks import check_fields, one_of, quote, whole_number
from onelib.core.errors import IllegalMove
from onelib.core.files import decode
from onelib.core.match import Match
from onelib.core.options import options_of
from onelib.core.reading.json_text import JsonFormat
from onelib.learn.tasks import Chapter, Hint, Shortfall, Task

FORMAT = JsonFormat("onelib-lessons", 1, "lessons file")
MAX_BYTES, MAX_EXERCISES, MAX_MOVES, MAX_TEXT = 100_000, 100, 30, 2_000
_MOST_DOTS = 200  # in a line: tomllib takes minutes over one endless dotted name

Entry = dict[str, Any]

_TOP = {"version": int, "game": str, "title": str, "chapter": list[dict[str, object]]}
_CHAPTER = {"title": str, "exercise": list[dict[str, object]]}
_EXERCISE = (
    dict.fromkeys(["name", "title", "lesson", "task", "moral"], str)
    | dict.fromkeys(["answer", "hints", "rulings"], list[str])
    | {"goal": dict, "rules": dict, "par": int, "ours": bool}
)
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a [list]", dict: "a {table}"}


class Dialect(NamedTuple):
    """What a game adds to the format."""

    game: str
    goals: Sequence[Shortfall]  # a file calls each by its function's name, and gives a target of the annotated type
    fields: Mapping[str, type]  # those that give the start, the chief one first
    set_up: Callable[[Entry, Any, int], dict[str, Any]]  # from an entry, its rules and its par: its task's own fields
    rules: Any  # the default ones
    record: Any  # the game's `games.RecordFormat`
    rulings: Collection[str]

    def read_rules(self, given: Entry) -> Any:
        check_fields(given, (), [*self.record.write_rules(self.rules) | options_of(self.rules)])
        blanks = {name: None for name, each in options_of(self.rules).items() if given.get(name, ...) == each.blank}
        return self.record.read_rules(self.record.write_rules(self.rules) | given | blanks)

    def write_rules(self, rules: Any) -> Entry:
        """What differs from the default. TOML has no None, so an option's word for it stands in."""
        usual, written = map(self.record.write_rules, (self.rules, rules))
        changed = {name: value for name, value in written.items() if value != usual.get(name, ...)}
        return {name: options_of(rules)[name].blank if value is None else value for name, value in changed.items()}


class Lessons(NamedTuple):
    game: str
    title: str
    chapters: tuple[Chapter, ...]
    text: str  # of the file

    @property
    def tasks(self) -> list[Task[Any]]:
        return [task for chapter in self.chapters for task in chapter.tasks]

    def for_students(self) -> str:
        """The file without its answers and its comments."""
        top = _parsed(self.text)
        parts = [table("", {name: value for name, value in top.items() if name != "chapter"})]
        for chapter, (title, tasks) in zip(top["chapter"], self.chapters, strict=True):
            parts.append(table("chapter", {"title": title}))
            for entry, task in zip(chapter["exercise"], tasks, strict=True):
                entry.pop("answer", None)
                parts.append(table("chapter.exercise", entry | {"par": task.par}))
        return "\n".join(parts)


def our_chapters(dialect: Dialect) -> tuple[Chapter, ...]:
    """A game's rules course. The tests play its answers, so that a visitor need not wait for that."""
    text = files(f"onelib.{dialect.game}").joinpath("lessons.toml").read_text(encoding="utf-8")
    return read(text, {dialect.game: lambda: dialect}, is_ours=True).chapters


def read(content: str | bytes, dialects: Mapping[str, Callable[[], Dialect]], *, is_ours: bool = False) -> Lessons:
    """The course in a file of one of these games. A ValueError gives the line and the cause of any slip."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"The lessons file is over the limit of {MAX_BYTES:,} bytes.")
    text = re.sub(r"\r\n?", "\n", decode(content) if isinstance(content, bytes) else content).lstrip("\ufeff")
    text = text.replace("\xa0", " ")  # a mail's or a web page's spaces
    top, lines = _parsed(text), _Lines(text)
    with lines.at("version"):
        FORMAT.check_version(top.get("version", 1))
    lines.check(top, _TOP, ["version", "game", "chapter"])
    with lines.at("game"):
        dialect = dialects[one_of("game", top["game"], list(dialects))]()
    title, names, chapters = _plain(top.get("title", "")) or "Our own course", set[str](), []
    for chapter in top["chapter"]:
        lines.next_table()
        lines.check(chapter, _CHAPTER, ["exercise"])
        tasks = []
        for entry in chapter["exercise"]:
            lines.next_table()
            tasks.append(task := _task(entry, dialect, lines, is_ours))
            with lines.at("name"):
                if task.key in names:
                    raise ValueError(f"An earlier exercise is called {quote(task.key)} too.")
                if len(names) == MAX_EXERCISES:
                    raise ValueError(f"A file may have at most {MAX_EXERCISES} exercises.")
            names.add(task.key)
        chapters.append(Chapter(_plain(chapter.get("title", "")) or title, tuple(tasks)))
    return Lessons(dialect.game, title, tuple(chapters), text)


def table(name: str, entry: Entry) -> str:
    """An entry as TOML, under `[[name]]` if there is a name."""
    return f"[[{name}]]\n" * bool(name) + "".join(f"{_pair(*each)}\n" for each in entry.items())


def _pair(name: str, value: object) -> str:
    key = name if re.fullmatch(r"\w+", name, re.ASCII) else json.dumps(name, ensure_ascii=False)
    if isinstance(value, dict):
        return f"{key} = {{ {', '.join(_pair(*each) for each in value.items())} }}"
    return f"{key} = " + json.dumps(value, ensure_ascii=False).replace("\x7f", " ")  # TOML forbids that one sign


def _parsed(text: str) -> Entry:
    if not text.strip():
        raise ValueError("The lessons file is empty.")
    for number, line in enumerate(lines := text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS:
            raise ValueError(f"Line {number} of the lessons file is over the limit of {_MOST_DOTS} full stops.")
    try:
        top = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).removesuffix(")").partition(" (at ")
        number = int(found[0]) if (found := re.search(r"\d+", place)) else len(text.rstrip().split("\n"))
        advice = ' Type its quotes straight: "so".' if re.search("[“”‘’„]", lines[number - 1]) else ""
        cause = cause if place else "It is nested too deeply, or holds a number too long to read"
        raise ValueError(f"Line {number} of the lessons file is not TOML. {cause}.{advice}") from None
    if isinstance(top.get("chapter"), dict):  # exercises with no [[chapter]] above them
        top["chapter"] = [top["chapter"]]
    return top


class _Lines:
    """Finds a field's line, which tomllib does not keep, as the reader goes from table to table."""

    def __init__(self, text: str) -> None:
        self._text, self._table = text, 0
        headings = list(re.finditer(r"^[ \t]*\[\[ *chapter *(\. *exercise *)?\]\]", text, re.MULTILINE))
        starts = [heading.start() for heading in headings]
        self._starts = [0, *(starts[:1] if headings and headings[0][1] else []), *starts, len(text)]

    def next_table(self) -> None:
        self._table = min(self._table + 1, len(self._starts) - 2)

    @contextmanager
    def at(self, *fields: str) -> Iterator[None]:
        """Give an error the line of the field that its words begin with, or else of the first, or of the table."""
        try:
            yield
        except ValueError as error:
            start, end = self._starts[self._table : self._table + 2]
            field = re.escape(next((each for each in fields if str(error).startswith(f"{each} ")), fields[0]))
            found = re.compile(rf"^[ \t]*(\[[\w.]*\.)?{field}[ \t]*[=.\]]", re.MULTILINE).search(self._text, start, end)
            line = self._text.count("\n", 0, found.start() if found else start) + 1
            ruling = f" ({error.ruling})" if isinstance(error, IllegalMove) else ""
            raise ValueError(f"Line {line} of the lessons file: {error}{ruling}") from None

    def check(self, entry: Entry, kinds: Mapping[str, Any], required: Sequence[str]) -> None:
        for name in [*entry, *required]:
            with self.at(name):
                check_fields({name: None}, (), list(kinds))
                if name in required and entry.get(name, "") in ("", [], {}):
                    raise ValueError(f"{quote(name)} is missing.")
                _check_kind(name, entry[name], kinds[name])


def _check_kind(name: str, value: Any, kind: Any) -> None:
    if type(value) is not (outer := get_origin(kind) or kind):
        raise ValueError(f"{name} must be {_KINDS[outer]}, not {quote(value)}.")
    if outer is str and len(value) > MAX_TEXT:
        raise ValueError(f"{name} is over the limit of {MAX_TEXT:,} characters.")
    for inner in {*get_args(kind)[-1:]} - {object}:
        for item in value.values() if outer is dict else value:
            _check_kind(f"Each item of {name}", item, inner)


def _task(entry: Entry, dialect: Dialect, lines: _Lines, is_ours: bool) -> Task[Any]:
    lines.check(entry, {**_EXERCISE, **dialect.fields}, ["name", "task", "goal", "par" if "par" in entry else "answer"])
    answer, goals = entry.get("answer", []), {goal.__name__: goal for goal in dialect.goals}
    with lines.at("answer", "par"):
        par = whole_number("The number of moves" if answer else "par", len(answer) or entry["par"], 1, MAX_MOVES)
    with lines.at("rulings"):
        rulings = tuple(one_of("Each ruling", each, list(dialect.rulings)) for each in entry.get("rulings", ()))
    with lines.at("rules"):
        rules = dialect.read_rules(entry["rules"]) if "rules" in entry else dialect.rules
    with lines.at(*(name for name in dialect.fields if name in entry), "name"):
        own = dialect.set_up(entry, rules, par)
        if own["state"].is_over or own["limit"] > MAX_MOVES:
            raise ValueError(f"An exercise begins in a game that is not over, with at most {MAX_MOVES} moves to make.")
    with lines.at("goal"):
        check_fields(entry["goal"], (), list(goals))
        for name, target in entry["goal"].items():
            _check_kind(name, target, list(goals[name].__annotations__.values())[1])
            if target is False:
                raise ValueError(f"{name} can only be true.")
            goals[name](Match(own["state"]), target)  # it refuses a hole or a player that is not there
    asked = {name: entry.get(name) for name in ("goal", "rules", *dialect.fields) if name in entry}
    task: Task[Any] = Task(
        key=entry["name"],
        edition="" if is_ours else hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:10],
        goal=_plain(entry["task"]),
        solution=tuple(answer),
        par=par,
        reason=_plain(entry.get("moral", "")),
        conditions=tuple((goals[name], target) for name, target in entry["goal"].items()),
        is_small=is_ours,
        title=_plain(entry.get("title") or entry["name"]),
        lesson=_plain(entry.get("lesson", "")) or "Any answer that meets the goal counts.",
        rulings=rulings,
        is_our_reading=entry.get("ours", False),
        hints=tuple(Hint("", _plain(text)) for text in entry.get("hints", ())),
        **own,
    )
    with lines.at("answer"):
        if answer and not is_ours and not (judgement := task.judge(answer)).is_solved:
            raise ValueError(f"The answer does not solve {quote(task.key)}. {judgement.text}")
    return task


def _plain(text: str) -> str:
    """On one line, without the control codes that a picture cannot hold."""
    return " ".join(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text).split())
