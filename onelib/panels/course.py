"""A rules course to click through. The exercises and their goals are in the games' `lessons` modules."""

from typing import Any

from onelib.core.checks import whole_number
from onelib.core.errors import IllegalMove
from onelib.core.files import PathLike, read_at_most
from onelib.core.rulings import Ruling
from onelib.games import named
from onelib.homework.courses import keep_course, read_course
from onelib.learn.lesson_files import MAX_BYTES, Lessons
from onelib.learn.progress import section_name
from onelib.learn.tasks import Task
from onelib.panels.base import Panel
from onelib.panels.markup import box, button, column, control, fold, group, note, paragraph, row, select, strong, timer
from onelib.panels.player import Player, next_unsolved
from onelib.panels.progress_files import ProgressFiles
from onelib.panels.ruling_cards import ruling_parts
from onelib.panels.saved_tasks import ExerciseLog
from onelib.views.lesson_svg import chapter_svg
from onelib.views.svg import escape, tag

_GUIDE_STRENGTHS = (1.0, 0.6, 0.3)  # for a course's first exercises; the rest have no guide
_UNDO_AFTER = 5_000  # milliseconds for which a missed try stays on show


class CoursePanel(Panel, Player):
    """Exercises that teach the rules of "oneup" or "doubleup": the whole course, or one chapter, counted from 1.

    `lessons` names a lessons file of your own, to teach in place of ours.
    """

    def __init__(self, game: str, *, chapter: int | None = None, lessons: PathLike | None = None) -> None:
        self._game = named(game)
        own = None if lessons is None else read_course(read_at_most(lessons, MAX_BYTES), self._game.key)
        chapters = own.chapters if own else self._game.chapters
        number = None if chapter is None else whole_number("chapter", chapter, 1, len(chapters))
        super().__init__()
        self._teach(own, number)
        self.refresh()

    def _teach(self, own: Lessons | None, number: int | None = None) -> None:
        key, chapters = self._game.key, own.chapters if own else self._game.chapters
        self._own, self._chapters = own, chapters if number is None else (chapters[number - 1],)
        self._exercises = [exercise for part in self._chapters for exercise in part.tasks]
        self._guides = dict(zip((first.key for first in chapters[0].tasks if not own), _GUIDE_STRENGTHS, strict=False))
        self._log = ExerciseLog(self.progress, key)
        self._section = section_name("course", key, *[own.title] if own else [], str(number or "all"))
        sections = [self._section, *map(self._log.section, self._exercises)]
        self.files = ProgressFiles(self, sections, f"Start this {'chapter' if number else 'course'} afresh")
        self._misses = 0
        if own:
            keep_course(self.progress, own)
        self.recall()

    @property
    def exercise(self) -> Task[Any]:
        """The exercise on show."""
        return self.task

    @property
    def solved(self) -> tuple[str, ...]:
        """The names of the exercises solved so far, in the course's order."""
        return tuple(exercise.key for exercise in self._exercises if exercise.key in self._solved)

    def picture(self) -> str | bytes:
        return chapter_svg(self._chapters[self._pictured])

    def recall(self) -> None:
        """Open the exercise that was left on screen, or else the first that is still to do."""
        self.do_look("")
        names = [exercise.key for exercise in self._exercises]
        left = self.progress.get(self._section).get("at")
        self._open(names.index(left) if left in names else next_unsolved(self._exercises, self._solved) or 0)
        self._replay(self._log.in_hand(self.task))
        self._pictured = 0  # a notebook stores the picture, so an earlier visit stays out of it

    # What the learner does

    def do_look(self, _: str) -> None:
        """Catch up with what has been solved in other notebooks."""
        self._solved = {exercise.key for exercise in self._exercises if self._log.is_solved(exercise)}

    def do_go(self, index: str) -> None:
        self._open(int(index))
        self._pictured = self._chapter
        self._keep_place()
        self.announce(f"{self.task.title}. {self.task.lesson} {self.task.goal}")

    def do_chapter(self, number: str) -> None:
        self.do_go(str(self._exercises.index(self._chapters[int(number)].tasks[0])))

    def do_hint(self, _: str) -> None:
        if self._has_hint:
            super().do_hint("")
            self._log.note_hint(self.task)

    def do_restart(self, _: str) -> None:
        self._undone = ""
        self._replay([])
        self._keep_place()

    def do_undo(self, miss: str) -> None:
        """Take back a missed try. The browser's timer may come late, so it says which miss it means."""
        if self.judgement.is_finished and not self.judgement.is_solved and miss == str(self._misses):
            self._undone = self._outcome()
            self._replay([])
            self.announce("Undone. Try again.")

    def _try(self, move: Any) -> None:
        try:
            super()._try(move)
        except IllegalMove:
            self._log.note_wrong(self.task, [*self._moves, move])
            raise
        self._undone = ""
        self._keep_place()

    def _answered(self) -> None:
        if self.judgement.is_solved:
            self._solved.add(self.task.key)
        else:
            self._misses += 1
            self._log.note_wrong(self.task, self._moves)

    def _keep_place(self) -> None:
        self.progress.put(self._section, {"at": self.task.key})
        if self._own:  # which a fresh start may have dropped
            keep_course(self.progress, self._own)
        if self._moves or self._log.in_hand(self.task):
            self._log.note_moves(self.task, self._moves, solves=self.judgement.is_solved)

    def _open(self, index: int) -> None:
        self._undone = ""
        self.pose(self._exercises[index])
        self._guide = self._guides.get(self.task.key, 0.0)

    # Words

    @property
    def _chapter(self) -> int:
        return next(number for number, part in enumerate(self._chapters) if self.task in part.tasks)

    @property
    def _has_hint(self) -> bool:
        """A student's copy has no move to show."""
        return bool(self.task.solution) or self._hints_shown < len(self.task.hints)

    def _outcome(self) -> str:
        return f"{self._story()} {self.judgement.text}"

    def _verdict_title(self) -> str:
        made, par = len(self._moves), self.task.par
        is_long = self.judgement.is_solved and made > par
        return f"Solved in {made} moves. It can be done in {par}." if is_long else super()._verdict_title()

    # Markup

    def render(self) -> str:
        return self._steps() + self.render_task(self._rules_in_full()) + fold("Your progress", self.files.render())

    def _steps(self) -> str:
        titles = {str(number): self._chapter_title(number) for number in range(len(self._chapters))}
        chooser = select("Chapter", "chapter", titles, str(self._chapter)) if len(titles) > 1 else ""
        exercises = self._chapters[self._chapter].tasks
        steps = (self._step(number, exercise) for number, exercise in enumerate(exercises, 1))
        done, total = len(self._solved), len(self._exercises)
        meter = tag("progress", value=done, max=total, aria_hidden=True)
        return row(
            chooser,
            group("Exercises", *steps, data_arrows="list"),
            box("ol-progress", meter, f"{done} of {total} solved"),
            data_on_sight="look",
        )

    def _chapter_title(self, number: int) -> str:
        title, exercises = self._chapters[number]
        return f"{number + 1}. {title}" + " ✓" * all(exercise.key in self._solved for exercise in exercises)

    def _step(self, number: int, exercise: Task[Any]) -> str:
        is_solved = exercise.key in self._solved
        return control(
            "✓" if is_solved else str(number),
            "go",
            self._exercises.index(exercise),
            class_="ol-step ol-done" if is_solved else "ol-step",
            title=exercise.title,
            aria_label=f"{number}. {exercise.title}" + ", solved" * is_solved,
            aria_current=exercise is self.task,
        )

    def _brief(self) -> list[str]:
        exercise = self.task
        badge = tag("span", "includes our reading", class_="ol-badge") if exercise.is_our_reading else ""
        title = box("ol-heading", escape(exercise.title), badge, tabindex=-1, data_focus=not self._moves)
        par = tag("span", f"It can be done in {exercise.par} moves.", class_="ol-quiet")
        task = box("ol-task", strong(exercise.goal), " ", par if 1 < exercise.par < exercise.limit else "")
        return [title, paragraph(exercise.lesson), task]

    def _feedback(self) -> list[str]:
        """An exercise has no answer to show but its last hint, and takes back a miss by itself."""
        if self.judgement.is_solved:
            return [column(self._verdict(self._outcome()), *self._after_solving(), data_verdict=True)]
        if self.judgement.is_finished:
            undo = button("Undo and try again", "undo", self._misses, primary=True, data_focus=True)
            return [self._verdict(self._outcome()), row(undo), timer("undo", self._misses, _UNDO_AFTER)]
        buttons = row(
            self._hint_button() if self._has_hint else "", button("Start again", "restart", disabled=not self._moves)
        )
        latest = note(self._undone, title="Undone, so try again.") or paragraph(self._story(), quiet=True)
        return [buttons, self.stage.refusal_note() or latest, *self._hint_notes()]

    def _after_solving(self) -> list[str]:
        """The way to the next unsolved exercise, or word that there is none."""
        onward = next_unsolved(self._exercises, self._solved, self._exercises.index(self.task))
        again = button("Play it again", "restart", data_focus=onward is None)
        if onward is not None:
            return [row(self._next_button(f"Next: {self._exercises[onward].title}", "go", onward), again)]
        if self._own:
            return [note("Hand in your homework when you are ready.", "good", title="All solved."), row(again)]
        if len(self._chapters) == 1:
            return [note("Read on below.", "good", title="Chapter complete."), row(again)]
        return [note("You are ready for a real game.", "good", title="Course complete."), row(again)]

    def _rules_in_full(self) -> str:
        """The rulings behind this exercise, led by any that the last try broke."""
        broken = [self.stage.refusal.ruling] if isinstance(self.stage.refusal, IllegalMove) else []
        ids = dict.fromkeys([*broken, *self.task.rulings])
        return fold("The rules in full", *(_ruling(self._game.rulings[name]) for name in ids)) if ids else ""


def _ruling(ruling: Ruling) -> str:
    return column(strong(f"{ruling.id}, {ruling.title}"), *ruling_parts(ruling), style="gap:2px")
