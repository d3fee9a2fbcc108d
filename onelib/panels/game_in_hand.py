"""A game as a panel holds it, as the people at the table saw it, and as it is kept until the next visit."""

import json
from bisect import bisect_right
from collections.abc import Callable, Collection
from copy import copy
from typing import Any, Generic, NamedTuple

from onelib import records
from onelib.core.match import Match, S
from onelib.core.rng import check_seed


class GameInHand(NamedTuple):
    """A match, which knows its seats and its place, and what a record leaves out."""

    match: Match[Any]
    seed: int
    is_dealt: bool = False  # whether the start came from the seed, as well as the bots' choices
    is_replay: bool = False
    is_guarded: bool = False  # whether a person has left a seat, so that no hand may be shown unasked


def whole(match: Match[Any]) -> Match[Any]:
    """The match with its undone moves redone. It shares the history, so it is to be read and not played on."""
    ahead = copy(match)
    ahead.go_to(match.length)
    return ahead


class Timeline(Generic[S]):
    """Where undo, redo and the replay slider lead.

    A place counts the moves played. A stop counts only those that were seen, so that showing it gives nothing away.
    """

    def __init__(self, match: Match[S], people: Collection[int], is_seen: Callable[[Any], bool]) -> None:
        self.now = len(match.moves)
        self.states, self.moves = whole(match).states, whole(match).moves
        self.stops = [0, *(place for place, move in enumerate(self.moves, 1) if is_seen(move))]
        self.stop = bisect_right(self.stops, self.now) - 1  # how many moves have been seen so far
        self._people, self._is_seen = people, is_seen

    @property
    def is_at_end(self) -> bool:
        return self.stop == len(self.stops) - 1

    def undo_place(self) -> int | None:
        """A person's last decision; or, with only bots at the table, one move back."""
        if not self._people:
            return self.stops[self.stop - 1] if self.stop else None
        return next(filter(self.is_decision, reversed(range(self.now))), None)

    def redo_place(self) -> int | None:
        if self.is_at_end:
            return None
        if not self._people:
            return self.stops[self.stop + 1]
        return next(filter(self.is_decision, range(self.now + 1, len(self.moves))), self.stops[-1])

    def is_decision(self, place: int) -> bool:
        """Whether a person made the next move. Among several people, stopping at a pass would give it away."""
        is_theirs = place < len(self.moves) and self.states[place].to_move in self._people
        return is_theirs and (len(self._people) == 1 or self._is_seen(self.moves[place]))


def packed(game: GameInHand) -> dict[str, Any] | None:
    try:
        record = records.dumps(whole(game.match))
    except ValueError:  # too long for a record; Download says so
        return None
    flags = {"dealt": game.is_dealt, "replay": game.is_replay, "guarded": game.is_guarded}
    return {"record": json.loads(record), "at": len(game.match.moves), "seed": game.seed, **flags}


def unpacked(entry: Any, state_type: type) -> GameInHand:
    """The game that was packed. Raises ValueError, TypeError or KeyError if it is damaged or of the other game."""
    match = records.loads(json.dumps(entry["record"], ensure_ascii=False))
    if not isinstance(match.start, state_type):
        raise TypeError("It is a record of the other game.")
    match.go_to(entry["at"])
    flags = (entry.get(flag) is True for flag in ("dealt", "replay", "guarded"))
    return GameInHand(match, check_seed(entry["seed"]), *flags)


def outline(entry: Any) -> tuple[object, list[Any]]:
    """A packed game's record without its moves, and those moves, unchecked. Both are empty if it has no record."""
    match entry:
        case {"record": {"moves": list(moves), **heading}}:
            return heading, moves
    return {}, []
