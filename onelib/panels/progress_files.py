"""A learner's progress at a glance, to download, upload or forget."""

from collections.abc import Sequence

from onelib.core.words import counted, listing
from onelib.games import GAMES
from onelib.learn.progress import MAX_BYTES
from onelib.panels.base import Panel, Part
from onelib.panels.markup import button, column, heading, note, paragraph, row, stand_in, upload
from onelib.panels.saved_tasks import ExerciseLog
from onelib.views.svg import tag

_MOST_NAMED = 5
_KINDS = {"bet": "bet", "check": "checked answer", "mistake": "mistake"}


class ProgressFiles(Part):
    """Downloads and uploads all of a person's progress. The Panel keeps it as `files`.

    `own` names the sections that the button called `own_label` forgets; without them there is no such button.
    """

    def __init__(self, panel: Panel, own: Sequence[str] = (), own_label: str = "") -> None:
        super().__init__("files")
        self._panel, self._own, self._own_label = panel, own, own_label
        self._note = ""
        self._forgotten: list[str] = []

    def render(self) -> str:
        return column(
            paragraph(
                "Exercises, bets and games are saved as you go. A private window or a borrowed server forgets them, "
                "so download a copy there, or to carry on elsewhere.",
                quiet=True,
            ),
            row(
                button("Download my progress", self.action("download"), data_once=True),
                upload("Upload progress", self.action("upload"), MAX_BYTES, ".json,.txt"),
            ),
            row(
                button(self._own_label, self.action("forget"), "own", data_once=True) if self._own else "",
                button("Start everything afresh", self.action("forget"), "all", data_once=True),
            ),
            self._note,
            row(button("Bring it back", self.action("bring_back"))) if self._forgotten else "",
        )

    def do_download(self, _: str) -> None:
        first, *others = self._panel.progress.files()
        self._panel.download("onelib-progress.json", first)
        for number, content in enumerate(others, 2):
            self._panel.download(f"onelib-progress-{number}.json", content)
        if others:
            self._tell(f"There is so much that it comes as {len(others) + 1} files. Upload each, in any order.")

    def do_upload(self, content: str | bytes) -> None:
        try:
            sections, damaged = self._panel.progress.merge(content)
        except ValueError as error:
            self._note = note(f"{error} Your progress here is unchanged.", "bad", title="Not opened.")
            return
        self._tell(f"Added {counted(len(sections), 'saved item')} from the file to your progress.")
        if damaged:
            names = [*damaged[:_MOST_NAMED], *[f"{len(damaged) - _MOST_NAMED:,} more"] * (len(damaged) > _MOST_NAMED)]
            self._note += note(f"{listing(names)}.", "bad", title="Damaged, and left out:")

    def do_forget(self, which: str) -> None:
        progress, under = self._panel.progress, self._own if which == "own" else ()
        if progress.contents(*under).sections:  # or a second click would lose the way back
            self._forgotten = progress.files(*under)
        progress.forget(*under)
        self._tell("You have a fresh start.")

    def do_bring_back(self, _: str) -> None:
        while self._forgotten:
            self._panel.progress.merge(self._forgotten.pop())
        self._tell("Your progress is back.")

    def _tell(self, words: str) -> None:
        self._note = note(words, "good")
        self._panel.announce(words)


class ProgressPanel(Panel):
    """What has been saved of the reader's exercises, bets and games, with ways to move it and to start afresh."""

    def __init__(self) -> None:
        super().__init__()
        self.files = ProgressFiles(self)
        self.refresh()

    def render(self) -> str:
        sections, damaged = self.progress.contents()
        solved = []
        for game in GAMES.values():
            exercises = [exercise for chapter in game.chapters for exercise in chapter.tasks]
            done = sum(map(ExerciseLog(self.progress, game.key).is_solved, exercises))
            solved.append(f"{done} of {len(exercises)} in {game.title}")
        counts = {noun: sum(name.startswith(f"{kind}/") for name in sections) for kind, noun in _KINDS.items()}
        counts |= {kept: sum(bool(section.get(kept)) for section in sections.values()) for kept in ("game", "position")}
        counts["analysis board"] = sum(name.startswith(("analysis/", "graph/")) for name in sections)
        counts["score pad"] = sum(bool(section.get("pad")) for section in sections.values())
        others = listing([counted(count, noun) for noun, count in counts.items() if count])
        return (
            tag("div", heading("Your progress"), data_on_sight="look")
            + paragraph(f"Solved in the rules courses: {listing(solved)}." + f" Also saved: {others}." * bool(others))
            + note(f"{counted(len(damaged), 'saved item')} could not be read. The rest is safe." * bool(damaged))
            + self.files.render()
        )

    def do_look(self, _: str) -> None:
        """Being drawn again is enough."""

    def picture(self) -> str:
        return stand_in("Your progress", "Run this cell to download it, upload it or start afresh.")
