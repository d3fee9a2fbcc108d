"""A rules course to click through. The exercises and their grading are in the games' `lessons` modules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from onelib import doubleup, oneup
from onelib.core.checks import one_of, whole_number
from onelib.core.errors import IllegalMove
from onelib.core.rulings import Ruling
from onelib.core.words import counted
from onelib.doubleup import lessons as doubleup_lessons
from onelib.learn.lessons import Chapter, Exercise, grade, way_to_finish
from onelib.learn.progress import section_name
from onelib.oneup import lessons as oneup_lessons
from onelib.panels.base import Panel
from onelib.panels.course_stages import LessonBoard, LessonTable
from onelib.panels.markup import button, column, control, fold, note, paragraph, row, select, timer
from onelib.panels.parts.exercise_log import ExerciseLog
from onelib.panels.parts.progress_files import ProgressFiles
from onelib.panels.parts.ruling_cards import ruling_parts
from onelib.views.lesson_svg import chapter_svg
from onelib.views.svg import escape, tag


class _Course(NamedTuple):
    title: str
    chapters: tuple[Chapter, ...]
    rulings: Mapping[str, Ruling]


COURSES = {
    "oneup": _Course("ONE UP", oneup_lessons.CHAPTERS, oneup.RULINGS),
    "doubleup": _Course("Double Up", doubleup_lessons.CHAPTERS, doubleup.RULINGS),
}
_GUIDE_STRENGTHS = (1.0, 0.6, 0.3)  # for a course's first exercises; the rest have no guide
_UNDO_AFTER = 5_000  # milliseconds for which a missed try stays on show


class CoursePanel(Panel):
    """Exercises that teach the rules of "oneup" or "doubleup": the whole course, or one chapter, counted from 1."""

    style_sheets = ("course.css",)

    def __init__(self, game: str, *, chapter: int | None = None) -> None:
        _, chapters, rulings = COURSES[one_of("game", game, list(COURSES))]
        number = None if chapter is None else whole_number("chapter", chapter, 1, len(chapters))
        super().__init__()
        self._game, self._rulings = game, rulings
        self._chapters = chapters if number is None else (chapters[number - 1],)
        self._exercises = [exercise for part in self._chapters for exercise in part.exercises]
        self._guides = dict(zip((first.name for first in chapters[0].exercises), _GUIDE_STRENGTHS, strict=False))
        self._log, self._section = ExerciseLog(self.progress, game), section_name("course", game, str(number or "all"))
        own = [self._section, *map(self._log.section, self._exercises)]
        self.files = ProgressFiles(self, own, f"Start this {'chapter' if number else 'course'} afresh")
        self._misses = self._hints_shown = 0
        kind = LessonBoard if game == "oneup" else LessonTable
        self.stage: Any = kind(self._exercises[0].start, self._try, name="stage")
        self.recall()
        self.refresh()

    @property
    def exercise(self) -> Exercise[Any]:
        """The exercise on show."""
        return self._exercises[self._index]

    @property
    def solved(self) -> tuple[str, ...]:
        """The names of the exercises solved so far, in the course's order."""
        return tuple(exercise.name for exercise in self._exercises if exercise.name in self._solved)

    def picture(self) -> str | bytes:
        return chapter_svg(self._chapters[self._pictured])

    def recall(self) -> None:
        """Open the exercise that was left on screen, or else the first that is still to do."""
        self.do_look("")
        names = [exercise.name for exercise in self._exercises]
        left = self.progress.get(self._section).get("at")
        to_do = (index for index, name in enumerate(names) if name not in self._solved)
        self._open(names.index(left) if left in names else next(to_do, 0))
        self._replay(self._log.in_hand(self.exercise))
        self._pictured = 0  # a notebook stores the picture, so an earlier visit stays out of it

    # What the learner does

    def do_look(self, _: str) -> None:
        """Catch up with what has been solved in other notebooks."""
        self._solved = {exercise.name for exercise in self._exercises if self._log.is_solved(exercise)}

    def do_go(self, index: str) -> None:
        self._open(int(index))
        self._pictured = self._chapter
        self._keep_place()
        self.announce(f"{self.exercise.title}. {self.exercise.lesson} {self.exercise.task}")

    def do_chapter(self, number: str) -> None:
        self.do_go(str(self._exercises.index(self._chapters[int(number)].exercises[0])))

    def do_hint(self, _: str) -> None:
        self._hints_shown = min(self._hints_shown + 1, len(self.exercise.hints) + 1)
        self._log.note_hint(self.exercise)
        self.announce(self._hints()[-1])

    def do_restart(self, _: str) -> None:
        self._undone = ""
        self._replay([])
        self._keep_place()

    def do_undo(self, miss: str) -> None:
        """Take back a missed try. The browser's timer may come late, so it says which miss it means."""
        if self._grade.status == "missed" and miss == str(self._misses):
            self._undone = self._outcome()
            self._replay([])
            self.announce("Undone. Try again.")

    def _try(self, move: Any) -> None:
        if self._grade.status != "open":  # a late click
            return
        seen = len(self._grade.match.moves)
        try:
            self._replay([*self._moves, move])
        except IllegalMove:
            self._log.note_wrong(self.exercise, [*self._moves, move])
            raise
        self._undone = ""
        self._keep_place()
        status: str = self._grade.status
        if status == "solved":
            self._solved.add(self.exercise.name)
            self.announce(f"{self._solved_title()} {self._outcome()}")
        elif status == "missed":
            self._misses += 1  # its note is an alert, which a screen reader says unasked
            self._log.note_wrong(self.exercise, self._moves)
        else:
            self.announce(self._story(seen))

    def _keep_place(self) -> None:
        self.progress.put(self._section, {"at": self.exercise.name})
        if self._moves or self._log.in_hand(self.exercise):
            self._log.note_moves(self.exercise, self._moves, solves=self._grade.status == "solved")

    def _open(self, index: int) -> None:
        self._index, self._hints_shown, self._undone = index, 0, ""
        self._replay([])

    def _replay(self, moves: list[Any]) -> None:
        self._grade = grade(self.exercise, moves)  # first, so that a refused move changes nothing
        self._moves = moves
        self.stage.follow(self.exercise, self._grade.match)

    # Words

    @property
    def _chapter(self) -> int:
        return next(number for number, part in enumerate(self._chapters) if self.exercise in part.exercises)

    def _next_move(self) -> str | None:
        way = way_to_finish(self.exercise, self._moves) if self._grade.status == "open" else None
        return str(way[0]) if way else None

    def _hints(self) -> list[str]:
        """The exercise's own hints, and last of all the next move from wherever the learner has got to."""
        hints = list(self.exercise.hints[: self._hints_shown])
        if self._hints_shown > len(hints):
            move = self._next_move()
            hints.append(self.stage.advice(move) if move else "It cannot be done from here, so start again.")
        return hints

    def _story(self, first: int = 0) -> str:
        match = self._grade.match
        return " ".join(map(self.stage.story, match.states[first:], match.moves[first:]))

    def _outcome(self) -> str:
        return f"{self._story()} {self._grade.shortfall or self.exercise.moral}"

    def _solved_title(self) -> str:
        made, par = len(self._moves), self.exercise.par
        return "Solved!" if made == par else f"Solved in {made} moves. It can be done in {par}."

    # Markup

    def render(self) -> str:
        guide = self._guides.get(self.exercise.name, 0.0)
        in_full = self._hints_shown > len(self.exercise.hints)
        is_pointing = guide or self._hints_shown >= len(self.exercise.hints)
        stage = self.stage.draw(
            self._next_move() if is_pointing else None,
            in_full=in_full or bool(guide),
            active=self._grade.status == "open",
        )
        lesson = tag(
            "div",
            self._brief(),
            tag("div", stage, class_="ol-stage", style=f"--ol-guide:{1 if self._hints_shown else guide or 1:g}"),
            tag("div", *self._feedback(), self._rules_in_full(), class_="ol-feedback ol-column"),
            class_=f"ol-lesson ol-{self._game}",
            data_steady=self.exercise.name,
        )
        return self._steps() + lesson + note(self.progress.trouble) + fold("Your progress", self.files.render())

    def _steps(self) -> str:
        titles = {str(number): self._chapter_title(number) for number in range(len(self._chapters))}
        chooser = select("Chapter", "chapter", titles, str(self._chapter)) if len(titles) > 1 else ""
        exercises = self._chapters[self._chapter].exercises
        steps = (self._step(number, exercise) for number, exercise in enumerate(exercises, 1))
        done, total = len(self._solved), len(self._exercises)
        meter = tag("progress", value=done, max=total, aria_hidden=True)
        return row(
            chooser,
            row(*steps, role="group", aria_label="Exercises", data_arrows="list"),
            tag("div", meter, f"{done} of {total} solved", class_="ol-progress"),
            data_on_sight="look",
        )

    def _chapter_title(self, number: int) -> str:
        title, exercises = self._chapters[number]
        return f"{number + 1}. {title}" + " ✓" * all(exercise.name in self._solved for exercise in exercises)

    def _step(self, number: int, exercise: Exercise[Any]) -> str:
        is_solved = exercise.name in self._solved
        return control(
            "✓" if is_solved else str(number),
            "go",
            self._exercises.index(exercise),
            class_="ol-step ol-done" if is_solved else "ol-step",
            title=exercise.title,
            aria_label=f"{number}. {exercise.title}" + ", solved" * is_solved,
            aria_current=exercise is self.exercise,
        )

    def _brief(self) -> str:
        exercise = self.exercise
        badge = tag("span", "includes our reading", class_="ol-badge") if exercise.is_our_reading else ""
        title = tag("div", escape(exercise.title), badge, class_="ol-heading", tabindex=-1, data_focus=not self._moves)
        par = tag("span", f"Par: {counted(exercise.par, 'move')}", class_="ol-quiet")
        task = tag("div", tag("strong", escape(exercise.task)), " ", par, class_="ol-task")
        return tag("div", title, paragraph(exercise.lesson), task, class_="ol-brief ol-column")

    def _feedback(self) -> list[str]:
        if self._grade.status == "solved":
            return [
                column(note(self._outcome(), "good", title=self._solved_title()), *self._onward(), data_verdict=True)
            ]
        if self._grade.status == "missed":
            undo = button("Undo and try again", "undo", self._misses, primary=True, data_focus=True)
            wait = timer("undo", self._misses, _UNDO_AFTER)
            return [note(self._outcome(), "bad", title="Not quite."), row(undo), wait]
        more = "Show the move" if self._hints_shown == len(self.exercise.hints) else "Another hint"
        is_spent = self._hints_shown > len(self.exercise.hints)
        buttons = row(
            button(more if self._hints_shown else "Hint", "hint", disabled=is_spent),
            button("Start again", "restart", disabled=not self._moves),
        )
        latest = note(self._undone, title="Undone, so try again.") or paragraph(self._story(), quiet=True)
        hints = (note(hint, title=f"Hint {number}.") for number, hint in enumerate(self._hints(), 1))
        return [buttons, self.stage.refusal_note() or latest, *hints]

    def _onward(self) -> list[str]:
        """The way to the next unsolved exercise, or word that there is none."""
        order = [*range(self._index + 1, len(self._exercises)), *range(self._index)]
        waiting = [index for index in order if self._exercises[index].name not in self._solved]
        again = button("Play it again", "restart", data_focus=not waiting)
        if waiting:
            label = f"Next: {self._exercises[waiting[0]].title}"
            return [
                row(
                    button(label, "go", waiting[0], primary=True, data_focus=True, data_key="next", data_once=True),
                    again,
                )
            ]
        if len(self._chapters) == 1:
            return [note("Read on below.", "good", title="Chapter complete."), row(again)]
        return [note("You are ready for a real game.", "good", title="Course complete."), row(again)]

    def _rules_in_full(self) -> str:
        """The rulings behind this exercise, led by any that the last try broke."""
        broken = [self.stage.refusal.ruling] if isinstance(self.stage.refusal, IllegalMove) else []
        ids = dict.fromkeys([*broken, *self.exercise.rulings])
        return fold("The rules in full", *(_ruling(self._rulings[name]) for name in ids))


def _ruling(ruling: Ruling) -> str:
    return column(tag("strong", escape(f"{ruling.id}, {ruling.title}")), *ruling_parts(ruling), style="gap:2px")
