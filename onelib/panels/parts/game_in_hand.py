"""A game as a panel holds it, and as it is kept in a learner's progress until the next visit."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from onelib import records
from onelib.core.match import Match
from onelib.core.rng import check_seed


class Sitting(NamedTuple):
    """A match, which knows its seats and its place, and what a record leaves out."""

    match: Match[Any]
    seed: int
    is_dealt: bool = False  # whether the start came from the seed, as well as the bots' choices
    is_replay: bool = False
    is_guarded: bool = False  # whether a person has left a seat, so that no hand may be shown unasked


@contextmanager
def at_its_end(match: Match[Any]) -> Iterator[None]:
    """Meanwhile, the moves that were undone are played again."""
    place = len(match.moves)
    match.go_to(match.length)
    try:
        yield
    finally:
        match.go_to(place)


def whole(match: Match[Any]) -> Match[Any]:
    """A copy that has the undone moves too."""
    with at_its_end(match):
        return Match(match.start, match.moves, match.seats)


def packed(sitting: Sitting) -> dict[str, Any] | None:
    try:
        with at_its_end(sitting.match):
            record = records.dumps(sitting.match)
    except ValueError:  # too long for a record; Download says so
        return None
    flags = {"dealt": sitting.is_dealt, "replay": sitting.is_replay, "guarded": sitting.is_guarded}
    return {"record": json.loads(record), "at": len(sitting.match.moves), "seed": sitting.seed, **flags}


def unpacked(entry: Any, state_type: type) -> Sitting:
    """The game that was packed. Raises ValueError, TypeError or KeyError if it is damaged or of the other game."""
    match = records.loads(json.dumps(entry["record"], ensure_ascii=False))
    if not isinstance(match.start, state_type):
        raise TypeError("It is a record of the other game.")
    match.go_to(entry["at"])
    flags = (entry.get(flag) is True for flag in ("dealt", "replay", "guarded"))
    return Sitting(match, check_seed(entry["seed"]), *flags)


def outline(entry: Any) -> tuple[dict[str, Any], list[Any]]:
    """A packed game's record without its moves, and those moves, unchecked. Both are empty if it has no record."""
    match entry:
        case {"record": {"moves": list(moves), **heading}}:
            return heading, moves
    return {}, []
