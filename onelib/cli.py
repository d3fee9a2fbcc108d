"""The `onelib` command. Each subcommand imports what it needs when it runs, so that --help answers at once."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from onelib.commands import solve as solver_command


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "lab")
    parser = _parser()
    args, unknown = parser.parse_known_args(words)
    # Jupyter's own settings, such as --ServerApp.base_url=/games, go to the server.
    args.settings = [word for word in unknown if args.command in ("lab", "play") and "." in word.partition("=")[0]]
    if args.settings != unknown:
        parser.error(f"unrecognized arguments: {' '.join(word for word in unknown if word not in args.settings)}")
    try:
        return _run(args)
    except (OSError, ValueError) as error:
        print(f"onelib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(args: argparse.Namespace) -> int:
    if args.command == "solve":
        return solver_command.run(args)
    if args.command == "warm":
        from onelib.commands.warm import warm

        warm()
    elif args.command == "export":
        from onelib.commands.export import export

        print(f"Open {export(args.folder)}")
    else:
        from onelib.commands import serve

        if args.command == "lab":
            serve.open_lab(args.folder, args.port, not args.no_browser, args.settings)
        else:
            serve.open_play(args.port, not args.no_browser, args.settings)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="onelib", description="Learn and study ONE UP and 1Up Double Up. With no command, opens JupyterLab."
    )
    parser.add_argument("--version", action="version", version=f"onelib {version('onelib')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    lab = command("lab", "open the notebooks in JupyterLab (the default)")
    lab.add_argument(
        "--folder",
        type=Path,
        help="where your copies of the notebooks go (default: ./onelib-notebooks; a checkout uses its own)",
    )
    for server in (lab, command("play", "serve both games and the course as a page with no code showing")):
        server.add_argument("--port", type=_port, help="the port on 127.0.0.1 (default: the first free one)")
        server.add_argument("--no-browser", action="store_true", help="print the address instead of opening it")
    command("export", "write the notebooks and the manual as HTML that reads offline").add_argument(
        "folder", type=Path, nargs="?", default=Path("onelib-html"), help="where to write (default: ./onelib-html)"
    )
    command("warm", "compile the fast code and build the tables now, rather than on first use")
    solver_command.add_arguments(command("solve", "solve two-player ONE UP"))
    return parser


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)
