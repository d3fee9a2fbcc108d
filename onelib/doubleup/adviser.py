"""Which play gives the best chance of winning, judged from one player's view alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from onelib.core.checks import quote, whole_number
from onelib.core.rng import Rng, check_seed
from onelib.core.statistics import proportion
from onelib.core.words import counted, listing
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import check_view, in_sight, left_out, unseen_cards
from onelib.doubleup.simulator import rollouts as simulator
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.shortlist import likeliest, sensible_plays
from onelib.doubleup.simulator.simple_bots import greedy
from onelib.doubleup.simulator.trials import UNFINISHED, Trials

__all__ = ["MAX_ROLLOUTS", "Advice", "Option", "advise"]

MAX_ROLLOUTS = 1_000_000
MAX_MOVES = 500
_FEW_PLAYS = 3  # all that are worth trying on a small budget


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
    """The sensible plays, best first. Each was tried in `rollouts` imagined games.

    `note` says what else a reader should know: what had to be assumed, or that a smaller budget was used.
    """

    options: tuple[Option, ...]
    rollouts: int
    seed: int
    note: str = ""

    def __repr__(self) -> str:
        heading = f"Chance of winning (95% interval), from {counted(self.rollouts, 'rollout')} each, seed {self.seed}:"
        return "\n  ".join([heading, *map(repr, self.options)]) + (self.note and f"\n{self.note}")


def advise(view: View, *, seed: int = 0, rollouts: int = 2_000, moves: Iterable[Move | str] = ()) -> Advice:
    """The chance of winning after each sensible play, and each of `moves`, if everyone then plays as greedy does.

    A rollout deals the cards that the player cannot see at random, makes the play and finishes the game.
    Cards that a position leaves out count as being in the deck, as they would be at a real table.
    The work is limited to a fraction of a second, so long games get fewer than `rollouts`.
    The same view and seed always give the same advice.
    """
    seed, rollouts = check_seed(seed), whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)
    check_view(view)
    asked, note = _checked_moves(view, moves), _note(view)
    if (missing := left_out(view)) > 0:
        view = view._replace(deck_size=view.deck_size + missing)
    plays = list(dict.fromkeys([*_plays(view, seed), *asked]))
    endings, options = simulator.roll_out(Trials(view, plays, seed, rollouts)), []
    for move, ended in zip(plays, endings, strict=True):
        won, unfinished = ended.count(view.seat), ended.count(UNFINISHED)
        at_least, at_most = proportion(won, len(ended)), proportion(won + unfinished, len(ended))
        options.append(Option(move, at_least.value, at_least.low, at_most.high, unfinished))
    return Advice(tuple(sorted(options, key=lambda option: -option.chance)), len(endings[0]), seed, note)


def best_move(view: View, seed: int, rollouts: int) -> Move:
    """The move that `advise` puts first, but with the deck as it is in the game."""
    check_view(view)
    moves = _plays(view, seed)
    if len(moves) == 1:
        return moves[0]
    endings = simulator.roll_out(Trials(view, moves, seed, rollouts))
    wins = [ended.count(view.seat) for ended in endings]
    return moves[wins.index(max(wins))]


def _plays(view: View, seed: int) -> list[Move]:
    if simulator.kernel():
        return sensible_plays(view, unseen_cards(view), Rng(seed))
    # Spread over many plays, so few rollouts would pick one almost at random. The expert says which to try.
    quickest = greedy(view, Rng(seed))
    return likeliest(view, chances(view, [quickest]), _FEW_PLAYS) or [quickest]


def _checked_moves(view: View, moves: Iterable[Move | str]) -> list[Move]:
    if isinstance(moves, Move | str):
        moves = [moves]
    if not isinstance(moves, Iterable):
        raise ValueError(f"moves must be a list of moves or of their texts, not {quote(moves)}.")
    asked = list(islice(moves, MAX_MOVES + 1))
    if len(asked) > MAX_MOVES:
        raise ValueError(f"moves may list {MAX_MOVES} at most.")
    return [view.check(move) for move in asked]


def _note(view: View) -> str:
    notes = []
    if (missing := left_out(view)) > 0:
        notes.append(
            f"This position leaves out {counted(missing, 'card')}. The advice is for a real table, "
            f"where the deck would hold {view.deck_size + missing:,} and not {view.deck_size:,}."
        )
    if extra := sorted(in_sight(view) - Counter(view.rules.cards)):
        shown = listing([*map(str, extra[:3]), *["others"] * (len(extra) > 3)])
        notes.append(f"The deck in use has fewer of {shown} than are in sight, so the hidden cards may differ too.")
    if not simulator.kernel():
        notes.append(f"With no compiler here, the budget is smaller: {_FEW_PLAYS} likely plays, in fewer games.")
    return " ".join(notes)
