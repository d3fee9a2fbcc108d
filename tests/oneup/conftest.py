import pytest

from onelib.oneup.search import exact_tables


@pytest.fixture
def no_tables(monkeypatch):
    """As on a machine where `onelib solve --tables` has not been run."""
    monkeypatch.setattr(exact_tables, "find", lambda rules: None)
