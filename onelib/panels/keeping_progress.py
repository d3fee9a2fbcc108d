"""All of a learner's progress at a glance, to download, upload or forget."""

from onelib.core.words import counted, listing
from onelib.games import GAMES
from onelib.panels.base import Panel
from onelib.panels.markup import heading, note, paragraph
from onelib.panels.parts.exercise_log import ExerciseLog
from onelib.panels.parts.progress_files import ProgressFiles
from onelib.panels.parts.stand_ins import stand_in
from onelib.views.svg import tag

_KINDS = {"bet": "bet", "check": "checked answer", "mistake": "mistake"}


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
