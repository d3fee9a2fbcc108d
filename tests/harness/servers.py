"""Servers that a test starts on loopback and stops again."""

import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PATIENCE = 300  # seconds; a first run compiles


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, log, **popen_options):
    """Run a server until `url` answers, and stop it afterwards."""
    with open(log, "w", encoding="utf-8") as output:
        server = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **popen_options)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _answers(url):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{Path(log).read_text(encoding='utf-8')}")
            time.sleep(0.2)
        yield server
    finally:
        children = psutil.Process(server.pid).children() if server.poll() is None else []
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()
        for child in children:  # such as `onelib warm`, which outlives a server
            with suppress(psutil.NoSuchProcess):
                child.kill()


def request(url, method="GET"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(urllib.request.Request(url, method=method), timeout=60)


def _answers(url):
    try:
        request(url).close()
    except OSError as error:
        return isinstance(error, urllib.error.HTTPError)  # a refusal is an answer too
    return True
