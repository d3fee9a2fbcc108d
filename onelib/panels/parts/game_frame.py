"""The frame round a board or a table. games.css places its parts so that no change of height moves a control."""

from collections.abc import Sequence
from typing import Any

from onelib.panels.markup import button, column, row, slider
from onelib.panels.parts.game_in_hand import Timeline
from onelib.views.svg import escape, tag

LOG_LINES = 60


def frame(
    status: str, surface: str, *, is_old: bool, replay: str, banner: str, tools: Sequence[str], history: str, side: str
) -> str:
    """`is_old` marks the position as an earlier one. The other arguments are markup."""
    return tag("div", status, class_="ol-status", data_steady="status", data_reveal=True) + tag(
        "div",
        replay,
        banner,
        tag("div", surface, class_="ol-play-area", data_old=is_old, data_reveal=True),
        tag("div", row(*tools), class_="ol-tools"),
        tag("div", history, class_="ol-history"),
        tag("div", column(side), class_="ol-side"),
        class_="ol-game",
    )


def banner(lead: str, last_move: str, buttons: Sequence[str]) -> str:
    """The last move in words. A `lead` says why this may not be the position that the reader expects."""
    words = tag("strong", escape(lead), " ") * bool(lead) + escape(last_move or "No moves yet.")
    return tag(
        "div",
        tag("div", words, class_="ol-last", tabindex=-1),
        *buttons,
        class_="ol-banner ol-flagged" if lead else "ol-banner",
        data_steady="banner",
    )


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
