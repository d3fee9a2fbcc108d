"""A turn's endings, sorted by what they achieve, and named as a player would name them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from onelib.core.words import counted, listing
from onelib.oneup.engine.board import Board
from onelib.oneup.engine.fields import holes_of
from onelib.oneup.engine.notation import EMPTY
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.bounds import NEVER
from onelib.oneup.search.kernel.whole_turn import GIVEN_AWAY, GRADE_SHIFT, SAFE, WON
from onelib.oneup.search.planning import after
from onelib.oneup.search.steps import steps_to_line
from onelib.oneup.turns import name_of, rivals, turn_of, win_now
from onelib.oneup.whole_turns import WholeTurn

K = TypeVar("K")
Holes = tuple[int, ...]


class Label(NamedTuple):
    """What a group is called. `holes` are those that it names, if they are the same for all its endings."""

    title: str
    sentence: str
    holes: Holes = ()


Groups = dict[K, list[int]]  # each group's endings; the first is its example


def line_name(board: Board, holes: Holes) -> str:
    """Such as "row 3", "column b", "the diagonal a4–d1" or "the corners"."""
    first, last = board.names[holes[0]], board.names[holes[-1]]
    if holes == board.access:
        corners = (0, board.width - 1, board.width * (board.height - 1), board.width * board.height - 1)
        return "the corners" if holes == corners and not board.outside else "the access squares"
    if first[1:] == last[1:]:
        return f"row {first[1:]}"
    return f"column {first[0]}" if first[0] == last[0] else f"the diagonal {min(first, last)}–{max(first, last)}"


def line_made(end: State) -> str:
    board = end.rules.layout
    return line_name(board, tuple(board.index[name] for name in end.winning_line))


def threat_words(state: State) -> str:
    """What the next player could do if the board were left as it stands."""
    turn = turn_of(state, rivals(state)[0])
    rival, win = name_of(state, turn.to_move), win_now(turn)
    if win:
        return f"{rival} threatens {line_made(after(turn, win))}, in {counted(len(win), 'move')}."
    return "" if win is None else f"As the board stands, {rival} has no win next turn."


def by_line(turn: WholeTurn, outcomes: list[int], endings: Iterable[int]) -> tuple[Groups[str], Groups[str], list[int]]:
    """The endings that win and those that let the next player win, by line; and those that make a rival's line."""
    wins: Groups[str] = defaultdict(list)
    losses: Groups[str] = defaultdict(list)
    alike, gifts = defaultdict(list), []
    for ending in endings:
        alike[outcomes[ending]].append(ending)
    for outcome in sorted(alike, reverse=True):
        grade, mask = divmod(outcome, 1 << GRADE_SHIFT)
        if grade == GIVEN_AWAY:
            gifts += alike[outcome]
        elif grade != SAFE:
            (wins if grade == WON else losses)[line_name(turn.state.rules.layout, turn.holes(mask))] += alike[outcome]
    return largest_first(wins), largest_first(losses), gifts


def by_defence(turn: WholeTurn, outcomes: list[int], safe: Iterable[int]) -> Groups[Label]:
    """Safe endings, by how they stop the next player's threat; or if there is none, by the mover's distance."""
    state, rules = turn.state, turn.state.rules
    seat, board = rivals(state)[0], rules.layout
    rival, color = name_of(state, seat), rules.colors[seat]
    at_first, position, way = holes_of(state.cells, color), turn_of(state, seat), []
    threat = win_now(position)
    for move in threat or ():
        position = position.play(move)
        if position.at(move.target) == color and state.at(move.target) == EMPTY:
            way.append(board.index[move.target])

    @cache
    def defence(own: int, empty: int) -> Label:
        holes = turn.holes(own)
        if steps_to_line(rules, holes) > steps_to_line(rules, at_first):
            left = tuple(hole for hole in at_first if hole not in holes)
            names = listing(sorted(board.names[hole] for hole in left))
            return Label(f"Push {rival} off {names}", f"Further from a line, {rival} cannot win next turn.", left)
        for hole in way:
            if hole not in holes + turn.holes(empty):
                return Label(f"Block {board.names[hole]}", f"{rival}'s threat needs that hole.", (hole,))
        return Label("Shift the gaps", f"{rival} is no further off, but cannot clear a way in time.")

    @cache
    def approach(outcome: int) -> Label:
        moves = counted(NEVER - outcome % (1 << GRADE_SHIFT), "move")
        return Label(f"{moves} from your line", f"{rival} has no win yet.")

    groups = defaultdict(list)
    for ending in safe:
        masks = turn.masks(ending)
        groups[defence(masks[seat], masks[-1]) if threat else approach(outcomes[ending])].append(ending)
    return largest_first(groups) if threat else dict(groups)


def largest_first(groups: Groups[K]) -> Groups[K]:
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def at_most(most: int, groups: Groups[K], other: K) -> Groups[K]:
    """The first groups, with the rest joined into one."""
    if len(groups) <= most:
        return groups
    named = list(groups.items())
    return dict(named[: most - 1]) | {other: [ending for _, endings in named[most - 1 :] for ending in endings]}
