"""The manual and the stored notebooks have not gone stale."""

import doctest
import re
from urllib.parse import urlsplit

import nbformat
import pytest

from tests.harness.kernels import ROOT
from tests.harness.stored import code_digest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def by_name(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "markdown")


def linked_files(path):
    links = map(urlsplit, re.findall(r"\]\(([^)\s]+)\)", prose(path)))
    return {(path.parent / link.path).resolve() for link in links if link.path and not link.scheme}


@by_name([page for page in PAGES if EXAMPLE.search(page.read_text(encoding="utf-8"))])
def test_examples_run_and_print_what_the_page_says(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for language, code in EXAMPLE.findall(path.read_text(encoding="utf-8")):
        if language == "python":
            exec(code, names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, path.name, str(path), 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs


@by_name(PAGES + NOTEBOOKS)
def test_links_lead_somewhere(path):
    assert [target for target in linked_files(path) if not target.exists()] == []


def test_every_figure_is_used():
    assert set(ROOT.glob("figures/*.png")) <= set().union(*map(linked_files, PAGES + NOTEBOOKS))


@by_name(NOTEBOOKS)
def test_stored_outputs_are_fresh_clean_and_readable_without_a_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    stale = f"Run: uv run python figures/refresh.py {path.name[:2]}"
    assert notebook.metadata.get("onelib", {}).get("outputs_from_code") == code_digest(notebook), stale
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs), stale
    for output in outputs:
        assert output.output_type != "error" and output.get("name") != "stderr", output
        assert "\r" not in output.get("text", "") and "/s]" not in output.get("text", ""), "A progress bar was stored"
        assert "application/vnd.jupyter.widget-view+json" not in output.get("data", {}), "A widget has no PNG stand-in"
