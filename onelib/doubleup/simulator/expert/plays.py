"""The plays that the expert looks at. Each is a row of `game.plays`, and a set of cards is a bit for each one held."""

from onelib.doubleup.engine.legend import COLOR_COUNT
from onelib.doubleup.simulator.codes import (
    COLOR_AT,
    DOUBLE_UP,
    DRAW,
    FLIP,
    NAME,
    NUMBER_AT,
    PASS,
    SUM,
    SYMBOL,
    TENS,
    WILD,
    PackedGame,
    card_fits,
    color_of,
    is_wild,
    numbers_of,
    plus,
    value_of_rule,
)

MAX_HAND = 30  # with more cards than this the expert plays greedily
MAX_PLAYS, MAX_SETS = 160, 400

# A play's columns: its kind, the cards laid, the place in the hand of the last one, that card named, and `whole`.
COLUMNS = 5
KIND, CARDS, LAST, FACE, WHOLE = range(COLUMNS)


def list_plays(game: PackedGame, kinds: int) -> None:
    """Fill `game.plays` and `game.play_count`, given a bit for each open kind. A rainbow needs no weighing."""
    game.play_count = symbols = 0
    hand, held = game.hands[game.to_move], game.counts[game.to_move]
    for kind in (FLIP, DRAW, PASS):
        if kinds >> kind & 1:
            add_play(game, kind, 0, 0, 0, 0)
    if game.flipped:
        add_named(game, NAME, 0, 0, numbers_of(game.flipped))
    for index in range(held):
        card = hand[index]
        fits = (card_fits(game, card) | is_wild(card) << DOUBLE_UP) & kinds
        symbols |= (fits >> SYMBOL & 1) << index
        if index and card == hand[index - 1]:
            continue
        for kind in range(DOUBLE_UP + 1):
            if fits >> kind & 1 and (kind <= WILD or kind == DOUBLE_UP):
                is_one = kind == TENS or (kind == DOUBLE_UP and (game.tens != 0 or game.stack > 0))
                add_named(game, kind, 1 << index, index, 1 << 1 if is_one else numbers_of(card))
    add_run(game, symbols)
    for index in range(held):
        if symbols >> index & 1:
            add_run(game, symbols ^ 1 << index)
    if kinds >> SUM & 1:
        add_sums(game)


def add_run(game: PackedGame, cards: int) -> None:
    """Two or more symbols, with each of them on top."""
    if cards & (cards - 1):
        for index in range(game.counts[game.to_move]):
            if cards >> index & 1:
                add_play(game, SYMBOL, cards, index, game.hands[game.to_move][index], 0)


def add_sums(game: PackedGame) -> None:
    hand, held, value = game.hands[game.to_move], game.counts[game.to_move], value_of_rule(game)
    game.sets[0], game.set_totals[0], count = 0, 1, 1
    for index in range(held):
        twin = 1 << index - 1 if index and hand[index] == hand[index - 1] else 0
        for known in range(count):
            totals = plus(game.set_totals[known], hand[index]) & (2 << value) - 1
            if totals and count < MAX_SETS and game.sets[known] & twin == twin:
                game.sets[count], game.set_totals[count] = game.sets[known] | 1 << index, totals
                count += 1
    for known in range(count - 1, 0, -1):
        cards = game.sets[known]
        if not (game.set_totals[known] >> value & 1 and cards & (cards - 1)):
            continue
        for last in range(held):
            if cards >> last & 1:
                add_named(game, SUM, cards, last, last_numbers(game, cards, last))
                if game.target:  # all the cards are scored, so their order is nothing
                    break


def last_numbers(game: PackedGame, cards: int, last: int) -> int:
    """The numbers that the last card of a sum may count as."""
    hand, totals, numbers = game.hands[game.to_move], 1, 0
    if not is_wild(hand[last]):
        return numbers_of(hand[last])
    for index in range(game.counts[game.to_move]):
        if cards >> index & 1 and index != last:
            totals = plus(totals, hand[index]) & 0xFFFFF
    for number in range(1, 11):
        numbers |= (totals << number >> value_of_rule(game) & 1) << number
    return numbers & numbers_of(hand[last])


def add_named(game: PackedGame, kind: int, cards: int, last: int, numbers: int) -> None:
    """A wild takes each of these numbers, in the colour most held and, with a rainbow in sight, the one least held."""
    hand = game.hands[game.to_move]
    card = game.flipped or hand[last]
    if not is_wild(card):
        add_play(game, kind, cards, last, card, 0)
        return
    held = left = 0
    for index in range(game.counts[game.to_move]):
        if not cards >> index & 1:
            held, left = held + (1 << 5 * color_of(hand[index])), left + 1
    most = least = 1
    for color in range(2, COLOR_COUNT + 1):
        most = color if held >> 5 * color & 31 > held >> 5 * most & 31 else most
        least = color if held >> 5 * color & 31 < held >> 5 * least & 31 else least
    has_choice = game.rainbow and 4 <= left <= 5 and not color_of(card)
    for number in range(1, 11):
        if numbers >> number & 1:
            for whole in range(2 if kind == NAME and game.tens else 1):
                face = card | number << NUMBER_AT
                add_play(game, kind, cards, last, face | (color_of(card) or most) << COLOR_AT, whole)
                if has_choice:
                    add_play(game, kind, cards, last, face | least << COLOR_AT, whole)


def add_play(game: PackedGame, kind: int, cards: int, last: int, face: int, whole: int) -> None:
    if game.play_count < MAX_PLAYS:
        play = game.plays[game.play_count]
        play[KIND], play[CARDS], play[LAST], play[FACE], play[WHOLE] = kind, cards, last, face, whole
        game.play_count += 1
