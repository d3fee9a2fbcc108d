"""Why a turn is advised, and why one was a mistake, in words."""

from dataclasses import replace

from onelib.core.words import counted
from onelib.oneup import book, openings
from onelib.oneup.distances import distance
from onelib.oneup.engine.fields import is_undecided
from onelib.oneup.engine.state import State
from onelib.oneup.search.evaluation import Analysis, Evaluation, lost, won
from onelib.oneup.search.planning import Line, after
from onelib.oneup.turns import name_of, rivals, win_now, written

_PROVERS = {"tables": "The exact tables show", "book": "The opening book says", "havens": "The stored strategy proves"}
_BY_FORCE = {1: "you win", 0.5: "neither side wins", 0: "you lose, so hope for a slip"}
_OVER_THE_TOSS = {
    1: "you win, however the toss falls",
    0.75: "you win if the toss falls one way, and do not lose if it falls the other",
    0.5: "your chances are even",
    0.25: "you lose if the toss falls one way, and do not win if it falls the other",
    0: "you lose, however the toss falls",
}


def for_advice(state: State, found: Analysis) -> str:
    end, evaluation, rival = after(state, found.line), found.evaluation, name_of(state, rivals(state)[0])
    if end.winner == state.to_move:
        return "That wins."
    if state.is_placing:
        return _for_a_placement(state, found)
    if evaluation == won(2):
        return f"Whatever {rival} does then, you can win next turn."
    if evaluation == lost(1):
        return "Nothing you can do this turn stops the game being won, so hope for a slip."
    if evaluation.proved:
        proof = f"{_PROVERS.get(found.source, 'Search shows')} that {outlook(state, evaluation)}"
        if evaluation.loss and found.source not in ("tables", "book"):
            return f"{proof}, so hope for a slip."
        aim = "is the way to win" if evaluation.win else "holds out longest" if evaluation.loss else "keeps the draw"
        return f"{proof}, and that this {aim}."
    if end.is_over or len(found.line) < state.moves_left or win_now(end) != ():
        return f"It may not stop {rival}: the search reached its limit of positions before it found a turn that does."
    safe = f"That leaves {rival} no win next turn."
    return f"{safe} It is the best turn found, but is not proved best.{by_estimate(state, found)}"


def by_estimate(state: State, found: Analysis) -> str:
    """A last sentence for the advice, if it comes from the evaluator."""
    return f" By estimate, {outlook(state, found.evaluation)}." if found.source == "evaluator" else ""


def outlook(state: State, evaluation: Evaluation) -> str:
    """The mover's evaluation as a clause, with the players' names."""
    return evaluation.words(name_of(state, state.to_move), name_of(state, rivals(state)[0]))


def _for_a_placement(state: State, found: Analysis) -> str:
    if state.is_toss:
        return "The set-up is finished, and chance decides who moves first. There is nothing to choose."
    if verdict := book.lookup(state.usual if not is_undecided(state) else state):
        return f"The opening book says that best play gives this result: {verdict}."
    if (solved := book.find(state.rules)) and (points := openings.score(state)) is not None:
        own = 1 - points if state.to_move else points
        result = _OVER_THE_TOSS[own] if state.first is None else _BY_FORCE[own]
        limit = "" if solved.fixed_point else f", as far as round {solved.horizon}"
        return f"The opening book says that with best play {result}{limit}."
    if found.source != "guess":
        return "On average that leaves you nearest to a line, compared with your rival."
    if state.may_swap:
        return "No opening book covers these rules, but moving first is usually worth having."
    if state.first is None:
        return "No opening book covers these rules. Keep your rivals from a quick line: they may move first."
    if is_undecided(state):
        return "No opening book covers these rules. Keep the two sides even: the second player may take the better one."
    if state.players == 4:
        return "No hole is advised. With four players, no way of choosing is known to do clearly better than chance."
    return "No hole is advised. With three players that takes thousands of trial games, which would be too slow here."


def for_a_mistake(state: State, played: Line, better: Line, hoped: Evaluation, left: Evaluation) -> str:
    """`hoped` and `left` are the player's evaluations after the better turn and after the one played."""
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
            sentences.append(f"After {written(better)} there is none{why_no_win(best)}.")
    elif best.is_over:
        if left.proved:
            sentences.append(f"After the turn played, {left.words(player, rival)}.")
    elif hoped == won() and left.share > 0.5 and not end.is_placing:
        sentences.append(f"After {written(better)}, {player} wins next turn, whatever {rival} does.")
        sentences.append(f"{written(played)} let {rival} stop that, though {left.words(player, rival)}.")
    else:
        sentences.append(f"After {written(better)}, {hoped.words(player, rival)}.")
        sentences.append(f"After {written(played)}, {left.words(player, rival)}.")
        sentences.append(_difference(end, best, state.to_move, is_attack=hoped.win - left.win > left.loss - hoped.loss))
        sentences.append("" if hoped.proved and left.proved else "This is an estimate, not a proof.")
    return " ".join(filter(None, sentences))


def why_no_win(state: State) -> str:
    """A clause to follow the claim that the mover has no win, if a person could have seen why."""
    if state.is_placing:
        return ""
    name = name_of(state, state.to_move)
    if (needed := distance(state)) > state.moves_left:
        return f": {name} needs at least {counted(needed, 'move')}, and has {state.moves_left}"
    if state.barred and win_now(replace(state, barred=None)):
        return f": {name} may not play {state.barred}, which would reverse the last move"
    return ""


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
