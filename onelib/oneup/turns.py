"""Whole turns: writing them down, looking at a rival's, and finding those that leave no win."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from onelib.core.compiling import effort
from onelib.core.match import Match
from onelib.core.words import listing
from onelib.oneup.engine.state import State
from onelib.oneup.search.evaluation import UNKNOWN, Analysis
from onelib.oneup.search.kernel.backend import listed
from onelib.oneup.search.kernel.beam import LONGEST_PLAN, plan_turn
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.planning import Line, after
from onelib.oneup.wins import shortest_win

_WIN_NODES = effort(10_000_000, 100_000)  # only a long turn on a large board comes near it
_GUARD_BEAM, _GUARDS_TRIED, _GUARD_NODES = effort((200_000, 5_000, 2_000_000), (6_000, 150, 20_000))


class Turn(NamedTuple):
    at: int  # the moves made before it began
    state: State
    line: Line
    end: State


def turns_of(match: Match[State]) -> Iterator[Turn]:
    """The turns that were played out. A placement is a turn, and the toss is no one's."""
    states, moves = match.states, match.moves
    starts = [at for at, state in enumerate(states) if not at or state.is_over or state.moves_left == state.counter]
    for at, end in pairwise(starts):
        if not states[at].is_toss:
            yield Turn(at, states[at], moves[at:end], states[end])


def written(line: Line) -> str:
    return " ".join(map(str, line))


def name_of(state: State, seat: int) -> str:
    return state.rules.color_name(seat).capitalize()


def rivals(state: State) -> list[int]:
    """The other seats, in the order of their turns."""
    return [(state.to_move + later) % state.players for later in range(1, state.players)]


def turn_of(state: State, seat: int) -> State:
    """That rival's next turn, if the board were left as it stands."""
    counter = state.counter_for(seat)
    return replace(state, to_move=seat, counter=counter, moves_left=counter, barred=None)


@lru_cache(maxsize=256)
def win_now(state: State) -> Line | None:
    """The mover's shortest win this turn: no moves if there is none, and None if the search reached its limit."""
    try:
        return () if state.is_toss else tuple(shortest_win(state, node_limit=_WIN_NODES) or ())
    except ValueError:
        return None


def best_guard(state: State, line: Line) -> Analysis:
    """`line`, which leaves the next player no win, or else such a turn that does more to stop the later ones."""
    search, (following, *later) = Search(state.rules, _GUARD_NODES), rivals(state)

    def danger(line: Line) -> tuple[int, int, Line, list[int]]:
        """The fewer wins are left the better; and the longer they are, the easier for others to stop."""
        end = after(state, line)
        wins = {seat: len(win) for seat in later if (win := search.shortest_win(turn_of(end, seat)))}
        return len(wins), -sum(wins.values()), line, list(wins)

    best, is_complete = (len(later), 0, line, later), False
    with suppress(OutOfTime):
        if (best := danger(line))[0]:
            turn, room = search.load(state), _GUARD_BEAM // min(state.moves_left, LONGEST_PLAN)
            codes, _, is_safe, tried_all = plan_turn(search.game, search.table, search.work, turn, room, _GUARDS_TRIED)
            for other in listed(codes) if is_safe else ():
                if not (best := min(best, danger(tuple(search.moves(other))), key=lambda found: found[:2]))[0]:
                    break
            is_complete = tried_all and len(codes) < _GUARDS_TRIED
    *_, line, unstopped = best
    if not unstopped:
        reason = "That leaves no rival a win next turn, as the board then stands. It is not proved best."
    else:
        none = "No turn stops every rival" if is_complete else "No turn that stops every rival was found"
        names = listing([name_of(state, seat) for seat in unstopped])
        reason = (
            f"That leaves {name_of(state, following)} no win next turn. "
            f"{none}: {names} could still win, unless someone who moves sooner prevents it."
        )
    return Analysis(line, UNKNOWN, "guard", reason)
