"""The choices that come up in games between bots: when each one pays, and how often a bot makes it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from onelib.core.bot_games import BotError, bot_name, describe_error, play_game, try_move
from onelib.core.bots import Bot, checked_bot, with_rng
from onelib.core.checks import one_of, quote, whole_number
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, derive
from onelib.core.statistics import Estimate, if_enough, paired_difference, ratio
from onelib.core.words import counted
from onelib.doubleup.bots import BOTS, greedy, saver
from onelib.doubleup.engine.choices import matching
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.rules import Rules, checked_rules
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.pressure import describe_rules
from onelib.doubleup.simulator.rollouts import roll_out
from onelib.doubleup.simulator.simple_bots import wins
from onelib.doubleup.simulator.trials import UNFINISHED, Trials

__all__ = ["DILEMMAS", "Dilemma", "Weighing", "weigh"]

MAX_GAMES = 100_000
MAX_CASES = 20
ROLLOUTS = 60
WHENEVER = "whenever it arises"


class Dilemma(NamedTuple):
    """A question for `weigh`, as three plain functions of a view.

    when:       whether the question arises. To sort the moments into cases, return the case's words for True.
    choice:     the play in question: a function of (view) or (view, rng), as a bot is, or a built-in bot's name.
    instead_of: the same, for the play that it is weighed against.
    cases:      the order in which to list the cases, if not that of the alphabet.
    words:      what tables and charts call the two plays, if not by their functions' names.
    """

    when: Callable[[View], object]
    choice: Bot | str
    instead_of: Bot | str = "greedy"
    cases: Sequence[str] = ()
    words: Sequence[str] = ()


_SHED = ("laying it sheds no more cards", "laying it sheds 1 more", "laying it sheds at least 2 more")
_STACKS = ("a stack of 1 or 2", "a stack of 3 or 4", "a stack of 5 or more")
_RUNS = ("starting a stack", "answering a stack")


def _holds_a_wild(view: View) -> str | None:
    if "wild" not in view.kinds():
        return None
    return _SHED[min(max(len(greedy(view, Rng(0)).cards) - len(saver(view, Rng(0)).cards), 0), 2)]


def _can_answer(view: View) -> str | None:
    return _STACKS[min((view.stack - 1) // 2, 2)] if view.stack and "symbol" in view.kinds() else None


def _can_stack(view: View) -> str | None:
    return _RUNS[view.stack > 0] if "symbol" in view.kinds() else None


def _one_fewer(view: View, rng: Rng) -> Move:
    move = greedy(view, rng)
    return Move("symbol", move.cards[1:]) if move.kind == "symbol" and len(move.cards) > 1 else move


DILEMMAS = {
    "keep a wild": Dilemma(_holds_a_wild, saver, greedy, _SHED, ("keep a wild", "laying it")),
    "answer a stack": Dilemma(_can_answer, greedy, lambda view: "draw", _STACKS, ("answer a stack", "drawing it")),
    "hold a symbol back": Dilemma(_can_stack, _one_fewer, greedy, _RUNS, ("hold a symbol back", "laying them all")),
}


def checked_dilemma(choice: object) -> Dilemma:
    """The dilemma itself, or ours of that name."""
    if isinstance(choice, str):
        return DILEMMAS[one_of("choice", choice, list(DILEMMAS))]
    if not isinstance(choice, Dilemma) or not callable(choice.when):
        raise ValueError(f"choice must be a Dilemma(when, choice, instead_of) of three functions, not {quote(choice)}.")
    if not isinstance(choice.cases, list | tuple):
        raise ValueError(f"cases must list the words that when returns, not {quote(choice.cases)}.")
    if not isinstance(choice.words, list | tuple) or len(choice.words) not in (0, 2):
        raise ValueError(f"words must be a pair, one for each play, not {quote(choice.words)}.")
    return choice


@dataclass(frozen=True)
class Weighing:
    """For each case, how much the choice adds to the player's chance of winning. `note` describes the sample."""

    choice: str
    instead_of: str
    gains: dict[str, Estimate]
    note: str
    players: int

    @property
    def table(self) -> pd.DataFrame:
        """A row for each case, in words."""
        rows = [
            (f"{self.choice}?", case, self.players, gain.verdict("yes", "no"), gain.brief, gain.n)
            for case, gain in self.gains.items()
        ]
        columns = ["Should you…", "When", "Players", "Answer", "Change in your chance of winning", "Games"]
        return pd.DataFrame(rows, columns=columns).set_index(columns[:2])


class _Moment(NamedTuple):
    """A decision in a game between bots. A function that fails there is reported as a bot would be."""

    match: Match[State]
    place: int
    seed: int

    def ask(self, function: Bot, rng: Rng) -> Any:
        try:
            return with_rng(function)(self.match.states[self.place].view(), rng)
        except (Exception, SystemExit) as error:
            raise self._failure(function, describe_error(error)) from error

    def move_of(self, bot: Bot, rng: Rng) -> Move:
        if reason := try_move(trial := Match(self.match.states[self.place]), self.ask(bot, rng)):
            raise self._failure(bot, reason)
        return cast(Move, trial.moves[0])

    def _failure(self, function: Bot, reason: str) -> BotError:
        return BotError(bot_name(function), self.seed, reason, Match(self.match.start, self.match.moves[: self.place]))


def _decisions(bot: Bot, players: int, rules: Rules | None, seed: int) -> Iterator[tuple[_Moment, View, Move]]:
    """Each decision of one game with this bot in every seat, but for wins at once: what it saw, and what it played."""
    match = play_game(deal(players, seed, rules), [bot] * players, seed=seed)
    for place, (state, move) in enumerate(zip(match.states, match.moves, strict=False)):
        if not wins(view := state.view(), move if bot is greedy else greedy(view, Rng(0))):
            yield _Moment(match, place, seed), view, move


def weigh(
    choice: str | Dilemma,
    games: int = 800,
    *,
    players: int = 4,
    rules: Rules | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Weighing:
    """Weigh one of DILEMMAS, or a Dilemma of your own, in games between greedy bots.

    There is no dilemma where a play wins at once, or where the two plays are the same. Each game gives at most one
    moment to each case, its first, so the game is the sample. From that moment both plays meet the same imagined
    hidden cards, and greedy bots finish the game. Raises BotError if a function fails or plays illegally.

    >>> weigh("answer a stack", games=100).gains["a stack of 1 or 2"].verdict("pays", "costs")
    'pays'
    >>> throw = Dilemma(when=lambda view: view.victim is not None, choice="greedy", instead_of=lambda view: "pass")
    >>> list(weigh(throw, games=10).gains)
    ['whenever it arises']
    """
    when, one, other, cases, words = checked_dilemma(choice)
    bots = [checked_bot(play, BOTS) for play in (one, other)]
    rules, games = checked_rules(rules), whole_number("games", games, 1, MAX_GAMES)
    players = rules.check_players(players)
    chances: dict[str, list[tuple[float, float]]] = defaultdict(list)
    tried = unfinished = 0
    with progress_bar(games, "Weighing", unit="game", delay=1.0 if progress else math.inf) as bar:
        for game in range(games):
            game_seed = derive(seed, game)
            rng, seen = Rng(derive(game_seed, players)), set()
            for moment, view, _ in _decisions(greedy, players, rules, game_seed):
                found = moment.ask(when, rng)
                if not found or (case := found if isinstance(found, str) else WHENEVER) in seen:
                    continue
                luck = rng.next()  # the same for both, so that they differ only where they disagree
                moves = [moment.move_of(bot, Rng(luck)) for bot in bots]
                if moves[0] != moves[1]:
                    seen.add(case)
                    first, second = roll_out(Trials(view, moves, rng.next(), ROLLOUTS))
                    chances[case].append((first.count(view.seat) / len(first), second.count(view.seat) / len(first)))
                    tried, unfinished = tried + 2 * len(first), unfinished + (first + second).count(UNFINISHED)
            if len(chances) > MAX_CASES:
                raise ValueError(f"when has given more than the limit of {MAX_CASES} cases. Group some together.")
            bar.update()
    gains = {
        case: if_enough(paired_difference(*zip(*chances[case], strict=True), percent=True))
        for case in (*cases, *sorted(chances))
        if case in chances
    }
    note = (
        f"Moments from {counted(games, 'game')} of {players} greedy bots, seed {seed}, played on both ways "
        f"({counted(tried, 'rollout')}, {unfinished:,} unfinished). {describe_rules(rules)}"
    )
    words = words or list(map(_words_for, bots, ("make the first play", "the second play")))
    return Weighing(words[0], words[1], gains, note, players)


def _words_for(bot: Bot, nameless: str) -> str:
    name = bot_name(bot)
    return nameless if name == "lambda" else f"play as {name} does" if bot in BOTS.values() else name.replace("_", " ")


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
    counts = np.zeros((len(HABITS), len(bots), 2, whole_number("games", games, 1, MAX_GAMES)))  # shown, and chances
    for game in range(games):
        rng = Rng(derive(seed, game))
        for moment, view, played in _decisions(player, players, rules, derive(seed, game)):
            for column, move in enumerate([*(moment.move_of(bot, rng) for bot in asked), played]):
                for row, habit in enumerate(HABITS.values()):
                    if (shown := habit(view, move)) is not None:
                        counts[row, column, :, game] += shown, 1
    table = [[if_enough(ratio(*each, percent=True)) for each in row] for row in counts]
    return pd.DataFrame(table, index=list(HABITS), columns=[bot_name(bot) for bot in bots])
