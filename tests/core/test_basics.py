"""The generator, match history, safe writing and errors."""

import os
import pickle
import subprocess
import sys
from unittest.mock import Mock, call

import numba
import numpy as np
import pytest

from onelib import IllegalMove, Match, Rng, oneup
from onelib.core import jit
from onelib.core.bots import with_rng
from onelib.core.files import write_whole
from onelib.core.rng import derive


def test_the_generator_gives_the_published_splitmix64_values():
    rng = Rng(1234567)
    assert [rng.next() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


@pytest.mark.parametrize("seed", [0, 7, 2**64 - 1])
def test_compiled_code_repeats_the_generator(seed):
    rng, states = Rng(seed), np.array([seed], dtype=np.uint64)
    assert [jit.below(states, 0, n) for n in range(1, 200)] == [rng.below(n) for n in range(1, 200)]
    assert [int(jit.derive(np.uint64(seed), k)) for k in range(5)] == [derive(seed, k) for k in range(5)]


def test_a_shuffle_reaches_every_order():
    rng, orders = Rng(1), set()
    for _ in range(300):
        rng.shuffle(items := list("abcd"))
        orders.add("".join(items))
    assert len(orders) == 24


def test_undo_redo_and_a_new_line():
    match = Match(oneup.start(), ["b1", "c1", "d1"])
    end = match.state
    assert match.undo() == oneup.start().play("b1").play("c1")
    with pytest.raises(IllegalMove):
        match.play("a1")
    assert (match.redo(), match.redo(), match.can_redo) == (end, end, False)
    match.go_to(1)
    match.play("C4")
    assert (list(map(str, match.moves)), match.length) == (["b1", "c4"], 2)


def test_a_bot_is_given_an_rng_only_if_it_asks():
    rng = Rng()
    assert with_rng(lambda view: view)("view", rng) == "view"
    assert with_rng(lambda view, dice: dice)("view", rng) is rng
    assert with_rng(lambda view, rng=None: rng)("view", rng) is rng
    assert with_rng(lambda view, *, rng: rng)("view", rng) is rng
    assert with_rng(lambda view, depth=3: depth)("view", rng) == 3


def test_a_refusal_survives_a_trip_between_processes():
    with pytest.raises(IllegalMove) as caught:
        oneup.start().play("a1")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.ruling, str(copy), copy.culprits) == ("U3", str(caught.value), ("a1",))
    assert copy.source == oneup.RULINGS["U3"]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    write_whole(path := tmp_path / "game.json", b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"game\.json"):
        write_whole(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_playing_and_the_command_line_load_only_the_standard_library():
    program = (
        "import sys, onelib, onelib.cli, onelib.records\n"
        "onelib.oneup.start().play('b1'), next(onelib.doubleup.deal(2).legal_moves())\n"
        "print(*{'numba', 'numpy', 'matplotlib', 'pandas', 'networkx', 'ipywidgets'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True, encoding="utf-8").split() == []


def test_compiling_our_code_shows_a_bar_and_compiling_other_code_does_not(monkeypatch):
    bars = []
    monkeypatch.setattr(jit, "progress_bar", lambda *args, **options: bars.append(Mock()) or bars[-1])
    ours, theirs = (lambda: 1), (lambda: 2)
    ours.__module__ = jit.__name__
    assert (numba.njit(theirs)(), bars) == (2, [])
    assert numba.njit(ours)() == 1
    assert [bar.method_calls for bar in bars] == [[call.update(), call.close()]]
