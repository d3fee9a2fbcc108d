"""The expert on the readable engine. `kernel/expert.py` makes the same choices."""

import math
from collections.abc import Sequence
from types import SimpleNamespace

from onelib.core.rng import Rng
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.legend import MAX_SYMBOLS
from onelib.doubleup.engine.moves import KINDS, WITHOUT_CARDS, Move
from onelib.doubleup.engine.notation import standard_form
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import unseen_cards
from onelib.doubleup.simulator import codes
from onelib.doubleup.simulator.expert import network
from onelib.doubleup.simulator.expert.features import FORGOTTEN, TALLIES, count_unseen, describe, remember
from onelib.doubleup.simulator.expert.plays import COLUMNS, MAX_HAND, MAX_PLAYS, MAX_SETS, list_plays
from onelib.doubleup.simulator.simple_bots import greedy, wins

_KINDS = list(KINDS)


def expert(view: View, rng: Rng) -> Move:
    """Win if it can; otherwise make the play that millions of games against itself have taught it to like best."""
    move = greedy(view, rng)
    if wins(view, move) or view.kinds() in (["flip"], ["draw"]):
        return move
    return next(iter(chances(view)), move)


def chances(view: View, moves: Sequence[Move] = ()) -> dict[Move, float]:
    """The network's guess at the chance of winning after each play that it lists, and these legal moves. Best first.

    It is empty for a hand of more than MAX_HAND cards.
    """
    if len(view.hand) > MAX_HAND:
        return {}
    game, fitted = _packed(view), network.weights(network.network_for(view.rules, len(view.counts)))
    list_plays(game, sum(1 << _KINDS.index(kind) for kind in view.kinds()))
    game.plays[game.play_count :] = [_play(view, move) for move in moves]
    found = {}
    for row, move in enumerate([*(_move(view, *play) for play in game.plays[: game.play_count]), *moves]):
        found[move] = math.inf if wins(view, move) else network.log_odds(fitted, describe(game, row))
    return {move: (1 + math.tanh(found[move] / 2)) / 2 for move in sorted(found, key=lambda move: -found[move])}


def _packed(view: View) -> codes.PackedGame:
    legend = view.rules.legend
    game = SimpleNamespace(
        **codes.option_numbers(view.rules),
        **codes.view_numbers(view),
        players=len(view.counts),
        counts=view.counts,
        scores=view.scores,
        hands={view.seat: codes.encode(view.hand, legend)},
        plays=[[0] * COLUMNS for _ in range(MAX_PLAYS)],
        sets=[0] * MAX_SETS,
        set_totals=[0] * MAX_SETS,
        unseen=[0] * TALLIES,
        **vars(memory(view)),
    )
    for card in codes.encode(unseen_cards(view), legend):
        count_unseen(game, card)
    return game


def memory(view: View) -> codes.PackedGame:
    """What the expert keeps of the history: how many cards each seat has `drawn`, and what it `lacked` when."""
    game = SimpleNamespace(drawn=[FORGOTTEN] * len(view.counts), lacked=[[0] * (MAX_SYMBOLS + 1) for _ in view.counts])
    symbols = codes.places(view.rules.legend.symbols)
    for event in view.history:
        remember(game, event.seat, _KINDS.index(event.move.kind), symbols[event.rule.symbol])
        for draw in event.draws:
            game.drawn[draw.seat] += draw.size
    return game


def _play(view: View, move: Move) -> list[int]:
    legend, cards, face = view.rules.legend, 0, move.cards[-1] if move.cards else None
    if view.flipped and face:
        face = legend.named(view.flipped, face.color, face.number)
    else:
        for card in move.cards:
            cards |= next(1 << at for at, held in enumerate(view.hand) if held == card.unnamed and not cards >> at & 1)
    return [_KINDS.index(move.kind), cards, 0, *codes.encode([face], legend), move.whole]


def _move(view: View, kind: int, cards: int, last: int, face: int, whole: int) -> Move:
    name, legend = _KINDS[kind], view.rules.legend
    if name in WITHOUT_CARDS:
        return Move(name)
    color, number = sorted(legend.colors)[codes.color_of(face) - 1], codes.number_of(face)
    if view.flipped:
        return Move(name, (legend.card(color, number),), bool(whole))
    top = legend.named(view.hand[last], color, number) if view.hand[last].wild else view.hand[last]
    before = [card for at, card in enumerate(view.hand) if cards >> at & 1 and at != last]
    if name == "sum":
        before = _adding_up(view, before, view.rule.value - number)
    return standard_form(Move(name, (*before, top)), legend)


def _adding_up(view: View, cards: list[Card], total: int) -> list[Card]:
    """The cards, with their wilds named so that they make the total."""
    legend, numbers = view.rules.legend, [card.numbers[0] for card in cards]
    # Odd and even wilds rise by twos and go first, so that a free one can take up an odd remainder.
    for at in sorted(range(len(cards)), key=lambda at: -cards[at].numbers.step):
        numbers[at] = max(number for number in cards[at].numbers if number - numbers[at] <= total - sum(numbers))
    named = zip(cards, numbers, strict=True)
    return [legend.named(card, legend.colors_for(card)[0], number) if card.wild else card for card, number in named]
