"""Games small enough to solve plainly, to hold the solver's layers against."""

from functools import cache
from itertools import combinations

import numpy as np

from onelib.oneup.search.colorings import Colorings
from onelib.oneup.search.shape import Shape
from onelib.oneup.search.values import BEST_SHIFT, MOVE_MASK, OPEN, SECOND_SHIFT, VALUE_MASK, WIN
from onelib.oneup.solver import induction
from onelib.oneup.solver.kernels import PIECE
from onelib.oneup.solver.layers import row_barring, rows_after

# Two bearings each on 3 x 3, where the goals are odd enough to give wins for both players, and in the first draws.
TINY = [
    Shape(3, 3, ((0, 8), (2, 6), (3, 4), (4, 5)), counter_max=2),
    Shape(3, 3, ((0, 3), (2, 5), (3, 6), (5, 8), (1, 7)), counter_max=4),
]
# Three in a row on 3 x 4. It takes until round 12 to reach its fixed point.
_ROWS = tuple((hole, hole + 1, hole + 2) for hole in (0, 1, 4, 5, 8, 9))
_COLUMNS = tuple((hole, hole + 4, hole + 8) for hole in range(4))
SMALL = Shape(3, 4, (*_ROWS, *_COLUMNS, (0, 5, 10), (1, 6, 11), (2, 5, 8), (3, 6, 9)), counter_max=4)


def solved(game, rounds, folder=None, watcher=None, jobs=1):
    return induction.solve(game, rounds, folder=folder, jobs=jobs, watcher=watcher or induction.Watcher())


def repeated_layer(game, folder):
    """The layer that a solve has saved for the start of the round that repeats, and its rows."""
    rows = rows_after(game, game.moves_before(game.steady_round) + 100)
    layer = np.zeros((len(rows), game.colorings + PIECE), np.uint16)
    induction.checkpoints(game, folder)[0].load(layer)
    return layer[:, : game.colorings], rows


def results_in(game, layer, rows, round_):
    """What a layer at the start of this round says of each state (cells, barred step) where the game goes on."""
    colorings, results = Colorings(game), {}
    for entries, row in zip(layer, rows, strict=True):
        pattern = row.pattern
        barrable = [(code, step) for code, step in enumerate(row.steps) if row_barring(game, pattern, step)[0] == row]
        for cells, first, second in _fillings(game, pattern):
            entry = int(entries[colorings.numbers(np.array(colorings.code(first, second)))])
            for move, step in [(None, None), *barrable] if winner_of(game, cells) is None else []:
                value = entry >> (SECOND_SHIFT if move == entry & MOVE_MASK else BEST_SHIFT) & VALUE_MASK
                results[cells, step] = None if value == OPEN else (value > OPEN, round_ - 1 + min(value, WIN - value))
    return results


def _fillings(game, pattern):
    """Cells hold 0 for empty, 1 and 2 for the players, and 3 for no one's."""
    places = range(game.bearings)
    for first in combinations(places, game.each):
        for second in combinations([place for place in places if place not in first], game.each):
            cells = [0] * game.holes
            for place, hole in enumerate(game.occupied(pattern)):
                cells[hole] = 1 if place in first else 2 if place in second else 3
            yield tuple(cells), first, second


def winner_of(game, cells):
    holes = [tuple(hole for hole, cell in enumerate(cells) if cell == seat + 1) for seat in (0, 1)]
    return next((seat for seat in (0, 1) if holes[seat] in game.goals), None)


class Minimax:
    """Minimax over whole states, with none of the solver's mirrors, numbering or second-best values."""

    def __init__(self, game):
        self._game = game
        self._states, self._following, self._unbarred = _move_graph(game.height, game.width, game.each, game.advanced)
        side_of = cache(lambda cells: {0: 1, 1: -1, None: 0}[winner_of(game, cells)])
        self._sides = np.array([side_of(cells) for cells, _ in self._states])

    def results(self, first_round, last_round, first_seat=0):
        """Each state's (winner, round) or None, at the start of that seat's turn in the first round."""
        scores = np.zeros(len(self._states), int)
        for round_ in range(last_round, first_round - 1, -1):
            for seat, best in ((1, np.min), (0, np.max))[: 2 - first_seat * (round_ == first_round)]:
                counter = round_ if self._game.counter_rises == "round" else 2 * round_ - 1 + seat
                for moves_after in range(min(counter, self._game.counter_max or counter)):
                    if moves_after and self._game.reversal == "own":
                        scores = scores[self._unbarred]
                    ended_or_not = np.where(self._sides != 0, self._sides * (1000 - round_), scores)
                    scores = best(ended_or_not[self._following], axis=1)
        outcomes = [(score < 0, 1000 - abs(score)) if score else None for score in scores.tolist()]
        return dict(zip(self._states, outcomes, strict=True))


@cache
def _move_graph(height, width, each, advanced):
    """The states, and for each the numbers of those that follow it and of itself with no step barred."""
    game = Shape(height, width, (tuple(range(each)),), counter_max=None)  # moves owe nothing to goals or the counter
    places = [divmod(hole, width) for hole in range(game.holes)]
    steps = [
        (source, target)
        for source, (row, column) in enumerate(places)
        for target, (to_row, to_column) in enumerate(places)
        if abs(row - to_row) + abs(column - to_column) == 1
        or (advanced and source != target and source in game.corners and target in game.corners)
    ]
    boards = [cells for empty in combinations(range(game.holes), 4) for cells, _, _ in _fillings(game, empty)]
    moves = {cells: {(a, b): _moved(cells, a, b) for a, b in steps if cells[a] and not cells[b]} for cells in boards}
    states = [(cells, barred) for cells in boards for barred in [None, *moves[cells]]]
    numbers = {state: number for number, state in enumerate(states)}
    following = [
        [numbers[moved, (b, a)] for (a, b), moved in moves[cells].items() if (a, b) != barred]
        for cells, barred in states
    ]
    widest = max(map(len, following))
    unbarred = np.array([numbers[cells, None] for cells, _ in states])
    return states, np.array([(row * widest)[:widest] for row in following]), unbarred


def _moved(cells, source, target):
    return tuple(0 if hole == source else cells[source] if hole == target else cell for hole, cell in enumerate(cells))
