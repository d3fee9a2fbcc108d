"""A breadth-first search that a student carries out one click at a time."""

from collections.abc import Iterable

NAME = "02 exercise 3"
START, GOAL = "a2", "e3"
# The holes that are free: the others hold bearings, so the straight way to the goal is shut.
HOLES = ("a1", "b1", "c1", "a2", "c2", "d2", "e2", "a3", "b3", "c3", "e3", "c4", "d4", "e4")


class Slip(ValueError):
    """A click that the search would not make. `kind` names the mistake for a teacher."""

    def __init__(self, kind: str, words: str) -> None:
        super().__init__(words)
        self.kind = kind


def place(hole: str) -> tuple[int, int]:
    return "abcde".index(hole[0]), int(hole[1]) - 1


def neighbors(hole: str) -> list[str]:
    x, y = place(hole)
    return [other for other in HOLES if abs(place(other)[0] - x) + abs(place(other)[1] - y) == 1]


class HandSearch:
    def __init__(self, clicks: Iterable[str] = ()) -> None:
        self.routes = {START: [START]}
        self.queue = [START]
        self.taken: list[str] = []
        self.clicks: list[str] = []
        for hole in clicks:
            self.click(hole)

    @property
    def unseen(self) -> list[str]:
        """The neighbours of the hole in hand that have yet to join the queue."""
        return [hole for hole in neighbors(self.taken[-1]) if hole not in self.routes] if self.taken else []

    @property
    def is_done(self) -> bool:
        return not self.queue and not self.unseen

    def click(self, hole: str) -> None:
        """Add the hole to the queue, or take it from the front, whichever is due."""
        if hole not in HOLES or self.is_done:
            raise ValueError("There is no such hole left to click.")
        if hole in self.unseen:
            self.routes[hole] = [*self.routes[self.taken[-1]], hole]
            self.queue.append(hole)
        elif not self.unseen and hole == self.queue[0]:
            self.taken.append(self.queue.pop(0))
        else:
            raise self._slip(hole)
        self.clicks.append(hole)

    def _slip(self, hole: str) -> Slip:
        if hole in self.taken:
            return Slip(
                "went back to a hole already taken", f"{hole} has been taken already. No hole goes round twice."
            )
        if hole in self.queue and self.unseen:
            words = f"{hole} is in the queue already. First add every new neighbour of {self.taken[-1]}."
            return Slip("left a new neighbour out", words)
        if hole in self.queue:
            return Slip("jumped the queue", f"{hole} must wait its turn. Take the hole that has waited longest.")
        if self.unseen:
            return Slip("added a hole that is no neighbour", f"{hole} is not joined to {self.taken[-1]}.")
        return Slip("ran ahead of the queue", f"{hole} has not been seen yet. Take the hole at the front of the queue.")
