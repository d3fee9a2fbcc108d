"""Which play gives the best chance of winning, judged from one player's view alone."""

from collections import Counter
from dataclasses import dataclass

from onelib.core.checks import quote, whole_number
from onelib.core.rng import Rng, check_seed
from onelib.core.statistics import proportion
from onelib.core.words import counted
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import MAX_CARDS, MAX_PLAYERS, MIN_PLAYERS
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.kernel.rollouts import roll_out
from onelib.doubleup.simulator.shortlist import sensible_plays

__all__ = ["MAX_ROLLOUTS", "Advice", "Option", "advise"]

MAX_ROLLOUTS = 1_000_000


@dataclass(frozen=True, repr=False)
class Option:
    """A move, the share of rollouts won after it, and a 95% interval from `low` to `high`.

    `unfinished` rollouts were too long to play out. They count as lost in `chance` and `low`, and as won in `high`.
    """

    move: Move
    chance: float
    low: float
    high: float
    unfinished: int = 0

    def __repr__(self) -> str:
        cut_short = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        return f"{self.move}: {self.chance:.1%} ({self.low:.1%} to {self.high:.1%}{cut_short})"


@dataclass(frozen=True, repr=False)
class Advice:
    """The sensible plays, best first. Each was tried in `rollouts` imagined games."""

    options: tuple[Option, ...]
    rollouts: int
    seed: int

    def __repr__(self) -> str:
        heading = f"Chance of winning (95% interval), from {counted(self.rollouts, 'rollout')} each, seed {self.seed}:"
        return "\n  ".join([heading, *map(repr, self.options)])


def advise(view: View, *, seed: int = 0, rollouts: int = 2_000) -> Advice:
    """The chance of winning after each sensible play, if everyone then plays as the greedy bot does.

    A rollout deals the cards that the player cannot see at random, makes the play and finishes the game.
    The work is limited to a fraction of a second, so long games get fewer than `rollouts`.
    The same view and seed always give the same advice.
    """
    seed, rollouts = check_seed(seed), whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)
    _check_view(view)
    unseen = unseen_cards(view)
    moves = sensible_plays(view, unseen, Rng(seed))
    made, wins, cut_short = roll_out(view, unseen, moves, seed, rollouts)
    options = []
    for move, won, unfinished in zip(moves, wins, cut_short, strict=True):
        at_least = proportion(won, made)
        at_most = proportion(won + unfinished, made) if unfinished else at_least
        options.append(Option(move, at_least.value, at_least.low, at_most.high, unfinished))
    return Advice(tuple(sorted(options, key=lambda option: -option.chance)), made, seed)


def best_move(view: View, seed: int, rollouts: int) -> Move:
    """The move that `advise` puts first, without the cost of the intervals."""
    _check_view(view)
    unseen = unseen_cards(view)
    moves = sensible_plays(view, unseen, Rng(seed))
    if len(moves) == 1:
        return moves[0]
    _, wins, _ = roll_out(view, unseen, moves, seed, rollouts)
    return moves[wins.index(max(wins))]


def unseen_cards(view: View) -> list[Card]:
    """The cards that could be in the other hands and the deck: the rules' deck, less those in sight.

    A made-up position can hide more cards than that leaves. Whole decks are then added until there are enough.
    """
    in_sight = (*view.hand, *view.rule.cards, *view.discards, *view.scored, *filter(None, [view.flipped]))
    unseen = list((Counter(view.rules.cards) - Counter(card.unnamed for card in in_sight)).elements())
    while len(unseen) < sum(view.counts) - len(view.hand) + view.deck_size:
        unseen += view.rules.cards
    return unseen


def _check_view(view: object) -> None:
    if not isinstance(view, View):
        raise ValueError(f"The adviser may see only what a player sees: give it state.view(), not {quote(view)}.")
    if not view.is_my_turn:
        raise ValueError(
            f"There is nothing to advise: {'the game is over' if view.is_over else 'it is not your turn'}."
        )
    # The compiled code trusts these numbers, and a view can be put together by hand.
    players = whole_number("The number of players", len(view.counts), MIN_PLAYERS, MAX_PLAYERS)
    for seat in (view.seat, view.victim or 0):
        whole_number("A seat", seat, 0, players - 1)
    piles = (*view.counts, view.deck_size, len(view.discards), len(view.scored))
    whole_number("The number of cards", sum(whole_number("A pile's size", size, 0) for size in piles), 0, 2 * MAX_CARDS)
    if view.counts[view.seat] != len(view.hand):
        raise ValueError(
            f"The view holds {counted(len(view.hand), 'card')}, but its counts say {view.counts[view.seat]}."
        )
