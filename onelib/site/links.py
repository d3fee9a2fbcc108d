"""A game, position, puzzle or dispute as the tail of an address: "1." and a record, deflated, in URL-safe base64.

A link to a teacher's course has the lessons file in place of a record.

A link is a stranger's file. It is limited in size before and after unpacking, and replayed as any record is.
"""

import base64
import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from onelib import games, records
from onelib.core.match import Match
from onelib.panels.base import Panel
from onelib.site.pages import Page

VERSION = "1"
MAX_CHARACTERS = 16_000
MAX_BYTES = 100_000
_MAX_DETAIL = 400
_TOO_LONG = "This is too long for a link. It can be downloaded as a file instead."
_DAMAGED = "It is damaged, or was cut short on its way here."


class LinkKind(NamedTuple):
    """How a panel becomes a match and a few words of detail, and how a page opens those again."""

    read: Callable[[Any], tuple[Match[Any], str]]
    opened: Callable[[Any, Match[Any], str], Panel]


def _puzzle_on_show(ladder: Any) -> tuple[Match[Any], str]:
    rung = ladder.puzzle
    if not rung or rung not in games.game_of(rung.state).ladder:
        raise ValueError("Your own mistakes have none: share the game that they came from.")
    return Match(rung.state), rung.key


def _ladder_at(page: Page, _: Match[Any], key: str) -> Panel:
    keys = [rung.key for rung in games.named(page.game).ladder]
    if key not in keys:
        raise ValueError("Its puzzle is not on this version's ladder.")
    ladder = page.make()
    ladder.press("go", str(keys.index(key)))
    return ladder


KINDS = {
    "game": LinkKind(lambda game: (game.match, ""), lambda page, match, _: page.make(match)),
    "analysis": LinkKind(lambda board: (board.match, ""), lambda page, match, _: page.make(start=match)),
    "dispute": LinkKind(
        lambda referee: referee.dispute(), lambda page, match, move: page.make(match.state, move=move or None)
    ),
    "puzzle": LinkKind(
        lambda puzzles: (Match(puzzles.puzzle.state), puzzles.puzzle.kind),
        lambda page, match, kind: page.make().posing(kind, match.state),
    ),
    "ladder puzzle": LinkKind(_puzzle_on_show, _ladder_at),
    "set-up": LinkKind(lambda explorer: (Match(explorer.state), ""), lambda page, match, _: page.make(match.state)),
    "position": LinkKind(
        lambda graph: (Match(graph.selected), ""), lambda page, match, _: page.make(state=match.state)
    ),
}


def link_to(page: Page, panel: Any) -> str:
    """The address, after the "#", of what the panel shows."""
    tail = _packed(panel.for_students()) if page.shares == "course" else pack(*KINDS[page.shares].read(panel))
    return f"{page.address}/{tail}"


def panel_from(page: Page, tail: str) -> Panel:
    """Raises ValueError, with the cause, if the link cannot be opened."""
    if not page.shares:
        raise ValueError("This page opens no links.")
    if page.shares == "course":
        return page.make(text=_unpacked(tail))
    match, detail = unpack(tail)
    if games.game_of(match.start).key != page.game:
        raise ValueError(f"It holds a record of the other game, not of {games.named(page.game).title}.")
    return KINDS[page.shares].opened(page, match, detail)


def pack(match: Match[Any], detail: str = "") -> str:
    """The tail of a link to this match. `unpack` reads it.

    >>> from onelib import Match, oneup
    >>> match, detail = unpack(pack(Match(oneup.start(), ["b1"]), "a few words"))
    >>> match.length, detail
    (1, 'a few words')
    """
    if len(detail) > _MAX_DETAIL:
        raise ValueError(_TOO_LONG)
    record = json.dumps(json.loads(records.dumps(match)), separators=(",", ":"))
    return _packed(f"{' '.join(detail.split())}\n{record}")


def unpack(tail: str) -> tuple[Match[Any], str]:
    detail, _, record = _unpacked(tail).partition("\n")
    if len(detail) > _MAX_DETAIL:
        raise ValueError(_DAMAGED)
    return records.loads(record), detail


def _packed(text: str) -> str:
    tail = f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip('=')}"
    if len(text.encode()) > MAX_BYTES or len(tail) > MAX_CHARACTERS:
        raise ValueError(_TOO_LONG)
    return tail


def _unpacked(tail: str) -> str:
    if len(tail) > MAX_CHARACTERS:
        raise ValueError(f"It is over the limit of {MAX_CHARACTERS:,} characters.")
    # Whatever follows the data was added on the way: the end of a sentence, or "?utm_source=".
    if not (parts := re.match(r"([0-9]{1,6})\.([\w-]+)", tail, re.ASCII)):
        raise ValueError(_DAMAGED)
    if parts[1] != VERSION:
        raise ValueError(f"It has format version {parts[1]}, and this page reads version {VERSION}.")
    content = _inflated(parts[2])
    if len(content) > MAX_BYTES:
        raise ValueError(f"It unpacks to more than the limit of {MAX_BYTES:,} bytes.")
    return content.decode(errors="replace")


def _inflated(data: str) -> bytes:
    """Up to one byte past the limit.

    Chat apps take a last "-" or "_" for punctuation and drop it. So each such ending is tried; zlib's checksum, which
    those characters are part of, fits only the right one.
    """
    for length in range(6):
        for ending in product("-_", repeat=length):
            unpacker, whole = zlib.decompressobj(), data.rstrip("-_") + "".join(ending)
            with suppress(ValueError, zlib.error):
                content = unpacker.decompress(base64.urlsafe_b64decode(whole + "=="), MAX_BYTES + 1)
                if unpacker.eof or len(content) > MAX_BYTES:
                    return content
    raise ValueError(_DAMAGED)
