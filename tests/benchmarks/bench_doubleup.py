"""Double Up's two engines beside their peers, how `simulate` grows, and the adviser."""

import multiprocessing
import runpy
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

from onelib import Rng, doubleup
from onelib.core.statistics import proportion
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.warming import warm
from tests.benchmarks.report import Row, peak_megabytes

ROUNDS = 7
STRONG_GAMES = 600


def timed(work):
    """CPU seconds, and what the work returned."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def rates(*works, turns=ROUNDS):
    """The median decisions a second of each. They take turns, so that a busy moment slows all alike."""
    rounds = [[decisions / seconds for seconds, decisions in map(timed, works)] for _ in range(turns)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def compiled_rows():
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": 4})

    def play():
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
        for seed in range(2_000):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            yield state

    # The same games are played each time, so counting their decisions can stay out of the timing.
    decisions = sum(action.player >= 0 for state in play() for action in state.full_history())

    def open_spiel():
        for _ in play():
            pass
        return decisions

    ours, theirs = rates(lambda: doubleup.simulate(40_000, bots="random").games.decisions.sum(), open_spiel)
    result = f"{ours / 1e6:.1f} million decisions/s against {theirs / 1e6:.1f} million: {ours / theirs:.1f} times"
    yield Row("`simulate`, 4 random bots, tables included, against OpenSpiel `crazy_eights`", result)


def readable_rows():
    import rlcard

    # Importing the package `rlcard.agents` runs pip, which a uv environment lacks.
    agent = runpy.run_path(str(Path(rlcard.__file__).with_name("agents") / "random_agent.py"))["RandomAgent"]
    env = rlcard.make("uno", config={"seed": 0})
    env.set_agents([agent(env.num_actions)] * env.num_players)

    def uno():
        before = env.timestep
        for _ in range(20):
            env.run(is_training=True)  # the quicker of its two modes
        return env.timestep - before

    seeds = count()

    def play(bot):
        decisions, rng = 0, Rng(0)
        for seed in islice(seeds, 50):
            state = doubleup.deal(4, seed)
            while not state.is_over:
                state = state.play(bot(state.view(), rng))
                decisions += 1
        return decisions

    def list_every_move(view, rng):
        return rng.choice(view.legal_moves())

    ours, listing, theirs = rates(lambda: play(doubleup.bots.random), lambda: play(list_every_move), uno, turns=41)
    for measure, rate in [
        ("Readable engine, random bots, against RLCard UNO `env.run`", ours),
        ("The same, with bots that list every legal move first", listing),
    ]:
        yield Row(measure, f"{rate:,.0f} decisions/s against {theirs:,.0f}: {rate / theirs:.2f} times")


def cost_of(games):
    """Seconds, the megabytes that the run adds to the process's peak, and that peak."""
    doubleup.simulate(1)
    before = peak_megabytes()
    seconds, _ = timed(lambda: doubleup.simulate(games, progress=False))
    return seconds, peak_megabytes() - before, peak_megabytes()


def growth_rows():
    seconds = statistics.median(timed(lambda: doubleup.simulate(20_000))[0] for _ in range(ROUNDS))
    yield Row("20,000 games, 4 greedy bots", f"{seconds:.2f} s")
    for games in (100_000, 1_000_000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            seconds, added, peak = fresh.submit(cost_of, games).result()
        result = f"{seconds:.2f} s; {added:.0f} MB added, {peak:.0f} MB in all"
        yield Row(f"{games:,} games, 4 greedy bots", result)


def adviser_rows():
    big_deck = (DEFAULT_DECK * 19)[:2_000]
    cases = {
        "40 first hands, 4 players": [doubleup.deal(4, seed) for seed in range(40)],
        "scoring game, 12 players": [doubleup.deal(12, seed, doubleup.Rules(target=50)) for seed in range(3)],
        "2,000 cards, hands of 900": [
            doubleup.deal(2, seed, doubleup.Rules(deck=big_deck, hand_size=900)) for seed in range(3)
        ],
    }
    for name, states in cases.items():
        seconds = [timed(lambda state=state: doubleup.advise(state.view()))[0] for state in states]
        yield Row(f"Adviser: {name}", f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")

    for players in (2, 4):
        wins, each = 0, STRONG_GAMES // players
        for seat in range(players):
            bots = ["strong" if other == seat else "greedy" for other in range(players)]
            wins += doubleup.simulate(each, players, bots, seed=seat, progress=False).games.winner.eq(seat).sum()
        measure = f"Games won by strong against greedy, {players} players, seats rotated"
        yield Row(measure, repr(proportion(wins, each * players)))


def run() -> list[Row]:
    warm()
    return [*compiled_rows(), *readable_rows(), *growth_rows(), *adviser_rows()]
