"""Why a turn was a mistake, in words."""

from onelib.core.words import counted
from onelib.oneup.coach.turns import name_of, win_now, written
from onelib.oneup.distances import distance
from onelib.oneup.engine.state import State
from onelib.oneup.search.evaluation import Evaluation
from onelib.oneup.search.planning import Line, after


def reason(state: State, played: Line, better: Line, hoped: Evaluation, left: Evaluation) -> str:
    """`hoped` and `left` are the player's prospects after the better turn and after the one played."""
    end, best = after(state, played), after(state, better)
    player, rival = name_of(state, state.to_move), name_of(state, (state.to_move + 1) % state.players)
    sentences = []
    if best.winner == state.to_move:
        sentences.append(f"{player} could have won on this turn, with {written(better)}.")
    if end.winner is not None:
        sentences.append(f"The turn played completed {name_of(end, end.winner)}'s line.")
    elif win := win_now(end):
        sentences.append(f"The turn played left {rival} a win in {counted(len(win), 'move')}: {written(win)}.")
        if not best.is_over and not win_now(best):
            sentences.append(f"After {written(better)} there is none{_why_safe(best)}.")
    elif best.is_over:
        if left.proved:
            sentences.append(f"After the turn played, {left.words(player, rival)}.")
    else:
        sentences.append(f"After {written(better)}, {hoped.words(player, rival)}.")
        sentences.append(f"After {written(played)}, {left.words(player, rival)}.")
        sentences.append(_difference(end, best, state.to_move, is_attack=hoped.win - left.win > left.loss - hoped.loss))
        sentences.append("" if hoped.proved and left.proved else "This is an estimate, not a proof.")
    return " ".join(filter(None, sentences))


def _why_safe(state: State) -> str:
    if state.is_placing or (needed := distance(state)) <= state.moves_left:
        return ""
    return f": {name_of(state, state.to_move)} needs at least {counted(needed, 'move')}, and has {state.moves_left}"


def _difference(end: State, best: State, seat: int, *, is_attack: bool) -> str:
    """What a person could have counted, or else what to look for."""
    if end.is_placing:
        return ""
    player, rival = name_of(end, seat), name_of(end, 1 - seat)
    own, theirs = ((distance(best, who), distance(end, who)) for who in (seat, 1 - seat))
    counts = []
    if own[0] < own[1]:
        counts.append(f"{player} {counted(own[0], 'move')} from a line instead of {own[1]}")
    if theirs[0] > theirs[1]:
        counts.append(f"{rival} {counted(theirs[0], 'move')} from a line instead of {theirs[1]}")
    if counts:
        return f"The better turn leaves {', and '.join(counts)}."
    if is_attack:
        return f"The distances do not show it: the turn played leaves {rival} a way to stay out of reach."
    return f"The distances do not show it: the turn played lets {rival} build a threat that is too hard to undo."
