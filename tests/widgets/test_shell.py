import base64

import pytest

from onelib import doubleup, oneup
from onelib.panels import markup
from onelib.panels.rules_form import RulesForm
from onelib.views.svg import picture
from onelib.widgets.shell import Shell
from tests.panels.screen import Screen

NASTY = "\"><b>Al</b></textarea>&amp;'"


class Echo(Shell):
    def __init__(self):
        super().__init__()
        self.heard, self.sent = [], []
        self.refresh()

    def render(self):
        return markup.paragraph(f"{len(self.heard)} heard")

    def picture(self):
        return picture(40, 20, "blank")

    def send(self, content, buffers=None):
        self.sent.append(content)

    def do_say(self, *words):
        self.heard.append(words)

    def do_fail(self, _):
        raise RuntimeError("planted")


def test_a_message_from_the_browser_calls_its_action_and_is_answered():
    echo = Echo()
    echo._channel._handle_custom_msg({"action": "say:2", "value": "hi", "view": "v"}, [])
    echo._channel._handle_custom_msg({"action": "say", "value": "", "view": "v"}, [memoryview(b"file")])
    assert echo.heard == [("2", "hi"), (b"file",)]
    assert Screen(echo).text == "2 heard"
    assert echo.sent == [{"done": "v"}] * 2


def test_an_error_in_an_action_is_shown_and_raised():
    echo = Echo()
    with pytest.raises(RuntimeError, match="planted"):
        echo.receive({"action": "fail", "value": "", "view": "v"}, [])
    assert "RuntimeError: planted" in Screen(echo).text
    assert echo.sent == [{"done": "v"}]


@pytest.mark.parametrize("action", ["close", "heard.say", "missing.say"])
def test_an_unknown_action_is_refused(action):
    with pytest.raises(ValueError, match="has no action"):
        Echo().press(action)


def test_a_widget_has_a_png_beside_the_live_view():
    widget = Echo()
    data, metadata = widget._repr_mimebundle_()
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    assert metadata["image/png"] == {"width": 40}


def test_typed_text_stays_text_in_every_control():
    echo = Echo()
    echo.markup = markup.fold(
        NASTY,
        markup.button(NASTY, "a", NASTY),
        markup.select(NASTY, "a", [NASTY], NASTY),
        markup.slider(NASTY, "a", 1, 0, 2, shown=NASTY),
        markup.text_field(NASTY, "a", NASTY),
        markup.text_field(NASTY, "a", NASTY, rows=2),
        markup.checkbox(NASTY, "a", True),
        markup.upload(NASTY, "a", 1),
        markup.note(NASTY, title=NASTY),
        markup.heading(NASTY),
        markup.image(b"", NASTY),
    )
    screen = Screen(echo)
    assert "b" not in {element["tag"] for element in screen.elements}
    assert screen.text.count(NASTY) == 14


@pytest.mark.parametrize(
    "rules",
    [
        oneup.Rules(),
        oneup.Rules(3, "*....*/..##../....../*....*", "YGRP", "own", None, True),
        doubleup.Rules(),
        doubleup.Rules("R2c G3t W", 1, False, "sum", 3, True, False, 0, "victim", 20),
    ],
)
def test_a_form_shows_every_option_and_gives_back_its_rules(rules):
    form, echo = RulesForm(rules), Echo()
    echo.markup = form.render()
    shown = {e["data-action"].partition(":")[2] for e in Screen(echo).elements if "data-action" in e}
    assert shown == set(rules.__dataclass_fields__) - {"deck"}
    assert form.rules() == rules
