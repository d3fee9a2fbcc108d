"""The plays that are worth weighing, out of what may be millions."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice, zip_longest

from onelib.core.rng import Rng
from onelib.doubleup.engine.choices import numbers_for
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import unseen_cards
from onelib.doubleup.simulator.picks import any_move, biggest_move
from onelib.doubleup.simulator.simple_bots import greedy

MAX_PLAYS = 16
_SMALL_HAND, _MOST_LISTED, _SAMPLES = 10, 600, 3


def sensible_plays(view: View, rng: Rng) -> list[Move]:
    """Up to MAX_PLAYS legal moves: greedy's first, so a win is never missed, then some of every kind and size."""
    held, hidden = (Counter(card.color for card in cards) for cards in (view.hand, unseen_cards(view)))
    # A wild is named to suit its player's hand, or to suit nobody else's.
    colors = view.rules.legend.colors
    good_colors = (max(colors, key=lambda color: held[color]), min(colors, key=lambda color: hidden[color]))
    by_kind = []
    for kind in view.kinds():
        by_size = defaultdict(list)
        for move in sorted(_some_moves(view, kind, good_colors, rng), key=_thrift):
            by_size[len(move.cards)].append(move)
        by_kind.append(_in_turn(by_size.values()))
    return distinct(view, [greedy(view, rng), *_in_turn(by_kind)])[:MAX_PLAYS]


def _some_moves(view: View, kind: str, good_colors: tuple[str, ...], rng: Rng) -> Iterator[Move]:
    if kind != "sum" or len(view.hand) <= _SMALL_HAND:
        listed = list(islice(view.legal_moves(kind), _MOST_LISTED))
        yield from (move for move in listed if _is_well_named(view, move, good_colors))
        if len(listed) < _MOST_LISTED:
            return
    for _ in range(_SAMPLES):
        yield biggest_move(view, kind, rng)
        yield any_move(view, kind, rng)


def _is_well_named(view: View, move: Move, good_colors: tuple[str, ...]) -> bool:
    """Whether a wild that is laid last has a good colour and, if its number is free, the lowest or the highest."""
    wild = view.flipped or (move.cards[-1] if move.cards else None)
    if not wild or not wild.wild:
        return True
    face, numbers = move.cards[-1], numbers_for(view, move.kind, wild)
    has_good_number = move.kind == "sum" or face.number in (numbers[0], numbers[-1])
    return has_good_number and face.color in (wild.fixed_color, *good_colors)


def _thrift(move: Move) -> tuple[int, int]:
    """Most cards first, then fewest wilds."""
    return -len(move.cards), sum(card.is_wild for card in move.cards)


def distinct(view: View, moves: Iterable[Move]) -> list[Move]:
    """These moves, less any that leaves the same table as an earlier one."""
    different: dict[Hashable, Move] = {}
    for move in moves:
        different.setdefault(_effect(view, move), move)
    return list(different.values())


def likeliest(view: View, ranked: Iterable[Move], most: int) -> list[Move]:
    """The first few of these moves that differ in more than a wild's name."""
    different: dict[Hashable, Move] = {}
    for move in ranked:
        different.setdefault(_effect(view, move._replace(cards=tuple(card.unnamed for card in move.cards))), move)
    return list(different.values())[:most]


def _effect(view: View, move: Move) -> Hashable:
    """The same for two moves that leave the same table."""
    kind = "color" if move.kind == "number" and not view.rule.tens else move.kind
    if kind == "sum" and view.rules.target is not None:  # all its cards are scored, so none is last
        return kind, tuple(sorted(card.unnamed for card in move.cards))
    return kind, tuple(card.unnamed for card in move.cards[:-1]), move.cards[-1:], move.whole


def _in_turn(groups: Iterable[Iterable[Move]]) -> list[Move]:
    """The first of each group, then the second of each, and so on."""
    return [move for moves in zip_longest(*groups) for move in moves if move]
