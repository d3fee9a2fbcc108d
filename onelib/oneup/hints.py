"""Hints in layers, each giving away more than the one before."""

from dataclasses import dataclass

from onelib.core.words import counted, listing
from onelib.oneup import book
from onelib.oneup.coach import exact
from onelib.oneup.coach.advice import advise
from onelib.oneup.coach.turns import name_of, rivals, turn_of, win_now, written
from onelib.oneup.distances import NEVER, distance
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.openings import opening_advice
from onelib.oneup.perfect import proved_moves
from onelib.oneup.search.evaluation import Advice
from onelib.oneup.search.planning import Line, after

__all__ = ["Hint", "hints"]


@dataclass(frozen=True)
class Hint:
    """Plain text, with `moves` for the mover to play in order and `holes` to point at."""

    title: str
    text: str
    moves: tuple[Move, ...] = ()
    holes: tuple[str, ...] = ()


def hints(state: State, *, asker: object = None) -> list[Hint]:
    """Hints for the player to move: the threats, each player's distance, then the best line.

    The set-up has two layers, and a finished game none. Pass the same `asker`, any object, at each move of a turn,
    and the line stays the same for as long as it is followed.
    """
    if checked_state(state).is_over:
        return []
    if opening := opening_advice(state):
        move, text = opening
        return [Hint("The opening", text, (move,) if move else ())]
    state = state.usual
    if state.is_placing:
        aim = "Place your bearings so that few moves would line them up. Your rivals can move them too."
        return [Hint("The aim", "One placement wins at once." if win_now(state) else aim), _best_hole(state)]
    return [_threats(state), _distances(state), _best_line(state, asker)]


def _threats(state: State) -> Hint:
    if own_win := win_now(state):
        return Hint("Threats", "You can win this turn.")
    sentences: list[str] = []
    holes: list[str] = []
    for seat in rivals(state):
        turn, name = turn_of(state, seat), name_of(state, seat)
        if win := win_now(turn):
            sentences.append(f"{name} threatens to win next turn, in {counted(len(win), 'move')}.")
            holes += after(turn, win).winning_line
        elif win is None:
            sentences.append(f"{name} may be threatening to win: the search reached its limit of positions.")
    own = "No win was found for you this turn." if own_win is None else "You cannot win this turn."
    text = " ".join([own, *(sentences or ["As the board stands, no rival could win next turn."])])
    return Hint("Threats", text, holes=tuple(dict.fromkeys(holes)))


def _distances(state: State) -> Hint:
    def needs(seat: int) -> str:
        moves = distance(state, seat)
        return "an impossible number of moves" if moves == NEVER else f"at least {counted(moves, 'move')}"

    sentences = [f"To line up, you need {needs(state.to_move)}, and have {state.moves_left:,} left."]
    for seat in rivals(state):
        sentences.append(f"{name_of(state, seat)} needs {needs(seat)}, and will have {turn_of(state, seat).counter:,}.")
    return Hint("Distances", " ".join(sentences))


def _proved_line(state: State) -> Line:
    """The rest of this turn as the perfect opponent would play it, if it has a proof."""
    moves = proved_moves(state)[:1]
    return moves + _proved_line(after(state, moves)) if moves and state.moves_left > 1 else moves


def _best_hole(state: State) -> Hint:
    move = advise(state).line[0]
    if win_now(state):
        why = "That wins."
    elif verdict := book.lookup(state):
        move, why = verdict.move, f"The opening book says that best play gives this result: {verdict}."
    else:
        why = "On average that leaves you nearest to a line, compared with your rivals."
    return Hint("Best hole", f"Place a bearing on {move}. {why}", (move,), (move.target,))


def _best_line(state: State, asker: object) -> Hint:
    if not (win_now(state) or exact.covers(state)) and (line := _proved_line(state)):
        why = "That keeps to a strategy which is proved to win against every defence."
    else:
        advice = advise(state, asker=asker)
        line, why = advice.line, f"{_why(state, advice)} {advice.trouble}".strip()
    return Hint("Best line", f"Play {written(line)}. {why}", line, after(state, line).winning_line)


def _why(state: State, advice: Advice) -> str:
    end, prospect, rival = after(state, advice.line), advice.prospect, name_of(state, rivals(state)[0])
    outlook = prospect.words(name_of(state, state.to_move), rival)
    if end.winner == state.to_move:
        return "That wins."
    if prospect.proved and prospect.turns == (2 if prospect.win else 1):
        if prospect.win:
            return f"Whatever {rival} does then, you can win next turn."
        return "Nothing you can do this turn stops the game being won, so hope for a slip."
    if prospect.proved:
        source = {"tables": "The exact tables show", "book": "The opening book says"}.get(advice.source, "Search shows")
        if advice.source == "search" and prospect.loss:
            return f"{source} that {outlook}, so hope for a slip."
        aim = "is the way to win" if prospect.win else "holds out longest" if prospect.loss else "keeps the draw"
        return f"{source} that {outlook}, and that this {aim}."
    if end.is_over or len(advice.line) < state.moves_left or win_now(end) != ():
        return f"It may not stop {rival}: the search reached its limit of positions before it found a turn that does."
    safe = f"That leaves {rival} no win next turn."
    if advice.unstopped:
        names = listing([name_of(state, seat) for seat in advice.unstopped])
        none = "No turn stops every rival" if advice.tried_all else "No turn that stops every rival was found"
        return f"{safe} {none}: {names} could still win, unless someone who moves sooner prevents it."
    if state.players > 2:
        safe = "That leaves no rival a win next turn, as the board then stands."
    estimate = f" By estimate, {outlook}." if advice.source == "evaluator" else ""
    return f"{safe} It is the best turn found, but is not proved best.{estimate}"
