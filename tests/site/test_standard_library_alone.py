"""The panels and the searches as a browser has them, with no third-party package importable."""

import json
import os
import subprocess
import sys

import pytest

from onelib.core import caches
from onelib.oneup import Rules
from onelib.oneup.search.kernel import tables
from tests.harness.kernels import ROOT
from tests.site import searches


def test_courses_games_and_referees_are_clicked_through_and_the_searches_match_the_compiled_ones(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        table = tables.for_plain_python(Rules())
        patch.setenv("ONELIB_CACHE", str(tmp_path))
        caches.store(tables.file_name(Rules()), table)
        command = [sys.executable, "-S", "-m", "tests.site.tour"]
        done = subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": ""}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    report = json.loads(done.stdout)

    assert report["importable"] == []
    assert all(report["pages"].values())
    assert ["Course complete" in text for text in report["courses"].values()] == [True, True]
    assert list(report["games"].values()) == [{"hint": True, "is_over": True, "review": True}] * 2
    assert "ruling U4" in report["verdicts"][0]
    assert "Allowed." in report["verdicts"][1]
    assert report["searches"] == searches.results()
