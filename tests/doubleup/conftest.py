import pytest

from onelib.doubleup.simulator import rollouts


@pytest.fixture
def no_compiler(monkeypatch):
    """As in a browser."""
    monkeypatch.setattr(rollouts, "kernel", lambda: None)
