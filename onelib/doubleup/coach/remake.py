"""Make Double Up's shipped data again: python -m onelib.doubleup.coach.remake expert, and then ladder."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from onelib.core.checks import whole_number
from onelib.core.files import write_whole
from onelib.doubleup.coach import ladder
from onelib.doubleup.coach.puzzle_search import puzzles
from onelib.doubleup.simulator.expert import network
from onelib.doubleup.simulator.kernel.training import train

GAMES, SEED = 2_500_000, 2024


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m onelib.doubleup.coach.remake", description=__doc__)
    parser.add_argument("what", choices=["expert", "ladder"])
    parser.add_argument("--size", type=int, help=f"two-player games to train on ({GAMES:,}), or puzzles to find (all)")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--to", type=Path, help="where to write it; by default over the shipped file")
    given = parser.parse_args(arguments)
    try:
        seed = whole_number("--seed", given.seed, 0, 2**64 - 1)
        size = None if given.size is None else whole_number("--size", given.size, 1)
    except ValueError as error:
        parser.error(str(error))
    target = given.to or Path(str(network.FILE if given.what == "expert" else ladder.FILE))
    if not target.parent.is_dir():
        parser.error(f"There is no folder {target.parent}.")
    if given.what == "expert":
        content = network.packed(w for name in network.NETWORKS for w in train(name, size or GAMES, seed).flat)
    else:
        rows = ",\n".join(map(json.dumps, puzzles(seed, size)))
        content = f'{{"version": {ladder.VERSION}, "seed": {seed}, "rungs": [\n{rows}\n]}}\n'.encode()
    write_whole(target, content)
    print(f"Wrote {target} ({len(content):,} bytes).")


if __name__ == "__main__":
    main()
