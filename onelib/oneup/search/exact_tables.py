"""The exact value of every position at the start of a turn, from the files that `onelib solve --tables` makes."""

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
from onelib.oneup.search.values import DamagedTables as DamagedTables

if TYPE_CHECKING:
    import numpy as np

    from onelib.oneup.search.turn_table import TurnTable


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
        self._open: dict[tuple[int, int], TurnTable] = {}

    def covers(self, state: State) -> bool:
        """Whether the tables have this position or, part-way through a turn, every way to end the turn.

        They have all that play can reach. A typed diagram may have empty holes that no play leaves at that move.
        """
        if state.is_over or state.is_placing:
            return False
        game, (pattern, _) = self._game, self._game.representative(holes_of(state.cells, EMPTY))
        moves = game.moves_before(state.counter, state.to_move) + state.counter - state.moves_left
        return (spare := moves - game.distances[pattern]) >= 0 and spare % 2 == 0

    def patterns(self, counter: int, seat: int) -> list[int]:
        """The sets of empty holes that are stored for this turn. Their mirror images are covered too."""
        return self.table(counter, seat).patterns

    def values(
        self,
        counter: int,
        seat: int,
        mover: "np.ndarray",
        rival: "np.ndarray",
        empty: "np.ndarray",
        barred: "np.ndarray",
    ) -> "np.ndarray":
        """What each position is worth to `seat`, whose turn begins with this counter.

        WIN - k is a win k rounds after this one, LOSS + k such a loss, and OPEN a draw.
        """
        import numpy as np

        is_borrowed = (counter, seat) not in self._paths
        first, second = (rival, mover) if seat and not is_borrowed else (mover, rival)
        stored = self.table(counter, seat).values((first, second, empty, barred))
        worths = np.array([_for_mover(value, seat, is_borrowed) for value in range(WIN + 1)], np.uint8)
        return np.asarray(worths[stored])

    def table(self, counter: int, seat: int) -> "TurnTable":
        from onelib.oneup.search.turn_table import TurnTable

        turn = min((counter, seat), max(self._paths))
        if turn not in self._open:
            self._open[turn] = TurnTable(self._paths[turn], self._game, *turn)
        return self._open[turn]


def _for_mover(stored: int, seat: int, is_borrowed: bool) -> int:
    """A table has each value as the other player sees it, counted from the round of their last move."""
    if stored in (WIN, OPEN, LOSS) or (seat and not is_borrowed):
        return WIN - stored
    if stored < OPEN:
        return WIN - (stored - 1)
    return LOSS + (WIN - stored - 1) + seat  # a rival who moves first has their next turn in the next round
