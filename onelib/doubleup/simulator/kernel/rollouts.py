"""Playing on from one seat's view: the twin of `simulator/rollouts.py`."""

import math

import numpy as np

from onelib.core.jit import compiled_with, derive
from onelib.doubleup.engine.moves import KINDS
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.codes import PackedGame
from onelib.doubleup.simulator.expert.player import memory
from onelib.doubleup.simulator.expert.plays import MAX_HAND, list_plays
from onelib.doubleup.simulator.kernel.bots import choose_move, wins
from onelib.doubleup.simulator.kernel.choices import legal_kinds
from onelib.doubleup.simulator.kernel.encoding import BOT_NAMES, encode, game_as_seen, new_game
from onelib.doubleup.simulator.kernel.expert import best_play, log_odds, note_features
from onelib.doubleup.simulator.kernel.layout import (
    BY_REFILL,
    DEALER,
    NOBODY,
    SUM,
    Cards,
    inlined,
    is_over,
    separate,
    share,
    unnamed,
)
from onelib.doubleup.simulator.kernel.piles import begin, insert, shuffle
from onelib.doubleup.simulator.kernel.table import carry_out
from onelib.doubleup.simulator.trials import (
    DRAWN,
    FEWEST_ROUNDS,
    MOVES_A_SEAT,
    UNFINISHED,
    Trials,
    symbol_trait,
    traits,
)

share(traits, symbol_trait)

# Effort is counted, not timed, so that a seed gives the same advice on a slow machine. A unit is about a nanosecond.
_EFFORT = 300_000_000
_EFFORT_PER_MOVE, _EFFORT_PER_CARD_HELD = 100, 40

_KIND, _WHOLE, _COUNT, _FIRST_CARD = range(4)  # the columns of a move
_GREEDY = BOT_NAMES.index("greedy")
_ROLLOUT = np.dtype([("ending", np.uint8), ("chance", np.float32)], align=True)
_NO_DRAWS = np.zeros((0, 0, 0, 0), np.int32)


def roll_out(trials: Trials) -> list[bytes]:
    """For each move, how each of its rollouts ended."""
    return [row.tobytes() for row in _rollouts(trials, horizon=2**62)["ending"]]


def truncated(trials: Trials, horizon: int) -> np.ndarray:
    """For each move and round, the mover's chance of winning. NaN marks a rollout that ran out of effort.

    A rollout stops at the mover's first decision after `horizon` more moves, where the expert's network values it.
    """
    return _rollouts(trials, horizon)["chance"].astype(float)


def draws(trials: Trials, turns: int) -> tuple[int, list[tuple[int, ...]]]:
    """The twin of `rollouts.readable_draws`."""
    drawn = np.zeros((len(trials.moves), trials.most, len(trials.view.counts), BY_REFILL), np.int32)
    rounds = _rollouts(trials, turns, drawn).shape[1]
    places = drawn.nonzero()
    return rounds, list(zip(*(column.tolist() for column in (*places, drawn[places])), strict=True))


def _rollouts(trials: Trials, horizon: int, drawn: np.ndarray = _NO_DRAWS) -> np.ndarray:
    """Given `drawn` to fill, `horizon` counts the mover's turns, and no chance is worked out."""
    view, legend, moves = trials.view, trials.view.rules.legend, trials.moves
    table = np.full((len(moves), _FIRST_CARD + max(len(move.cards) if move else 0 for move in moves)), -1, np.int32)
    for row, move in zip(table, moves, strict=True):
        if move:
            cards = move.cards
            if view.flipped:
                cards = (legend.named(view.flipped, cards[0].color, cards[0].number),)
            numbers = list(KINDS).index(move.kind), move.whole, len(cards), *encode(cards, legend)
            row[: len(numbers)] = numbers
    seen, game = remembering(view), new_game(view.rules, [trials.bot] * len(view.counts))
    earlier, rival, tries = seen, 0, 1
    if last := trials.last_lay():
        before = view._replace(rule=last.rule, stack=last.stack, victim=None)
        before.pages = (view.history[:-1],)
        earlier, rival, tries = remembering(before), last.seat, trials.tries
        earlier["laid_count"] = len(last.move.cards)
        earlier["laid"][: len(last.move.cards)] = encode((card.unnamed for card in last.move.cards), legend)
    (hidden, shuffled), lacks = trials.hidden(), np.array(trials.lacks(), np.int64)
    seed, effort = np.uint64(trials.seed), int(_EFFORT * trials.effort)
    results = np.zeros((len(moves), trials.most), _ROLLOUT)
    dealing = seen, encode(hidden, legend), shuffled, lacks, earlier, rival, tries
    return results[:, : _roll_out(game, dealing, table, seed, effort, horizon, results, drawn)]


def remembering(view: View) -> PackedGame:
    seen = game_as_seen(view)
    for name, values in vars(memory(view)).items():
        seen[name][: len(values)] = values
    return seen


@compiled_with(_nrt=False)
def _roll_out(
    game: PackedGame,
    dealing: tuple[PackedGame, Cards, int, np.ndarray, PackedGame, int, int],
    moves: np.ndarray,
    seed: np.uint64,
    effort: int,
    horizon: int,
    results: np.ndarray,
    drawn: np.ndarray,
) -> int:
    seen, unseen, shuffled, lacks, earlier, rival, tries = dealing
    rounds = 0
    while rounds < results.shape[1] and game.effort < effort:
        seen.rngs[DEALER] = derive(seed, rounds)
        for tries_left in range(tries - 1, -1, -1):
            shuffle(seen, DEALER, unseen, shuffled)
            if len(lacks):
                _fit_history(seen, unseen, lacks)
            game.effort += len(unseen)
            if tries_left and _would_have_laid(game, earlier, unseen, rival):
                break
        for index in range(len(moves)):
            limit = game.effort + effort // (FEWEST_ROUNDS * len(moves))
            set_up(game, seen, unseen)
            if moves[index, _KIND] >= 0:
                _play(game, moves[index])
            if len(drawn):
                _note_draws(game, seen.to_move, horizon, drawn[index, rounds])
                continue
            result = results[index, rounds]
            result.chance = _play_on(game, seen.to_move, horizon, limit)
            result.ending = game.winner if game.winner >= 0 else DRAWN if is_over(game) else UNFINISHED
        rounds += 1
    return rounds


@inlined
def _fit_history(seen: PackedGame, unseen: Cards, lacks: np.ndarray) -> None:
    """Swap each card that a hand cannot hold for one from the deck, as `Trials.deals` does."""
    spare = 0
    for index in range(len(lacks)):
        at = seen.deck_end + index
        for _ in range(seen.deck_end):
            if not traits(unseen[at]) & lacks[index]:
                break
            unseen[at], unseen[spare] = unseen[spare], unseen[at]
            spare = spare + 1 if spare + 1 < seen.deck_end else 0
    shuffle(seen, DEALER, unseen, seen.deck_end)


@inlined
def _would_have_laid(game: PackedGame, earlier: PackedGame, unseen: Cards, rival: int) -> bool:
    """Whether the rival's bot, given back the cards in `earlier.laid`, lays those again with the same one on top."""
    set_up(game, earlier, unseen)
    game.to_move, count = rival, earlier.laid_count
    for index in range(count):
        insert(game, game.hands[rival], game.counts[rival], earlier.laid[index])
        game.counts[rival] += 1
    choose_move(game)
    if game.laid_count != count or wins(game):
        return False
    difference = 0  # of the cards' codes, so that the order under the top card is of no account
    for index in range(count):
        difference += unnamed(game.laid[index]) - earlier.laid[index]
    is_scored = game.target and game.kind == SUM  # then no card stays on top
    return bool(not difference and (is_scored or unnamed(game.laid[count - 1]) == earlier.laid[count - 1]))


@inlined
def _play_on(game: PackedGame, seat: int, horizon: int, limit: int) -> float:
    """Play until the game ends, the horizon is passed or the effort runs out. Returns the seat's chance of winning."""
    bot, played = game.bots[seat], 0
    while not is_over(game) and game.effort < limit:
        game.effort += _EFFORT_PER_MOVE + _EFFORT_PER_CARD_HELD * game.counts[game.to_move]
        is_last = played >= horizon and game.to_move == seat and game.counts[seat] <= MAX_HAND
        game.bots[seat] = _GREEDY if is_last else bot  # greedy is quick, and finds a win if there is one
        choose_move(game)
        game.bots[seat] = bot
        if is_last and not wins(game):
            list_plays(game, legal_kinds(game))
            if game.play_count:
                note_features(game, best_play(game))
                return 1 / (1 + math.exp(-log_odds(game)))
        carry_out(game)
        played += 1
    return 1.0 if game.winner == seat else 0.0 if is_over(game) else math.nan


@inlined
def _note_draws(game: PackedGame, seat: int, turns: int, drawn: np.ndarray) -> None:
    """Add up each seat's draws by cause, from the move just made to the end of that many more turns of `seat`."""
    for _ in range(MOVES_A_SEAT * game.players * turns):
        if game.drawer != NOBODY:
            drawn[game.drawer, game.cause] += game.size
        is_new_turn = not game.flipped and game.victim == NOBODY
        if is_over(game) or (is_new_turn and not turns):
            break
        turns -= is_new_turn and game.to_move == seat
        game.effort += _EFFORT_PER_MOVE + _EFFORT_PER_CARD_HELD * game.counts[game.to_move]
        choose_move(game)
        carry_out(game)


@separate
def set_up(game: PackedGame, seen: PackedGame, unseen: Cards) -> None:
    begin(game, seen.rngs[DEALER])
    game.to_move, game.units, game.tens, game.stack = seen.to_move, seen.units, seen.tens, seen.stack
    game.flipped, game.victim, game.top, game.deck_end = seen.flipped, seen.victim, 0, seen.deck_end
    game.discard_count, game.scored_count = seen.discard_count, seen.scored_count
    _copy(game, game.discards, seen.discards, seen.discard_count)
    _copy(game, game.scored, seen.scored, seen.scored_count)
    _copy(game, game.deck, unseen, seen.deck_end)
    dealt = seen.deck_end
    for seat in range(game.players):
        game.counts[seat], game.scores[seat], game.drawn[seat] = seen.counts[seat], seen.scores[seat], seen.drawn[seat]
        for symbol in range(game.lacked.shape[1]):
            game.lacked[seat, symbol] = seen.lacked[seat, symbol]
        for held in range(seen.counts[seat]):
            is_mine = seat == seen.to_move
            insert(game, game.hands[seat], held, seen.hands[seat, held] if is_mine else unseen[dealt])
            dealt += not is_mine


@inlined
def _copy(game: PackedGame, target: Cards, source: Cards, count: int) -> None:
    game.effort += count
    for index in range(count):
        target[index] = source[index]


@inlined
def _play(game: PackedGame, move: np.ndarray) -> None:
    game.kind, game.whole, game.laid_count = move[_KIND], move[_WHOLE], move[_COUNT]
    for index in range(game.laid_count):
        game.laid[index] = move[_FIRST_CARD + index]
    game.effort += _EFFORT_PER_MOVE + game.laid_count * game.counts[game.to_move]
    carry_out(game)
