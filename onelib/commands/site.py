"""`onelib site`: the games and courses as a static site, on which Python runs in the browser."""

import argparse
from pathlib import Path

from onelib.commands.servers import LOOPBACK, add_server_arguments

SUMMARY = "write the games, courses and referees as a static site that needs no server and works offline"

_PORTS = range(8000, 8020)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to write; an earlier build there is replaced")
    parser.add_argument("--pyodide", type=Path, metavar="FILE", help="Pyodide's npm package (default: fetched by npm)")
    parser.add_argument("--serve", action="store_true", help="then serve the folder on this machine, to try it")
    add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from onelib.commands.html_pages import export
    from onelib.site import build, servers

    folder = args.folder.expanduser()
    build.check_folder(folder)
    files = build.site_files(export, args.pyodide, say=lambda words: print(words, flush=True))
    build.write_site(folder, files)
    serves = args.serve or args.port
    print(f"Wrote {folder}. Copy it to any static host{'' if serves else ', or try it here with --serve'}.")
    if serves:
        ports = [args.port] if args.port else _PORTS
        servers.serve(lambda port: servers.FolderServer((LOOPBACK, port), folder), ports, not args.no_browser)
    return 0
