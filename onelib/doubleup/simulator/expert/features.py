"""Where a play would leave its player, as a row of small numbers. They hold only what that player can see.

The shipped weights were fitted to exactly these, so any change here means training again.
"""

from onelib.doubleup.simulator.codes import (
    DOUBLE_UP,
    DRAW,
    FLIP,
    NAME,
    NUMBER,
    PASS,
    SUM,
    SYMBOL,
    TENS,
    WILD,
    PackedGame,
    color_of,
    is_wild,
    number_of,
    numbers_of,
    plus,
    symbol_of,
    takes_tens,
    value_of_rule,
)
from onelib.doubleup.simulator.expert.plays import CARDS, FACE, KIND, WHOLE

FEATURES, VALUES = 40, 64  # the kernel adds features five at a time; each is a number below VALUES

# `game.unseen` counts the cards that the player cannot see: by colour, by number (0 for a wild) and by symbol.
_BY_NUMBER, _BY_SYMBOL, _IN_ALL, TALLIES = 8, 20, 52, 53
FORGOTTEN = 7


def count_unseen(game: PackedGame, card: int) -> None:
    game.unseen[0 if is_wild(card) else color_of(card)] += 1
    game.unseen[_BY_NUMBER + number_of(card)] += 1
    game.unseen[_BY_SYMBOL + symbol_of(card)] += 1
    game.unseen[_IN_ALL] += 1


def remember(game: PackedGame, seat: int, kind: int, symbol: int) -> None:
    """Note that a move shows its player to be out of the rule's symbol, or out of wilds, which go under symbol 0.

    The note is the count of cards that the seat had drawn by then, doubled; odd if they may have held a card back.
    """
    if symbol and (kind == FLIP or kind == DRAW or kind == SYMBOL):  # noqa: SIM109
        game.lacked[seat][symbol] = 2 * game.drawn[seat] + (kind == SYMBOL)
    if kind == FLIP:
        game.lacked[seat][0] = 2 * game.drawn[seat]


def drawn_since(game: PackedGame, seat: int, symbol: int) -> int:
    """The cards that a seat has drawn since it was last seen to lack the symbol; FORGOTTEN if that many, or never."""
    return int(min(game.drawn[seat] - (game.lacked[seat][symbol] >> 1), FORGOTTEN))


def rule_after(game: PackedGame, kind: int, face: int, whole: int) -> tuple[int, int]:
    """The tens card and the units card after a play. Both are 0 if a card that is yet to be flipped decides."""
    units, tens = game.units + 0, game.tens + 0
    if kind == FLIP or (kind == SUM and game.target):
        return 0, 0
    if kind == DOUBLE_UP and (tens or game.stack):
        return (tens if number_of(units) == 10 else face), units
    if kind == TENS or (kind == NUMBER and tens) or (kind == NAME and number_of(face) == 1 and takes_tens(game)):
        return face, units
    if not face:
        return tens, units
    return (0 if whole or kind == SUM or kind == WILD or number_of(face) == 10 else tens), face  # noqa: SIM109


def spread(counts: int) -> tuple[int, int]:
    """Of groups 1 to 6, whose sizes take five bits each: how many are not empty, and the size of the biggest."""
    groups = biggest = 0
    for group in range(1, 7):
        size = counts >> 5 * group & 31
        groups, biggest = groups + (size > 0), max(biggest, size)
    return groups, biggest


def pair(first: int, second: int, span: int) -> int:
    """Two counts as one feature: the second is cut off below `span`, and the first where the values run out."""
    return min(first, VALUES // span - 1) * span + min(second, span - 1)


def of_big_table(game: PackedGame, symbol: int, stack: int, answers: int, left: int) -> tuple[int, int, int, int]:
    """Where a stack of this symbol is likely to stop, in chances out of 256, and who is close to going out."""
    players, in_all = game.players, max(game.unseen[_IN_ALL], 1)
    other_card = 256 - 256 * game.unseen[_BY_SYMBOL + symbol] // in_all
    goes_on, hurts, helps, threat = 256 * (symbol > 0), 0, 0, 0
    for step in range(1, players):
        other = game.to_move + step - (players if game.to_move + step >= players else 0)
        held, lacks = game.counts[other], 256
        threat = step if held <= 2 and not threat else threat
        if goes_on:
            fresh = drawn_since(game, other, symbol)
            if fresh == FORGOTTEN:
                fresh = held
            for _ in range(min(held, fresh + (game.lacked[other][symbol] & 1) * (fresh < FORGOTTEN), 12)):
                lacks = lacks * other_card >> 8
            hurts += (goes_on * lacks >> 8) * (held <= 3)
            goes_on = goes_on * (256 - lacks) >> 8
            helps += goes_on * (held <= 2)
    second = game.counts[game.to_move + 2 - (players if game.to_move + 2 >= players else 0)]
    return (
        pair((goes_on + 31) // 32, pair(answers, stack // 3, 2), 7),
        pair(hurts // 32, helps // 24, 8),
        pair(pair(threat, second - 1 if second else 0, 4), players - 3, 4),
        pair(players - 3, pair(min(stack, 1), left, 8), 16),
    )


def describe(game: PackedGame, row: int) -> tuple[int, ...]:
    play, seat, players = game.plays[row], game.to_move, game.players
    kind, hand = play[KIND], game.hands[seat]
    tens, units = rule_after(game, kind, play[FACE], play[WHOLE])
    front, symbol, value = tens or units, symbol_of(units), number_of(units) + (10 if tens else 0)

    # The cards kept. Counts by colour, number and symbol take five bits each; sets of totals, one bit each.
    left = wilds = any_number = colors = numbers = symbols = same_color = same_symbol = least = singles = sums = 0
    whole_hand, main_symbol = 1, 0
    for index in range(game.counts[seat]):
        card = hand[index]
        if play[CARDS] >> index & 1:
            continue
        left, wilds, any_number = left + 1, wilds + is_wild(card), any_number + (card >> 1 & card >> 2 & 1)
        colors, numbers = colors + (1 << 5 * color_of(card)), numbers + (1 << 5 * number_of(card))
        symbols += (symbol_of(card) > 0) << 5 * (symbol_of(card) % 6 + 1)
        if symbols >> 5 * (symbol_of(card) % 6 + 1) & 31 > symbols >> 5 * (main_symbol % 6 + 1) & 31:
            main_symbol = symbol_of(card)
        same_color += (not is_wild(card)) & ((color_of(card) == color_of(units)) | (color_of(card) == color_of(front)))
        same_symbol += (symbol != 0) & (symbol_of(card) == symbol)
        least += max(number_of(card), 1)
        sums, singles = (sums | plus(singles | sums, card)) & 0xFFFFF, singles | numbers_of(card)
        whole_hand = plus(whole_hand, card) & 0xFFFFF
    (color_groups, top_color), (symbol_groups, top_symbol) = spread(colors), spread(symbols)
    ones, same_number = numbers >> 5 & 31, (numbers >> 5 * number_of(front) & 31) * (units != 0)
    low_sums = high_sums = 0
    for total in range(2, 11):
        low_sums, high_sums = low_sums + (sums >> total & 1), high_sums + (sums >> total + 9 & 1)
    fits = same_color + same_number + wilds + ones * (value < 10)
    goes_out = (whole_hand >> value & 1) | (same_symbol == left) | (left == 1 and fits > 0)
    clashes = left - (colors & 31) - color_groups
    lacks_rule_color = (colors >> 5 * color_of(units) & 31 == 0) & (colors >> 5 * color_of(front) & 31 == 0)

    # The table
    stack = 0 if kind == DRAW else game.stack + (game.counts[seat] - left) * (kind == SYMBOL)
    owed = game.stack * (kind == DRAW) + game.stuck_draw * (kind == FLIP or kind == NAME)  # noqa: SIM109
    thrown = game.double_up_draw * (kind == DOUBLE_UP)
    follows = game.victim if kind == PASS or (kind == DOUBLE_UP and (stack or game.after_double_up)) else seat
    wait = follows + 1 - seat + (players if follows + 1 < seat else 0)
    fewest, following, previous, best_score, next_score = VALUES, 0, 0, 0, 0
    for step in range(1, players):
        other = seat + step - (players if seat + step >= players else 0)
        previous = game.counts[other] + thrown * (other == game.victim)
        fewest, best_score = min(fewest, previous), max(best_score, game.scores[other])
        if step == 1:
            following, next_score = previous, game.scores[other]
    need = rival_need = in_reach = 0
    if game.target:
        need = max(game.target - game.scores[seat] - value_of_rule(game) * (kind == SUM), 0)
        rival_need, in_reach = game.target - best_score, (game.target - next_score <= value) + 2 * (need <= value)

    rival = seat + 1 if seat + 1 < players else 0
    fresh = drawn_since(game, rival, symbol) if symbol else FORGOTTEN
    held_back = game.lacked[rival][symbol] & 1 if fresh < FORGOTTEN else 0
    unseen, in_all = game.unseen, max(game.unseen[_IN_ALL], 1)
    matches = unseen[color_of(units)] + unseen[_BY_NUMBER + number_of(front)]
    matches += unseen[color_of(front)] * (color_of(front) != color_of(units))
    of_play = (
        pair(owed, left, 21),
        pair(left + owed, following, 8),
        pair(left + owed, fewest, 8),
        pair(following, stack, 4),
        pair(previous, players - 2, 8),
        pair(owed, (kind == DRAW) + 2 * (kind == PASS) + 3 * (kind == DOUBLE_UP), 4),
        pair(0 if wait == players else wait, stack, 8),
        pair(wilds, left, 8),
        pair(any_number, pair(ones, colors & 31, 3), 12),
        pair(stack, same_symbol, 5),
        pair(stack, following, 8),
        pair(same_symbol, left, 8),
        pair(1 if symbol else 0, value, 20),
        pair(value, max(following - 1, 0), 3),
        pair(value, max(following - 3, 0) // 2, 3),
        pair(top_symbol, left, 8),
        pair(symbol_groups, left, 9),
        pair(color_groups, left, 9),
        pair(top_color, same_color, 8),
        pair(pair(same_color, same_number, 2), left, 8),
        pair(pair(clashes, lacks_rule_color + 0, 2), left, 8) * game.rainbow,
        pair(wilds, least, 21),
        pair(least, max(left - 2, 0), 3),
        pair((sums >> value & 1) + 2 * goes_out + 4 * (fits > 0), pair(min(stack, 1), following, 4), 8),
        pair(ones, pair(numbers >> 10 & 31, numbers >> 15 & 31, 4), 16),
        pair(numbers >> 20 & 31, pair(numbers >> 25 & 31, numbers >> 30 & 31, 4), 16),
        pair((numbers >> 35 & 31) + (numbers >> 40 & 31), pair(numbers >> 45 & 31, numbers >> 50 & 31, 4), 16),
        pair(low_sums, high_sums // 2, 5),
    )
    of_unseen = (
        pair(32 * unseen[_BY_SYMBOL + symbol] // in_all if symbol else 0, stack, 4),
        pair(32 * matches // in_all if units else 0, max(following - 1, 0), 4),
        pair(64 * unseen[_BY_NUMBER] // in_all, left, 4),
    )
    of_game = (
        pair(0, need, VALUES),
        pair(0, rival_need, VALUES),
        pair(need // 7, rival_need // 7, 8),
        pair(in_reach, (sums >> value & 1) + 2 * min(stack, 1), 4),
    )
    if players > 2 and not game.target:  # another network, which has no use for scores
        of_game = of_big_table(game, symbol if stack else 0, stack, same_symbol, left + owed)
    of_memory = (
        pair(pair(held_back, fresh, 8), stack, 4),
        pair(fresh, following if stack else 0, 8),
        pair(drawn_since(game, rival, 0), pair(0 if left == 1 else 1, following, 4), 8),
        pair(drawn_since(game, rival, main_symbol) if main_symbol else FORGOTTEN, top_symbol, 8),
        pair(drawn_since(game, rival + 1 if rival + 1 < players else 0, symbol) if symbol else FORGOTTEN, stack, 4),
    )
    return of_play + of_unseen + of_game + of_memory
