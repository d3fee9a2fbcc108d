import json
import threading
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from onelib.cli import main
from onelib.site import servers
from onelib.site.servers import PlayServer

JSON = {"Content-Type": "application/json"}


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def play():
    with running(PlayServer(("127.0.0.1", 0), export=dict, base="games")) as server:
        yield server


def fetch(server, path, request=None, headers=()):
    connection = HTTPConnection(*server.server_address)
    body = None if request is None else json.dumps(request)
    connection.request("GET" if body is None else "POST", path, body, dict(headers))
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def cookie(server):
    return {"Cookie": fetch(server, server.path)[1]["Set-Cookie"].partition(";")[0]}


def test_nothing_is_served_or_started_without_the_token(play):
    for path in ("/games/", "/games/?token=wrong", "/games/read/index.html"):
        assert fetch(play, path)[0] == 403
    assert fetch(play, "/games/api/one/begin", {"stored": {}}, JSON)[0] == 403
    assert fetch(play, "/games/api/one/begin", {"stored": {}}, cookie(play) | {"Content-Type": "text/plain"})[0] == 403
    assert "one" not in play.visits
    assert fetch(play, play.path)[1]["Location"] == "/games/"
    assert b"Pick the hole b2" in fetch(play, "/games/", headers=cookie(play))[2]


def test_visits_end_with_their_tab_and_are_limited_in_number(play, monkeypatch):
    monkeypatch.setattr(servers, "MAX_VISITS", 2)
    for name, verb in (("a", "begin"), ("b", "begin"), ("a", "ask"), ("c", "begin")):
        assert fetch(play, f"/games/api/{name}/{verb}", {"stored": {}}, cookie(play) | JSON)[0] == 200
    assert list(play.visits) == ["a", "c"]
    fetch(play, "/games/api/a/end", {}, cookie(play) | JSON)
    assert list(play.visits) == ["c"]


def test_a_port_in_use_is_named(play, capsys):
    assert main(["play", "--no-browser", "--port", str(play.server_port)]) == 1
    assert f"Port {play.server_port} cannot be used" in capsys.readouterr().err


def test_the_printed_address_opens_with_the_token_and_the_path_as_they_were_typed(monkeypatch, capsys):
    statuses = []

    def one_visit(server):
        threading.Thread(target=lambda: [server.handle_request() for _ in range(2)], daemon=True).start()
        statuses.append(fetch(server, server.base, headers=cookie(server))[0])

    monkeypatch.setattr(PlayServer, "serve_forever", one_visit)
    flags = ["--host", "127.0.0.1", "--token", "a&b #1", "--base-url", "class 9/"]
    assert main(["play", "--no-browser", *flags]) == 0
    assert "/class%209/?token=a%26b%20%231" in capsys.readouterr().out
    assert statuses == [200]
