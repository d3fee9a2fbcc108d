"""Making an exercise on the analysis board, for a teacher's own course."""

from contextlib import suppress
from typing import Any

from onelib.core.match import Match
from onelib.core.variations import Variations
from onelib.core.words import counted
from onelib.games import Game
from onelib.homework.courses import dialect, read_course
from onelib.learn.lesson_files import FORMAT, MAX_BYTES, MAX_TEXT, Entry, table
from onelib.panels.base import Panel, Part
from onelib.panels.markup import beside, button, column, fold, heading, note, paragraph, row, select, text_field

_COURSE = {"course": "Your new course's title"}
_FIELDS = {"title": "Title", "lesson": "What it teaches", "task": "The task, in your words", "hint": "A hint"}


class ExerciseForm(Part):
    """Adds a turn to the teacher's lessons file, which is kept with their progress. The Panel keeps it as `maker`."""

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__("maker")
        self._panel, self._game, self._section = panel, game, f"draft/{game.key}"
        self.is_open = False

    def open(self, tree: Variations[Any]) -> None:
        self.is_open, self._note, self._turn = True, "", _turn_on_show(tree)
        self._drafts: list[Entry] = []
        self._typed = dict.fromkeys(_COURSE | _FIELDS, "")
        try:
            if not self._turn.moves:
                raise ValueError("Play the answer on the board first.")
            self._drafts = self._solved_drafts()
            self.do_goal("0")
        except ValueError as error:
            self._note = note(str(error), title="No exercise yet.")

    def _solved_drafts(self) -> list[Entry]:
        """The reader has the last word on each, so that nothing is written that would not open."""
        rules, drafts, cause = dialect(self._game.key).write_rules(self._turn.start.rules), [], ""
        more = {"answer": list(map(str, self._turn.moves))} | ({"rules": rules} if rules else {})
        for draft in self._game.module("lessons").drafts(self._turn):
            try:
                read_course(self._heading() + table("chapter.exercise", {"name": "this", **draft, **more}))
                drafts.append(draft | more)
            except ValueError as error:
                cause = str(error).partition(": ")[2]
        if not drafts:
            raise ValueError(f"Play the answer to the end of the turn. {cause}")
        return drafts

    def _heading(self) -> str:
        title = self._typed["course"] or f"Our {self._game.title} course"
        return table("", {"version": FORMAT.version, "game": self._game.key, "title": title}) + "\n[[chapter]]\n"

    @property
    def _text(self) -> str:
        return text if isinstance(text := self._panel.progress.get(self._section).get("lessons"), str) else ""

    def do_close(self, _: str) -> None:
        self.is_open = False
        self._panel.bring_into_view()

    def do_goal(self, number: str) -> None:
        self._goal = int(number)
        self._typed["task"] = self._drafts[self._goal]["task"]

    def do_type(self, field: str, typed: str) -> None:
        self._typed[field] = typed.strip()

    def do_add(self, _: str) -> None:
        if not self._drafts:  # a late click
            return
        text, typed, number = self._text.strip() or self._heading(), self._typed, 1
        with suppress(ValueError):  # it is said below
            names = [task.key for task in read_course(text).tasks]
            number = next(each for each in range(len(names) + 1, 999) if f"exercise-{each}" not in names)
        entry: Entry = {
            "name": f"exercise-{number}",
            "title": typed["title"] or f"Exercise {number}",
            "lesson": typed["lesson"],
        }
        entry |= self._drafts[self._goal] | {"hints": [typed["hint"]] if typed["hint"] else []}
        entry["task"] = typed["task"] or entry["task"]
        if self._is_sound(text := f"{text.rstrip()}\n\n{table('chapter.exercise', entry)}"):
            self._panel.progress.put(self._section, {"lessons": text})
            self._drafts = []

    def do_text(self, typed: str) -> None:
        self._note = ""
        if len(typed) <= MAX_BYTES:
            self._panel.progress.put(self._section, {"lessons": typed})
        if typed.strip():
            self._is_sound(typed)

    def do_download(self, _: str) -> None:
        if self._is_sound(self._text):
            self._panel.download(f"{self._game.key}-lessons.toml", self._text)

    def _is_sound(self, text: str) -> bool:
        try:
            words = f"Your course has {counted(len(read_course(text, self._game.key).tasks), 'exercise')}."
        except ValueError as error:
            self._note = note(str(error), "bad")
            return False
        self._note = note(words, "good")
        self._panel.announce(words)
        return True

    def render(self) -> str:
        about = "You may change anything here, paste in a course to add to, or empty it to begin another."
        text = text_field("lessons.toml", self.action("text"), self._text, rows=12)
        return column(
            heading("Make this an exercise"),
            self._form() if self._drafts else "",
            self._note,
            row(
                button("Add it to my course", self.action("add"), primary=True, data_once=True) if self._drafts else "",
                button("Download my course", self.action("download"), disabled=not self._text),
                button("Back to the board", self.action("close"), data_once=True),
            ),
            fold("My course, as text", paragraph(about, quiet=True), text),
            data_key="maker",
            data_reveal=True,
        )

    def _form(self) -> str:
        goals = {str(number): draft["task"] for number, draft in enumerate(self._drafts)}
        return beside(
            self._game.module("analysis", "panels").still(self._turn.start),
            paragraph(f"It starts here, and your answer is {', '.join(map(str, self._turn.moves))}."),
            select("What counts as right", self.action("goal"), goals, str(self._goal)),
            *(
                text_field(label, self.action(f"type:{field}"), self._typed[field], maxlength=MAX_TEXT)
                for field, label in (_FIELDS if self._text.strip() else _COURSE | _FIELDS).items()
            ),
        )


def _turn_on_show(tree: Variations[Any]) -> Match[Any]:
    """The rest of the turn from the position on screen or, at the end of a line, the whole of its last turn."""
    line = Match(tree.start, [*tree.moves, *(node.move for node in tree.here.onward()[1:])])
    movers = [state.to_move for state in line.states[:-1]]
    first = min(len(tree.moves), max(len(movers) - 1, 0))
    while first and not tree.can_redo and movers[first - 1] == movers[first]:
        first -= 1
    last = next((at for at in range(first, len(movers)) if movers[at] != movers[first]), None)
    return Match(line.states[first], line.moves[first:last])
