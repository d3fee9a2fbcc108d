"""A program written against a release keeps working."""

import pytest

from tests.interface.surface import released, still_takes, surface


def test_every_released_name_and_argument_is_still_there():
    promised = released()
    today = surface({name.rpartition(".")[2] for name in promised})
    broken = {
        name: (old, today.get(name, "gone"))
        for name, old in promised.items()
        if name not in today or not still_takes(old, today[name])
    }
    assert broken == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["a", "b=1", "c=2", "*", "seed=0", "jobs=1"], True),
        (["a=0", "b=1", "seed=0"], True),
        (["b=1", "a", "*", "seed=0"], False),
        (["a", "b=2", "*", "seed=0"], False),
        (["a", "*", "b=1", "seed=0"], False),
        (["a", "b=1"], False),
        (["a", "b=1", "*", "seed=0", "jobs"], False),
        (None, False),
    ],
)
def test_a_break_is_told_from_an_addition(new, fits):
    assert still_takes(["a", "b=1", "*", "seed=0"], new) == fits
