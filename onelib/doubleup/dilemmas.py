"""When does a choice pay? Find the moments in real games that offer it, and play each on both ways."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from onelib.core.bot_games import play_game
from onelib.core.checks import one_of, whole_number
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, derive
from onelib.core.statistics import Estimate, if_enough, paired_difference
from onelib.core.words import counted
from onelib.doubleup.bots import greedy, saver
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.engine.view import View
from onelib.doubleup.pressure import describe_rules
from onelib.doubleup.simulator.picks import biggest_move
from onelib.doubleup.simulator.rollouts import roll_out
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


def weigh(
    choice: str, games: int = 800, *, players: int = 4, rules: Rules | None = None, seed: int = 0, progress: bool = True
) -> Weighing:
    """Weigh one of DILEMMAS in games between greedy bots. A play that wins at once is no dilemma.

    Each game gives at most one moment to each case, its first, so the game is the sample. From that moment both
    plays meet the same imagined hidden cards, and greedy bots finish the game.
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
            for state in play_game(deal(players, game_seed, rules), [greedy] * players, seed=game_seed).states[:-1]:
                view = state.view()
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
