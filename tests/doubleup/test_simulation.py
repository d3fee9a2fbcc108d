import _thread
import itertools
import random
import signal
import threading
import time

import joblib
import pandas as pd
import pytest

from onelib import Rng, doubleup, records
from onelib.core.bot_games import BotError, play_game
from onelib.core.rng import derive
from onelib.doubleup import Rules, bots, simulate
from onelib.doubleup.simulation import MAX_GAMES, MAX_TURNS
from onelib.doubleup.simulator import batches
from onelib.doubleup.warming import warm
from tests.doubleup.setups import SIMPLE_BOTS, random_setup, random_states

TABLES = ("games", "draws", "hand_sizes")


def assert_same(first, second):
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(first, table), getattr(second, table), check_exact=True)


def first_move(view):
    return str(next(view.legal_moves()))


@pytest.mark.parametrize("seed", range(8))
def test_the_tables_say_what_happens_in_the_saved_records(seed):
    rules, players = random_setup(seed)
    result = simulate(8, players, (SIMPLE_BOTS * 3)[:players], rules, seed, max_turns=30)
    draws, sizes = [], []
    for row in result.games.itertuples():
        match, turn = records.loads(records.dumps(result.match(row.game))), 0
        assert match.start == doubleup.deal(players, row.seed, rules)
        for state, move in zip(match.states, match.moves, strict=False):
            if move.kind not in ("name", "double-up", "pass"):
                turn += 1
                sizes.append((turn, sum(map(len, state.hands)) / players))
            draws += [(row.game, seat, turn, cause, size) for seat, cause, size in state.play_with_draws(move)[1]]
        end = match.state
        assert (row.turns, row.decisions, row.rainbow) == (turn, len(match.moves), move.kind == "rainbow")
        assert row.outcome == ("unfinished" if not end.is_over else "drawn" if end.winner is None else "won")
        assert (None if pd.isna(row.winner) else row.winner) == end.winner
        for cause in ("stuck", "stack", "double_up", "refill"):
            assert getattr(row, f"drawn_{cause}") == sum(d[4] for d in draws if (d[0], d[3]) == (row.game, cause))
    assert list(result.draws.itertuples(index=False, name=None)) == [draw for draw in draws if draw[3] != "refill"]
    by_turn = pd.DataFrame(sizes, columns=["turn", "size"]).groupby("turn")["size"]
    pd.testing.assert_frame_equal(result.hand_sizes, by_turn.agg(games="count", mean="mean", std="std").reset_index())


def test_drawn_and_unfinished_games_are_counted_and_told_apart():
    stuck_for_good = Rules(deck="R2t G5c B9s", hand_size=1)
    drawn, cut_short = simulate(10, 2, rules=stuck_for_good), simulate(10, 2, rules=stuck_for_good, max_turns=1)
    assert list(drawn.games.outcome) == ["drawn"] * 10
    assert list(cut_short.games.outcome) == ["unfinished"] * 10
    assert drawn.games.winner.isna().all() and cut_short.games.winner.isna().all()
    assert repr(drawn) == "<Simulation: 10 games between 2 greedy bots, seed 0: 0 won, 10 tied, 0 unfinished>"


def test_a_run_with_no_draws_has_an_empty_table():
    draws = simulate(3, 2, rules=Rules(deck="R2t R3t R4t", hand_size=1)).draws
    assert draws.empty and list(draws) == ["game", "seat", "turn", "cause", "size"]


def test_a_game_depends_only_on_the_seed_and_its_number():
    long = simulate(4_500, seed=7)
    pd.testing.assert_frame_equal(simulate(10, seed=7).games, long.games[:10])
    assert long.games.seed.tolist() == [derive(7, game) for game in range(4_500)]
    assert simulate(4_500, 4, "random", Rules(stuck_draw=3), 7).games.opening_stuck.equals(long.games.opening_stuck)
    assert not simulate(4_500, seed=8).games.turns.equals(long.games.turns)
    seed = int(long.games.seed[4_499])
    assert long.match(4_499).moves == play_game(doubleup.deal(4, seed), [bots.greedy] * 4, seed=seed).moves


def test_a_built_in_bot_is_the_same_by_name_or_as_a_function():
    assert_same(simulate(50, bots="saver"), simulate(50, bots=bots.saver))


def test_a_function_that_only_shares_a_name_with_a_built_in_bot_is_really_called():
    def greedy(view):
        return first_move(view)

    assert_same(simulate(5, bots=greedy), simulate(5, bots=first_move))


def test_a_bot_with_its_own_randomness_is_replayed_as_it_played():
    dice = random.Random(1)
    result = simulate(10, 2, ["greedy", lambda view: bots.random(view, Rng(dice.getrandbits(64)))])
    assert [result.match(game).length for game in range(10)] == result.games.decisions.tolist()
    assert [result.match(game).state.winner for game in range(10)] == result.games.winner.tolist()


def test_results_are_the_same_for_any_jobs():
    assert_same(simulate(9_000, bots=SIMPLE_BOTS), simulate(9_000, bots=SIMPLE_BOTS, jobs=3))
    mixed = ["random", lambda view: next(view.legal_moves())]
    assert_same(simulate(20, 2, mixed), simulate(20, 2, mixed, jobs=2))
    first = simulate(1, 2).match(0).start  # the first game's failure is reported, though it comes last
    with pytest.raises(BotError, match="ZeroDivisionError") as failure:
        simulate(4, 2, lambda view: time.sleep(view == first.view()) or 1 / 0, jobs=2)
    assert failure.value.position == first == doubleup.deal(2, failure.value.seed)


def test_results_are_the_same_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    alone = simulate(9_000, bots=SIMPLE_BOTS)
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster),
        distributed.get_task_stream() as stream,
        joblib.parallel_config(backend="dask"),
    ):
        assert_same(alone, simulate(9_000, bots=SIMPLE_BOTS))
    assert stream.data, "the cluster did none of the work"


def slips(mistake):
    """A bot that plays properly until it holds three cards."""
    return lambda view, rng: mistake() if len(view.hand) == 3 else bots.greedy(view, rng)


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: {}["oops"], "raised KeyError"),
        (lambda: "rainbow", "breaks ruling"),
        (lambda: "banana", "not a move"),
        (lambda: None, "returned None"),
        (lambda: 3, "not a move"),
    ],
)
def test_a_failing_bot_is_reported_with_its_seed_position_and_reason(mistake, reason):
    with pytest.raises(BotError, match=reason) as failure:
        simulate(20, 2, ["greedy", slips(mistake)], seed=3)
    error = failure.value
    assert (error.seat, len(error.position.hands[1])) == (1, 3)
    assert error.match.start == doubleup.deal(2, error.seed)
    assert str(error.seed) in str(error) and repr(error.position) in str(error)


@pytest.fixture
def interruptible():
    """A shell starts its background jobs with interrupts ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_stops_the_run_and_the_next_one_works(jobs, monkeypatch):
    before, added, add = simulate(100), itertools.count(1), batches.FrameBuilder.add

    def add_then_interrupt(tables, batch):
        add(tables, batch)
        if next(added) == 2:
            threading.Timer(0.002, _thread.interrupt_main).start()

    monkeypatch.setattr(batches.FrameBuilder, "add", add_then_interrupt)
    with pytest.raises(KeyboardInterrupt):
        simulate(MAX_GAMES, jobs=jobs, progress=False)
    assert next(added) < 500
    assert_same(before, simulate(100, jobs=jobs))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be"),
        ({"games": MAX_GAMES + 1}, "from 1 to 5,000,000"),
        ({"games": 2.5}, "games must be"),
        ({"max_turns": MAX_TURNS + 1}, "max_turns must be"),
        ({"players": 13}, "players must be"),
        ({"players": 12, "rules": Rules(hand_size=9)}, "need 109 cards"),
        ({"rules": "default"}, "rules must be"),
        ({"seed": -1}, "seed must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"bots": "gready"}, "'greedy'.*not 'gready'"),
        ({"bots": ["greedy"] * 3}, "bots lists 3, but players is 4"),
        ({"bots": None}, "must be a function"),
        ({"games": MAX_GAMES, "rules": Rules(target=10_000)}, "limit is 50,000,000.*or for shorter ones"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        simulate(**{"games": 1} | arguments)


def test_match_refuses_a_game_that_was_not_played():
    with pytest.raises(ValueError, match="from 0 to 2"):
        simulate(3).match(3)


def test_csv_files_hold_the_tables(tmp_path):
    result = simulate(40, max_turns=12)
    paths = result.to_csv(tmp_path / "new" / "folder")
    assert [path.stem for path in paths] == list(TABLES)
    for path in paths:
        table = getattr(result, path.stem)
        pd.testing.assert_frame_equal(pd.read_csv(path, dtype=table.dtypes.to_dict()), table)


def test_warming_compiles_all_that_any_rules_need():
    from onelib.doubleup.simulator.kernel import games, rollouts

    warm()
    rules, players = random_setup(1)
    simulate(1, players, "saver", rules, 2**64 - 1)
    doubleup.advise(doubleup.deal(players, 0, rules).view(), seed=2**64 - 1, rollouts=1)
    assert len(games._play.signatures) == len(rollouts._roll_out.signatures) == 1


def test_games_go_on_from_a_position_with_any_built_in_bot():
    start = doubleup.position(["R3c G4s", "P2c P3s", "B5t W"], "R7c", deck="O2t O3s Y4c", stack=2, to_move=1)
    for bot in bots.BOTS:
        run = simulate(2, bots=bot, start=start, max_turns=5)
        assert (run.players, run.hand_sizes["mean"][0]) == (3, 2)
        assert (run.match(1).start, run.match(1).length) == (start, run.games.decisions[1])
    assert "from one position, seat 1 to move" in doubleup.pressure.describe(run)
    with pytest.raises(ValueError, match="not your turn"):
        simulate(2, start=start.view(0))
    with pytest.raises(ValueError, match="start has 3"):
        simulate(2, 4, start=start)
    with pytest.raises(ValueError, match="start of a turn"):
        simulate(2, start=doubleup.position(["G2t", "G4t"], "R7c", deck="W O2t O3t").play("flip"))


def test_both_engines_go_on_alike_from_a_state_and_from_a_view():
    starts = [state for state in random_states(range(30)) if not state.flipped and state.victim is None][::14]
    for number, state in enumerate(starts):
        name, start = ("greedy", "random", "expert")[number % 3], state.view() if number % 2 else state
        compiled, readable = (
            simulate(3, bots=bot, start=start, seed=number, max_turns=8)
            for bot in (name, lambda view, rng, name=name: bots.BOTS[name](view, rng))
        )
        assert compiled.games.equals(readable.games) and compiled.draws.equals(readable.draws)
    assert len(starts) > 20


def test_from_a_view_each_game_deals_the_hidden_cards_afresh():
    view = doubleup.seen("R3c G4s B9t", "R7c", others=[4, 2], discards="W W")
    run = simulate(50, start=view)
    assert {run.first_state(game).view() for game in range(50)} == {view}
    assert len({run.first_state(game) for game in range(50)}) == 50
    assert run.match(7).state.winner == run.games.winner[7]
