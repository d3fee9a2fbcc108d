"""Controls and layout as HTML. Labels, words and values are escaped here; `children` are markup already.

Each control names an action: see `Panel`.
"""

import base64
import textwrap
from collections.abc import Iterable, Mapping

from onelib.core.checks import quote
from onelib.core.compiling import BUDGET_NOTE
from onelib.views import palette
from onelib.views.svg import escape, picture, rect, tag, text


def button(
    label: str, action: str, value: object = "", *, primary: bool = False, disabled: bool = False, **more: object
) -> str:
    """`aria_pressed=True` shows it as chosen. `data_focus=True` gives it the focus if the last control has gone.

    `data_once=True` makes a double click count as one.
    """
    attributes = {"class_": "ol-button ol-primary" if primary else "ol-button", **more}
    return control(escape(label), action, value, disabled=disabled, **attributes)


def opener(label: str, title: str) -> str:
    """A button that opens the fold with this title, and goes there."""
    return tag("button", escape(label), type="button", class_="ol-button", data_opens=title)


def control(child: str, action: str, value: object = "", *, disabled: bool = False, **more: object) -> str:
    """A button around any markup. Disabled, it still keeps the keyboard's focus."""
    # Left out, these would not tell a screen reader that the button is a switch.
    more |= {state: "false" for state in ("aria_pressed", "aria_expanded") if more.get(state) is False}
    return tag(
        "button", child, type="button", data_action=action, data_value=str(value), aria_disabled=disabled, **more
    )


def step_buttons(action: str, place: int, last: int) -> str:
    """They send -1 and 1."""
    back = button("◂", action, -1, disabled=place == 0, aria_label="One move back")
    return back + button("▸", action, 1, disabled=place == last, aria_label="One move on")


def select(label: str, action: str, choices: Mapping[str, str] | Iterable[str], value: str, **more: object) -> str:
    """A drop-down list. `choices` maps each value to its words, or just lists the values."""
    words = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    options = (tag("option", escape(words[key]), value=key, selected=key == value) for key in words)
    return _field(label, tag("select", *options, data_action=action, **more))


def slider(label: str, action: str, value: int, low: int, high: int, *, shown: str = "", live: bool = True) -> str:
    """`shown` is the value in words. Unless `live`, it sends only when it is let go."""
    shown = shown or str(value)
    bar = tag(
        "input", type="range", min=low, max=high, value=value, aria_valuetext=shown, data_action=action, data_live=live
    )
    return _field(label, bar, tag("span", escape(shown), aria_hidden=True), kind="ol-slider")


def text_field(
    label: str, action: str, value: str = "", *, enter: str | None = None, rows: int = 1, **more: object
) -> str:
    """It sends its text on Enter and when it is left. Enter then also sends the action `enter`."""
    attributes = {"data_action": action, "spellcheck": "false", "autocapitalize": "off", **more}
    if rows > 1:
        return _field(label, tag("textarea", "\n", escape(value), rows=rows, **attributes), kind="ol-wide")
    return _field(label, tag("input", type="text", value=value, data_enter=enter, **attributes))


def typed_number(name: str, typed: str, most_digits: int = 19) -> int:
    """The whole number in a text field, or a ValueError that names the field."""
    if not (typed.isdecimal() and len(typed) <= most_digits):
        raise ValueError(f"{name} must be a whole number, not {quote(typed)}.")
    return int(typed)


def checkbox(label: str, action: str, checked: bool) -> str:
    """It sends "on" or ""."""
    return tag(
        "label", tag("input", type="checkbox", checked=checked, data_action=action), escape(label), class_="ol-check"
    )


def upload(label: str, action: str, limit: int, accept: str | None = None) -> str:
    """It sends a file's bytes, up to one past `limit`: enough to tell that the file is too big."""
    chooser = tag("input", type="file", accept=accept, class_="ol-unseen", data_action=action, data_limit=limit)
    return tag("label", escape(label), chooser, class_="ol-button")


def timer(action: str, value: object, milliseconds: int) -> str:
    """The browser sends the action once, that long after this appears. A new value starts a new wait."""
    return tag("span", hidden=True, data_timer=action, data_value=str(value), data_delay=milliseconds)


def box(classes: str, *children: str, **more: object) -> str:
    """A part of the page that static/ styles by these classes."""
    return tag("div", *children, class_=classes, **more)


def group(label: str, *controls: str, **more: object) -> str:
    """A row of controls, which a screen reader calls `label`."""
    return row(*controls, role="group", aria_label=label, **more)


def row(*children: str, **more: object) -> str:
    """Side by side, wrapping on a narrow screen."""
    return box("ol-row", *children, **more)


def column(*children: str, **more: object) -> str:
    return box("ol-column", *children, **more)


def beside(picture: str, *children: str) -> str:
    """A picture with a column next to it, or under it on a narrow screen."""
    return box("ol-beside", tag("div", picture), column(*children))


def fold(title: str, *children: str, is_open: bool = False) -> str:
    """Folded away under a title. Once drawn, it stays as the reader leaves it."""
    return tag(
        "details", tag("summary", escape(title)), column(*children), class_="ol-fold", open=is_open, data_key=title
    )


def heading(words: str) -> str:
    return box("ol-heading", escape(words))


def strong(words: object) -> str:
    return tag("strong", escape(words))


def paragraph(words: str, *, quiet: bool = False) -> str:
    return tag("div", escape(words), class_="ol-quiet" if quiet else None)


def note(words: str, tone: str = "info", *, title: str = "") -> str:
    """A message in a box, or nothing if there are no words. The tone is "info", "good" or "bad"."""
    lead = tag("strong", escape(title), " ") if title else ""
    body = escape(words)
    if BUDGET_NOTE and BUDGET_NOTE in words and words != BUDGET_NOTE:
        body = escape(words.replace(BUDGET_NOTE, "").strip()) + fold("How sure is this?", paragraph(BUDGET_NOTE))
    return box(f"ol-note ol-{tone}", lead, body, role="alert" if tone == "bad" else None) if words else ""


def image(png: bytes, words: str, *, width: int | None = None) -> str:
    """A PNG, such as a chart. `words` say what it shows."""
    return tag("img", src=f"data:image/png;base64,{base64.b64encode(png).decode()}", alt=words, width=width)


def _field(label: str, *children: str, kind: str = "") -> str:
    return tag("label", tag("span", escape(label)), *children, class_=f"ol-field {kind}".strip())


def stand_in(title: str, words: str) -> str:
    """The picture that a notebook stores for a panel with nothing to show until it runs."""
    lines = textwrap.wrap(words, 84)
    height = 52 + 20 * len(lines)
    return picture(
        680,
        height,
        f"{title}. {words}",
        rect(0.5, 0.5, 679, height - 1, palette.PAPER, rx=10, stroke=palette.GRID),
        text(16, 22, title, 16, text_anchor="start", font_weight=700),
        *(text(16, 48 + 20 * number, line, text_anchor="start") for number, line in enumerate(lines)),
    )
