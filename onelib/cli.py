"""The `onelib` command. Each subcommand is a module of `commands` with a `SUMMARY`, `add_arguments` and `run`.

Those modules import their work when they run, so that --help answers at once.
"""

import argparse
import importlib
import sys
from collections.abc import Sequence
from importlib.metadata import version

COMMANDS = ("lab", "play", "site", "export", "handout", "warm", "solve", "distil")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "lab")
    parser = _parser()
    args, unknown = parser.parse_known_args(words)
    # `lab` hands Jupyter's own settings, such as --ServerApp.base_url=/games, to JupyterLab.
    args.settings = [word for word in unknown if "settings" in args and "." in word.partition("=")[0]]
    if args.settings != unknown:
        parser.error(f"unrecognized arguments: {' '.join(word for word in unknown if word not in args.settings)}")
    try:
        return int(args.run(args))
    except (OSError, ValueError) as error:
        print(f"onelib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="onelib", description="Learn and study ONE UP and 1Up Double Up. With no command, opens JupyterLab."
    )
    parser.add_argument("--version", action="version", version=f"onelib {version('onelib')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = importlib.import_module(f"onelib.commands.{name}")
        summary = module.SUMMARY
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
