"""The strategy card: its sentences, its tables' rows and columns, and the bot that follows it.

What the cells say is data, which `training/strategy_card.py` derives from the expert's play.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from onelib.core.rng import Rng
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.choices import matching, throw_must_be_one
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.picks import biggest_move
from onelib.doubleup.simulator.simple_bots import greedy, wins

FILE = files("onelib.doubleup") / "data" / "strategy-card.json"
VERSION = 1
SIDES = ("two players", "three or more")

Cells = list[list[str]]  # a table's advice, row by row; a row that cannot come up is empty

# `first_play` and the options follow these words, so change both or neither.
OPENING = (
    "Go out, or show a rainbow, if you can. If not, find your plain play: the longest sum with no wild, or else a "
    "colour, a number or a 1 in front. Lay that, unless a table says otherwise."
)
CLOSING = (
    "Stack your highest cards, the highest last. Spend a wild in the longest sum that one wild makes, or else alone, "
    "and name your commonest colour. End a sum on a symbol that you still hold, or on none. "
    "Then leave the lowest rule."
)
_MOST_LISTED = 500  # of a kind: a big hand has millions of sums


def card(view: View, rng: Rng) -> Move:
    """Do what the strategy card says, and nothing more.

    >>> from onelib import Rng, doubleup
    >>> card(doubleup.seen("R3c G8c B9c Y2t", rule="P5c", others=[4], stack=1), Rng(0))
    <Move symbol G8c B9c>
    """
    if wins(view, quickest := greedy(view, rng)):
        return quickest
    move = first_play(view)
    for table, cells in zip(TABLES, shipped()[SIDES[len(view.counts) > 2]], strict=True):
        move = table.advice(cells, view, move)
    return move


@cache
def shipped() -> dict[str, list[Cells]]:
    """For each of SIDES, the cells of each of TABLES."""
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    if stored["version"] != VERSION:
        raise ValueError(f"{FILE} is of version {stored['version']}, not {VERSION}. Install onelib again.")
    return {side: stored[side] for side in SIDES}


def first_play(view: View) -> Move:
    """What is played if no table says otherwise. A flip stands for having no plain play."""
    if view.flipped:
        return _best(view, view.legal_moves())
    if view.victim is not None or view.stack:
        return Move("draw" if view.victim is None else "pass")
    return _best(view, _plays(view, ("color", "number", "tens", "sum")))


def _plays(view: View, kinds: Iterable[str], *wild: Card) -> list[Move]:
    """The moves of these kinds that use no other wild."""
    part = view._replace(hand=(*(held for held in view.hand if not held.wild), *wild))
    kinds = [kind for kind in part.kinds() if kind in kinds]
    moves = [move for kind in kinds for move in islice(part.legal_moves(kind), _MOST_LISTED)]
    return [*moves, biggest_move(part, "sum", Rng(0))] if "sum" in kinds and len(moves) >= _MOST_LISTED else moves


def _best(view: View, moves: Iterable[Move]) -> Move:
    def merit(move: Move) -> tuple[int, ...]:
        last = move.cards[-1]
        of_symbol = [sum(each.symbol == last.symbol for each in cards) for cards in (view.hand, move.cards)]
        is_covered = move.kind == "sum" and (not last.symbol or of_symbol[0] > of_symbol[1])
        of_color = sum(held.color == last.color for held in view.hand if held not in move.cards)
        return len(move.cards), is_covered, -_value_after(view, move), of_color

    return max(moves, key=merit, default=Move("flip"))


def _value_after(view: View, move: Move) -> int:
    rule, kind, last = view.rule, move.kind, move.cards[-1]
    if kind == "tens" or (kind == "name" and last.number == 1 and rule.takes_tens):
        return rule.value + 10
    if (kind == "number" and rule.tens) or (kind == "double-up" and throw_must_be_one(view)):
        return rule.units.number + 10
    return last.number if move.whole or kind in ("sum", "wild") else rule.covered_by(last).value


# The options. Each is given the play so far.


def _as_it_is(view: View, move: Move) -> Move:
    return move


def _symbols(count: Callable[[int], int]) -> Callable[[View, Move], Move]:
    def lay(view: View, move: Move) -> Move:
        held = sorted(matching(view, "symbol"), key=lambda each: each.number)
        return view.check(Move("symbol", tuple(held[-max(count(len(held)), 1) :])))

    return lay


def _with_a_wild(view: View, move: Move) -> Move:
    kinds, wilds = ("wild", "sum", "double-up"), dict.fromkeys(matching(view, "wild"))
    plays = (play for wild in wilds for play in _plays(view, kinds, wild))
    return _best(view, (play for play in plays if any(each.wild for each in play.cards)))


_LAYS = {"lay 1": _symbols(lambda held: 1), "lay all": _symbols(int), "all but 1": _symbols(lambda held: held - 1)}


# Which row of a table a moment falls in, if any


def _facing_a_stack(view: View, move: Move) -> int | None:
    return _symbols_held(view) if move.kind == "draw" and "symbol" in view.kinds() else None


def _starting_a_stack(view: View, move: Move) -> int | None:
    if view.stack or "symbol" not in view.kinds():
        return None
    return 3 * (0 if _is_poor(view, move) else min(len(move.cards), 2)) + _symbols_held(view)


def _holding_a_wild(view: View, move: Move) -> int | None:
    if move.kind == "symbol" or "wild" not in view.kinds():
        return None
    if _is_poor(view, move):
        return len(move.cards)
    return 2 + (len(_with_a_wild(view, move).cards) >= len(move.cards) + 2)


def _asked_to_throw(view: View, move: Move) -> int | None:
    if view.victim is None:
        return None
    if (view.victim + 1) % len(view.counts) != view.seat:
        return 0
    if wins(turn := view._replace(victim=None), greedy(turn, Rng(0))):
        return 1
    return 2 if ("symbol" in turn.kinds() if view.stack else view.rule.tens) else 3


def _symbols_held(view: View) -> int:
    return min(len(matching(view, "symbol")), 3) - 1


def _is_poor(view: View, move: Move) -> bool:
    return not move.cards or _value_after(view, move) > 10


class DecisionTable(NamedTuple):
    """One question. Its columns go by the size of the next player's hand, or of the player's own."""

    title: str
    rows: Mapping[str, tuple[str, ...]]  # under their headings
    row_of: Callable[[View, Move], int | None]
    options: Mapping[str, Callable[[View, Move], Move]]  # of two that are the same play, the first is printed
    by_own_hand: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return ("2", "3", "4", "5+") if self.by_own_hand else ("1", "2", "3", "4+")

    def cell(self, view: View, move: Move) -> tuple[int, int] | None:
        held = len(view.hand) - 1 if self.by_own_hand else view.counts[(view.seat + 1) % len(view.counts)]
        row = self.row_of(view, move)
        return None if row is None else (row, min(max(held, 1), 4) - 1)

    def advice(self, cells: Cells, view: View, move: Move) -> Move:
        """What becomes of the play so far."""
        place = self.cell(view, move)
        return self.options[cells[place[0]][place[1]]](view, move) if place and cells[place[0]] else move


_HELD = ("you hold 1 of the symbol", "you hold 2", "you hold 3 or more")
TABLES = (
    DecisionTable("Answer a stack?", {"": _HELD}, _facing_a_stack, {"draw": _as_it_is} | _LAYS),
    DecisionTable(
        "Start a stack?",
        dict.fromkeys(("No plain play, or it leaves a rule of 11+", "A plain play of one card", "A plain sum"), _HELD),
        _starting_a_stack,
        {"no": _as_it_is} | _LAYS,
    ),
    DecisionTable(
        "If not, spend a wild?",
        {
            "": ("no plain play", "plain play leaves 11+"),
            "Otherwise, if the wild would shed": ("at most 1 card more", "at least 2 more"),
        },
        _holding_a_wild,
        {"keep": _as_it_is, "spend": _with_a_wild},
    ),
    DecisionTable(
        "Double Up?",
        {
            "": ("the next turn is not yours",),
            "The next turn is yours if you pass, and": (
                "you can go out",
                "you can answer a stack, or with no stack it is 11+",
                "otherwise",
            ),
        },
        _asked_to_throw,
        {"pass": _as_it_is, "throw": _with_a_wild},
        by_own_hand=True,
    ),
)
