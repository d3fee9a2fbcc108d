import pytest

from onelib.doubleup.simulator import rollouts


@pytest.fixture
def no_compiler(monkeypatch):
    """As in a browser."""
    monkeypatch.setattr(rollouts, "kernel", lambda: None)


@pytest.fixture(params=["compiled", "no compiler"])
def either(request):
    if request.param == "no compiler":
        request.getfixturevalue("no_compiler")
    return request.param
