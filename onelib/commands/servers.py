"""What the commands that start a server share. They serve this machine only."""

import argparse
from collections.abc import Sequence

LOOPBACK = "127.0.0.1"


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, help="the port on 127.0.0.1 (default: the first free one)")
    parser.add_argument("--no-browser", action="store_true", help="print the address instead of opening it")


def address(app: str, port: int | None, browser: bool) -> list[str]:
    return [f"--{app}.ip={LOOPBACK}", *([f"--port={port}"] if port else []), *([] if browser else ["--no-browser"])]


def merged(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Jupyter refuses a setting that is given twice, so the user's replaces ours."""
    return list({option.partition("=")[0]: option for option in (*ours, *theirs)}.values())


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)
