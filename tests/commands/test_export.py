import base64
import html
import io
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from onelib import oneup
from onelib.cli import main
from onelib.commands import materials
from onelib.commands.html_pages import export
from tests.browser.lab import chromium, chromium_path, loopback_page
from tests.harness.threads import in_a_thread


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return sorted(export(tmp_path_factory.mktemp("export")).parent.rglob("*.html"))


def alt_texts(page):
    images = re.findall("<img [^>]*>", page.read_text(encoding="utf-8"))
    return [html.unescape(re.search(' alt="([^"]*)"', image)[1]) for image in images]


def test_the_pages_have_their_pictures_and_need_nothing_from_outside(pages):
    lessons = [page for page in pages if page.parent.name == "notebooks"]
    assert len(lessons) == sum(name.endswith(".ipynb") for name in materials.source_files())
    assert all("data:image/png" in lesson.read_text(encoding="utf-8") for lesson in lessons)
    for page in pages:
        text = page.read_text(encoding="utf-8")
        assert "<script" not in text, page
        for attribute, address in re.findall(r'<\w[^<>]* (src|href)="([^"]*)"', text):
            link = urlsplit(address)
            if link.scheme:
                assert link.scheme == "data" or attribute == "href", (page, address)
            elif link.path:
                assert (page.parent / unquote(link.path)).exists(), (page, address)


def test_every_picture_says_what_it_shows(pages):
    stand_in = re.compile(r"A picture( under|$)|No description|.*run this cell to use it|<")
    poor = [(page.name, alt) for page in pages for alt in alt_texts(page) if len(alt) < 12 or stand_in.match(alt)]
    assert poor == []


def too_wide_for_a_phone(pages):
    with chromium() as browser:
        phone, too_wide = loopback_page(browser, width=400), []
        for page in pages:
            phone.set_content(page.read_text(encoding="utf-8"))
            phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            too_wide += [page.name] * (phone.evaluate("document.documentElement.scrollWidth") > 400)
    return too_wide


@pytest.mark.skipif(not chromium_path(), reason="needs chromium")
def test_no_page_scrolls_sideways_on_a_phone(pages):
    assert in_a_thread(too_wide_for_a_phone, pages) == []


@pytest.fixture
def copies(tmp_path, monkeypatch):
    """A reader's copies of a release with one notebook, which they have edited."""
    release, folder = tmp_path / "release", tmp_path / materials.COPIES
    (release / "notebooks").mkdir(parents=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Ours")]), release / "notebooks/00.ipynb")
    monkeypatch.setattr(materials, "source_folder", lambda: release)
    materials.copy_to(folder)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Edited by Zoë")]), folder / "notebooks/00.ipynb")
    return folder


@pytest.mark.parametrize("way", ["beside", "inside", "named"])
def test_a_readers_edited_notebooks_are_the_ones_exported(copies, tmp_path, monkeypatch, capsys, way):
    monkeypatch.chdir({"beside": tmp_path, "inside": copies / "notebooks", "named": tmp_path / "release"}[way])
    assert main(["export", str(tmp_path / "out"), *(["--from", str(copies)] if way == "named" else [])]) == 0
    assert "Edited by Zoë" in (tmp_path / "out/notebooks/00.html").read_text(encoding="utf-8")
    assert str(copies / "notebooks") in capsys.readouterr().out


def test_their_own_notebooks_come_too_and_a_damaged_one_is_named(copies, tmp_path, capsys):
    Image.new("RGB", (2, 2)).save(plain := io.BytesIO(), "png")
    (copies / "notebooks/box.png").write_bytes(plain.getvalue())
    outputs = [
        oneup.position(".GRG./PYPYP/RGRGR/.YPY.")._repr_mimebundle_(),
        {"text/html": '<div class="ol-asleep">Asleep</div>'},
        {"image/png": base64.b64encode(plain.getvalue()).decode()},
    ]
    shown = new_code_cell("x", outputs=[new_output("display_data", data) for data in outputs])
    cells = [new_code_cell("x = 1"), new_markdown_cell("## Trials\n![My box](box.png)"), shown]
    nbformat.write(new_notebook(cells=cells), copies / "notebooks/my #1.ipynb")
    nbformat.write(new_notebook(), copies / "notebooks/Untitled.ipynb")
    (copies / "notebooks/01_torn.ipynb").write_bytes(b'{"cells": [')

    assert main(["export", str(tmp_path / "out"), "--from", str(copies)]) == 1
    assert "01_torn.ipynb cannot be read" in capsys.readouterr().err
    links = re.findall('href="notebooks/([^"]*)">([^<]*)', (tmp_path / "out/index.html").read_text(encoding="utf-8"))
    assert dict(links) == {"00.html": "Edited by Zoë", "Untitled.html": "Untitled", "my%20%231.html": "Trials"}
    page = tmp_path / "out/notebooks/my #1.html"
    own, board, plot = alt_texts(page)
    assert (own, plot) == ("My box", "A picture under the heading Trials")
    assert "red" in board.lower() and "c4" in board
    assert not re.search("Asleep|box.png", page.read_text(encoding="utf-8"))


def test_a_page_of_the_manual_comes_out_the_same_each_time(copies, tmp_path):
    (copies / "docs").mkdir()
    (copies / "docs/page.md").write_text("# A page", encoding="utf-8")
    first, second = (export(tmp_path / name, copies).with_name("docs") / "page.html" for name in "ab")
    assert first.read_bytes() == second.read_bytes()


def test_someone_elses_index_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my site", encoding="utf-8")
    assert main(["export", str(tmp_path)]) == 1
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "my site"
    assert "another folder" in capsys.readouterr().err
