import json

import pytest

from onelib.commands.folders import OutputFolder

MANIFEST = "manifest.json"


def write(folder, files):
    OutputFolder(folder, MANIFEST).write(files)


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_second_run_replaces_and_removes_its_own_files_and_no_others(tmp_path):
    write(tmp_path, {"old/a.js": b"1", "edited.js": b"1", "index.html": b"1"})
    for name in ("CNAME", "edited.js"):
        (tmp_path / name).write_bytes(b"mine")
    write(tmp_path, {"new/a.js": b"2", "index.html": b"2"})
    assert held(tmp_path) == {"CNAME": b"mine", "edited.js": b"mine", "new/a.js": b"2", "index.html": b"2"}
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("name", ["edited.html", "own.html", "folder/own.html"])
def test_nothing_is_written_if_anyones_work_would_be_lost(tmp_path, name):
    write(tmp_path, {"edited.html": b"1", "index.html": b"1"})
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    before, taken = held(tmp_path), name.partition("/")[0]
    with pytest.raises(ValueError, match=f"{taken} is not as this command wrote it"):
        write(tmp_path, {"index.html": b"2", taken: b"2"})
    assert held(tmp_path) == before


def test_a_site_whose_manifest_lists_only_names_is_updated_and_nothing_outside_it_is_touched(tmp_path):
    (site := tmp_path / "site").mkdir()
    for path in (site / "index.html", site / "teaching.html", site / "CNAME", tmp_path / "outside"):
        path.write_bytes(b"1")
    names = ["index.html", "teaching.html", "gone.js", "../outside", str(tmp_path / "outside")]
    (site / MANIFEST).write_text(json.dumps(names), encoding="utf-8")
    write(site, {"index.html": b"2"})
    assert held(tmp_path) == {"outside": b"1", "site/CNAME": b"1", "site/index.html": b"2"}


def test_what_a_failed_run_wrote_is_still_its_own(tmp_path):
    (tmp_path / "docs").write_bytes(b"a file, where a folder is wanted")
    with pytest.raises(OSError, match="docs"):
        write(tmp_path, {"a.html": b"1", "docs/b.html": b"1"})
    write(tmp_path, {"a.html": b"2"})
    assert held(tmp_path)["a.html"] == b"2"
