"""The caches, tried on a copy of the package in processes of their own."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from onelib.core import caches

KERNEL = """
import numpy as np
from onelib.core.jit import compiled, derive

@compiled
def first_seed():
    return derive(np.uint64(1), 0)
"""
UPGRADE = """
import pathlib
path = pathlib.Path("onelib/core/rng.py")
path.write_text(path.read_text("utf-8").replace("\\nGAMMA = ", "\\nGAMMA = 2 + "), "utf-8")
"""
REPORT = """
from onelib.core import rng
from onelib.trial import first_seed
print(first_seed() == rng.derive(1, 0), "loaded" if first_seed.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    shutil.copytree(caches.PACKAGE / "core", tmp_path / "onelib/core", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "onelib/__init__.py").touch()
    (tmp_path / "onelib/trial.py").write_text(KERNEL, encoding="utf-8")
    environment = {**os.environ, "ONELIB_CACHE": str(tmp_path / "own")}

    def run(code):
        return subprocess.check_output(
            [sys.executable, "-B", "-c", code], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    return lambda code: run(code).split()


def test_compiled_code_is_reused_until_a_module_that_it_rests_on_changes(run):
    assert run(REPORT) == ["True", "compiled"]
    assert run(REPORT) == ["True", "loaded"]
    # A kernel that was running during the upgrade must neither load the new code nor save the old as new.
    assert run("import onelib.core.rng, time; time.sleep(0.05)" + UPGRADE + REPORT) == ["True", "compiled"]
    assert run(REPORT) == ["True", "compiled"]


def test_damaged_code_is_compiled_again(run, tmp_path):
    run(REPORT)
    for path in (tmp_path / "onelib/__pycache__/built").iterdir():
        path.write_bytes(b"")
    assert run(REPORT) == ["True", "compiled"]


@pytest.fixture
def folders(tmp_path, monkeypatch):
    shared, own = tmp_path / "package" / "built", tmp_path / "own"
    monkeypatch.setattr(caches, "_SHARED", shared)
    monkeypatch.setenv("ONELIB_CACHE", str(own))
    return shared, own


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b"T" + b[1:], lambda b: b + b"\0"])
def test_a_damaged_file_counts_as_missing_until_it_is_stored_again(folders, damage):
    caches.store("name", b"table")
    path = folders[1] / "name"
    path.write_bytes(damage(path.read_bytes()))
    assert caches.load("name") is None
    caches.store("name", b"table")
    assert caches.load("name") == b"table"


def test_where_the_package_cannot_be_written_the_users_folder_is_used(folders):
    folders[0].parent.touch()
    with caches.sharing() as unshared:
        caches.store("name", b"code", shared=True)
    assert (caches.load("name"), unshared) == (b"code", ["name"])


def test_with_nowhere_to_write_nothing_is_kept_and_nothing_raised(folders):
    folders[0].parent.touch()
    folders[1].touch()
    caches.store("name", b"code", shared=True)
    assert caches.load("name") is None


def test_sharing_serves_other_accounts_even_with_what_was_built_before(folders, monkeypatch, tmp_path):
    caches.store("earlier", b"table")
    mask = os.umask(0o077)
    try:
        with caches.sharing() as unshared:
            caches.load("earlier")
            caches.store("later", b"code")
    finally:
        os.umask(mask)
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path / "another"))
    assert (caches.load("earlier"), caches.load("later"), unshared) == (b"table", b"code", [])
    assert folders[0].stat().st_mode == caches.PACKAGE.stat().st_mode
    assert (folders[0] / "later").stat().st_mode == os.stat(caches.__file__).st_mode


def test_replaced_versions_go_after_a_week(folders):
    for name in ("code-old", "code-recent", "table"):
        caches.store(name, b"x")
    for name in ("code-old", "table"):
        os.utime(folders[1] / name, (0, time.time() - 8 * 24 * 3600))
    caches.store("code-new", b"x", replaces="code-*")
    assert {path.name for path in folders[1].iterdir()} == {"code-new", "code-recent", "table"}
