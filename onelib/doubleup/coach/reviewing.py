"""Where a game of Double Up went wrong. A move is judged only by what its player could see."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from onelib.core.match import Match
from onelib.core.words import counted
from onelib.doubleup.coach import fortunes, losses
from onelib.doubleup.coach.reasons import reason
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import DEFAULT_RULES, Rules
from onelib.doubleup.engine.state import State
from onelib.doubleup.hidden import left_out
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.simple_bots import wins
from onelib.learn.coaching import Mistake, Review, Standing, Try

# The work for a whole game, in pieces of advice. A long game spreads it thinner, and so has more noise.
_EFFORT_ON_MOVES, _EFFORT_ON_STANDINGS = 24, 3
_LEAST_ON_A_MOVE, _MOST_ON_A_STANDING = 0.03, 0.2
_MOST_STANDINGS, _MOST_REPLIES = 120, 4


def review(match: Match[State], progress: Callable[[int, int], None] | None = None) -> Review:
    """The mistakes and the luck of every seat. `progress` is told the steps done and the steps in all."""
    states, moves = match.states, match.moves
    choices = [at for at in range(len(moves)) if _has_choice(states[at])]
    charted = sorted({*range(0, len(moves), math.ceil(len(states) / _MOST_STANDINGS)), len(moves)})
    report, steps = progress or (lambda *_: None), len(choices) + len(charted)
    effort = min(max(_EFFORT_ON_MOVES / max(len(choices), 1), _LEAST_ON_A_MOVE), losses.EFFORT)
    mistakes, outlooks = {}, {}
    for done, at in enumerate(choices):
        report(done, steps)
        view = states[at].view()
        if found := losses.mistake(view, moves[at], effort):
            better, lost = found
            words = f"{reason(view, better, moves[at])} {_figures(lost, wins(view, better))}"
            replies = _replies(states[at + 1 :], moves[at + 1 :], view.seat)
            mistakes[at] = Mistake(at, view.seat, moves[at], better, False, words, lost.size, replies)
    for done, at in enumerate(charted, len(choices)):
        report(done, steps)
        outlooks[at] = fortunes.outlook(states[at], min(_EFFORT_ON_STANDINGS / len(charted), _MOST_ON_A_STANDING))
    report(steps, steps)
    standings = tuple(Standing(at, each.shares, states[at].winner is not None) for at, each in outlooks.items())
    luck = fortunes.luck(match, outlooks, mistakes)
    return Review(match, tuple(mistakes.values()), standings, _method(match.start.rules) + _caveats(match.start), luck)


def judge(state: State, moves: Sequence[Move | str], better: Sequence[Move | str]) -> Try:
    """Whether the one move in `moves` is as good as the one in `better`. Raises IllegalMove if it cannot be played."""
    if len(moves) != 1 or len(better) != 1:
        raise ValueError(f"An answer in Double Up is one move, not {len(moves) if len(moves) != 1 else len(better)}.")
    view = state.view()
    answer, best = view.check(moves[0]), view.check(better[0])
    if wins(view, answer):
        return Try(True, "That wins.")
    if losses.is_as_good(view, answer, best):
        return Try(True, "That is the play." if answer == best else "That is as good, as far as we can measure.")
    return Try(False, "That is legal, but by what you can see another play wins clearly more often.")


def _has_choice(state: State) -> bool:
    return any(islice(state.legal_moves(), 1, 2))


def _figures(lost: losses.Loss, is_win: bool) -> str:
    played = f"the move played wins about {min(lost.worse, 0.99):.0%}"
    if is_win:
        return f"By what the player could see, {played} of the time."
    margin = counted(max(round(200 * lost.error), 1), "point")
    trust = f"the gap is good to ±{margin}" if rollouts.kernel() else "by the network's guess"
    return f"It wins about {lost.better:.0%} of the time, and {played} ({trust})."


def _replies(states: Sequence[State], moves: Sequence[Move], seat: int) -> tuple[Move, ...]:
    """What really followed, until the seat had a choice again."""
    for count, state in enumerate(states[:_MOST_REPLIES]):
        if state.to_move == seat and _has_choice(state):
            return tuple(moves[:count])
    return tuple(moves[:_MOST_REPLIES])


def _method(rules: Rules) -> str:
    deck = "our inferred deck" if rules.deck == DEFAULT_RULES.deck else "the game's own deck"
    opening = f"Estimates, not proofs. Each move is judged only by what its player could see, with {deck}"
    if rollouts.kernel():
        return (
            f"{opening}: it and its best rival are played out by expert bots on the same imagined cards, up to "
            f"{losses.ROUNDS:,} times (seed 1). It is marked if it loses {losses.WORTH_MARKING * 100:.0f} points or a "
            f"win at once, and the loss is over {losses.ERRORS} standard errors. The chart and the luck see every "
            f"hand, but not the deck's order (up to {fortunes.ROUNDS} games a point)."
        )
    is_fitted = replace(rules, target=None) == DEFAULT_RULES and rules.target in (None, 50)
    return (
        f"{opening}. With no compiler here, the budget is smaller: the expert's network scores the moves, with no "
        f"rollouts, so only losses of over {losses.ERRORS * losses.NETWORK_ERROR * 100:.0f} points are marked"
        f"{'' if is_fitted else ', and it was not fitted to these rules'}. The chart and the luck see every hand, and "
        "rest on a few dozen games of greedy bots a point, so the chart is rough."
    )


def _caveats(start: State) -> str:
    words = " The imagined games leave out the house rule." * (type(start) is not State)
    if (missing := left_out(start.view())) > 0:
        words += f" This game left out {counted(missing, 'card')}, and is judged with its short deck."
    return words
