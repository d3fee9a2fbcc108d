"""The panels that load quickly, each in its shell."""

from onelib.panels.components import OwnComponentsPanel
from onelib.panels.course import CoursePanel
from onelib.panels.doubleup.advice import TableAdvicePanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.doubleup.referee import DoubleUpRefereePanel
from onelib.panels.homework import HandInPanel, MarkingPanel
from onelib.panels.ladder import LadderPanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from onelib.panels.oneup.search_by_hand import SearchByHandPanel
from onelib.panels.oneup.setup_explorer import SetupExplorerPanel
from onelib.panels.progress_files import ProgressPanel
from onelib.panels.review import ReviewPanel
from onelib.views.display import svg_to_png
from onelib.widgets.shell import Shell


class OneUpGame(OneUpGamePanel, Shell):
    __doc__ = OneUpGamePanel.__doc__


class DoubleUpGame(DoubleUpGamePanel, Shell):
    __doc__ = DoubleUpGamePanel.__doc__


class Course(CoursePanel, Shell):
    __doc__ = CoursePanel.__doc__

    def picture(self) -> bytes:
        # A notebook stores one of these for each chapter, so they are drawn at plain size.
        return svg_to_png(str(super().picture()))


class OneUpReferee(OneUpRefereePanel, Shell):
    __doc__ = OneUpRefereePanel.__doc__


class DoubleUpReferee(DoubleUpRefereePanel, Shell):
    __doc__ = DoubleUpRefereePanel.__doc__


class OwnComponents(OwnComponentsPanel, Shell):
    __doc__ = OwnComponentsPanel.__doc__


class Progress(ProgressPanel, Shell):
    __doc__ = ProgressPanel.__doc__


class SetupExplorer(SetupExplorerPanel, Shell):
    __doc__ = SetupExplorerPanel.__doc__


class Review(ReviewPanel, Shell):
    __doc__ = ReviewPanel.__doc__


class Ladder(LadderPanel, Shell):
    __doc__ = LadderPanel.__doc__


class TableAdvice(TableAdvicePanel, Shell):
    __doc__ = TableAdvicePanel.__doc__


class SearchByHand(SearchByHandPanel, Shell):
    __doc__ = SearchByHandPanel.__doc__


class HandIn(HandInPanel, Shell):
    __doc__ = HandInPanel.__doc__


class Marking(MarkingPanel, Shell):
    __doc__ = MarkingPanel.__doc__
