"""A match that forgets nothing: a different move makes a variation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from onelib.core.checks import quote
from onelib.core.match import Match, S

MAX_NODES = 2_000
MAX_NOTE = 500


@dataclass(eq=False, repr=False)
class Node:
    """A position, and the move that led to it. The first child goes on with its line, and the others are variations."""

    state: Any
    move: Any = None
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    note: str = ""

    def onward(self) -> list["Node"]:
        """From here to the end of the line."""
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line


class Variations(Match[S]):
    """A tree of moves, with notes. As a Match, it is the line through the node that is `here`.

    >>> from onelib import Variations, oneup
    >>> tree = Variations(oneup.start(), ["b1", "c3"])
    >>> _ = tree.undo(), tree.play("d2")
    >>> tree.annotate("Is this better?")
    >>> [[str(node.move) for node in line if node.move] for line in tree.lines()]
    [['b1', 'c3'], ['d2']]
    """

    def __init__(self, start: S, moves: Iterable[Any] = (), seats: Iterable[str] | None = None) -> None:
        self.root = Node(start)
        self._line, self._size = [self.root], 0
        super().__init__(start, moves, seats)

    @property
    def here(self) -> Node:
        return self._line[self._cursor]

    def lines(self) -> Iterator[list[Node]]:
        """The main line from the root, and then each variation from its first move, after the line that it leaves."""
        firsts = [self.root]
        for first in firsts:
            yield (line := first.onward())
            firsts += (child for node in line for child in node.children[1:])

    def nodes(self) -> list[Node]:
        """Every node, line by line. Its place here is its number in a record."""
        return [node for line in self.lines() for node in line]

    def play(self, move: Any) -> S:
        """Play a move or its text. One that was played here before is followed again."""
        here, checked = self.here, self.state.check(move)
        if known := next((child for child in here.children if child.move == checked), None):
            return self.redo() if known in self._line else self.select(known)
        if self._size >= MAX_NODES:
            raise ValueError(f"An analysis holds at most {MAX_NODES:,} moves.")
        here.children.append(Node(super().play(checked), checked, here))
        self._line[self._cursor :], self._size = here.children[-1:], self._size + 1
        return self.state

    def select(self, node: Node) -> S:
        before = [node]
        while parent := before[-1].parent:
            before.append(parent)
        self._line, self._cursor = [*reversed(before), *node.onward()[1:]], len(before) - 1
        self._states, self._moves = [each.state for each in self._line], [each.move for each in self._line[1:]]
        return self.state

    def add(self, match: Match[S]) -> None:
        """Take in the line of a match that has the same start, undone moves too, and go to its place."""
        self.go_to(0)
        for move in match._moves:
            self.play(move)
        self.go_to(len(match.moves))

    def annotate(self, note: str) -> None:
        """Put a note on the node that is `here`, in place of any that it had."""
        if not isinstance(note, str) or any("\ud800" <= letter <= "\udfff" for letter in note):
            raise ValueError(f"A note must be text, not {quote(note)}.")
        if len(note) > MAX_NOTE:
            raise ValueError(f"A note may have {MAX_NOTE} characters, not {len(note):,}.")
        self.here.note = " ".join(note.split())

    def delete(self) -> None:
        """Drop the last move and all that follows it, and step back. At the start, drop everything."""
        here = self.here
        if here.parent:
            here.parent.children.remove(here)
        else:
            here.children, here.note = [], ""
        self.select(here.parent or here)
        self._size = len(self.nodes()) - 1
