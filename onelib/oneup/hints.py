"""Hints in layers, each giving away more than the one before."""

from dataclasses import dataclass, replace

from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.oneup import book
from onelib.oneup.distances import NEVER, distance
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.perfect import proved_moves
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.kernel.turn import WIN_NODES
from onelib.oneup.search.planning import Line, Plan, Planner, after

__all__ = ["Hint", "hints"]

_ADVISER = Planner(thorough=True)


@dataclass(frozen=True)
class Hint:
    """Plain text, with `moves` for the mover to play in order and `holes` to point at."""

    title: str
    text: str
    moves: tuple[Move, ...] = ()
    holes: tuple[str, ...] = ()


def hints(state: State) -> list[Hint]:
    """Hints for the player to move: the threats, each player's distance, then the best line.

    The set-up has two layers, and a finished game none.
    """
    if checked_state(state).is_over:
        return []
    plan = _ADVISER.follow(state, Rng())
    if state.is_placing:
        aim = "Place your bearings so that few moves would line them up. Your rivals can move them too."
        return [Hint("The aim", "One placement wins at once." if plan.wins else aim), _best(state, plan)]
    return [_threats(state, plan), _distances(state), _best(state, plan)]


def turn_of(state: State, seat: int) -> State:
    """That rival's next turn, if the board were left as it stands."""
    counter = state.counter if seat > state.to_move else state.rules.counter_after(state.counter)
    return replace(state, to_move=seat, counter=counter, moves_left=counter, barred=None)


def written(line: Line) -> str:
    return " ".join(map(str, line))


def _rivals(state: State) -> list[int]:
    return [(state.to_move + later) % state.players for later in range(1, state.players)]


def _name(state: State, seat: int) -> str:
    return state.rules.color_name(seat).capitalize()


def _threats(state: State, plan: Plan) -> Hint:
    if plan.wins:
        return Hint("Threats", "You can win this turn.")
    sentences: list[str] = []
    holes: list[str] = []
    for seat in _rivals(state):
        turn, name = turn_of(state, seat), _name(state, seat)
        try:
            win = Search(state.rules, WIN_NODES // 3).shortest_win(turn)
        except OutOfTime:
            sentences.append(f"{name} may be threatening to win: time ran out.")
            continue
        if win:
            sentences.append(f"{name} threatens to win next turn, in {counted(len(win), 'move')}.")
            holes += after(turn, tuple(win)).winning_line
    own = "No win was found for you this turn." if plan.ran_out else "You cannot win this turn."
    text = " ".join([own, *(sentences or ["As the board stands, no rival could win next turn."])])
    return Hint("Threats", text, holes=tuple(dict.fromkeys(holes)))


def _distances(state: State) -> Hint:
    def needs(seat: int) -> str:
        moves = distance(state, seat)
        return "an impossible number of moves" if moves == NEVER else f"at least {counted(moves, 'move')}"

    sentences = [f"To line up, you need {needs(state.to_move)}, and have {state.moves_left:,} left."]
    for seat in _rivals(state):
        sentences.append(f"{_name(state, seat)} needs {needs(seat)}, and will have {turn_of(state, seat).counter:,}.")
    return Hint("Distances", " ".join(sentences))


def _proved_line(state: State) -> Line:
    """The rest of this turn as the perfect opponent would play it, if it has a proof."""
    moves = proved_moves(state)[:1]
    return moves + _proved_line(after(state, moves)) if moves and state.moves_left > 1 else moves


def _best(state: State, plan: Plan) -> Hint:
    line, rival = plan.lines[0], state.rules.color_name(_rivals(state)[0])
    if plan.wins:
        why = "That wins."
    elif not state.is_placing and (proved := _proved_line(state)):
        line, why = proved, "That keeps to a strategy which is proved to win against every defence."
    elif verdict := book.lookup(state):
        line, why = (verdict.move,), f"The opening book says that best play gives this result: {verdict}."
    elif state.is_placing:
        why = "On average that leaves you nearest to a line, compared with your rivals."
    elif plan.forces_win:
        why = f"Whatever {rival} does then, you can win next turn."
    elif plan.is_safe:
        why = f"That leaves {rival} no win next turn. It is the best turn found, but is not proved best."
    elif plan.ran_out:
        why = f"It may not stop {rival}, but time ran out before a turn that does was found."
    else:
        why = "Nothing you can do this turn stops the game being won, so hope for a slip."
    if state.is_placing:
        return Hint("Best hole", f"Place a bearing on {line[0]}. {why}", line, (line[0].target,))
    return Hint("Best line", f"Play {written(line)}. {why}", line, after(state, line).winning_line)
