"""A teacher's course on the site, where it comes as an upload or in a link."""

from onelib.homework.courses import course_in, read_course
from onelib.learn.lesson_files import MAX_BYTES, Lessons
from onelib.panels.course import CoursePanel
from onelib.panels.markup import button, fold, heading, note, paragraph, row, upload

_ABOUT = "Open the lessons file that your teacher gave you. To write one, use the analysis board."
_FOR_STUDENTS = "Share makes a link to this course. Neither the link nor the students' copy holds your answers."


class OwnCoursePanel(CoursePanel):
    """It opens on the course in `text`, or else on the one that was last open here."""

    def __init__(self, game: str, text: str = "") -> None:
        self._refusal, self._last = "", f"opened/{game}"
        super().__init__(game)
        if text:
            self._take_up(read_course(text, game))
        elif lessons := course_in(self.progress.get(self._last)):
            self._teach(lessons)
        self.refresh()

    def for_students(self) -> str:
        if not self._own:
            raise ValueError("Open a lessons file first.")
        return self._own.for_students()

    def do_upload(self, content: bytes) -> None:
        try:
            self._take_up(read_course(content, self._game.key))
        except ValueError as error:
            self._refusal = str(error)

    def do_kept(self, section: str) -> None:
        if lessons := course_in(self.progress.get(section)):
            self._take_up(lessons)

    def do_copy(self, _: str) -> None:
        self.download(f"{self._game.key}-lessons-for-students.toml", self.for_students())

    def _take_up(self, lessons: Lessons) -> None:
        self._refusal = ""
        self.progress.put(self._last, {"lessons": lessons.text})
        self._teach(lessons)

    def render(self) -> str:
        kept = self.progress.contents(f"key/{self._game.key}").sections
        earlier = (button(str(section.get("title")), "kept", name) for name, section in kept.items())
        ways = row(upload("Open a lessons file", "upload", MAX_BYTES), *earlier)
        ways += note(self._refusal, "bad", title="Not opened.")
        if not self._own:
            return paragraph(_ABOUT) + ways
        copy = paragraph(_FOR_STUDENTS) + row(button("Download the students' copy", "copy"))
        return heading(self._own.title) + super().render() + fold("Other courses", ways) + fold("For teachers", copy)
