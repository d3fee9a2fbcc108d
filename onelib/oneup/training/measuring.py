"""How often a bot errs, and how many mistakes the review finds, judged by the exact tables."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from time import process_time

from onelib.core.bot_games import play_game
from onelib.core.bots import Bot
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng
from onelib.core.statistics import Estimate, ratio
from onelib.oneup import bots
from onelib.oneup.analysis import evaluate
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import start
from onelib.oneup.engine.state import State
from onelib.oneup.reviewing import review
from onelib.oneup.search.evaluation import Evaluation, won
from onelib.oneup.search.placements import PLACEMENTS
from onelib.oneup.search.shape import ONE_UP
from onelib.oneup.turns import Turn, turns_of

LAST_ROUND = 9
REVIEWED = (bots.strong, bots.strong), (bots.medium, bots.strong), (bots.strong, bots.medium)

Tally = Counter[str]


def game(players: Sequence[Bot], seed: int) -> Match[State]:
    """A game from a random set-up, to the end of the last round."""
    set_up = play_game(start(), [bots.random] * 2, seed=seed, max_moves=PLACEMENTS).state
    return play_game(set_up, players, seed=seed, max_moves=ONE_UP.moves_before(LAST_ROUND + 1))


def _left_by(turn: Turn) -> Evaluation:
    """How the turn leaves its player."""
    following = evaluate(turn.end)
    return following if turn.end.to_move == turn.state.to_move else following.flipped


def _is_error(turn: Turn) -> bool:
    return _left_by(turn).share < evaluate(turn.state).share


def _delays_a_win(turn: Turn) -> bool:
    """Whether it let a win this turn or next go, and yet kept a later one."""
    before, left = evaluate(turn.state), _left_by(turn)
    return bool(left.win) and not turn.end.is_over and (before == won(1) or (before == won(2) and left != won(1)))


def errors(name: str, seed: int) -> Tally:
    """The bot against itself. A turn counts if it had a win or a draw to throw away, and no win at once to take."""
    seconds = []

    def timed(state: State, rng: Rng) -> Move:
        began, move = process_time(), bots.BOTS[name](state, rng)
        seconds.append(process_time() - began)
        return move

    match = game([timed, timed], seed)
    turns, first = list(turns_of(match)), evaluate(match.start)
    times = [sum(seconds[turn.at :][: len(turn.line)]) for turn in turns]
    is_won_in_time = first.win and (first.turns or 0) <= LAST_ROUND
    return Counter(
        errors=sum(map(_is_error, turns)),
        chances=sum(not (known := evaluate(turn.state)).loss and known != won() for turn in turns),
        won_starts=int(is_won_in_time),
        converted=int(is_won_in_time and match.state.winner == 0),
        milliseconds=round(1000 * sum(times)),
        slow=sum(time > 1 for time in times),
        turns=len(turns),
    )


def marks(seed: int) -> Tally:
    """The review without the tables, against the turns that really changed the result.

    A mark that rightly says that a win was delayed is counted apart, as neither real nor false.
    """
    match = game(REVIEWED[seed % len(REVIEWED)], seed)
    real, delays = ({turn.at for turn in turns_of(match) if test(turn)} for test in (_is_error, _delays_a_win))
    began = process_time()
    marked = review(match, tables=False).mistakes
    return Counter(
        real=len(real),
        marked=sum(mistake.at not in delays for mistake in marked),
        delays=sum(mistake.at in delays for mistake in marked),
        found=sum(mistake.at in real for mistake in marked),
        proved=sum(mistake.proved for mistake in marked),
        wrongly_proved=sum(mistake.proved and mistake.at not in real for mistake in marked),
        milliseconds=round(1000 * (process_time() - began)),
    )


def bot_report(name: str, seeds: range) -> str:
    """Intervals are 95%, and take each game as one sample."""
    tallies = _tallies(partial(errors, name), seeds)
    return (
        f"{name} throws away a win or a draw in {_share(tallies, 'errors', 'chances')}.\n"
        f"It converts starts won by round {LAST_ROUND} in {_share(tallies, 'converted', 'won_starts')}.\n"
        f"It takes {_total(tallies, 'milliseconds') / _total(tallies, 'turns'):.0f} ms of CPU a turn, "
        f"and over a second in {_share(tallies, 'slow', 'turns')}."
    )


def review_report(seeds: range) -> str:
    tallies = _tallies(marks, seeds)
    times = [tally["milliseconds"] for tally in tallies]
    return (
        f"The review finds {_share(tallies, 'found', 'real')}.\n"
        f"Its marks are real in {_share(tallies, 'found', 'marked')}.\n"
        f"It also marks {_total(tallies, 'delays')} turns that only delayed a win.\n"
        f"It calls {_total(tallies, 'proved')} proved, {_total(tallies, 'wrongly_proved')} of them wrongly.\n"
        f"It takes {sum(times) / len(times):.0f} ms of CPU a game, and at most {max(times)}."
    )


def _tallies(measure: Callable[[int], Tally], seeds: range) -> list[Tally]:
    tallies = []
    with progress_bar(len(seeds), "Measuring", unit="game") as bar:
        for seed in seeds:
            tallies.append(measure(seed))
            bar.update()
    return tallies


def _total(tallies: list[Tally], what: str) -> int:
    return sum(tally[what] for tally in tallies)


def _share(tallies: list[Tally], part: str, whole: str) -> str:
    share: Estimate = ratio(*([tally[what] for tally in tallies] for what in (part, whole)), percent=True)
    return f"{_total(tallies, part):,} of {_total(tallies, whole):,}: {share}"
