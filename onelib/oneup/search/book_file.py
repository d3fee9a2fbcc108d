"""The opening book as a file: a zip of what made it, every start's value and move, and the early placements."""

import io
import json
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

from onelib.core.files import PathLike, read_at_most, write_whole
from onelib.core.options import changed
from onelib.oneup.engine.rules import DEFAULT_RULES, Rules
from onelib.oneup.search import placements
from onelib.oneup.search.shape import ONE_UP, SOLVED_OPTIONS
from onelib.oneup.search.values import FURTHEST, OPEN, WIN

FORMAT = 1
STORED_PLACEMENTS = 4  # from here on, the minimax is quick enough to do on demand
_MAX_BYTES = 2_000_000  # of the file, and of each part of it

_HOLES = ONE_UP.occupied(ONE_UP.corners)
_SECOND_HANDS = comb(ONE_UP.bearings - ONE_UP.each, ONE_UP.each)


@dataclass(frozen=True, eq=False)
class Book:
    """Values are the second player's, counted from round 0: the first player wants the lowest.

    command:     what made the book.
    horizon:     the last round that the solve looked at.
    fixed_point: whether it showed that looking further would change nothing.
    rules:       what it was solved for.
    """

    command: str
    horizon: int
    fixed_point: bool
    start_values: bytes = field(repr=False)
    start_moves: bytes = field(repr=False)  # places in `Shape.steps` for the empty corners
    placement_values: dict[str, int] = field(default_factory=dict, repr=False)
    rules: Rules = DEFAULT_RULES

    def value(self, cells: str) -> int:
        """The value of a set-up, or by minimax of a position on the way to one."""
        if cells in self.placement_values:
            return self.placement_values[cells]
        if (placed := placements.placed(cells)) == placements.PLACEMENTS:
            return self.start_values[start_number(cells)]
        best = max if placed % 2 else min
        self.placement_values[cells] = best(map(self.value, placements.following(cells).values()))
        return self.placement_values[cells]

    def outcome(self, value: int, first: int = 0) -> tuple[int | None, int | None, bool]:
        """A value as a `Verdict`'s winner, round and proved, where the seat `first` moves first."""
        if value == OPEN:
            return None, None if self.fixed_point else self.horizon, self.fixed_point
        rounds = min(value, WIN - value)
        return int(value > OPEN) ^ first, self.horizon if rounds == FURTHEST else rounds, True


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
    rules = {name: getattr(book.rules, name) for name in ("players", "board", *SOLVED_OPTIONS)}
    early = {cells: book.value(cells) for n in range(STORED_PLACEMENTS + 1) for cells in placements.reachable(n)}
    parts = {
        "about.json": json.dumps({"format": FORMAT, "rules": rules, **about}, indent=1).encode(),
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
        with zipfile.ZipFile(io.BytesIO(read_at_most(path, _MAX_BYTES))) as archive:
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.filelist):
                raise ValueError("it is packed in an unknown way")
            about, early, values, moves = (
                archive.open(name).read(_MAX_BYTES)
                for name in ("about.json", "placements.json", "start_values", "start_moves")
            )
        about, early = json.loads(about), json.loads(early)
        rules = _rules_in(about["rules"]) if about["format"] == FORMAT else None
        book = Book(
            about["command"], about["horizon"], about["fixed_point"], values, moves, early, rules or DEFAULT_RULES
        )
        if rules and not _is_whole(book):
            raise ValueError("its parts do not fit together")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The opening book {path} is damaged: {error}.") from error
    if not rules:
        raise ValueError(f"The opening book {path} was made by another version of onelib.")
    return book


def _rules_in(options: dict[str, Any]) -> Rules | None:
    """None if an option is unknown here, or is one that no solver of ours can change."""
    try:
        rules = Rules(**options)
    except (TypeError, ValueError):
        return None
    return rules if changed(rules).keys() <= set(SOLVED_OPTIONS) else None


def _is_whole(book: Book) -> bool:
    first_moves = len(ONE_UP.steps(ONE_UP.corners))
    return (
        (type(book.horizon), type(book.fixed_point), type(book.placement_values)) == (int, bool, dict)
        and len(book.start_values) == len(book.start_moves) == ONE_UP.colorings
        and not book.start_values.translate(None, bytes(range(WIN + 1)))
        and not book.start_moves.translate(None, bytes(range(first_moves)))
        and set(book.placement_values.values()) <= set(range(WIN + 1))
    )


def book_name(rules: Rules) -> str:
    """The file's name: book.zip for the default rules, or such as book-counter_max-none.zip."""
    options = (f"-{name}-{value}" for name, value in changed(rules).items() if name in SOLVED_OPTIONS)
    return f"book{''.join(sorted(options)).lower()}.zip"


def rules_named(name: str) -> Rules | None:
    """The rules that have this `book_name`, if any do."""
    words = {"true": True, "none": None}
    pairs = re.findall(r"-(\w+)-(\w+)", name, re.ASCII)
    rules = _rules_in({option: int(word) if word.isdigit() else words.get(word, word) for option, word in pairs})
    return rules if rules and book_name(rules) == name else None
