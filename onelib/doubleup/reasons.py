"""How a better play differs from a worse one, in words. Each is a fact about the two, not a proof of the cause."""

from collections import Counter
from collections.abc import Iterator

from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.choices import is_rainbow
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.notation import card_words, offer_words
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.simple_bots import greedy, wins
from onelib.doubleup.simulator.trials import Trials

NO_REASON = "does better, though for no one plain reason"
FAR_TARGET = "While the target is far off, the chances are rougher: they are scaled from a race to 50 points."
_DEALS = 200  # to see what the next player can do; a difference under _CLEAR could be their luck
_CLEAR = 0.12


def reason(view: View, better: Move, worse: Move) -> str:
    """The better play in words, and why it is better."""
    if wins(view, better):
        return f"{offer_words(better)}: that wins at once."
    return f"{offer_words(better)}: that {advantages(view, better, worse) or NO_REASON}."


def advantages(view: View, better: Move, worse: Move) -> str:
    """Up to two things that the better play does and the worse one does not, such as "keeps a wild for later"."""
    facts = [*_of_kinds(view, better, worse), *_of_hands(view, better, worse)]
    if len(facts) < (1 if view.rules.target else 2):  # this is slow, and a scoring game is long
        facts += _of_replies(view, better, worse)
    return ", and ".join(facts[:2] or _of_numbers(view, better, worse))


def _of_kinds(view: View, better: Move, worse: Move) -> Iterator[str]:
    if better.kind == "double-up" and worse.kind == "pass":
        yield f"makes a player who is about to go out draw {view.rules.double_up_draw}"
    elif better.kind == "symbol" and worse.kind == "draw":
        yield f"passes on the stack of {view.stack}"
    elif better.kind == "symbol" and worse.kind != "symbol":
        yield f"hands the next player a stack of {len(better.cards)}"
    elif better.kind == "draw":
        yield "takes the stack before it can come back bigger"
    elif better.kind == "sum" and worse.kind != "sum" and view.rules.target is not None:
        yield f"scores {counted(view.rule.value, 'point')}"
    elif _is_reordered(view, better, worse):
        yield f"lays the same cards with the {card_words(better.cards[-1].unnamed)} last"


def _is_reordered(view: View, better: Move, worse: Move) -> bool:
    if better.kind != worse.kind or len(better.cards) < 2 or _left(view, better) != _left(view, worse):
        return False
    return better.cards[-1].unnamed != worse.cards[-1].unnamed


def _of_hands(view: View, better: Move, worse: Move) -> Iterator[str]:
    kept, other = _left(view, better), _left(view, worse)
    if (wilds := sum(card.is_wild for card in kept) - sum(card.is_wild for card in other)) > 0:
        yield f"keeps {'a wild' if wilds == 1 else f'{wilds} wilds'} for later"
    if len(kept) < len(other) and worse.kind not in ("draw", "pass"):
        yield f"sheds {counted(len(other) - len(kept), 'more card')}"
    if worse.kind == "symbol" and view.rule.symbol not in {card.symbol for card in other}:
        if better.kind != "symbol" and not view.stack:
            yield "starts no stack that could come back with nothing left to answer it"
        elif view.rule.symbol in {card.symbol for card in kept}:
            yield f"keeps a {view.rule.symbol} in case the stack comes back"
    elif worse.kind == better.kind == "symbol" and len(kept) > len(other):
        yield f"keeps more {view.rule.symbol}s in case the stack comes back"
    if len(other) == 1 < len(kept) and view.victim is None and not view.flipped and view.rules.double_up == "always":
        yield "keeps clear of a Double Up"
    if (way_out := _way_out(view, kept)) and not _way_out(view, other):
        yield f"leaves {way_out}"


def _of_numbers(view: View, better: Move, worse: Move) -> Iterator[str]:
    kept, other, state = _left(view, better), _left(view, worse), next(Trials(view, [], 0, 1).deals())
    low, high = (state.play(move).rule.value for move in (better, worse))
    if better.cards and worse.cards and view.rules.target is None and low < high:
        yield f"leaves a rule of {low} and not {high}, so the next player has fewer sums"
    if sum(card.number == 1 for card in kept) > sum(card.number == 1 for card in other):
        yield "keeps a 1, which can go in front of most rules"
    elif len(kept) == len(other) and sum(card.number for card in kept) < sum(card.number for card in other):
        yield "keeps lower numbers, which fit into more sums"


def _way_out(view: View, hand: list[Card]) -> str:
    if len(hand) < 2 or view.rules.target is not None:
        return ""
    if hand[0].symbol and len({card.symbol for card in hand}) == 1:
        return f"only {hand[0].symbol}s, which can all go at once"
    if sum(card.numbers[0] for card in hand) <= 10:
        return "cards small enough to go out as one sum"
    uncolored = view.rule._replace(units=view.rule.units._replace(color=""), tens=None)
    return "five colours, one short of a rainbow" if view.rules.allows_rainbow and is_rainbow(hand, uncolored) else ""


def _of_replies(view: View, better: Move, worse: Move) -> Iterator[str]:
    stuck, goes_out, shed = Counter[Move](), Counter[Move](), Counter[Move]()
    rng = Rng(0)
    for state in Trials(view, [], 0, _DEALS, fits_history=True).deals():
        for move in (better, worse):
            following = state.play(move).view()
            if following.is_my_turn and following.seat != view.seat:
                reply = greedy(following, rng)
                stuck[move] += reply.kind == "flip"
                shed[move] += len(reply.cards)
                goes_out[move] += wins(following, reply)
    if goes_out[worse] - goes_out[better] > _CLEAR * _DEALS:
        yield f"lets the next player go out less often ({_against(goes_out, better, worse)})"
    elif stuck[better] - stuck[worse] > _CLEAR * _DEALS:
        yield f"leaves the next player stuck more often ({_against(stuck, better, worse)})"
    elif shed[worse] - shed[better] > 3 * _CLEAR * _DEALS:
        fewer, more = shed[better] / _DEALS, shed[worse] / _DEALS
        yield f"lets the next player lay fewer cards ({fewer:.1f}, not {more:.1f}, over {_DEALS} imagined deals)"


def _against(counts: Counter[Move], better: Move, worse: Move) -> str:
    return f"in {counts[better]} of {_DEALS} imagined deals, against {counts[worse]}"


def _left(view: View, move: Move) -> list[Card]:
    laid = () if view.flipped else (card.unnamed for card in move.cards)
    return list((Counter(view.hand) - Counter(laid)).elements())
