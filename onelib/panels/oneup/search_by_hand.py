"""A breadth-first search to carry out by clicking, with the queue in view."""

from itertools import pairwise

from onelib.core.words import counted
from onelib.homework.answers import keep_try
from onelib.homework.hand_search import GOAL, HOLES, NAME, START, HandSearch, Slip, neighbors, place
from onelib.learn import progress
from onelib.panels.base import Panel
from onelib.panels.markup import beside, box, button, note, paragraph, row
from onelib.views import palette
from onelib.views.svg import circle, line, picture, rect, tag, text

_SECTION = progress.section_name("check", NAME)
_STEP, _RADIUS = 76, 25
_WIDTH, _HEIGHT = 5 * _STEP, 4 * _STEP + 44
_PAINTS = {"not seen": "#ffffff", "in the queue": palette.GOLD, "in hand": palette.GUIDE, "done": palette.GRID}


class SearchByHandPanel(Panel):
    """Carry out a breadth-first search on a few holes. A wrong click changes nothing, and says why it is wrong."""

    def __init__(self) -> None:
        super().__init__()
        self.recall()
        self.refresh()

    def recall(self) -> None:
        self._slip = ""
        try:
            self._search = HandSearch(self.progress.get(_SECTION).get("clicks", ()))
        except (TypeError, ValueError):
            self._search = HandSearch()

    def do_hole(self, hole: str) -> None:
        search, self._slip = self._search, ""
        if search.is_done or (search.clicks[-1:] == [hole] and hole not in search.queue[:1]):  # a double click
            return
        try:
            search.click(hole)
        except Slip as slip:
            self._slip = str(slip)
            keep_try(self.progress, NAME, slip.kind)
            return
        self.progress.update(_SECTION, clicks=search.clicks)
        if search.is_done:
            keep_try(self.progress, NAME, search.taken)
        self.announce(self._task())

    def do_restart(self, _: str) -> None:
        self.progress.update(_SECTION, clicks=[])
        self.recall()

    def render(self) -> str:
        search = self._search
        waiting = (button(hole, "hole", hole, class_="ol-button ol-queued") for hole in search.queue)
        queue = row(tag("strong", "Queue, front first:"), *waiting, "" if search.queue else paragraph("empty"))
        task = note(self._task(), "good" if search.is_done else "info", title="Solved!" if search.is_done else "")
        return beside(
            _board(search, is_live=True),
            box("ol-queue", queue),
            box("ol-column ol-told", task, note(self._slip, "bad")),
            row(button("Start again", "restart", disabled=not search.clicks)),
        )

    def picture(self) -> str:
        return _board(HandSearch(), is_live=False)

    def _task(self) -> str:
        search = self._search
        if search.is_done:
            route = search.routes[GOAL]
            return (
                f"The queue is empty. A shortest route to {GOAL} has {counted(len(route) - 1, 'step')}: "
                f"{' '.join(route)}. You took the holes in order of their numbers, so none was reached the long way."
            )
        if search.unseen:
            more = "another new neighbour" if search.clicks[-1] != search.taken[-1] else "each new neighbour"
            return f"You hold {search.taken[-1]}. Pick {more} of it, to add it to the back of the queue."
        done = f"{search.taken[-1]} has no new neighbours left. " if search.taken else ""
        return f"{done}Pick the hole at the front of the queue, to take it."


def _board(search: HandSearch, *, is_live: bool) -> str:
    parts = [rect(0.5, 0.5, _WIDTH - 1, _HEIGHT - 1, palette.PAPER, rx=12, stroke=palette.GRID)]
    parts += (line(_middle(a), _middle(b), palette.MUTED, 2) for a in HOLES for b in neighbors(a) if a < b)
    route = search.routes[GOAL] if search.is_done else []
    parts += (line(_middle(a), _middle(b), palette.GUIDE, 8) for a, b in pairwise(route))
    for hole in HOLES:
        (x, y), status = _middle(hole), _status(search, hole)
        paint, steps = _PAINTS[status], len(search.routes[hole]) - 1 if hole in search.routes else ""
        ink = palette.ink_on(paint)
        parts += circle(x, y, _RADIUS, paint, stroke=palette.INK), text(x, y - 10, hole, 13, ink)
        parts.append(text(x, y + 9, steps, 17, ink, font_weight=700))
        if is_live:
            control = {"data_action": "hole", "data_value": hole, "role": "button", "class_": "ol-hole"}
            parts.append(circle(x, y, _RADIUS + 5, "transparent", aria_label=f"{hole}, {status}", **control))
    parts.append(text(_STEP + 14, _middle(START)[1], "← start", 12, palette.MUTED))
    parts.append(text(_WIDTH - _STEP - 14, _middle(GOAL)[1], "goal →", 12, palette.MUTED))
    for x, (status, paint) in zip((22, 116, 232, 318), _PAINTS.items(), strict=True):
        parts += (
            circle(x, _HEIGHT - 22, 7, paint, stroke=palette.INK),
            text(x + 12, _HEIGHT - 22, status, 12, text_anchor="start"),
        )
    label = f"{len(HOLES)} holes joined by edges, to search from {START} to {GOAL}."
    return picture(_WIDTH, _HEIGHT, label, *parts, role="group" if is_live else "img", data_arrows=is_live and "grid")


def _status(search: HandSearch, hole: str) -> str:
    if search.taken[-1:] == [hole] and not search.is_done:
        return "in hand"
    return "in the queue" if hole in search.queue else "done" if hole in search.taken else "not seen"


def _middle(hole: str) -> tuple[float, float]:
    x, y = place(hole)
    return (x + 0.5) * _STEP, (3.5 - y) * _STEP + 4
