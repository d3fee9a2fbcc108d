"""Homework, made as a student makes it."""

from onelib.learn.progress import Progress, using
from onelib.oneup.lessons import CHAPTERS
from onelib.panels.bets import PredictPanel
from onelib.panels.course import CoursePanel
from onelib.panels.homework import HandInPanel
from onelib.widgets import Check
from tests.panels.screen import click

FIRST = CHAPTERS[0].tasks[0]


def handed_in(name, answers=(6,), bets=(), solves=False, store=None):
    """The file that a student downloads. With the same `store`, it is the same student at the same computer."""
    with using(store or Progress()):
        for answer in answers:
            Check.exercise("02 exercise 1", answer)
        for option in bets:
            PredictPanel("How many edges?", [20, 31, 40], name="02 bet 1").press("bet", str(option))
        course = CoursePanel("oneup")
        for hole in (hole for move in FIRST.solution * solves for hole in move.split("-")):
            click(course, "stage.hole", hole)
        panel = HandInPanel()
    panel.press("name", name)
    click(panel, "download")
    return panel.outbox[-1][1][0]
