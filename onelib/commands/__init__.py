"""The subcommands of `onelib`, and the arguments that those which start a server share."""

import argparse

LOOPBACK = "127.0.0.1"


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, help="the port (default: the first free one)")
    parser.add_argument("--no-browser", action="store_true", help="print the address instead of opening it")


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)
