"""Which play gives the best chance of winning, judged from one player's view alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from onelib.core.checks import quote, whole_number
from onelib.core.compiling import BUDGET_NOTE
from onelib.core.rng import check_seed
from onelib.core.statistics import Z
from onelib.core.words import counted, listing
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.notation import deed_words
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import in_sight, left_out, with_whole_deck
from onelib.doubleup.reasons import FAR_TARGET, advantages
from onelib.doubleup.simulator.judge import ROLLOUTS, Judge, Rating, shorter_race
from onelib.doubleup.simulator.simple_bots import wins

__all__ = ["MAX_ROLLOUTS", "Advice", "Option", "advise"]

MAX_ROLLOUTS = 1_000_000
MAX_MOVES = 500
_CLOSE = 0.02


@dataclass(frozen=True, repr=False)
class Option:
    """A move, the chance of winning after it, and a 95% interval from `low` to `high`.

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

    `reason` says why the first is chosen, and `note` what had to be assumed, or that a smaller budget was used.
    Without numba `rollouts` is 0, and the figures are the guesses of the expert's network.
    """

    options: tuple[Option, ...]
    rollouts: int
    seed: int
    note: str = ""
    reason: str = ""

    def __repr__(self) -> str:
        source = f"{counted(self.rollouts, 'rollout')} each, seed {self.seed}" if self.rollouts else "the network"
        table = "\n  ".join([f"Chance of winning (95% interval), from {source}:", *map(repr, self.options)])
        return "\n".join(filter(None, [table, self.reason, self.note]))


def advise(view: View, *, seed: int = 0, rollouts: int = ROLLOUTS, moves: Iterable[Move | str] = ()) -> Advice:
    """The chance of winning after each sensible play, and each of `moves`, if everyone then plays as expert does.

    A rollout deals the cards that the player cannot see so that they fit the game so far, makes the play and plays on.
    Cards that a position leaves out count as being in the deck, as they would be at a real table.
    The work is limited to a fraction of a second, so big tables get fewer than `rollouts`.
    The same view and seed always give the same advice. With no `moves`, a review never calls it a mistake.

    >>> from onelib import doubleup
    >>> advice = doubleup.advise(doubleup.seen("R3c G4s", rule="R7c", others=[4]))
    >>> advice.options[0].move.kind, advice.reason
    ('sum', 'That wins at once.')
    """
    seed, rollouts = check_seed(seed), whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)
    whole, asked = with_whole_deck(view), checked_moves(view, moves)
    judge = Judge(whole, asked)
    ratings = judge.ratings(judge.plays, seed, rollouts)
    # Advice must be a contender. Any other play that edges ahead is close, and a review might mark it on other deals.
    shown = [rating for rating in ratings if rating.chance <= ratings[0].chance or rating.move in asked]
    best, *others = shown = sorted(shown, key=lambda rating: -rating.chance)
    return Advice(tuple(map(as_option, shown)), best.rollouts, seed, _note(view), _reason(whole, best, others))


def as_option(rating: Rating) -> Option:
    margin, unknown = Z * rating.error, rating.unfinished / max(rating.rollouts, 1)
    low, high = max(rating.chance - margin, 0.0), min(rating.chance + unknown + margin, 1.0)
    return Option(rating.move, rating.chance, low, high, rating.unfinished)


def _reason(view: View, best: Rating, others: Sequence[Rating]) -> str:
    """The best play against the next that is really another, and not just as many cards laid the same way."""
    if wins(view, best.move):
        return "That wins at once."
    for other in others:
        is_close = best.chance - other.chance < max(_CLOSE, 2 * other.gap_error)
        if is_close and (other.move.kind, len(other.move.cards)) == (best.move.kind, len(best.move.cards)):
            continue
        facts, deed = advantages(view, best.move, other.move), deed_words(other.move)
        if is_close:
            return f"It is a close call: you could also {deed}." + (facts and f" This play {facts}.")
        why = f"it {facts}" if facts else f"it wins about {best.chance:.0%} of the time, against {other.chance:.0%}"
        return f"You could also {deed}, but this does better: {why}."
    return "The other ways to make this play are about as good." if others else "There is nothing else to play."


def checked_moves(view: View, moves: Iterable[Move | str], most: int = MAX_MOVES) -> list[Move]:
    if isinstance(moves, Move | str):
        moves = [moves]
    if not isinstance(moves, Iterable):
        raise ValueError(f"moves must be a list of moves or of their texts, not {quote(moves)}.")
    asked = list(islice(moves, most + 1))
    if len(asked) > most:
        raise ValueError(f"moves may list {most} at most.")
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
    if shorter_race(view)[1] < 1:
        notes.append(FAR_TARGET)
    return " ".join(filter(None, [*notes, BUDGET_NOTE]))
