"""`onelib distil`. The work is imported when it runs, so that --help answers at once."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from onelib.core.checks import one_of, whole_number
from onelib.core.files import write_whole

if TYPE_CHECKING:
    from onelib.oneup.search.exact_tables import Tables

SUMMARY = "remake a network or a ladder that comes with onelib, or measure ONE UP's coach against the exact tables"
EXAMPLES, STEPS, GAMES = 288_000_000, 11_000, 100
MEASURING_SEED = 100_000  # nothing was fitted or tuned on the seeds from here on
_LIMITS = {"examples": (1, 10**9), "steps": (1, 10_000_000), "games": (1, 10_000_000), "seed": (0, 2**62)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For ONE UP, run `onelib solve --tables` first. The shipped files are left alone."
    parser.add_argument("what", choices=_TASKS, help="a file to make, a ONE UP bot's errors, or its review's marks")
    parser.add_argument("--bot", default="expert", help="whose errors to count")
    parser.add_argument("--folder", type=Path, default=Path(), help="where to write (default: here)")
    parser.add_argument("--seed", type=int, help=f"default: a fixed one, and to measure {MEASURING_SEED}")
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="positions for each network of the evaluator")
    parser.add_argument("--steps", type=int, default=STEPS, help="steps of fitting each of those networks")
    parser.add_argument("--games", type=int, help=f"games to measure on (default: {GAMES}), or to learn Double Up from")


def run(args: argparse.Namespace) -> int:
    """The exit status. Raises ValueError for a bad option, or for missing or damaged tables."""
    for name, limits in _LIMITS.items():
        if getattr(args, name) is not None:
            whole_number(f"--{name}", getattr(args, name), *limits)
    _TASKS[args.what](args)
    return 0


def _evaluator(args: argparse.Namespace) -> None:
    from onelib.oneup.search import evaluator
    from onelib.oneup.training.fitting import fit

    tables = _tables()
    for turns, file in evaluator.FILES.items():
        _write(args.folder, file, partial(fit, tables, turns, args.examples, args.steps, _seed(args, 0)))


def _ladder(args: argparse.Namespace) -> None:
    from onelib.oneup.ladder import FILE
    from onelib.oneup.training.ladder_making import ladder

    _tables()
    _write(args.folder, FILE, lambda: ladder(_seed(args, 0)))


def _errors(args: argparse.Namespace) -> None:
    from onelib.oneup.bots import BOTS
    from onelib.oneup.training.measuring import bot_report

    _tables()
    print(bot_report(one_of("--bot", args.bot, list(BOTS)), _measured_seeds(args)))


def _marks(args: argparse.Namespace) -> None:
    from onelib.oneup.training.measuring import review_report

    _tables()
    print(review_report(_measured_seeds(args)))


def _doubleup_expert(args: argparse.Namespace) -> None:
    from onelib.doubleup.simulator.expert.network import FILE
    from onelib.doubleup.training import expert

    _write(args.folder, Path(str(FILE)), lambda: expert.networks(args.games or expert.GAMES, _seed(args, expert.SEED)))


def _doubleup_card(args: argparse.Namespace) -> None:
    from onelib.doubleup.strategy_card import FILE
    from onelib.doubleup.training.strategy_card import GAMES, SEED, cards

    _write(args.folder, Path(str(FILE)), lambda: cards(args.games or GAMES, _seed(args, SEED)))


def _doubleup_ladder(args: argparse.Namespace) -> None:
    from onelib.doubleup.ladder import FILE
    from onelib.doubleup.training.ladder import SEED, ladder

    _write(args.folder, Path(str(FILE)), lambda: ladder(_seed(args, SEED)))


def _tables() -> "Tables":
    from onelib.oneup.engine.rules import DEFAULT_RULES
    from onelib.oneup.search.exact_tables import find

    if (tables := find(DEFAULT_RULES)) is None:
        raise ValueError("This needs the exact tables. Make them with `onelib solve --tables`.")
    return tables


def _seed(args: argparse.Namespace, default: int) -> int:
    return default if args.seed is None else int(args.seed)


def _measured_seeds(args: argparse.Namespace) -> range:
    first = _seed(args, MEASURING_SEED)
    return range(first, first + (args.games or GAMES))


def _write(folder: Path, shipped: Path, make: Callable[[], bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)  # first, so that a bad folder does not waste the work
    write_whole(folder / shipped.name, make())
    print(f"Wrote {folder / shipped.name}. To ship it, copy it to {shipped.parent}.")


_TASKS = {
    "evaluator": _evaluator,
    "ladder": _ladder,
    "errors": _errors,
    "marks": _marks,
    "doubleup-expert": _doubleup_expert,
    "doubleup-card": _doubleup_card,
    "doubleup-ladder": _doubleup_ladder,
}
