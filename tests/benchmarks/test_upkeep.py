"""The tests never time anything, so these keep the benchmarks in step with the library."""

import importlib

import pytest

from tests.benchmarks.__main__ import AREAS
from tests.benchmarks.bench_widgets import CASES
from tests.browser.games import IMPORTS


@pytest.mark.parametrize("area", AREAS)
def test_every_area_can_be_loaded(area):
    assert callable(importlib.import_module(f"tests.benchmarks.bench_{area}").run)


@pytest.mark.parametrize("case", CASES)
def test_the_timed_clicks_play_moves(case):
    (code, clicks), names, played = CASES[case], {}, []
    exec(IMPORTS, names)
    game = eval(code, names)
    for action, value in clicks:
        game.press(action, str(value))
        played.append(len(game.match.moves))
    game.close()
    assert max(played) > 0
