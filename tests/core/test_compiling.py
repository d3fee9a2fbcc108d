"""A click never waits for the compiler, and a script always does."""

import subprocess
import sys

import psutil
import pytest

from onelib import doubleup, oneup
from onelib.core import compiling


@pytest.fixture
def still_compiling(monkeypatch):
    monkeypatch.setattr(compiling, "is_compiling", lambda: True)


def test_meanwhile_a_click_gets_the_smaller_budget_and_says_so(still_compiling):
    with compiling.in_a_click():
        advice = compiling.promptly(doubleup.advise, doubleup.deal(2, 10).view())
        analysis = compiling.promptly(oneup.analyse, oneup.position("GPYG./RRR.P/YGPRY/.PGY."))
    assert "still getting ready" in advice.note
    assert analysis.proved and [str(move) for move in analysis.line] == ["d2-d3"]


def test_an_error_comes_back_from_the_stand_in(still_compiling):
    with compiling.in_a_click(), pytest.raises(ValueError, match="players must be"):
        compiling.promptly(doubleup.deal, 1)


def test_outside_a_click_the_call_is_made_here(still_compiling):
    here = object()
    assert compiling.promptly(lambda: here) is here


def test_compiling_is_over_once_the_compiler_ends_even_if_it_left_no_mark(monkeypatch):
    compiler = psutil.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    monkeypatch.setattr(compiling, "_compiler", lambda: compiler)
    assert not compiling.is_compiling()  # the tests' cache has the mark
    monkeypatch.setattr(compiling, "_marker", lambda: "warm-never")
    assert compiling.is_compiling()
    compiler.communicate(b"\n")
    assert not compiling.is_compiling()


def test_a_numba_that_lacks_a_private_name_is_an_error_and_not_a_missing_numba():
    code = "import numba, sys; sys.modules['numba.extending'] = None; import onelib; onelib.oneup.shortest_win"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert run.returncode and "numba.extending" in run.stderr
