"""What the page offers. A line in PAGES gives a panel an address and a place in the navigation on both hosts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from onelib.games import GAMES
from onelib.oneup import position
from onelib.panels.base import Panel

TABS = {"learn": "Learn", "play": "Play", "puzzles": "Puzzles", "referee": "Referee", "more": "More"}
FRONT = "oneup/start"
# The cards under a first game.
FROM_THE_FRONT = ("oneup/start", "doubleup/start", "{game}/learn", "{game}/card", "doubleup/score", "box")


@dataclass(frozen=True)
class Page:
    """A panel's place. Pages that share a game and a tab get a row of links, and those under "more" a card each."""

    address: str  # after the "#": a game and a word, or a word alone if it serves both games
    tab: str
    title: str
    panel: str  # its module and class under onelib, imported when the page is first opened
    arguments: Mapping[str, Any] = field(default_factory=dict)
    about: str = ""
    shares: str = ""  # what a link from it holds: "course", or a key of `links.KINDS`
    searches: bool = False  # whether a browser's smaller search budgets affect it
    uses_box: bool = False  # whether it takes your own board and deck, as the games and referees do

    @property
    def game(self) -> str:
        return self.address.rpartition("/")[0]

    @property
    def full_title(self) -> str:
        return f"{GAMES[self.game].title}: {self.title}" if self.game else self.title

    def make(self, *arguments: Any, **options: Any) -> Panel:
        module, _, name = self.panel.rpartition(".")
        panel: Panel = getattr(import_module(f"onelib.{module}"), name)(*arguments, **{**self.arguments, **options})
        return panel


# fmt: off
PAGES = {page.address: page for page in (
    Page("oneup/start", "learn", "First game", "site.front.FrontPanel", {"game": "oneup"}, uses_box=True,
         about="Learn it by playing, in about five minutes."),
    Page("oneup/learn", "learn", "Full course", "panels.course.CoursePanel", {"game": "oneup"},
         about="Every rule, in short exercises."),
    Page("oneup/card", "learn", "Rules card", "panels.reference.ReferenceCardPanel", uses_box=True,
         about="The rules on one screen, or four to a printed page."),
    Page("oneup/play", "play", "Play", "panels.oneup.game.OneUpGamePanel", shares="game", searches=True),
    Page("oneup/ladder", "puzzles", "The ladder", "panels.ladder.LadderPanel", {"game": "oneup"},
         shares="ladder puzzle", searches=True),
    Page("oneup/puzzles", "puzzles", "Endless puzzles", "panels.oneup.puzzle.PuzzlesPanel", shares="puzzle"),
    Page("oneup/win", "puzzles", "Learn the win", "panels.oneup.plan_drill.PlanDrillPanel"),
    Page("oneup/referee", "referee", "Settle a dispute", "panels.oneup.referee.OneUpRefereePanel",
         shares="dispute", searches=True),
    Page("oneup/course", "more", "Your teacher's course", "panels.own_course.OwnCoursePanel", {"game": "oneup"},
         about="Open a file of exercises that someone has written.", shares="course"),
    Page("oneup/analysis", "more", "Analysis board", "panels.analysis.AnalysisPanel", {"start": "oneup"},
         about="Try any position with the coach, and keep your variations.", shares="analysis", searches=True),
    Page("oneup/set-ups", "more", "Set-up explorer", "panels.oneup.setup_explorer.SetupExplorerPanel",
         about="Place the bearings, and see who wins with best play.", shares="set-up"),
    Page("oneup/graph", "more", "Move graph", "panels.oneup.explorer.GraphExplorerPanel",
         {"state": position(".GRG./PYPYP/RGRGR/.YPY.", counter=3), "depth": 2},
         about="Wander through every way that a game can go on.", shares="position", searches=True),
    Page("oneup/search", "more", "Search by hand", "panels.oneup.search_by_hand.SearchByHandPanel",
         about="Find the shortest way as a computer does, breadth first."),
    Page("doubleup/start", "learn", "First game", "site.front.FrontPanel", {"game": "doubleup"}, uses_box=True,
         about="Learn it by playing, in about five minutes."),
    Page("doubleup/learn", "learn", "Full course", "panels.course.CoursePanel", {"game": "doubleup"},
         about="Every rule, in short exercises."),
    Page("doubleup/card", "learn", "Rules card", "panels.reference.ReferenceCardPanel", uses_box=True,
         about="The rules on one screen, or four to a printed page."),
    Page("doubleup/play", "play", "Play", "panels.doubleup.game.DoubleUpGamePanel", shares="game", searches=True),
    Page("doubleup/ladder", "puzzles", "The ladder", "panels.ladder.LadderPanel", {"game": "doubleup"},
         shares="ladder puzzle", searches=True),
    Page("doubleup/referee", "referee", "Settle a dispute", "panels.doubleup.referee.DoubleUpRefereePanel",
         shares="dispute"),
    Page("doubleup/advice", "referee", "What should I play?", "panels.doubleup.advice.TableAdvicePanel",
         searches=True),
    Page("doubleup/course", "more", "Your teacher's course", "panels.own_course.OwnCoursePanel", {"game": "doubleup"},
         about="Open a file of exercises that someone has written.", shares="course"),
    Page("doubleup/strategy", "more", "Strategy card", "panels.doubleup.strategy_card.StrategyCardPanel",
         about="When to stack, and when to spend a wild: four small tables to carry."),
    Page("doubleup/score", "more", "Score pad", "panels.doubleup.score_pad.ScorePadPanel", uses_box=True,
         about="Keep the score of the scoring game, with real cards."),
    Page("doubleup/analysis", "more", "Analysis board", "panels.analysis.AnalysisPanel", {"start": "doubleup"},
         about="Try any position with the coach, and keep your variations.", shares="analysis", searches=True),
    Page("progress", "more", "Your progress", "panels.progress_files.ProgressPanel",
         about="Move it to another device, or start afresh."),
    Page("homework", "more", "Homework", "panels.homework.HandInPanel",
         about="Download your work as one small file for a teacher."),
    Page("marking", "more", "Mark homework", "panels.homework.MarkingPanel", {"reads_folders": False},
         about="For teachers: a table of the class, from their files."),
    Page("box", "more", "Your own board and deck", "site.own_box.OwnBoxPanel",
         about="Ours are inferred. Put in what your box holds."),
)}
# fmt: on
