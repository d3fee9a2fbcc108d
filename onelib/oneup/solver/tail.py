"""Looking further ahead once the counter has stopped, by following only what changes.

After the first repeat of the last round, another turn decides only a few positions in ten thousand. Both players'
turns are then the same but for their colours. So the outcomes within one turn are kept, and each further turn
revisits just the positions that have a move to a changed one.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from onelib.oneup.search.shape import Pattern, Shape, after
from onelib.oneup.search.values import FURTHEST
from onelib.oneup.solver import kernels, tail_kernels
from onelib.oneup.solver.layers import Layers, places_in


class Tail:
    """`start` is the number of moves before the repeated round. Its layer is brought up to date in place."""

    def __init__(self, layers: Layers, start: int) -> None:
        game, colorings = layers.game, layers.colorings
        self._start, self._counter, self._jobs = start, game.counter_max, layers.jobs
        self._links = [_find_links(game, start + made) for made in (0, 1)]
        pairs = np.zeros((self._counter, max(map(len, self._links)), (game.colorings + 1) // 2), np.uint8)
        numbering = colorings.codes, colorings.first, colorings.last
        self._tables = tail_kernels.Tables(pairs, layers.layer(start), colorings.swapped(), *numbering)
        self._changed: list[np.ndarray] | None = None

    def keep(self, moves: int, layer: np.ndarray) -> None:
        """Hand over each layer of one full repeat, before the first `add_turn`."""
        if 0 < (made := moves - self._start) <= self._counter:
            with ThreadPoolExecutor(self._jobs) as pool:
                list(pool.map(tail_kernels.keep_pairs, layer, self._tables.pairs[made - 1]))

    def add_turn(self, rounds: int) -> int:
        """Look one turn further, in the round that lies `rounds` ahead. Gives how many positions that changes."""
        tables = self._tables
        with ThreadPoolExecutor(self._jobs) as pool:
            changed = self._changed or list(
                pool.map(partial(tail_kernels.first_changes, tables), range(len(tables.starts)))
            )
            for made in reversed(range(self._counter)):
                firsts = np.cumsum([0, *map(len, changed)])
                revisit = partial(self._revisit, made, np.concatenate(changed), firsts, min(rounds + 1, FURTHEST))
                results = list(pool.map(revisit, range(len(self._links[made % 2]))))
                changed = [numbers for numbers, _ in results]
        for row, (numbers, entries) in enumerate(results):
            tables.starts[row, numbers] = entries
        self._changed = [tables.swapped[numbers] for numbers in changed]
        return sum(map(len, changed))

    def _revisit(
        self, made: int, changed: np.ndarray, firsts: np.ndarray, rounds: int, row: int
    ) -> tuple[np.ndarray, np.ndarray]:
        moves, movers = self._links[made % 2][row]
        return tail_kernels.revisit(self._tables, made, row, moves, movers, changed, firsts, rounds)


def _find_links(game: Shape, moves: int) -> list[tuple[np.ndarray, np.ndarray]]:
    rows = {pattern: row for row, pattern in enumerate(game.patterns(moves + 1))}
    return [_links_of(game, pattern, rows) for pattern in game.patterns(moves)]


def _links_of(game: Shape, pattern: Pattern, rows: dict[Pattern, int]) -> tuple[np.ndarray, np.ndarray]:
    """For each move: the row reached and the reverse move's number; and the movers there and back."""
    moves, movers = [], []
    for source, target in game.steps(pattern):
        stored, mirror = game.representative(after(pattern, (source, target)))
        holes = [mirror[target if hole == source else hole] for hole in game.occupied(pattern)]
        places = np.array(places_in(game, stored, holes))
        moves.append((rows[stored], game.steps(stored).index((mirror[target], mirror[source]))))
        movers.append((kernels.mover(places), kernels.mover(np.argsort(places))))
    return np.array(moves), np.array(movers)
