"""Two small servers: one for a built site, and one for `onelib play`, whose Python runs here."""

import mimetypes
import os
import secrets
import threading
import webbrowser
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, cast
from urllib.parse import parse_qs, quote, unquote, urlsplit

from onelib.site.reading import reading_files
from onelib.site.shell import READING, Files, page_files
from onelib.site.visit import Visit

MAX_VISITS = 200  # beyond this the longest idle is dropped; its page then starts another from what the browser keeps
MAX_REQUEST = 40_000_000  # bytes

# Windows takes these from its registry, where they are often wrong or missing.
_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".avif": "image/avif", ".webp": "image/webp"}
_NO_TOKEN = b"This page needs its token. Open the whole address that `onelib play` printed."


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would steal a port
    request_queue_size = 64
    path = "/"

    @property
    def url(self) -> str:
        return f"http://{self.server_address[0]!s}:{self.server_port}{self.path}"


class _Quiet(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        """A line for each click would bury the address, and would hold the token."""

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()


class _FolderHandler(_Quiet, SimpleHTTPRequestHandler):
    extensions_map = _TYPES


class FolderServer(Server):
    def __init__(self, address: tuple[str, int], folder: Path) -> None:
        super().__init__(address, partial(_FolderHandler, directory=str(folder)))


class PlayServer(Server):
    """Each open tab has a `Visit`. Progress stays in its browser, so nothing is lost when one is dropped."""

    def __init__(
        self, address: tuple[str, int], export: Callable[[], Files], token: str | None = None, base: str = "/"
    ) -> None:
        self.token = secrets.token_hex(24) if token is None else token
        self.base = quote(unquote(f"/{base.strip('/')}/".replace("//", "/")))
        self.path = f"{self.base}?token={quote(self.token)}" if self.token else self.base
        self.visits: OrderedDict[str, tuple[Visit, threading.Lock]] = OrderedDict()
        self._export, self._lock, self._exporting = export, threading.Lock(), threading.Lock()
        super().__init__(address, _PlayHandler)
        self._page = page_files({"api": "api/"})

    def file(self, name: str) -> bytes | None:
        if name.startswith(f"{READING}/"):
            with self._exporting:
                return self._reading.get(name)
        return self._page.get(name or "index.html")

    @cached_property
    def _reading(self) -> Files:
        return reading_files(self._export(), compresses=False)

    def visit(self, name: str, verb: str) -> tuple[Visit, threading.Lock] | None:
        with self._lock:
            if verb == "begin":
                self.visits[name] = Visit(), threading.Lock()
                if len(self.visits) > MAX_VISITS:
                    self.visits.popitem(last=False)
            elif verb == "end":
                self.visits.pop(name, None)
            if name in self.visits:
                self.visits.move_to_end(name)
            return self.visits.get(name)


class _PlayHandler(_Quiet):
    disable_nagle_algorithm = True

    @property
    def _play(self) -> PlayServer:
        return cast(PlayServer, self.server)

    @property
    def _cookie(self) -> str:
        return f"onelib-{self._play.server_port}="  # a browser sends a host's cookies to all of its ports

    def do_GET(self) -> None:
        given = parse_qs(urlsplit(self.path).query).get("token", [""])[0]
        if given and secrets.compare_digest(given.encode(), self._play.token.encode()):
            # The token leaves the address bar, and so stays out of bookmarks and shared links.
            cookie = f"{self._cookie}{given.encode().hex()}; Path={self._play.base}; HttpOnly; SameSite=Lax"
            self._answer(HTTPStatus.SEE_OTHER, {"Location": self._play.base, "Set-Cookie": cookie})
        elif not self._has_token():
            self._answer(HTTPStatus.FORBIDDEN, content=_NO_TOKEN)
        elif (content := self._play.file(name := self._name())) is None:
            self._answer(HTTPStatus.NOT_FOUND, content=b"There is no such page.")
        else:
            suffix = Path(name or "index.html").suffix
            self._answer(HTTPStatus.OK, {"Content-Type": _TYPES.get(suffix) or mimetypes.types_map[suffix]}, content)

    def do_POST(self) -> None:
        """To api/VISIT/begin, api/VISIT/ask or api/VISIT/end. The answers are streamed, one a line."""
        parts, length = self._name().split("/"), self.headers.get("Content-Length", "")
        # Another site's page cannot send this type without asking first, and is never told that it may.
        if not self._has_token() or self.headers.get_content_type() != "application/json":
            return self._answer(HTTPStatus.FORBIDDEN, content=_NO_TOKEN)
        if len(parts) != 3 or parts[0] != "api" or not (length.isdecimal() and len(length) < 10):
            return self._answer(HTTPStatus.BAD_REQUEST)
        if int(length) > MAX_REQUEST:
            return self._answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        request = self.rfile.read(int(length)).decode(errors="replace")
        if not (found := self._play.visit(*parts[1:])):
            return self._answer(HTTPStatus.NO_CONTENT)
        visit, lock = found
        self._answer(HTTPStatus.OK, {"Content-Type": "application/x-ndjson"})
        with lock:
            visit.handle(request, lambda answer: self.wfile.write(f"{answer}\n".encode()))
        return None

    def _name(self) -> str:
        return unquote(urlsplit(self.path).path.removeprefix(self._play.base))

    def _has_token(self) -> bool:
        wanted = f"{self._cookie}{self._play.token.encode().hex()}".encode()
        cookies = self.headers.get("Cookie", "").split(";")
        return not self._play.token or any(secrets.compare_digest(one.strip().encode(), wanted) for one in cookies)

    def _answer(self, status: HTTPStatus, headers: dict[str, str] | None = None, content: bytes = b"") -> None:
        self.send_response(status)
        usual = {"Content-Type": "text/plain", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


def serve(make: Callable[[tuple[str, int]], Server], host: str, ports: Sequence[int], opens_browser: bool) -> None:
    """Serve on the first of these ports that is free, until interrupted."""
    for port in ports:
        try:
            server = make((host, port))
        except OSError as error:
            if port == ports[-1]:
                raise ValueError(f"Port {port} cannot be used on {host}: {error.strerror}. Choose another.") from None
        else:
            break
    with server:
        print(f"Open {server.url}\nPress Ctrl+C to stop.", flush=True)
        if opens_browser:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
