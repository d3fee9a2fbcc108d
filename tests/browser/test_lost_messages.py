"""A busy machine or a poor connection loses messages between a panel and Python. Nothing may stay blank or stuck."""

from playwright.sync_api import expect

from tests.browser.lab import KERNEL, run_all

COUNTER = """
from onelib.panels import markup
from onelib.views.svg import picture
from onelib.widgets.shell import Shell

class Counter(Shell):
    def __init__(self):
        super().__init__()
        self.count = 0
        self.refresh()

    def render(self):
        return markup.paragraph(f"{self.count} counted") + markup.button("Count", "count")

    def picture(self):
        return picture(40, 20, "blank")

    def do_count(self, _):
        self.count += 1

Counter()
"""
# Drops the next message of a kind: "update" is markup, and "custom" is a click or its answer.
LOSE = f"""([way, kind]) => {{
  const kernel = {KERNEL};
  kernel[way] = (message, ...more) => {{
    if (message.content.data?.method === kind) delete kernel[way];
    else return Object.getPrototypeOf(kernel)[way].call(kernel, message, ...more);
  }};
}}"""
WAIT = {"timeout": 60_000}


def test_widgets_show_and_answer_on_a_slow_machine(lab):
    page = lab.open([COUNTER, "Counter()", "Counter()"], run=False)
    # anywidget gives its script two seconds to load. Here it never has enough.
    page.evaluate("window.timeout = AbortSignal.timeout; AbortSignal.timeout = () => timeout.call(AbortSignal, 0); 0")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    try:
        run_all(page)
        expect(page.get_by_text("0 counted")).to_have_count(3, **WAIT)
        for button in page.get_by_role("button", name="Count", exact=True).all():
            button.click()
        expect(page.get_by_text("1 counted")).to_have_count(3, **WAIT)
    finally:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        page.evaluate("AbortSignal.timeout = timeout; 0")


def test_a_view_recovers_from_any_lost_message(lab):
    page = lab.open([COUNTER], run=False)
    page.evaluate(LOSE, ["_handleCommMsg", "update"])
    run_all(page)
    panel = page.locator(".onelib")
    expect(panel).to_contain_text("0 counted", **WAIT)
    losses = [(["_handleCommMsg", "update"], 1), (["_handleCommMsg", "custom"], 2), (["_sendMessage", "custom"], 2)]
    for loss, count in losses:
        page.wait_for_timeout(500)
        page.evaluate(LOSE, loss)
        panel.get_by_role("button").click()
        expect(panel).to_contain_text(f"{count} counted", **WAIT)
        expect(panel).not_to_have_attribute("data-busy", "reader", **WAIT)
        assert not page.evaluate(f"way => Object.hasOwn({KERNEL}, way)", loss[0]), "nothing was lost"
