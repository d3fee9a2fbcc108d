"""How well Double Up's coach and expert play, and how right and how quick the review is. No seed here was tuned on."""

import statistics
from unittest.mock import patch

from onelib import doubleup
from onelib.core.bot_games import play_game
from onelib.core.rng import derive
from onelib.core.statistics import mean, proportion
from onelib.doubleup import Rules, bots, reviewing, studies
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.judge import Judge
from onelib.doubleup.warming import warm
from tests.benchmarks.bench_doubleup import timed
from tests.benchmarks.report import Row

SEED = 90_001
DUELS = [("strong", 2, None, 4_000), ("strong", 4, None, 3_000), ("strong", 2, 50, 100)]
DUELS += [("greedy", 2, None, 40_000), ("greedy", 4, None, 40_000)]


def duel_row(rivals, players, target, games):
    duel = studies.challenge("expert", rivals, games, players=players, rules=Rules(target=target), seed=SEED)
    measure = f"Games won by expert against {rivals}, {players} players{', scoring game' * bool(target)}, seats rotated"
    return Row(measure, f"{duel.win_rate!r}; {duel.undecided} undecided")


def coach_share(number):
    """The share that `coach`, which plays what Hint says, wins of one deal played from both seats against expert."""
    seed, seatings = derive(SEED, number), ([bots.coach, bots.expert], [bots.expert, bots.coach])
    winners = [play_game(doubleup.deal(2, seed), seats, seed=seed).state.winner for seats in seatings]
    return ((winners[0] == 0) + (winners[1] == 1)) / 2


def coach_row(deals=2_000):
    share = mean([coach_share(number) for number in range(deals)], percent=True, unit="deal")
    return Row("Games won by following Hint against expert, 2 players, each deal from both seats", repr(share))


def without_compiler(work):
    with patch.object(rollouts, "kernel", lambda: None):
        return work()


def review(match):
    return reviewing.review(match, lambda done, total: None, lambda mistake: None)


def is_confirmed(match, mistake):
    """Whether the better move also wins more of 4,000 whole games between experts, on a fresh seed."""
    view = match.states[mistake.at].view()
    trials = Judge(view).trials([mistake.better, mistake.played], SEED, 4_000)._replace(effort=50)
    gains = [(one == view.seat) - (other == view.seat) for one, other in zip(*rollouts.roll_out(trials), strict=True)]
    return mean(gains).low > 0


def review_rows(count=10):
    """In games of two and of four bots that make small mistakes and big ones."""
    tables = [([bots.greedy, bots.random] * (1 + number % 2), derive(SEED, number)) for number in range(count)]
    matches = [play_game(doubleup.deal(len(seats), seed), seats, seed=seed) for seats, seed in tables]
    seats = [bots.greedy, bots.saver, bots.stacker, bots.expert]
    long = [play_game(doubleup.deal(4, seed, Rules(target=200)), seats, seed=seed) for seed in range(SEED, SEED + 3)]
    for name, work in [("with numba", review), ("without", lambda match: without_compiler(lambda: review(match)))]:
        seconds, reviews = zip(*(timed(lambda match=match, work=work: work(match)) for match in matches), strict=True)
        yield Row(f"A review, {name}", f"median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s")
        real = [is_confirmed(each.match, mistake) for each in reviews for mistake in each.mistakes]
        share = proportion(sum(real), len(real), unit="mark")
        yield Row(f"Marks that whole games on a fresh seed confirm, {name}", repr(share))
        for match in long:
            took, found = timed(lambda match=match, work=work: work(match))
            result = f"{took:.1f} s for {len(match.moves):,} moves and {len(found.mistakes)} marks"
            yield Row(f"A review of a four-player game to 200, {name}", result)


def advice_rows():
    views = [doubleup.deal(players, derive(SEED, seed)).view() for players in (2, 4, 12) for seed in range(8)]
    plain = lambda view: without_compiler(lambda: doubleup.advise(view))  # noqa: E731
    for name, work in [("with numba", doubleup.advise), ("without", plain)]:
        seconds = [timed(lambda view=view, work=work: work(view))[0] for view in views]
        result = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
        yield Row(f"Advice on {len(views)} first hands of 2, 4 and 12 players, {name}", result)


def run() -> list[Row]:
    warm()
    return [coach_row(), *(duel_row(*duel) for duel in DUELS), *review_rows(), *advice_rows()]
