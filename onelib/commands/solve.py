"""`onelib solve`. The work is imported when it runs, so that --help answers at once."""

import argparse
import os
from pathlib import Path

from onelib.core.checks import whole_number
from onelib.core.files import cache_folder

SUMMARY = "solve two-player ONE UP"
MAX_ROUNDS, MAX_JOBS = 1_000, 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A whole solve takes some minutes and about 7 GB of memory. If it is stopped, the same command goes on from "
        "its last checkpoint. It writes book.zip and strategy.npz to the folder and leaves the shipped ones alone."
    )
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--rounds", type=int, help="stop after this round (default: go on until nothing changes)")
    task.add_argument(
        "--check", action="store_true", help="solve nothing; play the shipped perfect bot against every defence"
    )
    parser.add_argument("--folder", type=Path, help="for checkpoints and results (default: in onelib's cache folder)")
    parser.add_argument("--jobs", type=int, help="how many cores to use (default: all)")
    parser.add_argument("--restart", action="store_true", help="delete the folder's checkpoints and begin again")


def run(args: argparse.Namespace) -> int:
    """The exit status. Raises ValueError for a bad option, too small a machine, a bad checkpoint or a failed check."""
    if args.check:
        from onelib.oneup.solver.proof import check_perfect

        print(check_perfect())
        return 0

    rounds = None if args.rounds is None else whole_number("--rounds", args.rounds, 1, MAX_ROUNDS)
    jobs = min(os.cpu_count() or 1, MAX_JOBS) if args.jobs is None else whole_number("--jobs", args.jobs, 1, MAX_JOBS)
    folder = args.folder or cache_folder() / "solve"

    from onelib.oneup.solver.whole_run import solve_and_write

    try:
        solve_and_write(rounds, folder, jobs=jobs, restart=args.restart)
    except KeyboardInterrupt:
        print("Stopped. The same command, without --restart, goes on from the last checkpoint.")
        raise
    return 0
