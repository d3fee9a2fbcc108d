"""The lessons' and the homework's panels, each in its shell."""

from onelib.panels.homework import HandInPanel, MarkingPanel
from onelib.panels.oneup.search_by_hand import SearchByHandPanel
from onelib.widgets.shell import Shell


class SearchByHand(SearchByHandPanel, Shell):
    __doc__ = SearchByHandPanel.__doc__


class HandIn(HandInPanel, Shell):
    __doc__ = HandInPanel.__doc__


class Marking(MarkingPanel, Shell):
    __doc__ = MarkingPanel.__doc__
