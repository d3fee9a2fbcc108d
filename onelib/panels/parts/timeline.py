"""A match as the people at the table saw it, and where undo, redo and the replay slider lead."""

from bisect import bisect_right
from collections.abc import Callable, Collection
from typing import Any, Generic

from onelib.core.match import Match, S
from onelib.panels.parts.game_in_hand import at_its_end


class Timeline(Generic[S]):
    """Places count the moves played. No count that it gives for display includes a move that nobody saw."""

    def __init__(self, match: Match[S], people: Collection[int], is_seen: Callable[[Any], bool]) -> None:
        self.now = len(match.moves)
        with at_its_end(match):
            self.states, self.moves = match.states, match.moves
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
