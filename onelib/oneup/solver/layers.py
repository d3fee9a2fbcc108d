"""A layer holds an entry for every position after a given number of moves: a row for each pattern of empty holes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from onelib.oneup.search.colorings import Colorings
from onelib.oneup.search.shape import Pattern, Shape, Step, after
from onelib.oneup.search.values import LOSS, MOVE_MASK, OPEN, WIN
from onelib.oneup.solver import kernels

Order = tuple[int, ...]  # the place that each bearing goes to
BAND = 650  # rows filled together. Only their mirrored rows are held, which saves gigabytes in advanced play
LAST_CODE = MOVE_MASK


class Row(NamedTuple):
    """A pattern of empty holes, and its moves. A move's code is its place in `steps`, up to LAST_CODE.

    Only advanced play runs out of codes, with 17 moves in two patterns. They have a second row, with the moves
    backwards, so that each move has a code of its own in one row or the other. That is cheaper than wider entries.
    """

    pattern: Pattern
    steps: tuple[Step, ...]


def move_code(place: int) -> int:
    return min(place, LAST_CODE)


def rows_after(game: Shape, moves: int) -> list[Row]:
    return [row for pattern in game.patterns(moves) for row in _rows_of(game, pattern)]


def row_barring(game: Shape, pattern: Pattern, barred: Step) -> tuple[Row, int]:
    """The row to read when this step is barred, and the step's code there."""
    rows = _rows_of(game, pattern)
    row = rows[0] if rows[0].steps.index(barred) < LAST_CODE else rows[-1]
    return row, row.steps.index(barred)


def _rows_of(game: Shape, pattern: Pattern) -> list[Row]:
    steps = tuple(game.steps(pattern))
    return [Row(pattern, steps), *[Row(pattern, steps[::-1])] * (len(steps) > LAST_CODE + 1)]


@dataclass(frozen=True)
class Links:
    """Where each move of one layer leads in the next.

    moves:    [row, move] is (row reached, reordering, its code, the reverse move's code there, whether that row
              is mirrored), or -1s once the row's moves run out.
    mirrored: the rows reached but not stored, each as (the stored row, the reordering that mirrors it).
    """

    moves: np.ndarray
    mirrored: list[tuple[int, Order]]


def find_links(game: Shape, moves: int, slides: dict[Order, int]) -> Links:
    """The links from the layer after `moves` moves. Reorderings not yet numbered in `slides` are added to it."""
    here = rows_after(game, moves)
    numbers = {row: number for number, row in enumerate(rows_after(game, moves + 1))}
    table = np.full((len(here), max(len(row.steps) for row in here), 5), -1, np.int32)
    spares: dict[tuple[Pattern, Row], int] = {}
    mirrored: list[tuple[int, Order]] = []
    for number, (pattern, steps) in enumerate(here):
        for move, (source, target) in enumerate(steps):
            reached = after(pattern, (source, target))
            stored, mirror = game.representative(reached)
            row, back = row_barring(game, stored, (mirror[target], mirror[source]))
            if stored != reached and (reached, row) not in spares:
                spares[reached, row] = len(mirrored)
                mirrored.append((numbers[row], places_in(game, stored, [mirror[h] for h in game.occupied(reached)])))
            order = places_in(game, reached, [target if hole == source else hole for hole in game.occupied(pattern)])
            table[number, move] = (
                spares.get((reached, row), numbers[row]),
                kernels.SAME_ORDER if list(order) == sorted(order) else slides.setdefault(order, len(slides)),
                move_code(move),
                back,
                stored != reached,
            )
    return Links(table, mirrored)


def places_in(game: Shape, pattern: Pattern, holes: list[int]) -> Order:
    """Where these holes come in the order of the pattern's bearings."""
    return tuple(map(game.occupied(pattern).index, holes))


def _bands(table: np.ndarray) -> list[np.ndarray]:
    return [table[at : at + BAND] for at in range(0, len(table), BAND)]


def _spares(table: np.ndarray) -> np.ndarray:
    """The mirrored rows that these moves lead to."""
    return np.unique(table[table[..., 4] == 1, 0])


class Layers:
    """Works backwards a move at a time, holding two layers. `depth` is the most moves that a layer comes after."""

    def __init__(self, game: Shape, depth: int, jobs: int) -> None:
        self.game, self.jobs = game, jobs
        self.colorings = Colorings(game)
        # Nearer patterns come first, so an earlier layer's tables are the top rows of a later one's.
        slides: dict[Order, int] = {}
        self._links = {moves % 2: find_links(game, moves, slides) for moves in (depth - 1, depth - 2)}
        self._lines = {moves % 2: self._find_lines(moves) for moves in (depth, depth - 1)}
        orders = {order for links in self._links.values() for _, order in links.mirrored}
        self._mirrors = {order: self._reordered(order) for order in orders}
        cuts, is_short = zip(*map(self._cut, slides), strict=True)
        self._is_short = np.array(is_short)
        self._pieces = np.concatenate([pieces for pieces, _ in cuts])
        offsets = np.cumsum([0] + [len(pieces) for pieces, _ in cuts[:-1]])
        self._firsts = np.array([firsts for _, firsts in cuts]) + offsets[:, None]

        width = game.colorings + kernels.PIECE
        self._stores = {moves % 2: np.zeros((self.height(moves), width), np.uint16) for moves in (depth, depth - 1)}
        most_spares = max(len(_spares(band)) for links in self._links.values() for band in _bands(links.moves))
        self._spare = np.zeros((most_spares, width), np.uint16)

    def height(self, moves: int) -> int:
        return len(rows_after(self.game, moves))

    def layer(self, moves: int) -> np.ndarray:
        """The memory for the layer after so many moves. Layers two moves apart share it."""
        return self._stores[moves % 2][: self.height(moves)]

    def keep_only(self, moves: int) -> None:
        """Give back the memory of all but this layer: fresh zeros take none until they are written to."""
        self._stores[1 - moves % 2] = np.zeros(self._stores[1 - moves % 2].shape, np.uint16)
        self._spare = np.zeros(self._spare.shape, np.uint16)

    def end_at(self, moves: int) -> None:
        """Make this layer, the end of a round, the horizon: nothing is decided but the lines already made."""
        self.layer(moves)[:] = kernels.entry(OPEN)
        self._mark_lines(moves, last_mover=1)

    def back_up(self, moves: int, seat: int, made: int) -> None:
        """Fill the layer after `moves` moves from the next one. `made` of them belong to `seat`'s present turn."""
        links, later = self._links[moves % 2], self.layer(moves + 1)
        moment = made == 0, made == seat == 0, made > 0 and self.game.reversal == "own"
        layer = self.layer(moves)
        for table, band in zip(_bands(links.moves[: len(layer)]), _bands(layer), strict=True):
            self._fill(band, table.copy(), links, later, moment)
        self._mark_lines(moves, last_mover=seat if made else 1 - seat)

    def _fill(
        self, band: np.ndarray, table: np.ndarray, links: Links, later: np.ndarray, moment: tuple[bool, bool, bool]
    ) -> None:
        spares, is_mirrored = _spares(table), table[..., 4] == 1
        table[is_mirrored, 0] = np.searchsorted(spares, table[is_mirrored, 0])
        wanted = [links.mirrored[spare] for spare in spares]

        def mirror(slot: int) -> None:
            row, order = wanted[slot]
            kernels.gather(later[row], self._mirrors[order], self._spare[slot])

        def fill(block: int) -> None:
            runs = self._pieces, self._firsts, self._is_short
            kernels.back_up_block(block, later, self._spare, table, *runs, moment, kernels.scratch(), band)

        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(mirror, sorted(range(len(wanted)), key=lambda slot: wanted[slot][1])))
            list(pool.map(fill, range(self._firsts.shape[1] - 1)))

    def _cut(self, places: Order) -> tuple[tuple[np.ndarray, np.ndarray], bool]:
        """A reordering in pieces, and whether they are short ones: those are quicker, unless many more are needed."""
        numbers = self._reordered(places)
        long, short = (kernels.cut_into_pieces(numbers, size) for size in (kernels.PIECE, kernels.SHORT_PIECE))
        return (short, True) if len(short[0]) < 1.5 * len(long[0]) else (long, False)

    def _reordered(self, places: Order) -> np.ndarray:
        """The number that each colouring gets when bearing i goes to place `places[i]`."""
        numbering = self.colorings
        return kernels.reordered(numbering.codes, kernels.mover(np.array(places)), numbering.first, numbering.last)

    def _find_lines(self, moves: int) -> np.ndarray:
        """Each row, paired with each hand of bearings that stands on a goal there."""
        lines = [
            (row, self.colorings.hands[tuple(sorted(places_in(self.game, pattern, list(goal))))])
            for row, (pattern, _) in enumerate(rows_after(self.game, moves))
            for goal in self.game.goals
            if set(goal).isdisjoint(pattern)
        ]
        return np.array(lines, np.int64).reshape(-1, 2)

    def _mark_lines(self, moves: int, last_mover: int) -> None:
        layer, lines = self.layer(moves), self._lines[moves % 2]
        for seat, holders in enumerate(self.colorings.holders):
            word = kernels.entry(WIN if seat == last_mover else LOSS)
            kernels.mark_lines(layer, lines[lines[:, 0] < len(layer)], holders, word)
