"""Who stood better, with every hand face up, and the swings that came from the deck and not from a choice."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from onelib.core.match import Match
from onelib.core.words import counted, listing
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.notation import card_words
from onelib.doubleup.engine.state import State
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.judge import ERRORS, shorter_race
from onelib.doubleup.simulator.trials import Trials
from onelib.learn.coaching import Luck

ROUNDS = 500
_BIG_SWING, _MOST_SWINGS, _MOST_NAMED = 0.12, 4, 7
_CAUSES = {"stuck": "while stuck", "stack": "for a stack", "double_up": "after a Double Up", "refill": "as a new hand"}


class WinChances(NamedTuple):
    by_seat: tuple[float, ...]
    games: float  # how many finished rollouts they rest on


def win_chances(state: State, effort: float) -> WinChances:
    """Each seat's share of the wins, when the deck is shuffled and the game played out from these hands."""
    seats = range(state.players)
    if state.winner is not None:
        return WinChances(tuple(float(seat == state.winner) for seat in seats), math.inf)
    wins = [0] * state.players
    if not state.is_over:
        view, bot = shorter_race(state.view())[0], "expert" if rollouts.kernel() else "greedy"
        (ended,) = rollouts.roll_out(Trials(view, [None], 0, ROUNDS, bot, effort, face_up=state))
        wins = [ended.count(seat) for seat in seats]
    total = sum(wins)
    return WinChances(tuple(won / total if total else 1 / state.players for won in wins), total)


def biggest_swings(
    match: Match[State], chances: Mapping[int, WinChances], mistakes: Collection[int]
) -> tuple[Luck, ...]:
    """The few biggest swings, in order, given the chances after each number of moves and where the mistakes are."""
    swings = list(_swings(match, chances, mistakes))
    biggest = sorted(swings, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS]
    return tuple(swing for swing in swings if swing in biggest)


def _swings(match: Match[State], chances: Mapping[int, WinChances], mistakes: Collection[int]) -> Iterator[Luck]:
    start = match.start
    even = WinChances((1 / start.players,) * start.players, math.inf)
    favourite = max(range(start.players), key=lambda seat: chances[0].by_seat[seat])
    if change := _clear_change(even, chances[0], favourite):
        yield Luck(0, favourite, change, f"Began with the best cards: {_in_words(start.hands[favourite])}.")
    for at, (state, move) in enumerate(zip(match.states, match.moves, strict=False)):
        if at in mistakes or at not in chances or at + 1 not in chances:
            continue
        after, draws = state.play_with_draws(move)
        rule = " in front of ".join(map(card_words, after.rule.cards))
        if draws and draws[0].size:
            seat, cause, _ = draws[0]
            drawn = list((Counter(after.hands[seat]) - Counter(state.hands[seat] * (cause != "refill"))).elements())
            story = f"Drew {_in_words(drawn)} {_CAUSES.get(cause, 'by a house rule')}"
            story += f", and the flip made the rule {rule}" * (cause == "stuck")
        elif after.flipped:
            seat, story = state.to_move, "Flipped a wild, and so could name the rule"
        elif after.scores != state.scores and not after.is_over:
            seat, story = state.to_move, f"Scored, and the flip made the rule {rule}"
        else:
            continue
        if change := _clear_change(chances[at], chances[at + 1], seat):
            yield Luck(at, seat, change, f"{story}.")


def _clear_change(before: WinChances, after: WinChances, seat: int) -> float:
    """The change in a seat's share, or 0 if it is small or could be noise."""
    if not (before.games and after.games):
        return 0.0
    old, new = before.by_seat[seat], after.by_seat[seat]
    middle = (old + new) / 2
    error = math.sqrt(middle * (1 - middle) * (1 / before.games + 1 / after.games))
    return new - old if abs(new - old) > max(_BIG_SWING, ERRORS * error) else 0.0


def _in_words(cards: Collection[Card]) -> str:
    if len(cards) > _MOST_NAMED:
        return counted(len(cards), "card")
    copies = Counter(map(card_words, cards))
    return listing([name if count == 1 else counted(count, name) for name, count in copies.items()])
