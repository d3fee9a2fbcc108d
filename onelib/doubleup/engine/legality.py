"""The one check of whether a move is allowed, and why not. It needs only the player's view."""

from collections import Counter
from collections.abc import Iterable

from onelib.core.errors import IllegalMove
from onelib.core.words import counted, listing
from onelib.doubleup.engine import choices
from onelib.doubleup.engine.cards import NUMBERS, Card
from onelib.doubleup.engine.fields import ViewFields
from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.engine.moves import KINDS, Move
from onelib.doubleup.engine.notation import card_words, deed_words
from onelib.doubleup.engine.rulings import RULINGS


def check(view: ViewFields, move: Move) -> None:
    """Raise IllegalMove unless the move may be played."""
    kind = move.kind
    _check_moment(view, kind, move)
    if kind in _MATCH_CHECKS:
        _check_cards(view, move)
        _MATCH_CHECKS[kind](view, move)
    elif kind == "name" and view.flipped:
        _check_naming(view, view.flipped, move)
    elif kind == "flip":
        _check_flip(view)
    elif kind == "rainbow":
        _check_rainbow(view)


def _refusal(ruling: str, reason: str, culprits: Iterable[Card] = (), *, ours: bool = False) -> IllegalMove:
    return IllegalMove(RULINGS[ruling], reason, (card.unnamed for card in culprits), is_our_reading=ours)


def _check_moment(view: ViewFields, kind: str, move: Move) -> None:
    """Whether this is a time for that kind of move at all."""
    if view.is_over:
        if view.winner is None:
            raise _refusal("D20", "The game is over: nobody could play or flip, so it is a tie.", ours=True)
        raise _refusal("D18" if view.rules.target is None else "D19", "The game is over: it has been won.")
    if not view.is_my_turn:
        raise _refusal("D3", "It is another player's turn.")
    if view.flipped:
        if kind != "name":
            raise _refusal("D13", "You flipped a wild, so first name its colour and number.", [view.flipped])
    elif view.victim is not None:
        if kind not in ("double-up", "pass"):
            raise _refusal("D15", "A player is down to one card: either throw a wild at them, or pass.")
    elif kind in ("double-up", "pass"):
        ending = "there is nothing to double up" if kind == "double-up" else "there is no Double Up to pass on"
        # The book does not say how long the chance lasts.
        is_late = any(size == 1 for seat, size in enumerate(view.counts) if seat != view.seat)
        if is_late and view.rules.double_up == "if_stuck":
            reason = f"Nobody has just laid down to one card that could not be played, so in this game {ending}."
            raise _refusal("D15", reason)
        raise _refusal("D15", f"Nobody has just laid down to one card, so {ending}.", ours=is_late)
    elif kind == "name":
        raise _refusal("D13", "No wild has just been flipped, so there is nothing to name.")
    elif view.stack and kind != "draw":
        facing = f"You face a stack of {view.stack}"
        if not view.rules.stacking:
            raise _refusal("D14", f"{facing}, and in this game it cannot be passed on: draw it.", move.cards)
        if kind != "symbol":
            reason = f"{facing}: add a {view.rule.symbol} as a symbol match, or draw it."
            raise _refusal("D14", reason, move.cards, ours=True)
    elif kind == "draw" and not view.stack:
        raise _refusal("D14", "There is no stack to draw. A player who has no play flips instead.")
    elif view.rule.tens and kind in ("color", "number", "symbol") and choices.takes_only_sums(view):
        reason = "In this game a two-digit rule takes only a sum, a wild or a rainbow."
        raise _refusal("D11", reason, move.cards)


def _check_cards(view: ViewFields, move: Move) -> None:
    """Whether the cards are held, are as many as the kind takes, and have their wilds properly named."""
    cards = move.cards
    if len(cards) == 1 and not cards[0].wild and cards[0] in view.hand:
        return
    kind, ruling, left = move.kind, KINDS[move.kind], list(view.hand)
    for card in cards:
        try:
            left.remove(card.unnamed if card.wild else card)
        except ValueError:
            held = view.hand.count(card.unnamed)
            reason = f"You hold only {held} of {card.unnamed}." if held else f"You do not hold {card.unnamed}."
            raise _refusal(ruling, reason, [card]) from None
    if len(cards) > 1 and kind not in ("sum", "symbol"):
        raise _refusal(ruling, f"That move takes one card, not {len(cards)}: only sums and symbols take more.", cards)
    for card in cards:
        if not card.wild:
            continue
        if kind in ("color", "number", "symbol"):
            reason = "A wild never matches by colour, number or symbol: lay it alone, in a sum, or as a tens card."
            reason = _NO_SYMBOL if kind == "symbol" else reason
            raise _refusal("D14" if view.stack else "D2", reason, [card], ours=kind != "symbol")
        if "=" not in card.text:
            raise _refusal("D2", f"A wild needs a colour and a number when it is laid, such as {card}=G4.", [card])
        if kind == "tens" and 1 not in card.numbers:
            raise _refusal("D7", "An even wild cannot be a 1, so it cannot be the tens card.", [card])
        _check_face(card, card, any_number=kind == "double-up" and choices.throw_must_be_one(view))


_NO_SYMBOL = "A wild has no symbol, so it can neither start a stack nor answer one."


def _check_face(wild: Card, face: Card, *, any_number: bool = False) -> None:
    if wild.fixed_color and face.color != wild.fixed_color:
        raise _refusal("D2", f"That wild is always {wild.fixed_color}, so it cannot be {face.color}.", [wild])
    if face.number not in NUMBERS:
        raise _refusal("D2", f"A wild is a number from 1 to 10, so it cannot be {face.number}.", [wild])
    if face.number not in wild.numbers and not any_number:
        raise _refusal("D2", f"That wild takes only {wild.wild} numbers, so it cannot be {face.number}.", [wild])


def _check_color(view: ViewFields, move: Move) -> None:
    card, rule = move.cards[0], view.rule
    if card.color != rule.units.color and not (rule.tens and card.color == rule.tens.color):
        colors = list(dict.fromkeys(card.color for card in rule.cards))
        reason = f"That card is {card.color}, but the rule is {listing(colors)}."
        raise _refusal("D11" if view.rule.tens else "D5", reason, [card], ours=bool(view.rule.tens))


def _check_number(view: ViewFields, move: Move) -> None:
    card, value = move.cards[0], view.rule.value
    if view.rule.tens and card.number != 1:
        reason = f"The rule is {value}, not {card.number}. On a two-digit rule only a 1 matches by number."
        raise _refusal("D11", reason, [card], ours=True)
    if not view.rule.tens and card.number != value:
        raise _refusal("D5", f"That card's number is {card.number}, but the rule is {value}.", [card])


def _check_sum(view: ViewFields, move: Move) -> None:
    numbers = [card.number for card in move.cards]
    if len(numbers) < 2:
        raise _refusal("D6", "A sum takes two or more cards, and that is only one.", move.cards)
    if sum(numbers) != view.rule.value:
        reason = f"{' + '.join(map(str, numbers))} makes {sum(numbers)}, but the rule is {view.rule.value}."
        raise _refusal("D6", reason, move.cards)


def _check_tens(view: ViewFields, move: Move) -> None:
    card = move.cards[0]
    if card.number != 1:
        raise _refusal("D7", f"Only a 1 can go in front of the rule, and that card's number is {card.number}.", [card])
    if not view.rule.takes_tens:
        reason = f"A 1 in front of {view.rule.value} would make three digits, and a rule never has three."
        raise _refusal("D4", reason, [card])


def _check_symbol(view: ViewFields, move: Move) -> None:
    symbol, ruling = view.rule.units.symbol, "D14" if view.stack else "D8"
    if not symbol:
        raise _refusal(ruling, "The rule has no symbol to match: 1s and wilds carry none.", move.cards)
    for card in move.cards:
        if card.symbol != symbol:
            wrong = [card for card in move.cards if card.symbol != symbol]
            shown = [f"{c.color} {c.number} has {f'the {c.symbol}' if c.symbol else 'none'}" for c in wrong]
            raise _refusal(ruling, f"The rule's symbol is the {symbol}, but {listing(shown)}.", wrong)


def _check_wild(view: ViewFields, move: Move) -> None:
    if not move.cards[0].wild:
        reason = f"That move takes a wild, and {card_words(move.cards[0])} is not one."
        raise _refusal(KINDS[move.kind], reason, move.cards)


def _check_throw(view: ViewFields, move: Move) -> None:
    _check_wild(view, move)
    if choices.throw_must_be_one(view) and move.cards[0].number != 1:
        when = "While a stack is pending" if view.stack else "On a two-digit rule"
        raise _refusal("D16", f"{when}, a thrown wild must be named 1, not {move.cards[0].number}.", move.cards)


_MATCH_CHECKS = {
    "color": _check_color,
    "number": _check_number,
    "sum": _check_sum,
    "tens": _check_tens,
    "symbol": _check_symbol,
    "wild": _check_wild,
    "double-up": _check_throw,
}


def _check_naming(view: ViewFields, flipped: Card, move: Move) -> None:
    _check_face(flipped, move.cards[0])
    if move.whole and not view.rule.tens:
        raise _refusal("D13", "Making the wild the whole rule is a choice only on a two-digit rule.", [flipped])


def _check_flip(view: ViewFields) -> None:
    if not view.rules.may_pass and (kinds := choices.playable_kinds(view)):
        play = next(choices.moves_of_kind(view, kinds[0]))
        reason = f"Only a player with no play may flip, and you can {deed_words(play)}."
        raise _refusal("D12", reason, play.cards, ours=True)


def _check_rainbow(view: ViewFields) -> None:
    if not view.rules.allows_rainbow:
        game = "the scoring game" if view.rules.rainbow is None else "this game"
        raise _refusal("D10", f"There is no rainbow win in {game}.", ours=view.rules.rainbow is None)
    if len(view.hand) != (needed := COLOR_COUNT - len(view.rule.cards)):
        reason = (
            f"A rainbow is your whole hand plus the rule, six cards in all: "
            f"you need {counted(needed, 'card')} and hold {len(view.hand)}."
        )
        raise _refusal("D10", reason, ours=bool(view.rule.tens))
    if not choices.is_rainbow(view.hand, view.rule):
        cards = (*view.hand, *view.rule.cards)
        repeated = [color for color, count in Counter(card.color for card in cards).items() if color and count > 1]
        reason = f"A rainbow shows each colour once, but your hand and the rule repeat {listing(repeated)}."
        raise _refusal("D10", reason, (card for card in cards if card.color in repeated), ours=bool(view.rule.tens))
