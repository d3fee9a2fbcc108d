"""`onelib play`: the site's page, with its Python running on this machine."""

import argparse
from functools import partial

from onelib.commands import LOOPBACK, add_server_arguments
from onelib.core import compiling

SUMMARY = "serve the games, courses, referees and puzzles as a page with no code showing"

_PORTS = range(8866, 8886)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_arguments(parser)
    parser.add_argument("--host", default=LOOPBACK, help=f"the address to listen on (default: {LOOPBACK})")
    parser.add_argument("--token", help="the password in the page's address (default: a random one)")
    parser.add_argument("--base-url", default="/", metavar="PATH", help="the page's path, such as /games (default: /)")


def run(args: argparse.Namespace) -> int:
    from onelib.commands.html_pages import public_pages
    from onelib.site.servers import PlayServer, serve

    compiling.is_compiling()  # starts the compiler in the background, unless its work is done
    server = partial(PlayServer, export=public_pages, token=args.token, base=args.base_url)
    serve(server, args.host, [args.port] if args.port else _PORTS, not args.no_browser)
    return 0
