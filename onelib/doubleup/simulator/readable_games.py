"""Whole games on the readable engine, where any Python function can be a bot."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from onelib.core.bot_games import BotError, bot_name, describe_error, try_move
from onelib.core.bots import Bot, seat_rngs, with_rng
from onelib.core.match import Match
from onelib.core.rng import derive
from onelib.doubleup.engine import choices
from onelib.doubleup.engine.state import State
from onelib.doubleup.simulator.batches import CAUSES, DRAW_ROW, Batch, BatchSettings
from onelib.doubleup.simulator.house_rules import HouseRuleError, play_by, under


def play_batch(settings: BatchSettings, bots: Sequence[Bot], numbers: range) -> Batch:
    """Play the games with these numbers, given each seat's bot. Raises BotError or HouseRuleError."""
    batch = Batch.empty(numbers, settings.max_turns)
    players = [(bot_name(bot), with_rng(bot)) for bot in bots]
    draws: list[tuple[int, ...]] = []
    for row in batch.games:
        draws += _play(settings, players, row, batch)
    return batch._replace(draws=np.array(draws, DRAW_ROW))


def _play(settings: BatchSettings, players: list[tuple[str, Bot]], row: Any, batch: Batch) -> list[tuple[int, ...]]:
    """Play one game, fill in its row, and return its forced draws."""
    game = int(row["game"])
    seed = derive(settings.seed, game)
    state = start = settings.first_state(game, len(players))
    rngs = seat_rngs(seed, len(players))
    moves: list[str] = []
    held: list[int] = []  # the cards in all hands as each turn starts
    forced: list[tuple[int, ...]] = []
    drawn: Counter[str] = Counter()
    rule = settings.house_rule
    most_moves = settings.max_turns * (len(players) + 1)  # a house rule can make a turn endless
    while not state.is_over and len(moves) < most_moves:
        view = state.view()
        if not state.flipped and state.victim is None:
            if len(held) == settings.max_turns:
                break
            held.append(sum(view.counts))
        name, bot = players[view.seat]
        try:
            move = bot(view, rngs[view.seat])
        except (Exception, SystemExit) as error:
            raise BotError(name, seed, describe_error(error), Match(under(rule, start, seed), moves)) from error
        try:
            state, draws = play_by(rule, state, move, seed) if rule else state.play_with_draws(move)
        except HouseRuleError:
            raise
        except (ValueError, TypeError, AttributeError):
            match = Match(under(rule, start, seed), moves)
            raise BotError(name, seed, try_move(match, move), match) from None
        moves.append(sys.intern(str(move)))
        for seat, cause, size in draws:
            drawn[cause] += size
            if cause in CAUSES:
                forced.append((game, seat, len(held), CAUSES.index(cause), size))

    row["seed"], row["turns"], row["decisions"] = seed, len(held), len(moves)
    row["is_over"], row["winner"] = state.is_over, -1 if state.winner is None else state.winner
    row["rainbow"] = state.winner is not None and view.check(move).kind == "rainbow"
    for cause, size in drawn.items():
        row[f"drawn_{cause}"] = size
    _note_opening(start, row)
    batch.hands[: len(held)] += np.vander(held, 3, increasing=True)  # 1, the cards, and their square
    batch.moves.append(tuple(moves))
    return forced


def _note_opening(start: State, row: Any) -> None:
    view = start.view()
    kinds = choices.playable_kinds(view)
    row["opening_stuck"] = not kinds
    row["opening_rainbow"], row["opening_symbol"] = "rainbow" in kinds, "symbol" in kinds
