"""The page that `onelib play` serves: both games and both courses, with no code in sight."""

import ipywidgets

from onelib.widgets.shelled import Course, DoubleUpGame, OneUpGame

_HEADING = "<h1>ONE UP and 1Up Double Up</h1><p>Unofficial. The board and the deck are our inference.</p>"


def play_page() -> ipywidgets.VBox:
    pages = {
        "Learn ONE UP": Course("oneup"),
        "Play ONE UP": OneUpGame(),
        "Learn Double Up": Course("doubleup"),
        "Play Double Up": DoubleUpGame(),
    }
    tabs = ipywidgets.Tab(list(pages.values()), titles=list(pages))
    return ipywidgets.VBox([ipywidgets.HTML(_HEADING), tabs], layout={"max_width": "60rem", "margin": "0 auto"})
