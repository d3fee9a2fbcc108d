"""Finding positions, many at a time, in the solved layer at the start of one turn."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np

from onelib.oneup.search.colorings import Colorings
from onelib.oneup.search.shape import SOLVED_OPTIONS, Shape
from onelib.oneup.search.values import BEST_SHIFT, MOVE_MASK, SECOND_SHIFT, VALUE_MASK

# The holes of seat 0, of seat 1 and of no bearing, and the barred move, each written as `exact_tables.Tables` says.
Positions = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]

_NO_MOVE = -2  # never the barred one, even when none is barred


def about_table(game: Shape, round_: int, seat: int) -> dict[str, Any]:
    """What a table says that it holds."""
    rules = {name: getattr(game, name) for name in SOLVED_OPTIONS}
    board = {"height": game.height, "width": game.width, "goals": list(map(list, game.goals))}
    later = 2 * len(game.distances) if round_ == game.steady_round else 0  # it stands for all later rounds too
    patterns = [_bits(pattern) for pattern in game.patterns(game.moves_before(round_, seat) + later)]
    return {"board": board, "rules": rules, "round": round_, "seat": seat, "patterns": patterns}


def look_up(
    game: Shape, moves: int, height: int, read: Callable[[np.ndarray, np.ndarray], np.ndarray], positions: Positions
) -> np.ndarray:
    """Their stored values in the layer after so many moves. `read` gives its entries, by row and colouring."""
    first, second, empty, barred = positions
    image_of, rows, holes, steps = _images(game, moves % 2)
    images = image_of[empty]
    if (rows := rows[images]).max(initial=0) >= height:
        raise ValueError("No play leaves those holes empty at the start of that turn, so no table has them.")
    codes, both = np.zeros(len(images), np.int64), first | second << 32
    for column in holes:
        owners = both >> column[images]
        codes = codes << 2 | owners & 1 | owners >> 31 & 2
    entries = read(rows, _colorings(game).numbers(codes).astype(np.int64))
    shifts = np.where(steps[images, entries & MOVE_MASK] == barred, SECOND_SHIFT, BEST_SHIFT)
    return np.asarray(entries >> shifts & VALUE_MASK)


_colorings = cache(Colorings)


@cache
def _images(game: Shape, family: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Every mirror image of every stored pattern: its number by empty holes, and its row, bearings and moves.

    Image 0 stands for any other pattern, and has a row beyond the last.
    """
    patterns = game.patterns(2 * len(game.distances) + family)
    image_of = np.zeros(2**game.holes, np.int16)
    rows, holes, steps = [len(patterns)], [[0] * game.bearings], [[_NO_MOVE] * (MOVE_MASK + 1)]
    for row, pattern in enumerate(patterns):
        occupied, moves = game.occupied(pattern), game.steps(pattern)
        for mirror in game.mirrors:
            image_of[_bits([mirror[hole] for hole in pattern])] = len(rows)
            rows.append(row)
            holes.append([mirror[hole] for hole in occupied])
            steps.append([mirror[source] * 64 + mirror[target] for source, target in moves] + steps[0][len(moves) :])
    return image_of, np.array(rows), np.array(holes).T.copy(), np.array(steps)


def _bits(holes: Iterable[int]) -> int:
    return sum(1 << hole for hole in holes)
