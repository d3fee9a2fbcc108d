"""The notebooks, with their stored outputs, and the manual as HTML pages that need no kernel and no network."""

import base64
import html
import io
import mimetypes
import re
import warnings
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbconvert import HTMLExporter
from PIL import Image
from pygments.formatters import HtmlFormatter

from onelib.commands import materials
from onelib.core.files import decode, write_whole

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
_IMAGE = re.compile(r"<img\b[^>]*>")
_NBCONVERTS_ALT = "No description has been provided for this image"


def export(folder: Path, copies: Path | None = None, report: Callable[[str], None] = warnings.warn) -> Path:
    """Write the pages into `folder` and return the contents page.

    `copies` is a reader's folder, whose files take the place of ours. A file that cannot be read goes to `report`.
    """
    index = folder / "index.html"
    if index.exists() and b'content="onelib"' not in index.read_bytes():
        raise ValueError(f"{index} was not made by onelib and would be lost. Choose another folder.")
    style = files("onelib.commands").joinpath("export.css").read_text(encoding="utf-8")
    style += HtmlFormatter().get_style_defs(".highlight")
    exporter = HTMLExporter(template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True)
    exporter.log.addFilter(lambda record: "Alternative text" not in str(record.msg))  # it is added below
    contents: dict[str, list[str]] = {"notebooks": [], "docs": []}
    for name, source in _sources(copies).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".png":
            write_whole(folder / name, source.read_bytes())
            continue
        try:
            notebook = _as_notebook(source)
            body = _LOCAL_LINK.sub(r"\1.html", exporter.from_notebook_node(notebook)[0])
        except Exception as error:  # nbformat and nbconvert raise nearly anything for a damaged notebook
            report(f"{source} cannot be read, and was left out ({type(error).__name__}).")
            continue
        page, title = Path(name).with_suffix(".html"), html.escape(_title(notebook) or source.stem)
        body = _with_images(body, source.parent)
        write_whole(folder / page, _PAGE.format(title=title, style=style, body=_NAVIGATION + body).encode())
        contents[page.parts[0]].append(f'<li><a href="{quote(page.as_posix())}">{title}</a></li>')
    lists = '<h2>Notebooks</h2><ol start="0">{}</ol><h2>Manual</h2><ul>{}</ul>'.format(*map("".join, contents.values()))
    write_whole(index, _PAGE.format(title="ONE UP and Double Up", style=style, body=_INTRODUCTION + lists).encode())
    return index


def _sources(copies: Path | None) -> dict[str, Path]:
    if copies is None:
        return materials.source_files()
    ours = {} if (copies / materials.HANDOUT_NOTE).exists() else materials.source_files()  # ours hold the answers
    return ours | materials.files_in(copies)


def _title(notebook: nbformat.NotebookNode) -> str:
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next((heading[1] for text in prose if (heading := re.search("^#+ +(.+)", text, re.MULTILINE))), "")


def _as_notebook(source: Path) -> nbformat.NotebookNode:
    text = decode(source.read_bytes())
    if source.suffix == ".md":
        # With a random id, every build of the site would make its visitors fetch the page again.
        cell = nbformat.v4.new_markdown_cell(re.sub(r"(?s)<!--.*?-->\s*", "", text), id="page")
        return nbformat.v4.new_notebook(cells=[cell])
    notebook = nbformat.reads(text, as_version=4)
    notebook.metadata.pop("widgets", None)
    # In a reader's older copies a check holds its answer, which its code would give away.
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("# Check exercise")]
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["transient"] = {"remove_source": True}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _make_still(output.get("data", {}))]
    return notebook


def _make_still(data: dict[str, str]) -> bool:
    """Drop the forms of an output that need Jupyter. False if it is only JupyterLab's spare copy of a picture."""
    data.pop("application/vnd.jupyter.widget-view+json", None)
    if "image/png" in data:
        data.pop("image/svg+xml", None)
    return 'class="ol-asleep"' not in data.get("text/html", "")


def _with_images(body: str, beside: Path) -> str:
    """Each picture with alt text, and with the file inside it if it lies in the notebook's own folder."""

    def mended(found: re.Match[str]) -> str:
        facts = {
            name: html.unescape(value) for name, _, value in re.findall(r"""([\w-]+)=(["'])(.*?)\2""", found[0], re.S)
        }
        address = facts.get("src", "")
        kind = mimetypes.guess_type(address)[0] or ""
        if (
            kind.startswith("image/")
            and not re.match(r"\w+:|/|\.\.", address)
            and (beside / unquote(address)).is_file()
        ):
            facts["src"] = f"data:{kind};base64,{base64.b64encode((beside / unquote(address)).read_bytes()).decode()}"
        alt = _description(facts.get("src", "")) or facts.get("alt", _NBCONVERTS_ALT)
        if alt == _NBCONVERTS_ALT:
            headings = re.findall(r"<h\d[^>]*>([^<]+)", body[: found.start()])
            alt = f"A picture under the heading {html.unescape(headings[-1])}" if headings else "A picture"
        return "<img{}>".format(
            "".join(f' {name}="{html.escape(value)}"' for name, value in (facts | {"alt": alt}).items())
        )

    return _IMAGE.sub(mended, body)


def _description(address: str) -> str:
    """The words that `views` put inside a PNG, if the address holds one."""
    try:
        png = base64.b64decode(address.removeprefix("data:image/png;base64,"))
        return str(Image.open(io.BytesIO(png), formats=["PNG"]).info.get("Description", ""))
    except (OSError, ValueError):
        return ""
