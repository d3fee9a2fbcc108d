"""What one bot does differently from another, counted at the same moments in real games."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from onelib.core.bot_games import bot_name, play_game
from onelib.core.bots import Bot, checked_bot, with_rng
from onelib.core.checks import quote, whole_number
from onelib.core.rng import Rng, derive
from onelib.core.statistics import if_enough, ratio
from onelib.doubleup.bots import BOTS, greedy
from onelib.doubleup.engine.choices import matching
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.simple_bots import wins

MAX_GAMES = 100_000


def _lays_a_wild(view: View, move: Move) -> bool | None:
    plain = view._replace(hand=tuple(card for card in view.hand if not card.wild))
    has_choice = "wild" in view.kinds() and not {"flip", "rainbow"}.issuperset(plain.kinds())
    return any(card.wild for card in move.cards) if has_choice else None


def _keeps_a_symbol(view: View, move: Move) -> bool | None:
    held = len(matching(view, "symbol"))
    return len(move.cards) < held if move.kind == "symbol" and held > 1 else None


def _lays_a_tens_card(view: View, move: Move) -> bool | None:
    kinds = view.kinds()
    return move.kind == "tens" if "tens" in kinds and {"color", "number", "symbol", "sum"} & set(kinds) else None


def _ends_a_sum_low(view: View, move: Move) -> bool | None:
    numbers = [card.number for card in move.cards]
    return numbers[-1] == min(numbers) if move.kind == "sum" and len(set(numbers)) > 1 else None


def _names_it_low(view: View, move: Move) -> bool | None:
    return move.cards[0].number <= 2 if move.kind in ("wild", "name") and not view.rule.tens else None


# Each says whether a move shows the habit, or None if the question does not arise.
HABITS: dict[str, Callable[[View, Move], bool | None]] = {
    "lays a wild when it has another play": _lays_a_wild,
    "keeps one back when it could lay several symbols": _keeps_a_symbol,
    "puts a 1 in front when it has another play": _lays_a_tens_card,
    "ends a sum on its lowest card": _ends_a_sum_low,
    "names a wild 1 or 2": _names_it_low,
}


def habits(
    bots: Sequence[Bot | str] = ("greedy", "expert"),
    games: int = 200,
    *,
    players: int = 2,
    rules: Rules | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """How often each bot shows each habit when it has the chance: a row a habit, a column of estimates a bot.

    The last bot plays the games, and the others are asked what they would have done. Wins at once are left out.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence) or not bots:
        raise ValueError(f'bots must list one or more bots, such as ["greedy", "expert"], not {quote(bots)}.')
    *asked, player = (checked_bot(bot, BOTS) for bot in bots)
    others = [with_rng(bot) for bot in asked]
    counts = np.zeros((len(HABITS), len(bots), 2, whole_number("games", games, 1, MAX_GAMES)))  # shown, and chances
    for game in range(games):
        start = deal(players, game_seed := derive(seed, game), rules)
        match, rng = play_game(start, [player] * players, seed=game_seed), Rng(game_seed)
        for state, played in zip(match.states, match.moves, strict=False):
            if wins(view := state.view(), greedy(view, rng)):
                continue
            for column, move in enumerate([*(view.check(bot(view, rng)) for bot in others), played]):
                for row, habit in enumerate(HABITS.values()):
                    if (shown := habit(view, move)) is not None:
                        counts[row, column, :, game] += shown, 1
    table = [[if_enough(ratio(*each, percent=True)) for each in row] for row in counts]
    return pd.DataFrame(table, index=list(HABITS), columns=[bot_name(bot) for bot in bots])
