"""What a player may do: first the kinds of move, then, lazily, the moves of a kind."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from onelib.doubleup.engine.cards import EVEN, Card, Rule
from onelib.doubleup.engine.fields import ViewFields
from onelib.doubleup.engine.legend import COLOR_COUNT, Legend
from onelib.doubleup.engine.moves import WITHOUT_CARDS, Move
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.sums import Adder, can_sum


def legal_kinds(view: ViewFields) -> list[str]:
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


def playable_kinds(view: ViewFields) -> list[str]:
    """The ways to meet the rule when no stack is pending. A player with none is stuck (D12)."""
    hand, rule = view.hand, view.rule
    if not hand:
        return []
    kinds = []
    wilds, colors, numbers, symbols, _ = zip(*hand)  # noqa: B905 (what `matching` asks, for all kinds at once)
    plain, units, tens = wilds.count(""), rule.units, rule.tens
    colors, wilds = colors[:plain], wilds[plain:]  # wilds sort last
    could_be_rainbow = len(hand) >= COLOR_COUNT - 2 and len(set(colors)) == plain and units.color not in colors
    if could_be_rainbow and is_rainbow(hand, rule) and view.rules.allows_rainbow:
        kinds.append("rainbow")
    if not (tens and takes_only_sums(view)):
        if units.color in colors or (tens and tens.color in colors):
            kinds.append("color")
        if (1 if tens else units.number) in numbers:
            kinds.append("number")
        if (1 in numbers or len(wilds) > wilds.count(EVEN)) and rule.takes_tens:
            kinds.append("tens")
        if units.symbol and units.symbol in symbols:
            kinds.append("symbol")
    if wilds:
        kinds.append("wild")
    if len(hand) > 1 and can_sum(hand, rule.value):
        kinds.append("sum")
    return kinds


def is_safe(last: Card, rule: Rule, rules: Rules) -> bool:
    """Whether the option double_up="if_stuck" shields this last card: it could be played on the rule (D15)."""
    if rules.double_up == "always":
        return False
    return bool(
        playable_kinds(ViewFields(rules, 0, True, (last,), rule, 0, (), (), 0, (), (), None, None, None, False))
    )


def takes_only_sums(view: ViewFields) -> bool:
    """Whether the option two_digit="sum" shuts out colour, number and symbol just now (D11)."""
    return view.rule.tens is not None and view.rules.two_digit == "sum" and not view.stack


def matching(view: ViewFields, kind: str) -> list[Card]:
    """The cards in the hand that fit the rule in this way, twins included."""
    hand, rule = view.hand, view.rule
    units, front = rule.units, rule.tens or rule.units
    if kind == "color":
        colors = front.color, units.color
        return [card for card in hand if card.color in colors and not card.wild]
    if kind == "symbol":
        symbol = units.symbol
        return [card for card in hand if card.symbol == symbol] if symbol else []
    if kind == "number":
        return [card for card in hand if card.number == front.number]
    if kind == "tens":
        return [card for card in hand if card.number <= 1 and card.wild != EVEN] if rule.takes_tens else []
    return [card for card in hand if card.wild]


def is_rainbow(hand: Sequence[Card], rule: Rule) -> bool:
    """Whether the hand and the rule are six cards that can show six colours (D10)."""
    if len(hand) + (2 if rule.tens else 1) != COLOR_COUNT:
        return False
    fixed = [card.color for card in (*hand, rule.units, rule.tens) if card and card.color]
    return len(set(fixed)) == len(fixed)


def throw_must_be_one(view: ViewFields) -> bool:
    """Whether a thrown wild has to be named 1 (D16)."""
    return view.rule.tens is not None or view.stack > 0


def numbers_for(view: ViewFields, kind: str, wild: Card) -> Sequence[int]:
    """The numbers that a wild may be named in this kind of move."""
    is_one = kind == "tens" or (kind == "double-up" and throw_must_be_one(view))
    return (1,) if is_one else wild.numbers


def moves_of_kind(view: ViewFields, kind: str) -> Iterator[Move]:
    """Every move of a kind that `legal_kinds` offers, each once and in standard form."""
    if kind in WITHOUT_CARDS:
        yield Move(kind)
    elif kind == "name" and view.flipped:
        legend = view.rules.legend
        for number, color in product(view.flipped.numbers, legend.colors_for(view.flipped)):
            for whole in (False, True) if view.rule.tens else (False,):
                yield Move(kind, (legend.card(color, number),), whole)
    elif kind == "sum":
        yield from _sums(view, view.rules.legend)
    elif kind == "symbol":
        yield from _symbol_runs(matching(view, kind))
    else:
        for card in dict.fromkeys(matching(view, kind)):
            if card.wild:
                yield from _wild_moves(kind, card, numbers_for(view, kind, card), *view.rules.legend.colors.items())
            else:
                yield Move(kind, (card,))


@lru_cache(maxsize=1_024)
def _wild_moves(kind: str, wild: Card, numbers: Sequence[int], *colors: tuple[str, str]) -> tuple[Move, ...]:
    """The wild laid alone under every name that it may take. Kept, as there can be 60 of them on every turn."""
    legend = Legend(dict(colors), {})
    return tuple(Move(kind, (legend.named(wild, color, n),)) for n in numbers for color in legend.colors_for(wild))


def _sums(view: ViewFields, legend: Legend) -> Iterator[Move]:
    value = view.rule.value
    small_enough = [card for card in view.hand if card.number < value]
    for last in dict.fromkeys(small_enough):
        others = small_enough.copy()
        others.remove(last)
        adder = Adder(others, legend)
        for number in last.numbers:
            if number < value and adder.can_make(value - number):
                for color in legend.colors_for(last):
                    face = legend.named(last, color, number) if last.wild else last
                    for before in adder.ways_to_make(value - number):
                        yield Move("sum", (*before, face))


def _symbol_runs(cards: Sequence[Card]) -> Iterator[Move]:
    held = {card: cards.count(card) for card in cards}
    for last in held:
        # For each different card: none of it, one of it, and so on up to all that are left.
        options = [[(card,) * copies for copies in range(count + (card != last))] for card, count in held.items()]
        for before in product(*options):
            yield Move("symbol", (*chain(*before), last))
