"""Looking further ahead once the counter has stopped, by following only what changes.

After a few repeats of the last round, another turn decides only a few positions in ten thousand. Both players'
turns are then the same but for their colours. So the outcomes within one turn are kept, and each further turn
revisits just the positions that have a move to a changed one.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from onelib.oneup.search.shape import Shape, after
from onelib.oneup.search.values import FURTHEST
from onelib.oneup.solver import kernels, tail_kernels
from onelib.oneup.solver.layers import Layers, Row, move_code, places_in, row_barring, rows_after


class Tail:
    """`start` is the number of moves before the repeated round. Its layer is brought up to date in place."""

    def __init__(self, layers: Layers, start: int, counter: int) -> None:
        game, colorings = layers.game, layers.colorings
        self._start, self._counter, self._jobs = start, counter, layers.jobs
        self._links = [_find_links(game, start + made) for made in (0, 1)]
        pairs = np.zeros((self._counter, max(map(len, self._links)), (game.colorings + 1) // 2), np.uint8)
        numbering = colorings.codes, colorings.first, colorings.last
        swapped, may_reverse = colorings.swapped().astype(np.uint32), game.reversal == "own"
        self._arrays = tail_kernels.Arrays(pairs, layers.layer(start), swapped, *numbering, may_reverse)
        self._changed: list[np.ndarray] | None = None

    def keep(self, moves: int, layer: np.ndarray) -> None:
        """Hand over each layer of every full repeat, before the first `add_turn`."""
        if 0 < (made := moves - self._start) <= self._counter:
            with ThreadPoolExecutor(self._jobs) as pool:
                list(pool.map(tail_kernels.keep_pairs, layer, self._arrays.pairs[made - 1]))

    def add_turn(self, rounds: int, seat: int) -> int:
        """Look as far as `seat`'s turn in the round that lies `rounds` ahead. Gives how many positions that changes."""
        arrays = self._arrays
        with ThreadPoolExecutor(self._jobs) as pool:
            changed = self._changed or list(
                pool.map(partial(tail_kernels.first_changes, arrays), range(len(arrays.starts)))
            )
            for made in reversed(range(self._counter)):
                firsts = np.cumsum([0, *map(len, changed)])
                news = np.concatenate(changed), firsts, min(rounds + 1, FURTHEST), seat == 0
                revisit = partial(self._revisit, made, news)
                results = list(pool.map(revisit, range(len(self._links[made % 2]))))
                changed = [numbers for numbers, _ in results]
        for row, (numbers, entries) in enumerate(results):
            arrays.starts[row, numbers] = entries
        self._changed = [arrays.swapped[numbers].astype(np.int32) for numbers in changed]
        return sum(map(len, changed))

    def _revisit(
        self, made: int, news: tuple[np.ndarray, np.ndarray, int, bool], row: int
    ) -> tuple[np.ndarray, np.ndarray]:
        links, movers = self._links[made % 2][row]
        return tail_kernels.revisit(self._arrays, made, row, links, movers, *news)


def _find_links(game: Shape, moves: int) -> list[tuple[np.ndarray, np.ndarray]]:
    here, there = ({row: n for n, row in enumerate(rows_after(game, moves + later))} for later in (0, 1))
    return [_links_of(game, row, here, there) for row in here]


def _links_of(game: Shape, row: Row, here: dict[Row, int], there: dict[Row, int]) -> tuple[np.ndarray, np.ndarray]:
    """For each move, the movers there and back, and a link.

    A link is the row and barred code that the move leads to, those that its reverse leads back to, and its own code.
    """
    links, movers = [], []
    for move, (source, target) in enumerate(row.steps):
        stored, mirror = game.representative(after(row.pattern, (source, target)))
        holes = [mirror[target if hole == source else hole] for hole in game.occupied(row.pattern)]
        places = np.array(places_in(game, stored, holes))
        reached, back = row_barring(game, stored, (mirror[target], mirror[source]))
        regained, again = row_barring(game, row.pattern, (source, target))
        links.append((there[reached], back, here[regained], again, move_code(move)))
        movers.append((kernels.mover(places), kernels.mover(np.argsort(places))))
    return np.array(links), np.array(movers)
