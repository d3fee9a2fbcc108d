"""The notebooks, with their stored outputs, and the manual as HTML pages that need no kernel and no network."""

import html
import re
from importlib.resources import files
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from onelib.commands import materials
from onelib.core.files import write_whole

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="onelib">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
_NAVIGATION = '<nav><a href="../index.html">Contents</a> · A still copy: the pictures do not answer clicks.</nav>'
_INTRODUCTION = (
    "<h1>ONE UP and 1Up Double Up</h1><p>An unofficial course on both games. These pages read offline; "
    "to click through them, run <code>onelib</code>.</p>"
)
_LOCAL_LINK = re.compile(r'(href="[^":#]+)\.(?:ipynb|md)(?=["#])')


def export(folder: Path) -> Path:
    """Write the pages into `folder` and return the contents page."""
    index = folder / "index.html"
    if index.exists() and b'content="onelib"' not in index.read_bytes():
        raise ValueError(f"{index} was not made by onelib and would be lost. Choose another folder.")
    style = files("onelib.commands").joinpath("export.css").read_text(
        encoding="utf-8"
    ) + HtmlFormatter().get_style_defs(".highlight")
    exporter = HTMLExporter(template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True)
    contents: dict[str, list[str]] = {"notebooks": [], "docs": []}
    for name, source in materials.source_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".png":
            write_whole(folder / name, source.read_bytes())
            continue
        notebook, page = _as_notebook(source), Path(name).with_suffix(".html")
        title = html.escape(notebook.cells[0].source.partition("\n")[0].lstrip("# "))
        body = _LOCAL_LINK.sub(r"\1.html", exporter.from_notebook_node(notebook)[0])
        write_whole(folder / page, _PAGE.format(title=title, style=style, body=_NAVIGATION + body).encode())
        contents[page.parts[0]].append(f'<li><a href="{page.as_posix()}">{title}</a></li>')
    lists = '<h2>Notebooks</h2><ol start="0">{}</ol><h2>Manual</h2><ul>{}</ul>'.format(*map("".join, contents.values()))
    write_whole(index, _PAGE.format(title="ONE UP and Double Up", style=style, body=_INTRODUCTION + lists).encode())
    return index


def _as_notebook(source: Path) -> nbformat.NotebookNode:
    text = source.read_text(encoding="utf-8")
    if source.suffix == ".md":
        return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(re.sub(r"(?s)<!--.*?-->\s*", "", text))])
    notebook = nbformat.reads(text, as_version=4)
    notebook.metadata.pop("widgets", None)
    # A check needs a kernel, and its code would give the answer away.
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("# Check exercise")]
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["transient"] = {"remove_source": True}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)  # it would hide the PNG
    return notebook
