"""`onelib solve`. The work is imported when it runs, so that --help answers at once."""

import argparse
import os
from pathlib import Path

from onelib.core.checks import quote, whole_number
from onelib.core.files import cache_folder

SUMMARY = "solve two-player ONE UP"
MAX_ROUNDS, MAX_JOBS = 1_000, 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A whole solve takes some minutes and about 7 GB of memory, or up to 16 GB for advanced play or an odd "
        "--counter-max; that is checked first. If it is stopped, the same command goes on from its last checkpoint. "
        "It writes an opening book to the folder and leaves the shipped ones alone. A book for new rules is put to use."
    )
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--rounds", type=int, help="stop after this round (default: go on until nothing changes)")
    task.add_argument(
        "--check", action="store_true", help="solve nothing; play the perfect bot and the plan against every defence"
    )
    task.add_argument(
        "--tables", action="store_true", help="also keep 2 GB of tables, for exact answers all through a default game"
    )
    parser.add_argument("--folder", type=Path, help="for checkpoints and results (default: in onelib's cache folder)")
    parser.add_argument("--jobs", type=int, help="how many cores to use (default: all)")
    parser.add_argument("--restart", action="store_true", help="delete the folder's checkpoints and begin again")
    rules = parser.add_argument_group("other rules, for two players on the 4 x 5 board")
    rules.add_argument("--advanced", action="store_true", help="bearings may jump between access squares")
    rules.add_argument(
        "--reversal", choices=("never", "own"), default="never", help="own: a step of your own turn may be taken back"
    )
    rules.add_argument(
        "--counter-max", default="10", metavar="N", help="where the counter stops (default: 10), or none"
    )
    rules.add_argument(
        "--counter-rises", choices=("round", "turn"), default="round", help="after every round (the default) or turn"
    )


def run(args: argparse.Namespace) -> int:
    """The exit status. Raises ValueError for a bad option, too small a machine, a bad checkpoint or a failed check."""
    from onelib.oneup.engine.rules import DEFAULT_RULES, Rules

    cap = _counter_max(args.counter_max)
    rules = Rules(advanced=args.advanced, reversal=args.reversal, counter_max=cap, counter_rises=args.counter_rises)
    if (args.check or args.tables) and rules != DEFAULT_RULES:
        raise ValueError(f"{'--check' if args.check else '--tables'} is for the default rules only.")
    if args.check:
        from onelib.oneup.picture_plan import winning_plan
        from onelib.oneup.solver.picture_plan import check_plan, plan_starts
        from onelib.oneup.solver.proof import check_perfect

        print(check_perfect(), flush=True)
        print(check_plan(plan_starts(), winning_plan().pictures))
        return 0

    rounds = None if args.rounds is None else whole_number("--rounds", args.rounds, 1, MAX_ROUNDS)
    jobs = min(os.cpu_count() or 1, MAX_JOBS) if args.jobs is None else whole_number("--jobs", args.jobs, 1, MAX_JOBS)
    folder = args.folder or cache_folder() / "solve"

    from onelib.oneup.solver.whole_run import solve_and_write

    try:
        solve_and_write(rules, rounds, folder, jobs=jobs, restart=args.restart, tables=args.tables)
    except KeyboardInterrupt:
        print("Stopped. The same command, without --restart, goes on from the last checkpoint.")
        raise
    return 0


def _counter_max(word: str) -> int | None:
    if word.lower() in ("none", "never"):
        return None
    if not word.isdecimal() or int(word) < 1:
        raise ValueError(f"--counter-max must be a whole number from 1, or none, not {quote(word)}.")
    return int(word)
