"""A whole run of `onelib solve`: the solve with its progress, then the book, the strategy and a summary."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from onelib.core.progress_bars import progress_bar
from onelib.core.words import listing
from onelib.oneup.book import BOOK_FILE, verdict_in
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book, write_book
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.search.strategy import LAST_ROUND, STRATEGY_FILE, write_havens
from onelib.oneup.solver import induction, kernels, proof, resources
from onelib.oneup.solver.colorings import Colorings
from onelib.oneup.solver.havens import choose_havens, moves_at_haven


class _Reporter(induction.Watcher):
    """Shows progress and the time left, and keeps the layers that the strategy is chosen from."""

    def __init__(self, wanted: list[int]) -> None:
        self.bar = progress_bar(0, "Solving", unit="row")
        self.kept: dict[int, np.ndarray] = {}
        self._wanted = wanted

    def expect(self, rows: int) -> None:
        self.bar.reset(rows)

    def filled(self, moves: int, layer: np.ndarray) -> None:
        self.bar.update(len(layer))
        if moves in self._wanted:
            self.kept[moves] = layer.copy()

    def say(self, news: str) -> None:
        self.bar.write(news)
        sys.stdout.flush()


def solve_and_write(rounds: int | None, folder: Path, *, jobs: int, restart: bool) -> None:
    resources.check_room(ONE_UP, rounds, folder)
    if restart:
        for checkpoint in induction.checkpoints(ONE_UP, folder / "checkpoints"):
            checkpoint.delete()
    has_strategy = rounds is None or rounds >= LAST_ROUND
    print(f"Solving two-player ONE UP in {folder}.", flush=True)
    reporter = _Reporter([moves_at_haven(round_) for round_ in range(1, LAST_ROUND) if has_strategy])
    with reporter.bar:
        solution = induction.solve(ONE_UP, rounds, folder=folder / "checkpoints", jobs=jobs, watcher=reporter)

    book = as_book(solution, "onelib solve" if rounds is None else f"onelib solve --rounds {rounds}")
    write_book(folder / BOOK_FILE, book)
    print(*_summary(book), f"Wrote {folder / BOOK_FILE}.", sep="\n", flush=True)
    if has_strategy:
        starts = proof.won_starts(book)
        havens = choose_havens(starts, reporter.kept)
        print(proof.check_havens(starts, havens))
        write_havens(folder / STRATEGY_FILE, havens)
        print(f"Wrote {folder / STRATEGY_FILE}.")


def as_book(solution: induction.Solution, command: str) -> Book:
    entries = solution.starts[Colorings(ONE_UP).holders[0].ravel()]
    values, moves = (
        part.astype(np.uint8).tobytes() for part in (entries >> kernels.BEST_SHIFT, entries & kernels.MOVE_MASK)
    )
    return Book(command, solution.horizon, solution.fixed_point, values, moves)


def _summary(book: Book) -> Iterator[str]:
    if book.fixed_point:
        yield f"Round {book.horizon} is a fixed point, so what is undecided is a draw."
    holes: dict[str, list[str]] = {}
    for hole, cells in placements.following(placements.NOTHING_PLACED).items():
        holes.setdefault(str(verdict_in(book, cells)), []).append(placements.BOARD.names[hole])
    yield from (f"First placement on {listing(sorted(names), 'or')}: {words}." for words, names in holes.items())
    setups = sorted(placements.reachable(), key=book.value)
    for words, count in Counter(str(verdict_in(book, cells)) for cells in setups).items():
        yield f"{count:7,} of {len(setups):,} set-ups: {words}."
