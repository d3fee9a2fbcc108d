"""What a player may do: first the kinds of move, then, lazily, the moves of a kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

from onelib.doubleup.cards import Card, Rule
from onelib.doubleup.legend import COLOR_COUNT, Legend
from onelib.doubleup.moves import WITHOUT_CARDS, Move
from onelib.doubleup.sums import can_sum, ways_to_add

if TYPE_CHECKING:
    from onelib.doubleup.view import View


def legal_kinds(view: "View") -> list[str]:
    """The kinds of move that are open, in the order of `moves.KINDS`."""
    if not view.is_my_turn:
        return []
    if view.flipped:
        return ["name"]
    if view.victim is not None:
        return ["double-up", "pass"]
    if view.stack:
        return ["symbol", "draw"] if view.rules.stacking and matching(view, "symbol") else ["draw"]
    plays = playable_kinds(view)
    return [*plays, "flip"] if view.rules.may_pass or not plays else plays


def playable_kinds(view: "View") -> list[str]:
    """The ways to meet the rule when no stack is pending. A player with none is stuck (D12)."""
    one_at_a_time = ("wild",) if takes_only_sums(view) else ("color", "number", "tens", "symbol", "wild")
    kinds = [kind for kind in one_at_a_time if matching(view, kind)]
    if can_sum(view.hand, view.rule.value):
        kinds.append("sum")
    return ["rainbow", *kinds] if view.rules.allows_rainbow and is_rainbow(view.hand, view.rule) else kinds


def takes_only_sums(view: "View") -> bool:
    """Whether the option two_digit="sum" shuts out colour, number and symbol just now (D11)."""
    return view.rule.tens is not None and view.rules.two_digit == "sum" and not view.stack


def matching(view: "View", kind: str) -> list[Card]:
    """The cards in the hand that fit the rule in this way, twins included."""
    hand, (units, tens) = view.hand, view.rule
    if kind == "color":
        colors = (units.color, (tens or units).color)
        return [card for card in hand if card.color in colors and not card.wild]
    if kind == "number":
        number = (tens or units).number
        return [card for card in hand if card.number == number]
    if kind == "tens":
        return [
            card for card in hand if (card.number == 1 or (card.wild and 1 in card.numbers)) and view.rule.takes_tens
        ]
    if kind == "symbol":
        return [card for card in hand if card.symbol == units.symbol] if units.symbol else []
    return [card for card in hand if card.wild]


def is_rainbow(hand: Sequence[Card], rule: Rule) -> bool:
    """Whether the hand and the rule are six cards that can show six colours (D10)."""
    if len(hand) + len(rule.cards) != COLOR_COUNT:
        return False
    fixed = [card.color for card in (*hand, *rule.cards) if card.color]
    return len(set(fixed)) == len(fixed)


def throw_must_be_one(view: "View") -> bool:
    """Whether a thrown wild has to be named 1 (D16)."""
    return view.rule.tens is not None or view.stack > 0


def numbers_for(view: "View", kind: str, wild: Card) -> Sequence[int]:
    """The numbers that a wild may be named in this kind of move."""
    is_one = kind == "tens" or (kind == "double-up" and throw_must_be_one(view))
    return (1,) if is_one else wild.numbers


def faces(view: "View", kind: str, card: Card) -> list[Card]:
    """Each way to lay the card last in this kind of move: itself, or a wild under every name it may take."""
    if not card.wild:
        return [card]
    legend, numbers = view.rules.legend, numbers_for(view, kind, card)
    return [legend.named(card, color, number) for number in numbers for color in legend.colors_for(card)]


def moves_of_kind(view: "View", kind: str) -> Iterator[Move]:
    """Every move of a kind that `legal_kinds` offers, each once and in standard form."""
    if kind in WITHOUT_CARDS:
        yield Move(kind)
    elif kind == "name" and view.flipped:
        for face in faces(view, kind, view.flipped):
            for whole in (False, True) if view.rule.tens else (False,):
                yield Move(kind, (view.rules.legend.card(face.color, face.number),), whole)
    elif kind == "sum":
        yield from _sums(view, view.rules.legend)
    elif kind == "symbol":
        yield from _symbol_runs(matching(view, kind))
    else:
        for card in dict.fromkeys(matching(view, kind)):
            for face in faces(view, kind, card):
                yield Move(kind, (face,))


def _sums(view: "View", legend: Legend) -> Iterator[Move]:
    for last in dict.fromkeys(view.hand):
        others = list(view.hand)
        others.remove(last)
        for face in faces(view, "sum", last):
            if face.number < view.rule.value:
                for before in ways_to_add(others, view.rule.value - face.number, legend):
                    yield Move("sum", (*before, face))


def _symbol_runs(cards: Sequence[Card]) -> Iterator[Move]:
    for last in dict.fromkeys(cards):
        others = Counter(cards) - Counter([last])
        for copies in product(*(range(held + 1) for held in others.values())):
            before = (card for card, count in zip(others, copies, strict=True) for _ in range(count))
            yield Move("symbol", (*before, last))
