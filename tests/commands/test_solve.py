import shutil
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from onelib.cli import main
from onelib.core.rng import Rng
from onelib.oneup import Rules, book
from onelib.oneup.search import bookshelf, placements
from onelib.oneup.search.book_file import read_book
from onelib.oneup.search.shape import ONE_UP, Shape
from onelib.oneup.search.values import LOSS, OPEN, WIN
from onelib.oneup.solver import induction, resources, whole_run
from tests.oneup.solver.starts import random_starts


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path / "cache"))


def wins_by(state, seat, last_counter):
    """Plain minimax through the ordinary engine."""
    if state.is_over or state.counter > last_counter:
        return state.winner == seat
    return (any if state.to_move == seat else all)(
        wins_by(state.play(m), seat, last_counter) for m in state.legal_moves()
    )


def test_two_rounds_of_the_real_game_agree_with_minimax_and_the_shipped_book(tmp_path, capsys):
    damaged = tmp_path / "checkpoints" / "opening.checkpoint"
    damaged.parent.mkdir()
    damaged.write_text("not a checkpoint", encoding="utf-8")
    assert main(["solve", "--rounds", "2", "--folder", str(tmp_path), "--restart"]) == 0
    assert "29,154 of 29,154 set-ups: no forced win by round 2." in capsys.readouterr().out
    fresh = read_book(tmp_path / "book.zip")
    assert (fresh.command, fresh.horizon, fresh.fixed_point) == ("onelib solve --rounds 2", 2, False)

    shipped = np.frombuffer(book.shipped().start_values, np.uint8)
    within_two = np.where(np.minimum(shipped, WIN - shipped) <= 2, shipped, OPEN)
    assert within_two.tobytes() == fresh.start_values

    for value in (1, 3, 4, OPEN):  # no start is won in round 2
        for state in random_starts(book.shipped(), value, 5, Rng(value)):
            verdict = book.verdict_in(fresh, placements.players_only(state))
            assert [wins_by(state, 0, last) for last in (1, 2)] == [value <= 1, value <= 2]
            assert not wins_by(state, 1, 2)
            assert verdict.proved == (value == 1) == wins_by(state.play(verdict.move), 0, verdict.round)


def test_a_book_for_other_rules_is_solved_and_put_to_use(tmp_path, capsys):
    rules = Rules(advanced=True, reversal="own", counter_max=7, counter_rises="turn")
    words = [*bookshelf.command_for(rules).split()[1:], "--rounds", "1"]
    assert main([*words, "--folder", str(tmp_path / "work")]) == 0
    assert "the set-up explorer will use it" in capsys.readouterr().out
    own = book.find(rules)
    assert own.command.split()[1:] == words
    for value in set(own.start_values) - {LOSS, WIN}:
        for state in random_starts(own, value, 5, Rng(value), rules):
            winner = next((seat for seat in (0, 1) if wins_by(state, seat, 2)), None)
            assert (book.lookup(state).winner, book.lookup(state).proved) == (winner, winner is not None)
    assert WIN - 1 in own.start_values  # the second player's two moves win some


def test_a_default_book_is_put_to_use_where_none_is_shipped(tmp_path, monkeypatch):
    fresh = replace(book.shipped(), command="onelib solve --rounds 40")
    monkeypatch.setattr(bookshelf, "DATA", tmp_path)
    assert "will use it" in whole_run._shelved(fresh)
    assert book.find(Rules()).command == fresh.command


@pytest.fixture
def refusal(tmp_path, capsys, monkeypatch):
    """Runs the command where it must refuse before solving anything, and gives what it said."""
    monkeypatch.setattr(induction, "solve", lambda *args, **options: pytest.fail("The solve began."))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8 * 10**9))
    monkeypatch.setattr(resources, "LIMIT_FILES", (tmp_path / "memory.max",))

    def refusal(*words):
        assert main(["solve", "--folder", str(tmp_path / "work"), *words]) == 1
        return capsys.readouterr().err

    return refusal


def test_a_whole_solve_fits_in_8_gb():
    assert 7.1e9 < resources.memory_needed(ONE_UP, None) < 8e9  # above the peak in docs/performance.md


def test_advanced_play_is_allowed_16_gb_and_that_is_checked_first(refusal):
    assert resources.memory_needed(Shape.of(Rules(advanced=True)), None) < 16e9
    assert "only 8.00 GB is free" in refusal("--advanced")


def test_the_tables_need_room_in_the_cache(refusal, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2 * 10**9))
    assert "Set ONELIB_CACHE" in refusal("--tables")


@pytest.mark.parametrize("task", ["--tables", "--check"])
def test_the_tables_and_the_check_are_for_the_default_rules(refusal, task):
    assert f"{task} is for the default rules only" in refusal(task, "--reversal", "own")


def test_too_little_memory_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2 * 10**9))
    assert "of memory, but only 2.00 GB is free" in refusal()


def test_the_limit_of_a_container_counts(refusal, tmp_path):
    (tmp_path / "memory.max").write_text("1000000000\n", encoding="utf-8")
    assert "only 1.00 GB is free" in refusal()


def test_too_little_disk_is_refused(refusal, tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text("max\n", encoding="utf-8")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**8))
    assert "of disk in" in refusal()


def test_a_folder_that_cannot_be_made_is_refused(refusal, tmp_path):
    (tmp_path / "work").write_text("a file", encoding="utf-8")
    assert "work" in refusal()


@pytest.mark.parametrize("option", ["--rounds", "--jobs", "--counter-max"])
def test_options_out_of_range_are_refused(refusal, option):
    assert f"{option} must be a whole number from 1" in refusal(option, "0")


def test_neither_the_command_nor_the_book_loads_numpy():
    script = """
import sys, onelib.commands.solve
from onelib.oneup import book, start
sys.exit(book.lookup(start()) is None or "numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
