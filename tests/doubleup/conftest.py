import sys

import pytest

from onelib.doubleup.simulator import rollouts


@pytest.fixture
def no_compiler(monkeypatch):
    """As in a browser: `import numba` fails."""
    monkeypatch.setitem(sys.modules, "numba", None)
    rollouts.kernel.cache_clear()
    yield
    rollouts.kernel.cache_clear()
