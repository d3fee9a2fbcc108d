import pytest

from onelib.oneup import analysis
from onelib.oneup.search import exact_tables, placement_rollouts
from onelib.oneup.search.tree_search import estimate


@pytest.fixture
def no_tables(monkeypatch):
    """As on a machine where `onelib solve --tables` has not been run."""
    monkeypatch.setattr(exact_tables, "find", lambda rules: None)


@pytest.fixture
def small_budget(monkeypatch):
    """A twentieth of the tree search and of the rollouts, so that a test can go through whole games."""
    monkeypatch.setattr(analysis, "estimate", lambda state, positions: estimate(state, positions // 20))
    monkeypatch.setattr(placement_rollouts, "_GAMES", 100)
    yield
    analysis.SOURCES["havens"].cache_clear()
    placement_rollouts.win_rates.cache_clear()
