"""`onelib export`: the notebooks and the manual as HTML."""

import argparse
from pathlib import Path

SUMMARY = "write the notebooks and the manual as HTML that reads offline"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path("onelib-html"), help="where to write (default: ./onelib-html)"
    )


def run(args: argparse.Namespace) -> int:
    from onelib.commands.html_pages import export

    print(f"Open {export(args.folder)}")
    return 0
