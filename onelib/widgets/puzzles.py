"""The puzzles in their shell. They load numba."""

from onelib.panels.oneup.puzzle import PuzzlesPanel
from onelib.widgets.shell import Shell


class Puzzles(PuzzlesPanel, Shell): ...
