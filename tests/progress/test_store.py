import gc
import json
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient

from onelib.homework.answers import keep_try
from onelib.learn import progress
from onelib.learn.progress import Folder, Progress, section_name
from onelib.panels.base import Panel


def file_of(sections, **fields):
    return json.dumps({"format": "onelib-progress", "version": 1, "sections": sections} | fields)


def test_two_kernels_share_a_folder(tmp_path):
    one, other = (Progress(Folder(tmp_path / "new")) for _ in range(2))
    assert one.contents() == ({}, ()) and not (tmp_path / "new").exists()
    one.put("bet/a", {"pick": "Zoë"})
    other.update("bet/a", tries=[2])
    other.put("ladder/oneup", {"rung": 3})
    assert one.contents("bet").sections == {"bet/a": {"pick": "Zoë", "tries": [2]}}
    (tmp_path / "new" / "my+own.json").write_text("mine", encoding="utf-8")
    one.forget("bet", "ladder/one")
    assert list(other.contents().sections) == ["ladder/oneup"]
    one.forget()
    assert [path.name for path in (tmp_path / "new").glob("[!.]*")] == ["my+own.json"]


def test_kernels_that_write_one_section_at_once_lose_nothing(tmp_path):
    def work(kernel):
        kept = Progress(Folder(tmp_path))
        for answer in range(100 * kernel, 100 * kernel + 6):
            kept.update("ladder/oneup", **{str(answer): True})
            keep_try(kept, "02 exercise 1", answer)

    with ThreadPoolExecutor(3) as kernels:
        list(kernels.map(work, [1, 2, 3]))
    check, ladder = Progress(Folder(tmp_path)).contents().sections.values()
    assert len(set(check["tries"])) == len(ladder) == 18


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_folders_file_opens_after_an_editor_has_saved_it(tmp_path, encoding):
    text = file_of({"student/name": {"name": "?"}}).replace("?", "Zoë")
    (tmp_path / "student+name.progress.json").write_text(text, encoding=encoding)
    assert Progress(Folder(tmp_path)).get("student/name") == {"name": "Zoë"}


def test_an_entry_may_have_any_name():
    kept = Progress()
    kept.update("bet/a", name="02 bet 1", self=1)
    assert kept.get("bet/a") == {"name": "02 bet 1", "self": 1}


@pytest.mark.parametrize("damage", [b"", b"\xff\x00\x9c", b"[]", b'{"format": "onelib-progress", "vers', b"[" * 9999])
def test_a_damaged_section_costs_only_itself_and_is_set_aside(tmp_path, damage):
    kept = Progress(Folder(tmp_path))
    kept.put("bet/a", {"pick": 1})
    kept.put("bet/b", {"pick": 2})
    (tmp_path / "bet+a.progress.json").write_bytes(damage)
    assert kept.get("bet/a") == {}
    assert kept.contents() == ({"bet/b": {"pick": 2}}, ("bet/a",))
    kept.put("bet/a", {"pick": 3})
    assert kept.contents() == ({"bet/a": {"pick": 3}, "bet/b": {"pick": 2}}, ())
    assert (tmp_path / "bet+a.damaged.progress.json").exists()


def test_an_upload_adds_to_what_is_there():
    home, school = Progress(), Progress()
    home.put("exercise/oneup/a", {"solved": ["a1"], "hints": 0})
    school.put("exercise/oneup/a", {"hints": 2})
    school.put("bet/b", {"pick": 1})
    home.merge(school.dumps().encode("utf-16"))
    assert home.contents().sections == {"exercise/oneup/a": {"solved": ["a1"], "hints": 2}, "bet/b": {"pick": 1}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" ", "empty"),
        (file_of({"bet/a": {"pick": 9}})[:-2], "damaged"),
        ('{"format": "onelib-record"}', "not a progress file"),
        (file_of({}, version=2), "Update onelib"),
        (file_of({}, version=True), "whole number"),
        (file_of([]), "JSON object"),
        (file_of({f"bet/{n}": {} for n in range(5001)}), "limit"),
    ],
    ids=lambda value: value[:16],
)
def test_an_unreadable_file_changes_nothing(content, cause):
    kept = Progress()
    kept.put("bet/a", {"pick": 1})
    with pytest.raises(ValueError, match=cause):
        kept.merge(content)
    assert kept.contents().sections == {"bet/a": {"pick": 1}}


def test_a_files_sound_sections_are_read_and_the_rest_named():
    deep = json.loads("[" * 50 + "]" * 50)
    bad = {"bet/b": 3, "bet/c": {"x": float("nan")}, "bet/d": {"x": "\ud800"}, "bet/e": {"x": deep}, "../x": {}}
    kept = Progress()
    assert kept.merge(file_of({"bet/a": {"pick": 1}} | bad)).damaged == ("bet/b", "bet/c", "bet/d", "bet/e", "'../x'")
    assert list(kept.storage) == ["bet/a"]


def test_what_cannot_be_saved_is_held_and_reported(tmp_path):
    (tmp_path / "file").touch()
    kept = Progress(Folder(tmp_path / "file" / "progress"))
    kept.put("bet/a", {"pick": 1})
    assert progress.read(kept.dumps()).sections["bet/a"]["pick"] == 1
    assert "Download" in kept.trouble
    kept.forget()
    assert kept.contents() == ({}, ())


def test_any_text_makes_a_name_of_its_own():
    texts = ["", "Who wins?", "Who wins!", "../..", "é" * 500, "x" * 51]
    assert len({section_name("bet", text) for text in texts}) == len(texts)
    with pytest.raises(ValueError, match="lower case"):
        Progress().put("../bet", {})


class Tally(Panel):
    def __init__(self):
        super().__init__()
        self.refresh()

    def render(self):
        return str(len(self.progress.contents().sections))


def test_panels_follow_their_own_progress_only():
    with progress.using(Progress()) as mine:
        panel = Tally()
        Tally()
    stranger = Tally()
    gc.collect()
    mine.merge(file_of({"bet/a": {}}))
    stranger.refresh()
    assert (panel.markup, stranger.markup) == ("1", "0")


def test_code_run_with_nobody_there_touches_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ONELIB_PROGRESS", str(tmp_path))
    progress.current().put("bet/a", {"pick": 1})
    assert not list(tmp_path.iterdir()) and not progress.current().get("bet/a")


def test_a_headless_run_of_a_notebook_neither_reads_nor_writes_a_persons_progress(tmp_path, monkeypatch):
    Progress(Folder(tmp_path)).put("bet/a", {"pick": 1})
    monkeypatch.setenv("ONELIB_PROGRESS", str(tmp_path))
    code = "from onelib.learn.progress import current\ncurrent().put('bet/b', {})\nprint(current().get('bet/a'))"
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])).execute()
    assert notebook.cells[0].outputs[0].text == "{}\n"
    assert list(Folder(tmp_path)) == ["bet/a"]


def test_a_section_that_cannot_be_read_is_not_written_over():
    class Unreadable(dict):
        def get(self, key):
            raise PermissionError(13, "Permission denied")

    storage = Unreadable({"bet/one": "what was there"})
    progress = Progress(storage)
    progress.put("bet/one", {"tries": [1]})
    assert storage["bet/one"] == "what was there"
    assert progress.get("bet/one") == {"tries": [1]} and "Permission denied" in progress.trouble
