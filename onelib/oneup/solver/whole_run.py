"""A whole run of `onelib solve`: the solve with its progress, then the book, the strategy, the plan and a summary."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from onelib.core.options import describe
from onelib.core.progress_bars import progress_bar
from onelib.core.words import listing
from onelib.oneup import book as books
from onelib.oneup.engine.rules import Rules
from onelib.oneup.picture_plan import PLAN_FILE
from onelib.oneup.search import bookshelf, placements
from onelib.oneup.search.book_file import Book, book_name, write_book
from onelib.oneup.search.colorings import Colorings
from onelib.oneup.search.exact_tables import DamagedTables, Tables, table_paths, tables_folder
from onelib.oneup.search.shape import ONE_UP, Shape
from onelib.oneup.search.strategy import LAST_ROUND, STRATEGY_FILE, write_havens
from onelib.oneup.search.turn_table import about_table
from onelib.oneup.search.values import BEST_SHIFT, MOVE_MASK
from onelib.oneup.solver import induction, picture_plan, proof, resources
from onelib.oneup.solver.checkpoints import Checkpoint, write_layer
from onelib.oneup.solver.havens import choose_havens, moves_at_haven


class TableWriter(induction.Watcher):
    """Keeps the layer at the start of each turn, as the exact tables.

    It is only for a solve that runs to its fixed point: the tables call what is undecided a draw.
    """

    def __init__(self, folder: Path, game: Shape, jobs: int) -> None:
        self._game, self._jobs = game, jobs
        self._paths, self._tables = table_paths(folder, game), Tables(folder, game)

    def prepare(self, opening: Checkpoint) -> None:
        """Drop the checkpoint if going on from it would pass by a table that is missing or damaged."""
        if stage := opening.stage():
            try:
                for round_, seat in self._paths:
                    if round_ >= stage.round:
                        with self._tables.reading(round_, seat) as file:
                            file.check()
            except DamagedTables:
                opening.delete()

    def turn_begins(self, round_: int, seat: int, layer: np.ndarray) -> None:
        about = about_table(self._game, round_, seat)
        write_layer(self._paths[round_, seat], layer[: len(about["patterns"])], about, self._jobs)

    def size(self) -> int:
        return sum(path.stat().st_size for path in self._paths.values())


class _Reporter(induction.Watcher):
    """Shows progress and the time left, and keeps the layers that the strategy is chosen from."""

    def __init__(self, wanted: list[int], tables: TableWriter | None) -> None:
        self.bar = progress_bar(0, "Solving", unit="row")
        self.kept: dict[int, np.ndarray] = {}
        self._wanted, self._tables = wanted, tables

    def expect(self, rows: int) -> None:
        self.bar.reset(rows)

    def filled(self, moves: int, layer: np.ndarray) -> None:
        self.bar.update(len(layer))
        if moves in self._wanted:
            self.kept[moves] = layer.copy()

    def turn_begins(self, round_: int, seat: int, layer: np.ndarray) -> None:
        if self._tables:
            self._tables.turn_begins(round_, seat, layer)

    def say(self, news: str) -> None:
        self.bar.write(news)
        sys.stdout.flush()


def solve_and_write(rules: Rules, rounds: int | None, folder: Path, *, jobs: int, restart: bool, tables: bool) -> None:
    game, name = Shape.of(rules), Path(book_name(rules))
    saved = folder / name.stem.replace("book", "checkpoints")
    _check_room(game, rounds, folder, tables)
    repeated, opening = induction.checkpoints(game, saved)
    if restart:
        repeated.delete()
        opening.delete()
    writer = TableWriter(tables_folder(), game, jobs) if tables else None
    if writer:
        writer.prepare(opening)
    has_strategy = game == ONE_UP and (rounds is None or rounds >= LAST_ROUND)
    print(f"Solving two-player ONE UP{f' with {describe(rules)}' * (game != ONE_UP)} in {folder}.", flush=True)
    reporter = _Reporter([moves_at_haven(round_) for round_ in range(1, LAST_ROUND) if has_strategy], writer)
    with reporter.bar:
        solution = induction.solve(game, rounds, folder=saved, jobs=jobs, watcher=reporter)

    book = as_book(solution, rules, bookshelf.command_for(rules) + f" --rounds {rounds}" * (rounds is not None))
    write_book(folder / name, book)
    print(*_summary(book), f"Wrote {folder / name}.", _shelved(book), sep="\n", flush=True)
    if writer:
        print(f"Wrote the exact tables, {writer.size() / 1e9:.2f} GB, to {tables_folder()}.")
    if has_strategy:
        starts = proof.won_starts(book)
        havens = choose_havens(starts, reporter.kept)
        print(proof.check_havens(starts, havens))
        write_havens(folder / STRATEGY_FILE, havens)
        print(f"Wrote {folder / STRATEGY_FILE}. Choosing the plan's pictures takes a minute or two.", flush=True)
        starts = picture_plan.plan_starts()
        print(plan := picture_plan.check_plan(starts, picture_plan.choose_pictures(starts, reporter.kept)))
        picture_plan.write_plan(folder / PLAN_FILE, plan.pictures)
        print(f"Wrote {folder / PLAN_FILE}.")


def _check_room(game: Shape, rounds: int | None, folder: Path, tables: bool) -> None:
    resources.check_memory(game, rounds)
    needed = resources.disk_needed(game, rounds)
    resources.check_disk(folder, needed, "Use another --folder.")
    remedy = "Set ONELIB_CACHE to a folder on another disk."
    if tables:
        made = sum(path.stat().st_size for path in tables_folder().glob("*.table"))
        resources.check_disk(tables_folder(), needed + resources.TABLES_BYTES - made, remedy)
    elif game != ONE_UP:
        resources.check_disk(bookshelf.own_folder(), 0, remedy)


def as_book(solution: induction.SolvedStarts, rules: Rules, command: str) -> Book:
    entries = solution.starts[Colorings(ONE_UP).holders[0].ravel()]
    values, moves = (part.astype(np.uint8).tobytes() for part in (entries >> BEST_SHIFT, entries & MOVE_MASK))
    return Book(command, solution.horizon, solution.fixed_point, values, moves, rules=rules)


def _shelved(book: Book) -> str:
    """Put the book where it will be found, unless one there says as much."""
    if (known := books.find(book.rules)) and bookshelf.reach(known) >= bookshelf.reach(book):
        return f"The book that onelib has for these rules says as much, so it stays in use ({known.command})."
    path = bookshelf.own_folder() / book_name(book.rules)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_book(path, book)
    return f"`solve` and the set-up explorer will use it under these rules, from its copy at {path}."


def _summary(book: Book) -> Iterator[str]:
    if book.fixed_point:
        yield f"Looking beyond round {book.horizon} would change nothing, so whatever is undecided is a draw."
    holes: dict[str, list[str]] = {}
    for hole, cells in placements.following(placements.NOTHING_PLACED).items():
        holes.setdefault(str(books.verdict_in(book, cells)), []).append(placements.BOARD.names[hole])
    yield from (f"First placement on {listing(sorted(names), 'or')}: {words}." for words, names in holes.items())
    setups = sorted(placements.reachable(), key=book.value)
    for words, count in Counter(str(books.verdict_in(book, cells)) for cells in setups).items():
        yield f"{count:7,} of {len(setups):,} set-ups: {words}."
