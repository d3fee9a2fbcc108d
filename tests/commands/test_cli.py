import re
from importlib.metadata import version

import pytest

from onelib.cli import main
from onelib.commands import materials


def stopped(capsys, *words):
    with pytest.raises(SystemExit) as stop:
        main(words)
    return stop.value.code, "".join(capsys.readouterr())


def test_help_and_version(capsys):
    assert stopped(capsys, "--version") == (0, f"onelib {version('onelib')}\n")
    code, text = stopped(capsys, "--help")
    assert code == 0
    assert all(command in text for command in ("lab", "play", "export", "warm", "solve"))


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["paly"], "paly"),
        (["--port", "99999"], "99999"),
        (["--foldr=a.b"], "--foldr"),
        (["play", "--ServerApp.token=a"], "--ServerApp.token"),
    ],
)
def test_a_slip_on_the_command_line_is_named(capsys, words, named):
    code, text = stopped(capsys, *words)
    assert code == 2
    assert named in text


def test_a_folder_that_cannot_be_made_is_reported_in_a_line(tmp_path, capsys):
    (tmp_path / "taken").write_text("a file", encoding="utf-8")
    assert main(["--folder", str(tmp_path / "taken")]) == 1
    assert re.fullmatch(r"onelib: .*taken.*\n", capsys.readouterr().err)


def test_copies_are_restored_and_updated_but_never_laid_over_an_edit(tmp_path, monkeypatch):
    release, work = tmp_path / "release", tmp_path / "work"
    materials.copy_to(release)
    monkeypatch.setattr(materials, "source_folder", lambda: release)
    edited, deleted, untouched = list(materials.source_files())[:3]
    assert materials.copy_to(work) == []

    (work / edited).write_text("my notes", encoding="utf-8")
    (work / deleted).unlink()
    for name in (edited, untouched):
        (release / name).write_text("a newer release", encoding="utf-8")
    assert materials.copy_to(work) == materials.copy_to(work) == [edited]
    assert [(work / name).read_text(encoding="utf-8") for name in (edited, untouched)] == [
        "my notes",
        "a newer release",
    ]
    assert (work / deleted).read_bytes() == (release / deleted).read_bytes()

    (work / ".onelib-copies.json").write_text("damaged", encoding="utf-8")
    assert materials.copy_to(work) == [edited]


@pytest.mark.parametrize("command", ["lab", "play"])
def test_compiling_begins_before_the_server_does(monkeypatch, command):
    begun = []
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")  # `lab` adds to it
    monkeypatch.setattr("onelib.core.compiling.is_compiling", lambda: begun.append("compiler"))
    for server in ("jupyterlab.labapp.LabApp.launch_instance", "onelib.site.servers.serve"):
        monkeypatch.setattr(server, lambda *_: begun.append("server"))
    assert main([command]) == 0
    assert begun == ["compiler", "server"]
