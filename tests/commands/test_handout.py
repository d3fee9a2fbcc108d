import re

import nbformat
import pytest

from onelib.cli import main
from onelib.commands import materials
from tests.harness.kernels import ROOT


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "new" / "handout"
    assert main(["handout", str(folder)]) == 0
    return folder


def read(path):
    return nbformat.read(path, as_version=4)


@pytest.mark.parametrize("original", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_keeps_its_code_and_loses_its_answers(handout, original):
    notebook = read(handout / "notebooks" / original.name)
    nbformat.validate(notebook)
    code, ours = ([cell for cell in each.cells if cell.cell_type == "code"] for each in (notebook, read(original)))
    assert [cell.source for cell in code[: len(ours)]] == [cell.source for cell in ours]
    assert not any(cell.outputs for cell in code)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert [title for title in re.findall("<summary>(.*?)</summary>", prose) if "answer" in title.lower()] == []
    assert not any(re.search(r"\bCheck\(", cell.source) for cell in code), "Check.exercise keeps the answer out"
    if any(re.search(r"exercise\(|Course\(|Predict\(", cell.source) for cell in code):
        assert sum("HandIn()" in cell.source for cell in code) == 1


def test_the_key_stays_out_and_every_link_leads_somewhere(handout):
    assert materials.copy_to(handout) == []  # as `onelib --folder` does
    assert not (handout / "docs/teaching.md").exists() and not (handout / "figures/shortest-wins.png").exists()
    pages = [*handout.glob("docs/*.md"), *handout.glob("notebooks/*.ipynb")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text("utf-8"))]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


def test_it_can_be_written_twice_but_never_over_anyones_work(handout, tmp_path, capsys):
    assert main(["handout", str(handout)]) == 0
    materials.copy_to(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert main(["handout", str(tmp_path)]) == 1
    assert "choose another folder" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_the_first_releases_handout_is_updated_unless_it_was_edited(tmp_path, monkeypatch):
    monkeypatch.setattr("onelib.commands.handout.student_files", lambda *_, is_ours: {materials.HANDOUT_NOTE: b"newer"})
    released, note = (ROOT / "tests/commands/first-handout-note.txt").read_bytes(), tmp_path / materials.HANDOUT_NOTE
    for before, status, after in ((b"Due Friday." + released, 1, b"Due Friday." + released), (released, 0, b"newer")):
        note.write_bytes(before)
        assert (main(["handout", str(tmp_path)]), note.read_bytes()) == (status, after)
