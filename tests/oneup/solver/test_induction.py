import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from onelib.oneup.search.values import BEST_SHIFT
from onelib.oneup.solver import induction, layers
from tests.oneup.solver.toy import SMALL, TINY, Minimax, repeated_layer, results_in, solved

LONG_OPENING = replace(SMALL, counter_max=8)
VARIANTS = [
    {"advanced": True},
    {"reversal": "own"},
    {"counter_max": 1},
    {"counter_max": 3},
    {"counter_rises": "turn"},
    {"advanced": True, "reversal": "own", "counter_max": 3, "counter_rises": "turn"},
]


@pytest.fixture(autouse=True)
def tail_at_once(monkeypatch):
    """Small games are to come to the tail, and to be filled in bands, as the real ones do."""
    monkeypatch.setattr(induction, "FEW_CHANGES", 2)
    monkeypatch.setattr(layers, "BAND", 25)


class Diary(induction.Watcher):
    def __init__(self):
        self.news, self.layers, self.rows, self.expected = [], 0, 0, []

    def expect(self, rows):
        self.expected.append(self.rows + rows)

    def filled(self, moves, layer):
        self.layers, self.rows = self.layers + 1, self.rows + len(layer)

    def say(self, news):
        self.news.append(news)


def starts_of(game, solution):
    return results_in(game, [solution.starts], layers.rows_after(game, 0)[:1], 1).items()


@pytest.mark.parametrize("game", [*TINY, *(replace(TINY[0], **variant) for variant in VARIANTS)])
def test_small_games_come_out_as_plain_minimax_has_them(game, tmp_path, monkeypatch):
    # As on the real board, some patterns are to have more moves than there are codes.
    monkeypatch.setattr(layers, "LAST_CODE", 7 if game.advanced else layers.LAST_CODE)
    minimax = Minimax(game)
    for rounds in (1, 3, None):
        solution = solved(game, rounds, tmp_path)
        # At a fixed point, looking further must change nothing.
        last_round = solution.horizon + 4 * solution.fixed_point
        assert starts_of(game, solution) <= minimax.results(1, last_round).items()
    assert solution.fixed_point
    layer, its_rows = repeated_layer(game, tmp_path)
    assert (len(its_rows) > len({row.pattern for row in its_rows})) == game.advanced
    everything = results_in(game, layer, its_rows, game.steady_round)
    assert everything.items() <= minimax.results(game.steady_round, last_round).items()
    if game in TINY:
        assert {result[0] for result in everything.values() if result} == {0, 1}
        assert (None in everything.values()) == (game is TINY[0])


@pytest.mark.parametrize("counter_max", [None, 3, 1000])
def test_long_turns_are_followed_until_every_start_is_decided(counter_max, tmp_path, monkeypatch):
    monkeypatch.setattr(induction, "LONG_TURN", 1)
    game, diary = replace(TINY[0], counter_max=counter_max), Diary()
    solution = solved(game, None, tmp_path, diary)
    assert solution.fixed_point
    assert "round 1 leaves" in diary.news[0]
    assert starts_of(game, solution) <= Minimax(game).results(1, solution.horizon + 4).items()


@pytest.mark.parametrize("variant", [{}, VARIANTS[1], VARIANTS[-1]])
def test_following_changes_gives_what_full_repeats_give(variant, tmp_path, monkeypatch):
    game = replace(SMALL, **variant)
    monkeypatch.setattr(layers, "LAST_CODE", 9 if game.advanced else layers.LAST_CODE)
    quick = solved(game, None, tmp_path / "quick", jobs=2)
    monkeypatch.setattr(induction, "FEW_CHANGES", 0)
    full = solved(game, None, tmp_path / "full")
    assert (quick.horizon, quick.fixed_point) == (full.horizon, True)
    assert np.array_equal(quick.starts >> BEST_SHIFT, full.starts >> BEST_SHIFT)
    assert np.array_equal(repeated_layer(game, tmp_path / "quick")[0], repeated_layer(game, tmp_path / "full")[0])


def test_a_solve_cut_short_claims_no_fixed_point():
    short, whole = solved(SMALL, 8), solved(SMALL, None)
    assert (short.horizon, short.fixed_point) == (8, False)
    assert not np.array_equal(short.starts >> BEST_SHIFT, whole.starts >> BEST_SHIFT)


@pytest.mark.parametrize("rounds", [2, None])
def test_the_work_expected_is_the_work_done(rounds):
    diary = Diary()
    solved(SMALL, rounds, watcher=diary)
    assert set(diary.expected) == {diary.rows}


KILLED = """
import os, signal, sys
from pathlib import Path
from onelib.oneup.solver import induction
from tests.oneup.solver.test_induction import LONG_OPENING, solved

class Killer(induction.Watcher):
    def filled(self, moves, layer):
        if moves == LONG_OPENING.moves_before(6) - 1:
            os.kill(os.getpid(), signal.SIGTERM)

induction.SAVE_EVERY = 0
solved(LONG_OPENING, None, Path(sys.argv[1]), Killer())
"""


def test_a_killed_solve_goes_on_from_its_checkpoint(tmp_path):
    whole = solved(LONG_OPENING, None)
    killed = subprocess.run([sys.executable, "-c", KILLED, tmp_path], cwd=Path(__file__).parents[3], timeout=300)
    assert abs(killed.returncode) == signal.SIGTERM
    diary = Diary()
    assert np.array_equal(solved(LONG_OPENING, None, tmp_path, diary).starts, whole.starts)
    assert diary.layers == LONG_OPENING.moves_before(6)
    assert "checkpoint at round 6" in diary.news[-1]


def test_a_solve_stopped_among_the_repeats_goes_on_from_there(tmp_path, monkeypatch):
    class Stopper(induction.Watcher):
        def say(self, news):
            if "round 8" in news:
                raise KeyboardInterrupt

    monkeypatch.setattr(induction, "SAVE_EVERY", 0)
    with pytest.raises(KeyboardInterrupt):
        solved(SMALL, None, tmp_path, Stopper())
    draft = tmp_path / ".0123.part"
    draft.write_bytes(b"left by a kill in the middle of saving")
    diary = Diary()
    assert np.array_equal(solved(SMALL, None, tmp_path, diary).starts, solved(SMALL, None).starts)
    assert "looks ahead to round 7" in diary.news[0]
    assert not draft.exists()


def test_a_shorter_solve_neither_uses_nor_spoils_a_longer_checkpoint(tmp_path):
    solved(SMALL, 9, tmp_path)
    assert np.array_equal(solved(SMALL, 5, tmp_path).starts, solved(SMALL, 5).starts)
    assert induction.checkpoints(SMALL, tmp_path)[0].stage().horizon == 9


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: b"",
        lambda saved: saved[:-5],
        lambda saved: saved[:-40] + bytes([saved[-40] ^ 1]) + saved[-39:],
        lambda saved: saved.replace(b'"fixed_point":false', b'"fixed_point":true '),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_left_alone(tmp_path, damage):
    solved(SMALL, 4, tmp_path)
    path = tmp_path / "repeated.checkpoint"
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(ValueError, match=r"repeated\.checkpoint is damaged. Add --restart"):
        solved(SMALL, None, tmp_path)
    assert path.read_bytes() == damaged


def test_the_checkpoint_of_another_game_is_refused(tmp_path):
    solved(SMALL, 4, tmp_path)
    with pytest.raises(ValueError, match="another game"):
        solved(replace(SMALL, counter_max=2), None, tmp_path)
