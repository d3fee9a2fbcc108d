"""The panels that load quickly, each in its shell."""

from onelib.panels.analysis import AnalysisPanel
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.course import CoursePanel
from onelib.panels.doubleup.advice import TableAdvicePanel
from onelib.panels.doubleup.game import DoubleUpGamePanel
from onelib.panels.doubleup.referee import DoubleUpRefereePanel
from onelib.panels.doubleup.score_pad import ScorePadPanel
from onelib.panels.doubleup.strategy_card import StrategyCardPanel
from onelib.panels.first_game import FirstGamePanel
from onelib.panels.homework import HandInPanel, MarkingPanel
from onelib.panels.ladder import LadderPanel
from onelib.panels.oneup.game import OneUpGamePanel
from onelib.panels.oneup.plan_drill import PlanDrillPanel
from onelib.panels.oneup.referee import OneUpRefereePanel
from onelib.panels.oneup.search_by_hand import SearchByHandPanel
from onelib.panels.oneup.setup_explorer import SetupExplorerPanel
from onelib.panels.progress_files import ProgressPanel
from onelib.panels.reference import ReferenceCardPanel
from onelib.panels.review import ReviewPanel
from onelib.views.display import svg_to_png
from onelib.widgets.shell import Shell


class OneUpGame(OneUpGamePanel, Shell): ...


class DoubleUpGame(DoubleUpGamePanel, Shell): ...


class FirstGame(FirstGamePanel, Shell): ...


class Course(CoursePanel, Shell):
    def picture(self) -> bytes:
        # A notebook stores one of these for each chapter, so they are drawn at plain size.
        return svg_to_png(str(super().picture()))


class OneUpReferee(OneUpRefereePanel, Shell): ...


class DoubleUpReferee(DoubleUpRefereePanel, Shell): ...


class OwnComponents(OwnComponentsPanel, Shell): ...


class ReferenceCard(ReferenceCardPanel, Shell): ...


class StrategyCard(StrategyCardPanel, Shell): ...


class ScorePad(ScorePadPanel, Shell): ...


class Progress(ProgressPanel, Shell): ...


class SetupExplorer(SetupExplorerPanel, Shell): ...


class Review(ReviewPanel, Shell): ...


class AnalysisBoard(AnalysisPanel, Shell): ...


class Ladder(LadderPanel, Shell): ...


class PlanDrill(PlanDrillPanel, Shell): ...


class TableAdvice(TableAdvicePanel, Shell): ...


class SearchByHand(SearchByHandPanel, Shell): ...


class HandIn(HandInPanel, Shell): ...


class Marking(MarkingPanel, Shell): ...
