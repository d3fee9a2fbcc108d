"""The moves so far: the log, and the bar that replays them."""

from collections.abc import Sequence
from typing import Any

from onelib.panels.markup import button, slider
from onelib.panels.parts.timeline import Timeline
from onelib.views.svg import escape, tag

LOG_LINES = 60


def log_box(lines: Sequence[str], count: int) -> str:
    """`lines` are the newest of `count` moves."""
    entries = [tag("div", escape(line), data_key=count - age) for age, line in enumerate(lines)]
    if count > len(lines):
        entries.append(tag("div", "The replay slider goes further back."))
    return tag("div", *entries, class_="ol-log", role="region", aria_label="Moves so far, newest first", tabindex=0)


def replay_bar(timeline: Timeline[Any]) -> str:
    stop, last = timeline.stop, len(timeline.stops) - 1
    return tag(
        "div",
        button("◂", "nudge", -1, disabled=stop == 0, aria_label="One move back"),
        button("▸", "nudge", 1, disabled=stop == last, aria_label="One move on"),
        slider("Move", "replay", stop, 0, last, shown=f"{stop} of {last}"),
        class_="ol-replay",
    )
