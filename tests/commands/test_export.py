import base64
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
from onelib.commands.html_pages import public_pages, rendered
from onelib.site.pages import PAGES
from onelib.site.reading import parsed, reading_files
from tests.browser.lab import chromium, chromium_path, loopback_page
from tests.harness.threads import in_a_thread


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    assert main(["export", str(folder)]) == 0
    return sorted(folder.rglob("*.html"))


def alt_texts(page):
    return [image.attrib["alt"] for image in parsed(page.read_bytes()).iter("img")]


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


def test_a_page_of_the_manual_comes_out_the_same_each_time():
    sources = {"docs/site.md": materials.source_files()["docs/site.md"]}
    assert rendered(sources) == rendered(sources)


def test_on_the_site_a_rules_page_leads_to_the_live_referee_course_and_card(pages):
    exported = {f"docs/{page.name}": page.read_bytes() for page in pages if page.name.startswith("rules-")}
    files = reading_files(exported, compresses=False)
    for game, name in (("oneup", "one-up"), ("doubleup", "double-up")):
        links = parsed(files[f"read/docs/rules-{name}.html"]).xpath("//p/a[not(starts-with(@href, '#'))]/@href")
        addresses = [link.removeprefix("../../#") for link in links]
        assert addresses == [f"{game}/referee", f"{game}/learn", f"{game}/card"] and set(addresses) <= set(PAGES)


def test_the_public_pages_lack_the_key_and_a_handout_lacks_the_folded_answers_too(monkeypatch):
    wanted = ("notebooks/00", "notebooks/02", "docs/teaching", "docs/architecture", "docs/progress")
    few = {name: path for name, path in materials.source_files().items() if name.startswith(wanted)}
    monkeypatch.setattr(materials, "source_files", lambda: few)
    usual, handout = (public_pages(answers=answers) for answers in (True, False))
    assert [name for name in usual if name.startswith("docs/")] == ["docs/progress.html"]
    assert not re.search(rb"teaching\.|architecture\.|Notes for teachers", b"".join(usual.values()))

    whole, cut = (parsed(each["notebooks/02_oneup_move_graphs.html"]) for each in (usual, handout))
    folds = whole.findall(".//details")
    assert len(folds) > 10 and all(fold.text_content() != fold[0].text_content() for fold in folds)
    assert not re.search("Answer to exercise|Open this after", cut.text_content())
    assert [each.text for each in cut.iter("h2")] == [each.text for each in whole.iter("h2")]


@pytest.mark.parametrize("name", ["index.html", "notebooks/00.html"])
def test_someone_elses_page_is_left_alone(copies, tmp_path, capsys, name):
    (own := tmp_path / "out" / name).parent.mkdir(parents=True)
    own.write_text("my site", encoding="utf-8")
    assert main(["export", str(tmp_path / "out"), "--from", str(copies)]) == 1
    assert [(path, path.read_bytes()) for path in (tmp_path / "out").rglob("*.*")] == [(own, b"my site")]
    assert "another folder" in capsys.readouterr().err


def test_an_export_that_has_no_manifest_is_updated_and_no_picture_is_touched(copies, tmp_path):
    (copies / "figures").mkdir()
    Image.new("RGB", (2, 2)).save(copies / "figures/phone.png")
    (out := tmp_path / "out" / "figures").mkdir(parents=True)
    (out / "phone.png").write_bytes(b"mine")
    (out.parent / "index.html").write_bytes(b'<head>\n<meta name="generator" content="onelib">\n')
    assert main(["export", str(out.parent), "--from", str(copies)]) == 0
    assert "Edited by Zoë" in (out.parent / "index.html").read_text(encoding="utf-8")
    assert (out / "phone.png").read_bytes() == b"mine"
