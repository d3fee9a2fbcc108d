"""Double Up's expert against its yardstick, and how right and how quick the review is. No seed here was trained on."""

import math
import statistics
from unittest.mock import patch

from onelib import Rng, doubleup
from onelib.core.bot_games import play_game
from onelib.core.rng import derive
from onelib.core.statistics import proportion
from onelib.doubleup import Rules, bots, studies
from onelib.doubleup.coach import losses, reviewing
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.warming import warm
from tests.benchmarks.bench_doubleup import timed
from tests.benchmarks.report import Row

SEED = 90_001
DUELS = [("strong", 2, None, 4_000), ("strong", 4, None, 3_000), ("strong", 2, 50, 100)]
DUELS += [("greedy", 2, None, 40_000), ("greedy", 4, None, 40_000)]


def duel_row(rivals, players, target, games):
    duel = studies.challenge("expert", rivals, games, players=players, rules=Rules(target=target), seed=SEED)
    goal = "55%" if (rivals, players, target) == ("strong", 2, None) else f"interval above {1 / players:.0%}"
    measure = f"Games won by expert against {rivals}, {players} players{', scoring game' * bool(target)}, seats rotated"
    return Row(measure, f"{duel.win_rate!r}; {duel.undecided} undecided", goal)


def matches(count):
    """Games of two and of four bots that make small mistakes and big ones."""
    for number in range(count):
        players, seed = 2 + number % 2 * 2, derive(SEED, number)
        yield play_game(doubleup.deal(players, seed), [bots.greedy, bots.random] * (players // 2), seed=seed)


def without_compiler(work):
    with patch.object(rollouts, "kernel", lambda: None):
        return work()


def review_rows(count=10):
    """The reference is a fresh seed, with more rollouts, for the move played and the one said to be better."""
    seconds, real, errors, found = [], {"with numba": [], "without": []}, [], []
    for match in matches(count):
        took, full = timed(lambda match=match: reviewing.review(match))
        took_small, small = timed(lambda match=match: without_compiler(lambda: reviewing.review(match)))
        seconds.append((took, took_small))
        found += [mistake.at in {each.at for each in small.mistakes} for mistake in full.mistakes if mistake.cost > 0.1]
        for name, review in zip(real, (full, small), strict=True):
            for mistake in review.mistakes:
                view = match.states[mistake.at].view()
                again = losses.loss(view, mistake.played, mistake.better, effort=50, rounds=4_000, seed=SEED)
                real[name].append(again.size > 2 * again.error)
                if review is full:
                    guess = chances(view, [mistake.played, mistake.better])
                    errors.append(guess[mistake.better] - guess[mistake.played] - again.size)
    for name, times in zip(real, zip(*seconds, strict=True), strict=True):
        yield Row(f"A review, {name}", f"median {statistics.median(times):.1f} s, worst {max(times):.1f} s", "10 s")
        share = proportion(sum(real[name]), len(real[name]), unit="mark")
        yield Row(f"Marks that a fresh seed confirms, {name}", repr(share), "none")
    yield Row("Losses over 10 points marked without too", repr(proportion(sum(found), len(found), unit="mark")), "none")
    error = math.sqrt(statistics.fmean(each**2 for each in errors))
    yield Row("The network's error on a marked loss (root mean square)", f"{error * 100:.1f} points", "none")


def turn_rows():
    views = [doubleup.deal(players, seed).view() for players in (2, 4, 12) for seed in range(4)]
    for name, work in [("Advice", doubleup.advise), ("A move by expert", lambda view: bots.expert(view, Rng(0)))]:
        seconds = [timed(lambda view=view, work=work: without_compiler(lambda: work(view)))[0] for view in views]
        result = f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s"
        yield Row(f"{name} with no compiler, 12 first hands", result, "2 s in a browser")


def run() -> list[Row]:
    warm()
    return [*(duel_row(*duel) for duel in DUELS), *review_rows(), *turn_rows()]
