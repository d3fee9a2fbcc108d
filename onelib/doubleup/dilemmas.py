"""The choices that come up in games between bots: when each one pays, and how often a bot makes it."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from onelib.core.bot_games import bot_name, play_game
from onelib.core.bots import Bot, checked_bot, with_rng
from onelib.core.checks import one_of, quote, whole_number
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, derive
from onelib.core.statistics import Estimate, if_enough, paired_difference, ratio
from onelib.core.words import counted
from onelib.doubleup.bots import BOTS, greedy, saver
from onelib.doubleup.engine.choices import matching
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.engine.view import View
from onelib.doubleup.pressure import describe_rules
from onelib.doubleup.simulator.picks import biggest_move
from onelib.doubleup.simulator.rollouts import roll_out
from onelib.doubleup.simulator.simple_bots import wins
from onelib.doubleup.simulator.trials import UNFINISHED, Trials

__all__ = ["DILEMMAS", "Weighing", "weigh"]

MAX_GAMES = 100_000
ROLLOUTS = 60


class Choice(NamedTuple):
    """Two plays that are open at once. `case` sorts the moment into a group, counted from 0."""

    case: int
    move: Move
    instead_of: Move


def _keep_a_wild(view: View, rng: Rng) -> Choice | None:
    # The same generator makes the two bots differ only where a wild is at stake.
    keep, spend = saver(view, Rng(rng.state)), greedy(view, rng)
    return None if keep == spend else Choice(len(spend.cards) - len(keep.cards), keep, spend)


def _answer_a_stack(view: View, rng: Rng) -> Choice | None:
    if not view.stack or "symbol" not in view.kinds():
        return None
    answer = biggest_move(view, "symbol", rng)
    return None if len(answer.cards) == len(view.hand) else Choice((view.stack - 1) // 2, answer, Move("draw"))


def _hold_a_symbol_back(view: View, rng: Rng) -> Choice | None:
    move = greedy(view, rng)
    if move.kind != "symbol" or not 1 < len(move.cards) < len(view.hand):
        return None
    return Choice(min(view.stack, 1), Move("symbol", move.cards[1:]), move)


class Dilemma(NamedTuple):
    find: Callable[[View, Rng], Choice | None]
    instead_of: str
    cases: tuple[str, ...]  # the last takes in all later ones


DILEMMAS = {
    "keep a wild": Dilemma(
        _keep_a_wild,
        "laying it",
        ("laying it sheds no more cards", "laying it sheds 1 more", "laying it sheds at least 2 more"),
    ),
    "answer a stack": Dilemma(
        _answer_a_stack, "drawing it", ("a stack of 1 or 2", "a stack of 3 or 4", "a stack of 5 or more")
    ),
    "hold a symbol back": Dilemma(_hold_a_symbol_back, "laying them all", ("starting a stack", "answering a stack")),
}


@dataclass(frozen=True)
class Weighing:
    """For each case, how much the choice adds to the player's chance of winning. `note` describes the sample."""

    choice: str
    instead_of: str
    gains: dict[str, Estimate]
    note: str
    players: int


def _decisions(bot: Bot, players: int, rules: Rules | None, seed: int) -> list[tuple[View, Move]]:
    """Each decision of one game with this bot in every seat: what it saw, and what it played."""
    match = play_game(deal(players, seed, rules), [bot] * players, seed=seed)
    return [(state.view(), move) for state, move in zip(match.states, match.moves, strict=False)]


def weigh(
    choice: str, games: int = 800, *, players: int = 4, rules: Rules | None = None, seed: int = 0, progress: bool = True
) -> Weighing:
    """Weigh one of DILEMMAS in games between greedy bots. A play that wins at once is no dilemma.

    Each game gives at most one moment to each case, its first, so the game is the sample. From that moment both
    plays meet the same imagined hidden cards, and greedy bots finish the game.

    >>> weigh("answer a stack", games=100).gains["a stack of 1 or 2"].verdict("pays", "costs")
    'pays'
    """
    find, instead_of, cases = DILEMMAS[one_of("choice", choice, list(DILEMMAS))]
    rules, games = checked_rules(rules), whole_number("games", games, 1, MAX_GAMES)
    players = rules.check_players(players)
    chances: dict[int, list[tuple[float, float]]] = defaultdict(list)
    tried = unfinished = 0
    with progress_bar(games, "Weighing", unit="game", delay=1.0 if progress else math.inf) as bar:
        for game in range(games):
            game_seed = derive(seed, game)
            rng, seen = Rng(derive(game_seed, players)), set()
            for view, _ in _decisions(greedy, players, rules, game_seed):
                if (found := find(view, rng)) and (case := min(found.case, len(cases) - 1)) not in seen:
                    seen.add(case)
                    moves = [found.move, found.instead_of]
                    first, second = roll_out(Trials(view, moves, rng.next(), ROLLOUTS))
                    chances[case].append((first.count(view.seat) / len(first), second.count(view.seat) / len(first)))
                    tried, unfinished = tried + 2 * len(first), unfinished + (first + second).count(UNFINISHED)
            bar.update()
    gains = {
        cases[case]: if_enough(paired_difference(*zip(*chances[case], strict=True), percent=True))
        for case in sorted(chances)
    }
    note = (
        f"Moments from {counted(games, 'game')} of {players} greedy bots, seed {seed}, played on both ways "
        f"({counted(tried, 'rollout')}, {unfinished:,} unfinished). {describe_rules(rules)}"
    )
    return Weighing(choice, instead_of, gains, note, players)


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
        rng = Rng(derive(seed, game))
        for view, played in _decisions(player, players, rules, derive(seed, game)):
            if wins(view, greedy(view, rng)):
                continue
            for column, move in enumerate([*(view.check(bot(view, rng)) for bot in others), played]):
                for row, habit in enumerate(HABITS.values()):
                    if (shown := habit(view, move)) is not None:
                        counts[row, column, :, game] += shown, 1
    table = [[if_enough(ratio(*each, percent=True)) for each in row] for row in counts]
    return pd.DataFrame(table, index=list(HABITS), columns=[bot_name(bot) for bot in bots])
