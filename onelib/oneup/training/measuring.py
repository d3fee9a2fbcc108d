"""How often a bot errs, and how many mistakes the review finds, judged by the exact tables."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from time import process_time

from onelib.core.bot_games import play_game
from onelib.core.match import Match
from onelib.core.progress_bars import progress_bar
from onelib.core.statistics import Estimate, ratio
from onelib.oneup import bots
from onelib.oneup.coach.advice import prospect_of
from onelib.oneup.coach.reviewing import review, turns_of
from onelib.oneup.engine.positions import start
from onelib.oneup.engine.state import State
from onelib.oneup.search.evaluation import won
from onelib.oneup.search.placements import PLACEMENTS
from onelib.oneup.search.shape import ONE_UP

LAST_ROUND = 9
REVIEWED = (("strong", "strong"), ("medium", "strong"), ("strong", "medium"))

Tally = Counter[str]


def game(names: Sequence[str], seed: int) -> Match[State]:
    """A game from a random set-up, to the end of the last round."""
    set_up = play_game(start(), [bots.random] * 2, seed=seed, max_moves=PLACEMENTS).state
    players = [bots.BOTS[name] for name in names]
    return play_game(set_up, players, seed=seed, max_moves=ONE_UP.moves_before(LAST_ROUND + 1))


def errors(name: str, seed: int) -> Tally:
    """The bot against itself. A turn counts if it had a win or a draw to throw away, and no win at once to take."""
    began = process_time()
    match = game([name, name], seed)
    turns, seconds = list(turns_of(match)), process_time() - began
    first = prospect_of(match.start)
    is_won_in_time = first.win and (first.turns or 0) <= LAST_ROUND
    return Counter(
        errors=sum(mistake.proved for mistake in review(match).mistakes),
        chances=sum(not (known := prospect_of(turn.state)).loss and known != won() for turn in turns),
        won_starts=int(is_won_in_time),
        converted=int(is_won_in_time and match.state.winner == 0),
        milliseconds=round(1000 * seconds),
        turns=len(turns),
    )


def marks(seed: int) -> Tally:
    """The review without the tables, against the turns that really changed the result."""
    match = game(REVIEWED[seed % len(REVIEWED)], seed)
    real = {mistake.at for mistake in review(match).mistakes if mistake.proved}
    began = process_time()
    marked = review(match, tables=False).mistakes
    return Counter(
        real=len(real),
        marked=len(marked),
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
        f"It takes {_total(tallies, 'milliseconds') / _total(tallies, 'turns'):.0f} ms of CPU a turn."
    )


def review_report(seeds: range) -> str:
    tallies = _tallies(marks, seeds)
    times = [tally["milliseconds"] for tally in tallies]
    return (
        f"The review finds {_share(tallies, 'found', 'real')}.\n"
        f"Its marks are real in {_share(tallies, 'found', 'marked')}.\n"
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
