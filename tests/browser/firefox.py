"""Debian's Firefox, which Playwright cannot drive, through the WebDriver BiDi that is built into it."""

import itertools
import json
import shutil
from contextlib import closing, contextmanager

import websocket

from tests.harness.servers import PATIENCE, free_port, serving

# With no name lookups and no proxy, it can reach nothing but an address that it is given.
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}


def firefox_path():
    return shutil.which("firefox-esr")


@contextmanager
def firefox(url, profile):
    """A function that gives the value of a JavaScript expression in that page, awaiting it if it is a promise."""
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    port, numbers = free_port(), itertools.count()
    command = [firefox_path(), "--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with serving(command, f"http://127.0.0.1:{port}/", profile / "log.txt"):
        options = {"timeout": PATIENCE, "suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
        with closing(websocket.create_connection(f"ws://127.0.0.1:{port}/session", **options)) as socket:

            def call(method, **params):
                socket.send(json.dumps({"id": (number := next(numbers)), "method": method, "params": params}))
                while (answer := json.loads(socket.recv())).get("id") != number:
                    pass
                assert answer["type"] == answer["result"].get("type", "success") == "success", answer
                return answer["result"]

            call("session.new", capabilities={})
            tab = call("browsingContext.create", type="tab")["context"]
            call("browsingContext.navigate", context=tab, url=url, wait="complete")
            yield lambda code: call("script.evaluate", expression=code, target={"context": tab}, awaitPromise=True)[
                "result"
            ].get("value")
