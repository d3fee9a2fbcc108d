"""Who will draw after each play, and how much. The deals, the player and the chance of winning are the coach's."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from onelib.core.checks import whole_number
from onelib.core.statistics import Estimate, Z, proportion
from onelib.core.words import counted
from onelib.doubleup.adviser import Advice, Option, advise, as_option, checked_moves
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import check_view, with_whole_deck
from onelib.doubleup.play_odds import PlayOdds, odds_after
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.judge import Judge

if TYPE_CHECKING:
    import pandas as pd

MAX_PLAYS, MAX_ROUNDS = 20, 20
MANY = 5  # cards: to draw this many or more is the tail risk
_SHOWN = 6
_EFFORT = 0.5  # a third of what the chances of winning get
_OUTSIDER = (
    "A play that the coach left out comes out ahead here. "
    "Hint looks closely at only a few plays, so it can miss a better one."
)


@dataclass(frozen=True)
class Outlook:
    """What follows one play. Each of the `rows` is a deal, a seat, a cause and the cards drawn."""

    option: Option
    odds: PlayOdds | None  # None if they take too long to count
    seat: int
    deals: int
    rows: Sequence[tuple[int, int, str, int]] = field(repr=False)

    def cards(self, *, mine: bool = True, causes: Collection[str] = rollouts.CAUSES) -> list[int]:
        """The cards drawn in each deal: by the player, or by all the rivals together."""
        totals = [0] * self.deals
        for deal, seat, cause, size in self.rows:
            if (seat == self.seat) == mine and cause in causes:
                totals[deal] += size
        return totals

    @property
    def mine(self) -> Estimate:
        return _mean(self.cards())

    @property
    def rivals(self) -> Estimate:
        return _mean(self.cards(mine=False))

    @property
    def tail(self) -> Estimate:
        """The chance that the player draws MANY cards or more."""
        return proportion(sum(cards >= MANY for cards in self.cards()), self.deals, unit="deal")


@dataclass(frozen=True, repr=False, kw_only=True)
class Forecast(Advice):
    """Advice, with the `outlooks` of some of its plays over the same `deals`. It shows itself as a chart."""

    view: View
    rounds: int
    deals: int
    outlooks: Mapping[Move, Outlook]

    def __getitem__(self, move: Move | str) -> Outlook:
        """One play's outlook, with the estimates `mine`, `rivals` and `tail`."""
        if (found := self.outlooks.get(self.view.check(move))) is None:
            raise ValueError(f"This forecast leaves out {move}. Ask for it with moves=.")
        return found

    @property
    def draws(self) -> "pd.DataFrame":
        """A row for each move, deal, seat and cause that brought any cards. To average, divide a sum by `deals`."""
        import pandas as pd

        rows = [(str(move), *row) for move, outlook in self.outlooks.items() for row in outlook.rows]
        types: dict[str, Any] = {"move": pd.CategoricalDtype(list(map(str, self.outlooks))), "deal": int, "seat": int}
        types |= {"cause": pd.CategoricalDtype(list(rollouts.CAUSES)), "size": int}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    @property
    def period(self) -> str:
        return "the end of your next " + ("turn" if self.rounds == 1 else f"{self.rounds} turns")

    def chart(self) -> Any:
        """The plays side by side, as a matplotlib figure."""
        from onelib.views.odds_charts import forecast_chart

        return forecast_chart(self)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        data, metadata = self.chart()._repr_mimebundle_()
        return data | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        lines = (
            f"{move}: you {each.mine.brief}, rivals {each.rivals.brief}, {MANY} or more {each.tail.figure}, "
            f"win {each.option.chance:.1%}"
            for move, each in self.outlooks.items()
        )
        heading = f"Cards drawn by {self.period} (95% interval), in {counted(self.deals, 'deal')}, seed {self.seed}:"
        return "\n".join(filter(None, ["\n  ".join([heading, *lines]), self.note]))


def forecast(view: View, moves: Iterable[Move | str] | None = None, *, rounds: int = 1, seed: int = 0) -> Forecast:
    """The cards that each seat draws after each of `moves`, by default the advised play and five unlike it.

    The count runs from the play itself to the end of your next turn, when a stack that comes back is drawn, or of
    your next `rounds` turns. Experts play on from the deals that `advise` imagines, and the chances are its own.

    >>> from onelib import doubleup
    >>> view = doubleup.seen("G3c Y8c B2t", rule="R7c", others=[4])
    >>> ahead = forecast(view, ["symbol G3c"])
    >>> list(ahead.draws.columns), ahead["symbol G3c"].rivals.low > 0
    (['move', 'deal', 'seat', 'cause', 'size'], True)
    """
    check_view(view)
    rounds = whole_number("rounds", rounds, 1, MAX_ROUNDS)
    asked = [] if moves is None else checked_moves(view, moves, MAX_PLAYS)
    if moves is not None and not asked:
        raise ValueError("moves is empty. List some, or leave it out for the plays that the coach would weigh.")
    advice = advise(view, seed=seed)
    options = {option.move: option for option in advice.options}
    asked = asked or _varied(view, advice)
    if others := [move for move in asked if move not in options]:  # rated apart, so that Hint's figures stand
        best, judge = advice.options[0], Judge(with_whole_deck(view), [*options, *others])
        ratings = judge.ratings([best.move, *others], seed, advice.rollouts)
        options = {rating.move: as_option(rating) for rating in ratings} | options
        if any(options[move].chance > best.chance for move in others):
            advice = replace(advice, note=f"{advice.note} {_OUTSIDER}".strip())
    return _played_on(view, advice, [options[move] for move in dict.fromkeys(asked)], rounds)


def hint(view: View) -> Forecast:
    """The advice, with the outlook of the advised play alone."""
    advice = advise(view)
    return _played_on(view, advice, advice.options[:1], 1)


def _varied(view: View, advice: Advice) -> list[Move]:
    """The best play of each kind and size. The coach's best few may all be the same cards in another order."""
    firsts: dict[tuple[str, int], Move] = {}
    for move in [*(option.move for option in advice.options), *chances(with_whole_deck(view))]:
        firsts.setdefault((move.kind, len(move.cards)), move)
    return list(firsts.values())[:_SHOWN]


def _played_on(view: View, advice: Advice, options: Sequence[Option], rounds: int) -> Forecast:
    trials = Judge(with_whole_deck(view)).trials([option.move for option in options], advice.seed)
    kernel = rollouts.kernel()
    deals, found = (kernel.draws if kernel else rollouts.readable_draws)(trials._replace(effort=_EFFORT), rounds)
    rows: list[list[tuple[int, int, str, int]]] = [[] for _ in options]
    for index, deal, seat, cause, size in found:
        rows[index].append((deal, seat, rollouts.CAUSES[cause], size))
    outlooks = {
        option.move: Outlook(option, _odds(view, option.move), view.seat, deals, own)
        for option, own in zip(options, rows, strict=True)
    }
    return Forecast(**vars(advice), view=view, rounds=rounds, deals=deals, outlooks=outlooks)


def _odds(view: View, move: Move) -> PlayOdds | None:
    with suppress(ValueError):
        return odds_after(view, move)
    return None


def _mean(cards: Sequence[int]) -> Estimate:
    """Without numpy, which a browser lacks. It allows for one more draw of three, or few deals could look certain."""
    n, counts = len(cards), Counter(cards)
    value = sum(cards) / n
    variance = sum(count * (size - value) ** 2 for size, count in counts.items()) / max(n - 1, 1)
    margin = Z * math.sqrt((variance + 9 / n) / n)
    return Estimate(value, max(value - margin, 0), value + margin, n, unit="deal")
