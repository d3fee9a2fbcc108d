"""`onelib site`: the games and courses as a static site, on which Python runs in the browser."""

import argparse
from functools import partial
from pathlib import Path

from onelib.commands import LOOPBACK, add_server_arguments
from onelib.commands.folders import OutputFolder

SUMMARY = "write the games, courses and referees as a static site that needs no server and works offline"

MANIFEST = "onelib-site.json"

_PORTS = range(8000, 8020)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to write; an earlier build there is replaced")
    parser.add_argument("--handout", action="store_true", help="leave out the answers that the notebooks fold away")
    parser.add_argument("--pyodide", type=Path, metavar="FILE", help="Pyodide's npm package (default: fetched by npm)")
    parser.add_argument("--serve", action="store_true", help="then serve the folder on this machine, to try it")
    add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from onelib.commands.html_pages import public_pages
    from onelib.site import build, servers

    folder = OutputFolder(args.folder.expanduser(), MANIFEST)
    folder.check({"index.html": b""})  # the likeliest clash is found before the long build
    export = partial(public_pages, answers=not args.handout)
    folder.write(build.site_files(export, args.pyodide, say=partial(print, flush=True)))
    serves = args.serve or args.port
    print(f"Wrote {folder.path}. Copy it to any static host{'' if serves else ', or try it here with --serve'}.")
    if serves:
        server = partial(servers.FolderServer, folder=folder.path)
        servers.serve(server, LOOPBACK, [args.port] if args.port else _PORTS, not args.no_browser)
    return 0
