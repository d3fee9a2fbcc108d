"""`onelib play`: the site's page, with its Python running on this machine."""

import argparse
import sys

from onelib.commands.servers import LOOPBACK, add_server_arguments

SUMMARY = "serve the games, courses, referees and puzzles as a page with no code showing"

_PORTS = range(8866, 8886)
_SETTINGS = ("base_url", "ip", "open_browser", "port", "token")  # of Jupyter's, such as --ServerApp.token=word


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_arguments(parser)
    parser.set_defaults(settings=[])


def run(args: argparse.Namespace) -> int:
    from onelib.commands.html_pages import export
    from onelib.site.servers import PlayServer, serve

    settings = {}
    for setting in args.settings:
        name, _, value = setting.partition("=")
        if (key := name.rpartition(".")[2]) in _SETTINGS:
            settings[key] = value
        else:
            print(f"onelib: play has no use for {name}. It takes {', '.join(_SETTINGS)}.", file=sys.stderr)
    port = settings.get("port", str(args.port or ""))
    if port and not (port.isdecimal() and int(port) < 2**16):
        raise ValueError(f"A port is a number up to 65535, not {port!r}.")
    ip, token, base = settings.get("ip", LOOPBACK), settings.get("token"), settings.get("base_url", "/")
    opens_browser = not args.no_browser and settings.get("open_browser", "").lower() not in ("false", "0")
    serve(lambda port: PlayServer((ip, port), export, token, base), [int(port)] if port else _PORTS, opens_browser)
    return 0
