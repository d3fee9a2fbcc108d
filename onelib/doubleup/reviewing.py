"""Where a game of Double Up went wrong, and whether another try is better. Only what the player could see counts."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from onelib.core.compiling import BUDGET_NOTE
from onelib.core.match import Match
from onelib.core.words import counted
from onelib.doubleup import luck
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import DEFAULT_RULES
from onelib.doubleup.engine.state import State
from onelib.doubleup.hidden import left_out
from onelib.doubleup.reasons import FAR_TARGET, reason
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.judge import ERRORS, MARGIN, ROLLOUTS, WORTH_MARKING, Judge, Rating, shorter_race
from onelib.doubleup.simulator.simple_bots import wins
from onelib.learn.coaching import Found, Mistake, Report, Review, Standing
from onelib.learn.tasks import Hint, Judgement, Task, missed, solved

# A long game spreads this work thinner, and so has more noise.
_ROLLOUTS_A_GAME, _FEWEST_ROLLOUTS = 60_000, 100
_EFFORT_ON_STANDINGS, _MOST_ON_A_STANDING = 2, 0.2
_MOST_STANDINGS, _MOST_REPLIES = 120, 4

_KINDS = {
    "rainbow": "Look at the colours of all your cards together.",
    "color": "Look for a colour match.",
    "number": "Look for a number match.",
    "tens": "Look for a 1 to put in front.",
    "symbol": "Look for a symbol match, and think how many cards to lay.",
    "wild": "Think about laying a wild, and what to name it.",
    "sum": "Look for a sum.",
    "name": "Think which rule would suit your hand, and not the next player's.",
    "double-up": "Think what happens if that player keeps their last card.",
}


def review(match: Match[State], progress: Report, found: Found) -> Review:
    """The mistakes and the luck of every seat."""
    states, moves = match.states, match.moves
    choices = [at for at in range(len(moves)) if _has_choice(states[at])]
    charted = sorted({*range(0, len(moves), math.ceil(len(states) / _MOST_STANDINGS)), len(moves)})
    steps, most = len(choices) + len(charted), _ROLLOUTS_A_GAME // max(len(choices), 1)
    mistakes, chances = {}, {}
    for done, at in enumerate(choices):
        progress(done, steps)
        view, played = states[at].view(), moves[at]
        if ratings := Judge(view, [played]).mistake(played, min(max(most, _FEWEST_ROLLOUTS), ROLLOUTS)):
            better, worse = ratings
            words = f"{reason(view, better.move, played)} {_figures(better, worse, wins(view, better.move))}"
            replies = _replies(states[at + 1 :], moves[at + 1 :], view.seat)
            cost = better.chance - worse.chance
            mistakes[at] = Mistake(at, view.seat, played, better.move, False, words, cost, replies)
            found(mistakes[at])
    for done, at in enumerate(charted, len(choices)):
        progress(done, steps)
        chances[at] = luck.win_chances(states[at], min(_EFFORT_ON_STANDINGS / len(charted), _MOST_ON_A_STANDING))
    progress(steps, steps)
    standings = tuple(Standing(at, each.by_seat, states[at].winner is not None) for at, each in chances.items())
    swings = luck.biggest_swings(match, chances, mistakes)
    return Review(match, tuple(mistakes.values()), standings, _method(match.start), swings)


def judge(task: Task[State], moves: tuple[Move, ...]) -> Judgement:
    """An answer passes unless a review would mark it."""
    view, (answer,) = task.state.view(), moves
    if wins(view, answer):
        return solved("That wins.")
    if moves == task.solution:
        return solved("That is the play.")
    if Judge(view, moves).mistake(answer):
        return missed("That is legal, but by what you can see another play wins clearly more often.")
    return solved("That is close enough to the best play, as far as we can measure.")


def hints(task: Task[State]) -> list[Hint]:
    return [Hint("The kind of play", _KINDS.get(task.solution[0].kind, "You do not have to lay a card."))]


def _has_choice(state: State) -> bool:
    return any(islice(state.legal_moves(), 1, 2))


def _figures(better: Rating, worse: Rating, is_win: bool) -> str:
    played = f"the move played wins about {min(worse.chance, 0.99):.0%}"
    if is_win:
        return f"By what the player could see, {played} of the time."
    margin = counted(max(round(200 * worse.gap_error), 1), "point")
    trust = f"the gap is good to ±{margin}" if worse.rollouts else "by the network's guess"
    return f"It wins about {better.chance:.0%} of the time, and {played} ({trust})."


def _replies(states: Sequence[State], moves: Sequence[Move], seat: int) -> tuple[Move, ...]:
    """What really followed, until the seat had a choice again."""
    for count, state in enumerate(states[:_MOST_REPLIES]):
        if state.to_move == seat and _has_choice(state):
            return tuple(moves[:count])
    return tuple(moves[:_MOST_REPLIES])


def _method(start: State) -> str:
    rules = start.rules
    deck = "our inferred deck" if rules.deck == DEFAULT_RULES.deck else "the game's own deck"
    sentences = [
        f"Estimates, not proofs. Each move is judged only by what its player could see, with {deck}. It is marked if "
        f"it misses a win, or the expert's network rates it over {MARGIN * 100:.0f} points below its best play."
    ]
    if rollouts.kernel():
        sentences.append(
            f"Up to {ROLLOUTS:,} rollouts (seed 0) must confirm a loss of over {ERRORS} standard errors and, unless "
            f"a win was missed, {WORTH_MARKING * 100:.0f} points. The chart and the luck see every hand, but not the "
            f"deck's order (up to {luck.ROUNDS} games a point)."
        )
    else:
        sentences.append(
            "No rollouts confirm that. The chart and the luck see every hand, and rest on a few dozen games of "
            "greedy bots a point, so the chart is rough."
        )
    if replace(rules, target=None) != DEFAULT_RULES:
        sentences.append("The network was not fitted to these rules.")
    if shorter_race(start.view())[1] < 1:
        sentences.append(FAR_TARGET)
    if type(start) is not State:
        sentences.append("The imagined games leave out the house rule.")
    if (missing := left_out(start.view())) > 0:
        sentences.append(f"This game left out {counted(missing, 'card')}, and is judged with its short deck.")
    return " ".join(filter(None, [*sentences, BUDGET_NOTE]))
