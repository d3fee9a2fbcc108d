"""The smallest host: a panel in this process, shown in a blank page. It is quick, and its answers can be held back."""

import base64
from contextlib import contextmanager

from onelib.panels.base import Panel
from tests.browser.lab import loopback_page

_HOST = """
const [listeners, shown] = [{}, {}];
let queue = Promise.resolve();
function take({ sent, ...now }) {
  for (const name in now) {
    if (shown[name] === now[name]) continue;
    shown[name] = now[name];
    listeners[`change:${name}`]?.();
  }
  for (const message of sent) listeners["msg:custom"](message, []);
}
const model = {
  get: (name) => shown[name],
  on: (name, listener) => (listeners[name] = listener),
  send(message, _, [file]) {
    const content = file && btoa(String.fromCharCode(...new Uint8Array(file)));
    queue = queue.then(() => window.held).then(() => toPython(message, content)).then(take);
  },
};
take(await toPython({}));
render({ model, el: document.querySelector("main") });
"""


def show(browser, panel, *, width=1000, height=900, **options):
    """The panel's element, in a page that has room to scroll above it and below. Close its page's context."""

    def receive(message, content=None):
        panel.receive(message, [base64.b64decode(content)] if content else [])
        sent, panel.outbox = [message for message, _ in panel.outbox], []
        return {"markup": panel.markup, "announcement": panel.announcement, "sent": sent}

    page = loopback_page(browser, width, height, **options)
    page.expose_function("toPython", receive)
    page.set_content(f'<style>{panel.styles()}</style><main style="margin: 40px 0 2000px"></main>')
    page.add_script_tag(content=Panel.script(_HOST), type="module")
    page.locator(".onelib > *").first.wait_for()
    return page.locator(".onelib")


@contextmanager
def answers_held(page):
    page.evaluate("window.held = new Promise(go => window.release = go); 0")
    yield
    page.evaluate("release()")
