"""`onelib distil`. The work is imported when it runs, so that --help answers at once."""

import argparse
from pathlib import Path

from onelib.core.checks import one_of, whole_number
from onelib.core.files import write_whole

SUMMARY = "remake ONE UP's evaluator or ladder from the exact tables, or measure the coach against them"
EXAMPLES, STEPS = 3_000_000, 21_000
_MOST = {"examples": 20_000_000, "steps": 10_000_000, "games": 1_000_000}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run `onelib solve --tables` first. The shipped files are left alone."
    parser.add_argument(
        "what",
        choices=["evaluator", "ladder", "errors", "marks"],
        help="a file to make, a bot's errors, or the review's marks",
    )
    parser.add_argument("--bot", default="expert", help="whose errors to count")
    parser.add_argument("--folder", type=Path, default=Path(), help="where to write (default: here)")
    parser.add_argument("--seed", type=int, help="default: 0, and to measure 100000, where nothing was tuned")
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="positions drawn for each turn, to fit to")
    parser.add_argument("--steps", type=int, default=STEPS, help="steps of fitting")
    parser.add_argument("--games", type=int, default=100, help="games for each measurement")


def run(args: argparse.Namespace) -> int:
    """The exit status. Raises ValueError for a bad option, or for missing or damaged tables."""
    size, steps, games = (whole_number(f"--{name}", getattr(args, name), 1, _MOST[name]) for name in _MOST)
    is_measuring = args.what in ("errors", "marks")
    seed = whole_number("--seed", 100_000 * is_measuring if args.seed is None else args.seed, 0, 2**62)

    from onelib.oneup import ladder
    from onelib.oneup.bots import BOTS
    from onelib.oneup.engine.rules import DEFAULT_RULES
    from onelib.oneup.search import evaluator, exact_tables
    from onelib.oneup.training import fitting, ladder_making, measuring

    if (tables := exact_tables.find(DEFAULT_RULES)) is None:
        raise ValueError("This needs the exact tables. Make them with `onelib solve --tables`.")
    if is_measuring:
        seeds, bot = range(seed, seed + games), one_of("--bot", args.bot, list(BOTS))
        print(measuring.bot_report(bot, seeds) if args.what == "errors" else measuring.review_report(seeds))
        return 0
    args.folder.mkdir(parents=True, exist_ok=True)
    if args.what == "ladder":
        path, content = args.folder / ladder.FILE.name, ladder_making.ladder(seed)
    else:
        path, content = args.folder / evaluator.FILE.name, fitting.fit(tables, size, steps, seed)
    write_whole(path, content)
    print(f"Wrote {path}. To ship it, copy it to {evaluator.FILE.parent}.")
    return 0
