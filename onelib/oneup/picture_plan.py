"""The win by round 5 as a plan that a person can learn: a placing rule, and a few pictures to reach in each round."""

import json
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from onelib.core.rng import Rng
from onelib.oneup.engine.notation import Move, format_diagram
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.rules import is_standard
from onelib.oneup.engine.state import State
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.placements import BOARD
from onelib.oneup.search.planning import Line
from onelib.oneup.search.strategy import LAST_ROUND
from onelib.oneup.turns import turn_of, win_now
from onelib.oneup.whole_turns import endings

if TYPE_CHECKING:
    from onelib.views.display import Drawing

__all__ = ["Picture", "WinningPlan", "winning_plan"]

PLAN_FILE, FORMAT = "plan.json", 1
RULES = (
    "Place on the first of these holes that is allowed: b1, b4, d4, d1, e3, e2, a3. "
    "If Green is on d2, try d1 before d4.",
    "On each turn, win if you can. In round 5 you always can.",
    "If not, end your turn on the first picture of the round that you can reach safely. Mirror images count.",
    "Safely means that Green cannot win with the moves of their next turn. It matters only in round 4.",
)
_ORDER = "b1 b4 d4 d1 e3 e2 a3"
_LAST_DEFENCES = 60  # tried in round 4, where there are thousands and all lose next turn


class Picture(NamedTuple):
    """Where to end a turn: R for the first player's bearings, o for any other, and a dot for an empty hole."""

    name: str  # its round and its place in that round's order, such as "2C"
    diagram: str
    leads_to: tuple[str, ...]  # the pictures that some defence calls for next
    example: tuple[str, str | None]  # a position that calls for it: its diagram, and the last move

    @property
    def round(self) -> int:
        return int(self.name[0])

    def images(self) -> set[str]:
        """Its mirror images, itself among them."""
        cells = self.diagram.replace("/", "")
        return {format_diagram("".join(cells[cell] for cell in mirror), BOARD) for mirror in BOARD.symmetries}


@dataclass(frozen=True, repr=False)
class WinningPlan:
    """`rules` and `pictures` are all that there is to remember. It draws itself as a graph, and it is a bot."""

    pictures: tuple[Picture, ...]
    rules: tuple[str, ...] = RULES

    def turn(self, state: State) -> tuple[Line, Picture | None]:
        """The plan's moves for the rest of the first player's turn, and the picture that they reach, if any.

        Raises ValueError where the plan says nothing. It is proved only for games that follow it from the empty board.
        """
        if not is_standard(checked_state(state).rules) or state.to_move or state.is_over:
            raise ValueError("The plan is for the first player's turn, in a two-player game under the default rules.")
        if state.is_placing:
            return (placement(state),), None
        if win := win_now(state):
            return win, None
        ways = [(picture_of(end), end, line) for end, line in endings(state).items() if not end.is_over]
        for picture in (picture for picture in self.pictures if picture.round == state.counter):
            images = picture.images()
            for shown, end, line in ways:
                if shown in images and not win_now(end):
                    return line, picture
        raise ValueError("This game has left the plan: there is no win, and no picture can be reached safely.")

    def __call__(self, state: State, rng: Rng | None = None) -> Move:
        return self.turn(state)[0][0]

    def sheet(self) -> "Drawing":
        """The rules and the pictures on one page. To print it, write its `svg` to a file."""
        return self._drawing(as_graph=False)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self._drawing(as_graph=True)._repr_mimebundle_()

    def _drawing(self, *, as_graph: bool) -> "Drawing":
        from onelib.views.display import Drawing
        from onelib.views.oneup.winning_plan import plan_svg

        return Drawing(plan_svg(self, as_graph=as_graph), repr(self))

    def __repr__(self) -> str:
        return f"<A plan of {len(self.pictures)} pictures that wins ONE UP by round {LAST_ROUND}>"


@cache
def winning_plan() -> WinningPlan:
    """How the first player wins by round 5 from the empty board, under the default rules on our inferred board.

    >>> from onelib import oneup
    >>> plan = oneup.winning_plan()
    >>> plan.pictures[0].name, str(plan(oneup.start()))
    ('1A', 'b1')
    """
    stored = json.loads((DATA / PLAN_FILE).read_bytes())
    if stored["format"] != FORMAT:
        raise ValueError(f"{DATA / PLAN_FILE} comes from another version of onelib.")
    return WinningPlan(tuple(Picture(name, shown, tuple(to), tuple(at)) for name, shown, to, at in stored["pictures"]))


def placement(state: State) -> Move:
    """The first of the plan's rules."""
    order = _ORDER.replace("d4 d1", "d1 d4") if state.at("d2") == state.rules.colors[1] else _ORDER
    allowed = state.legal_moves()
    for hole in order.split():
        if Move(None, hole) in allowed:
            return Move(None, hole)
    raise ValueError("This game has left the plan: none of its holes is allowed.")


def picture_of(state: State) -> str:
    """The state's diagram as a picture shows it."""
    return state.diagram.translate(str.maketrans(state.rules.colors, "Rooo"))


def awkward_defence(state: State, rng: Rng) -> Line:
    """A turn for the second player: one that leaves no win, or else the longest; and if it can, one that threatens.

    A placement is random, but is more often on a hole that the plan wants.
    """
    if state.is_placing:
        moves = state.legal_moves()
        in_the_way = [move for move in moves if move.target in _ORDER.split()]
        return (rng.choice([*moves, *in_the_way * 2]),)
    ways = endings(state, sample=_LAST_DEFENCES if state.counter == LAST_ROUND - 1 else None)
    lengths = {end: len(win_now(end) or ()) or LAST_ROUND + 1 for end in ways if not end.is_over}
    longest = max(lengths.values())
    slowest = [end for end in lengths if lengths[end] == longest]
    return ways[rng.choice([end for end in slowest if win_now(turn_of(end, 1))] or slowest)]
