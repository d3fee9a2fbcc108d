"""The coach's panels, each in its shell."""

from onelib.panels.coach.ladder import LadderPanel
from onelib.panels.coach.review import ReviewPanel
from onelib.panels.coach.table_advice import TableAdvicePanel
from onelib.widgets.shell import Shell


class Review(ReviewPanel, Shell):
    __doc__ = ReviewPanel.__doc__


class Ladder(LadderPanel, Shell):
    __doc__ = LadderPanel.__doc__


class TableAdvice(TableAdvicePanel, Shell):
    __doc__ = TableAdvicePanel.__doc__
