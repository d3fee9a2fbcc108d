"""What a legal move does. The move is `game.kind`, `game.laid` and `game.whole`; 0 stands for no card."""

from onelib.doubleup.simulator.codes import PackedGame, is_wild, number_of, symbol_of, takes_tens, value_of_rule
from onelib.doubleup.simulator.expert.features import remember
from onelib.doubleup.simulator.kernel.choices import playable_kinds
from onelib.doubleup.simulator.kernel.layout import (
    BY_DOUBLE_UP,
    BY_REFILL,
    BY_STACK,
    BY_STUCK,
    DRAW,
    FLIP,
    NOBODY,
    NUMBER,
    PASS,
    RAINBOW,
    SUM,
    SYMBOL,
    TENS,
    WILD,
    inlined,
    separate,
    unnamed,
)
from onelib.doubleup.simulator.kernel.piles import discard, draw, top_card


@separate
def carry_out(game: PackedGame) -> None:
    game.drawer = NOBODY
    remember(game, game.to_move, game.kind, symbol_of(game.units))
    if game.kind == FLIP:
        _flip(game)
        return
    game.empty_flips = 0
    if game.kind == RAINBOW:
        game.winner = game.to_move
    elif game.kind == DRAW:
        draw(game, game.to_move, game.stack, BY_STACK)
        game.stack, game.to_move = 0, _after(game, game.to_move)
    elif game.flipped:
        _land_flip(game, game.laid[0], game.whole == 1)
    elif game.victim == NOBODY:
        _lay(game)
    elif game.kind == PASS:
        _ask_for_throw(game, game.victim)
    else:
        _throw(game)


@inlined
def _lay(game: PackedGame) -> None:
    seat, kind, last = game.to_move, game.kind, game.laid[game.laid_count - 1]
    _take_from_hand(game)
    if kind == SUM and game.target:
        _score(game)
    else:
        for index in range(game.laid_count - 1):
            discard(game, game.laid[index])
        if kind == TENS or (kind == NUMBER and game.tens):
            _set_tens(game, last)
        else:
            _set_units(game, last, kind in (SUM, WILD))
    if kind == SYMBOL:
        game.stack += game.laid_count

    if _goes_out(game, seat):
        return
    if game.counts[seat] == 1 and not (game.double_up and playable_kinds(game, game.counts[seat])):
        _ask_for_throw(game, seat)
    else:
        _refill(game, seat)
        game.to_move = _after(game, seat)


@separate
def _score(game: PackedGame) -> None:
    for index in range(game.laid_count):
        game.scored[game.scored_count + index] = unnamed(game.laid[index])
    game.scored_count += game.laid_count
    game.scores[game.to_move] += value_of_rule(game)
    if game.scores[game.to_move] >= game.target:
        game.winner = game.to_move
        return
    set_aside, card = 0, top_card(game)
    while is_wild(card):
        game.laid[set_aside] = card  # the sum's cards are done with
        set_aside, card = set_aside + 1, top_card(game)
    for index in range(set_aside):
        discard(game, game.laid[index])
    if card:
        _set_units(game, card, True)


@inlined
def _goes_out(game: PackedGame, seat: int) -> bool:
    if not game.counts[seat] and not game.target:
        game.winner = seat
    return bool(game.winner != NOBODY)


@inlined
def _refill(game: PackedGame, seat: int) -> None:
    if not game.counts[seat]:
        draw(game, seat, game.hand_size, BY_REFILL)


@inlined
def _flip(game: PackedGame) -> None:
    card = top_card(game)
    game.empty_flips = 0 if card else game.empty_flips + 1
    if is_wild(card):
        game.flipped = card
    else:
        _land_flip(game, card, False)


@inlined
def _land_flip(game: PackedGame, card: int, whole: bool) -> None:
    game.flipped = 0
    if number_of(card) == 1 and takes_tens(game):
        _set_tens(game, card)
    elif card:
        _set_units(game, card, whole)
    draw(game, game.to_move, game.stuck_draw, BY_STUCK)
    game.to_move = _after(game, game.to_move)


@inlined
def _ask_for_throw(game: PackedGame, victim: int) -> None:
    seat = _after(game, game.to_move)
    # Wilds sort last.
    while seat != victim and not (game.counts[seat] and is_wild(game.hands[seat, game.counts[seat] - 1])):
        seat = _after(game, seat)
    if seat == victim:
        game.victim, game.to_move = NOBODY, _after(game, victim)
    else:
        game.victim, game.to_move = victim, seat


@separate
def _throw(game: PackedGame) -> None:
    thrower, victim, wild = game.to_move, game.victim, game.laid[0]
    game.victim = NOBODY
    _take_from_hand(game)
    if not game.tens and not game.stack:
        _set_units(game, wild, True)
    elif number_of(game.units) == 10:
        discard(game, wild)
    else:
        _set_tens(game, wild)
    draw(game, victim, game.double_up_draw, BY_DOUBLE_UP)
    if _goes_out(game, thrower):
        return
    _refill(game, thrower)
    game.to_move = _after(game, victim if game.stack or game.after_double_up else thrower)


@inlined
def _after(game: PackedGame, seat: int) -> int:
    return seat + 1 if seat + 1 < game.players else 0


@inlined
def _take_from_hand(game: PackedGame) -> None:
    hand = game.hands[game.to_move]
    for laid in range(game.laid_count):
        card = unnamed(game.laid[laid])
        game.counts[game.to_move] -= 1
        for index in range(game.counts[game.to_move]):
            hand[index] = hand[index + (hand[index] >= card)]


@inlined
def _set_tens(game: PackedGame, card: int) -> None:
    discard(game, game.tens)
    game.tens = card


@inlined
def _set_units(game: PackedGame, card: int, whole: bool) -> None:
    """The card covers the units card. It replaces the tens card too if it is to be the whole rule, or is a 10."""
    discard(game, game.units)
    game.units = card
    if whole or number_of(card) == 10:
        discard(game, game.tens)
        game.tens = 0
