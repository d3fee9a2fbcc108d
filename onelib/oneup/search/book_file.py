"""The opening book as a file: a zip of what made it, every start's value and move, and the early placements."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import combinations
from math import comb

from onelib.core.files import PathLike, write_whole
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.search import placements
from onelib.oneup.search.shape import ONE_UP

FORMAT = 1
STORED_PLACEMENTS = 4  # from here on, the minimax is quick enough to do on demand

_HOLES = ONE_UP.occupied(ONE_UP.corners)
_SECOND_HANDS = comb(ONE_UP.bearings - ONE_UP.each, ONE_UP.each)


@dataclass(frozen=True)
class Book:
    """Values are the second player's, counted from round 0: the first player wants the lowest.

    command:     what made the book.
    horizon:     the last round that the solve looked at.
    fixed_point: whether it showed that looking further would change nothing.
    """

    command: str
    horizon: int
    fixed_point: bool
    start_values: bytes = field(repr=False)
    start_moves: bytes = field(repr=False)  # places in `Shape.steps` for the empty corners
    placement_values: dict[str, int] = field(default_factory=dict, repr=False)

    def value(self, cells: str) -> int:
        """The value of a set-up, or by minimax of a position on the way to one."""
        if cells in self.placement_values:
            return self.placement_values[cells]
        if (placed := placements.placed(cells)) == placements.PLACEMENTS:
            return self.start_values[start_number(cells)]
        best = max if placed % 2 else min
        self.placement_values[cells] = best(map(self.value, placements.following(cells).values()))
        return self.placement_values[cells]


def start_number(cells: str) -> int:
    """A start's place in the book: by the first player's holes, then by the second's among the rest."""
    first, second = placements.SEATS[0], placements.SEATS[1]
    row = "".join([cells[hole] for hole in _HOLES])
    rest = row.replace(first, "")
    return _hand_number(row, first) * _SECOND_HANDS + _hand_number(rest, second)


def _hand_number(row: str, color: str) -> int:
    return _hand_numbers(len(row))[tuple([place for place, cell in enumerate(row) if cell == color])]


@cache
def _hand_numbers(places: int) -> dict[tuple[int, ...], int]:
    return {hand: number for number, hand in enumerate(combinations(range(places), ONE_UP.each))}


def write_book(path: PathLike, book: Book) -> None:
    about = {"command": book.command, "horizon": book.horizon, "fixed_point": book.fixed_point}
    early = {cells: book.value(cells) for n in range(STORED_PLACEMENTS + 1) for cells in placements.reachable(n)}
    parts = {
        "about.json": json.dumps({"format": FORMAT, "rules": asdict(DEFAULT_RULES), **about}, indent=1).encode(),
        "placements.json": json.dumps(early).encode(),
        "start_values": book.start_values,
        "start_moves": book.start_moves,
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)  # a bare ZipInfo has a fixed date
    write_whole(path, content.getbuffer())


def read_book(path: PathLike) -> Book:
    try:
        with zipfile.ZipFile(path) as archive:
            about = json.loads(archive.read("about.json"))
            made_for = about["format"], about["rules"]
            book = Book(
                about["command"],
                about["horizon"],
                about["fixed_point"],
                archive.read("start_values"),
                archive.read("start_moves"),
                json.loads(archive.read("placements.json")),
            )
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise ValueError(f"The opening book {path} is damaged: {error}") from error
    if made_for[0] != FORMAT or not made_for[1].items() <= asdict(DEFAULT_RULES).items():
        raise ValueError(f"The opening book {path} was made for other rules or by another version of onelib.")
    return book
