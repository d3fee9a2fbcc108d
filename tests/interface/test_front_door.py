"""A bare `import onelib` reaches everything, and the manual lists it."""

import subprocess
import sys

from tests.interface import reference
from tests.interface.surface import public_modules

WALK = """
import functools, sys
import onelib
assert not {"numba", "numpy", "matplotlib", "pandas", "anywidget"} & sys.modules.keys()
for path in sys.argv[1:]:
    # Forget the attributes that earlier imports left behind, which would hide a name that does not load by itself.
    *above, last = path.split(".")[1:]
    package = functools.reduce(getattr, above, onelib)
    vars(package).pop(last, None)
    getattr(package, last)
"""


def test_what_people_reach_for_needs_no_second_import():
    paths = [
        f"{module.__name__}.{name}"
        for module in public_modules()
        if module.__name__ in ("onelib", "onelib.oneup", "onelib.doubleup")
        for name in module.__all__
    ]
    assert {"onelib.records", "onelib.BotError", "onelib.oneup.play_games", "onelib.review"} <= set(paths)
    subprocess.run([sys.executable, "-c", WALK, *paths, "onelib.tournaments", "onelib.oneup.wins"], check=True)


def test_the_manual_lists_the_whole_public_surface():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run: python -m tests.interface.reference"
