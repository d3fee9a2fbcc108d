"""How far real play departs from the counted odds, and how quick a forecast is. No seed here was tuned on."""

import statistics
from collections import defaultdict
from dataclasses import replace

import numpy as np

from onelib import Rng, doubleup
from onelib.core.rng import derive
from onelib.core.statistics import ratio
from onelib.doubleup.forecasts import hint
from onelib.doubleup.warming import warm
from tests.benchmarks.bench_coach_doubleup import without_compiler
from tests.benchmarks.bench_doubleup import timed
from tests.benchmarks.report import Row

SEED = 90_002


def claims(state, move):
    """For a lay: what is claimed, its counted chance, and whether the real hands bear it out."""
    odds, after = doubleup.odds_after(state.view(), move), state.play(move)
    while after.victim is not None:
        after = after.play("pass")
    if after.is_over:
        return
    if not after.stack:
        yield "the next player is stuck", odds.next_stuck, after.view().kinds() == ["flip"]
        return
    rivals = [(state.to_move + step) % state.players for step in range(1, state.players)]
    can = ["symbol" in replace(after, to_move=seat).view().kinds() for seat in rivals]
    stack = "a stack passed on" if state.stack else "a new stack"
    yield f"the next player can answer {stack}", odds.next_answers, can[0]
    if state.players > 2:
        yield f"every rival can answer {stack}", odds.comes_back, all(can)
    if not state.stack:
        does = doubleup.bots.expert(after.view(), Rng(0)).kind == "symbol"
        yield "the next player does answer a new stack", odds.next_answers, does


def departure_rows(players, games=1_000):
    run = doubleup.simulate(games, players, "expert", seed=SEED)
    sums = defaultdict(lambda: np.zeros((3, games)))
    for game in range(games):
        match = run.match(game)
        for state, move in zip(match.states, match.moves, strict=False):
            if move.cards and move.kind not in ("name", "double-up"):
                for claim, chance, happened in claims(state, move):
                    sums[claim][:, game] += 1, float(chance), happened
    for claim, (plays, counted, real) in sorted(sums.items()):
        result = f"counted {counted.sum() / plays.sum():.1%}, real {ratio(real, plays, percent=True)!r}"
        yield Row(f"{players} experts: {claim}", f"{result}; {plays.sum():,.0f} plays")


def speed_rows():
    for players in (2, 4, 12):
        views = [doubleup.deal(players, derive(SEED, seed)).view() for seed in range(8)]
        works = {
            "A forecast and its chart": lambda view: doubleup.forecast(view).chart().png(),
            "A forecast of six plays of your own": lambda view: doubleup.forecast(view, [*view.legal_moves()][-6:]),
            "Hint without numba": lambda view: without_compiler(lambda: hint(view)),
        }
        for name, work in works.items():
            seconds = [timed(lambda view=view, work=work: work(view))[0] for view in views]
            result = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
            yield Row(f"{name}, {len(views)} first hands of {players} players", result)


def run() -> list[Row]:
    warm()
    doubleup.forecast(doubleup.deal().view()).chart().png()  # loads matplotlib
    return [*departure_rows(2), *departure_rows(4), *speed_rows()]
