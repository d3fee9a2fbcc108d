"""The exact value of every position at the start of a turn, from the files that `onelib solve --tables` makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from onelib.core.compiling import IS_COMPILED
from onelib.core.files import cache_folder
from onelib.oneup.engine.fields import holes_of
from onelib.oneup.engine.notation import EMPTY
from onelib.oneup.engine.rules import Rules, is_standard
from onelib.oneup.engine.state import State
from onelib.oneup.search.shape import ONE_UP, Shape
from onelib.oneup.search.values import LOSS, OPEN, WIN

if TYPE_CHECKING:
    import numpy as np

    from onelib.oneup.search.layer_file import LayerFile


class DamagedTables(ValueError):
    """A file of the exact tables cannot be trusted."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"The exact table {path} {fault}. Run `onelib solve --tables` to make it again.")


def tables_folder() -> Path:
    return cache_folder() / "tables"


def table_paths(folder: Path, game: Shape) -> dict[tuple[int, int], Path]:
    """The file for each (round, seat). Once rounds are alike, one serves both seats: they differ only in colour."""
    assert game.steady_round is not None
    turns = (divmod(turn, 2) for turn in range(2, 2 * game.steady_round + 1))
    return {(round_, seat): folder / f"round-{round_:02}-seat-{seat}.table" for round_, seat in turns}


def find(rules: Rules) -> "Tables | None":
    """The user's tables, if they have made them all and these are the default rules. Pass in `state.usual.rules`."""
    if not (IS_COMPILED and is_standard(rules)):  # plain Python is too slow to search them
        return None
    folder = tables_folder()
    try:
        facts = [path.stat() for path in table_paths(folder, ONE_UP).values()]
    except OSError:
        return None
    return _opened(folder, tuple((fact.st_size, fact.st_mtime_ns) for fact in facts))


@lru_cache(maxsize=1)
def _opened(folder: Path, _version: object) -> "Tables":
    return Tables(folder)


class Tables:
    """Files are opened as they are needed, and any method may raise DamagedTables.

    A set of holes is an integer with bit i for hole i, and a barred move is `source * 64 + target`, or -1.
    """

    def __init__(self, folder: Path, game: Shape = ONE_UP) -> None:
        self._game, self._paths = game, table_paths(folder, game)
        self._open: dict[Path, LayerFile] = {}

    def covers(self, state: State) -> bool:
        """Whether the tables have this position or, part-way through a turn, every way to end the turn.

        They have all that play can reach. A typed diagram may have empty holes that no play leaves at that move.
        """
        if state.is_over or state.is_placing:
            return False
        game, (pattern, _) = self._game, self._game.representative(holes_of(state.cells, EMPTY))
        moves = game.moves_before(state.counter, state.to_move) + state.counter - state.moves_left
        return (spare := moves - game.distances[pattern]) >= 0 and spare % 2 == 0

    def values(self, counter: int, seat: int, positions: "np.ndarray") -> "np.ndarray":
        """What each position is worth to `seat`, whose turn begins with this counter.

        A row begins with the holes of that seat, of its rival and of no bearing, and the barred move.
        WIN - k is a win k rounds after this one, LOSS + k such a loss, and OPEN a draw.
        """
        import numpy as np

        from onelib.oneup.search.turn_table import look_up

        mover, rival, empty, barred = positions[:, :4].T.copy()
        turn = min((counter, seat), max(self._paths))
        is_borrowed, moves = turn != (counter, seat), self._game.moves_before(*turn)
        by_seat = (rival, mover, empty, barred) if turn[1] else (mover, rival, empty, barred)
        with self.reading(*turn) as file:
            stored = look_up(self._game, moves, len(file.about["patterns"]), file.entries, by_seat)
        return np.array([_for_mover(value, seat, is_borrowed) for value in range(WIN + 1)], np.uint8).take(stored)

    @contextmanager
    def reading(self, round_: int, seat: int) -> Iterator["LayerFile"]:
        """That turn's file. Meanwhile any fault in it raises DamagedTables."""
        from onelib.oneup.search.layer_file import DamagedLayer, LayerFile
        from onelib.oneup.search.turn_table import about_table

        path = self._paths[round_, seat]
        try:
            if path not in self._open:
                if (file := LayerFile(path)).about != about_table(self._game, round_, seat):
                    raise DamagedLayer("is for another turn or another game")
                self._open[path] = file
            yield self._open[path]
        except DamagedLayer as fault:
            raise DamagedTables(path, str(fault)) from None
        except OSError as error:
            raise DamagedTables(path, f"cannot be read ({error.strerror})") from None


def _for_mover(stored: int, seat: int, is_borrowed: bool) -> int:
    """A table has each value as the other player sees it, counted from the round of their last move."""
    if stored in (WIN, OPEN, LOSS) or (seat and not is_borrowed):
        return WIN - stored
    if stored < OPEN:
        return WIN - (stored - 1)
    return LOSS + (WIN - stored - 1) + seat  # a rival who moves first has their next turn in the next round
