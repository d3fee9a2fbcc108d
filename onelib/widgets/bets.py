"""A bet that holds back its results."""

from onelib.panels.questions import PredictPanel
from onelib.widgets.reveals import Reveal, set_open
from onelib.widgets.shell import Shell


class Predict(PredictPanel, Shell):
    __doc__ = PredictPanel.__doc__

    def reveal(self, *results: object) -> Reveal:
        """Hold back charts, tables, widgets or Markdown text until the reader has bet. End any later cell with this."""
        return Reveal("predict", self._question, results)

    def refresh(self) -> None:
        super().refresh()
        set_open(self._question, self.bet is not None)
