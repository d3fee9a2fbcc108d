"""The notebooks, with their stored outputs, and the manual as HTML pages that need no kernel and no network."""

import base64
import html
import io
import mimetypes
import posixpath
import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from lxml.html import HtmlElement
from nbconvert import HTMLExporter
from PIL import Image
from pygments.formatters import HtmlFormatter

from onelib.commands import materials
from onelib.core.files import decode
from onelib.site.reading import parsed, png_in, serialized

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
_NAVIGATION = '<nav><a href="../index.html">Contents</a> · A still copy: the pictures do not move.</nav>'
_INTRODUCTION = (
    "<h1>ONE UP and 1Up Double Up</h1><p>An unofficial course on both games. These pages read offline; "
    "to click through them, run <code>onelib</code>.</p>"
)
_NBCONVERTS_ALT = "No description has been provided for this image"


def rendered(sources: Mapping[str, Path], *, answers: bool = True) -> tuple[dict[str, bytes], dict[str, str]]:
    """The pages, with their pictures inside them, and the reason why any page is missing. Both are by the page's path.

    Without `answers`, the notebooks lose what they keep folded away: exercises' answers, and the results of bets.
    """
    style = files("onelib.commands").joinpath("export.css").read_text(encoding="utf-8")
    style += HtmlFormatter().get_style_defs(".highlight")
    exporter = HTMLExporter(template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True)
    exporter.log.addFilter(lambda record: "Alternative text" not in str(record.msg))  # it is added below
    pages, unread = {}, {}
    contents: dict[str, list[str]] = {"notebooks": [], "docs": []}
    for name, source in sources.items():
        if source.suffix == ".png":
            continue
        path = f"{posixpath.splitext(name)[0]}.html"
        try:
            body = exporter.from_notebook_node(_as_notebook(source))[0]
        except Exception as error:  # nbformat and nbconvert raise nearly anything for a damaged notebook
            unread[path] = f"{source} cannot be read, and was left out ({type(error).__name__})."
            continue
        page = parsed(_PAGE.format(title="", style=style, body=_NAVIGATION + body).encode())
        title = page.find("head/title").text = _heading(page, "descendant::") or source.stem
        page.body.classes.update(["rules"] * name.startswith("docs/rules-"))
        if not answers and source.suffix == ".ipynb":
            for fold in page.findall(".//details"):
                fold.drop_tree()
        _link_to_pages(page, name, sources)
        _embed_pictures(page, name, sources)
        pages[path] = serialized(page)
        contents[posixpath.dirname(name)].append(f'<li><a href="{quote(path)}">{html.escape(title)}</a></li>')
    lists = '<h2>Notebooks</h2><ol start="0">{}</ol><h2>Manual</h2><ul>{}</ul>'.format(*map("".join, contents.values()))
    pages["index.html"] = _PAGE.format(title="ONE UP and Double Up", style=style, body=_INTRODUCTION + lists).encode()
    return pages, unread


def public_pages(*, answers: bool = True) -> dict[str, bytes]:
    """What the site and `onelib play` offer to read."""
    pages, unread = rendered(materials.public_files(), answers=answers)
    if unread:
        raise ValueError(" ".join(unread.values()))
    return pages


def is_ours(page: bytes) -> bool:
    return b'<meta name="generator" content="onelib">' in page


def _heading(element: HtmlElement, axis: str) -> str:
    """The nearest heading along an XPath axis."""
    return str(element.xpath(f"string({axis}*[self::h1 or self::h2 or self::h3 or self::h4][1])")).strip("¶")


def _as_notebook(source: Path) -> nbformat.NotebookNode:
    text = decode(source.read_bytes())
    if source.suffix == ".md":
        # With a random id, every build of the site would make its visitors fetch the page again.
        cell = nbformat.v4.new_markdown_cell(re.sub(r"(?s)<!--.*?-->\s*", "", text), id="page")
        return nbformat.v4.new_notebook(cells=[cell])
    notebook = nbformat.reads(text, as_version=4)
    notebook.metadata.pop("widgets", None)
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


def _target(name: str, address: str) -> str:
    """The path that an address in the file `name` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address)))


def _data_url(kind: str, file: Path) -> str:
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _link_to_pages(page: HtmlElement, name: str, sources: Mapping[str, Path]) -> None:
    """A link to a notebook or to the manual leads to its HTML page, or becomes plain text if that is left out.

    A link to one of the pictures holds it, to download.
    """
    for link in page.findall(".//a[@href]"):
        address, mark, fragment = link.get("href").partition("#")
        stem, suffix = posixpath.splitext(address)
        source, item = sources.get(_target(name, address)), link.getparent()
        if source and suffix == ".png":
            link.attrib.update({"href": _data_url("image/png", source), "download": source.name})
        elif suffix not in (".ipynb", ".md") or ":" in address:
            continue
        elif source:
            link.set("href", f"{stem}.html{mark}{fragment}")
        elif item.tag == "li" and item.text_content().strip(" .\n") == link.text_content():
            item.drop_tree()  # the link was all that it said
        else:
            link.drop_tag()


def _embed_pictures(page: HtmlElement, name: str, sources: Mapping[str, Path]) -> None:
    """Each picture gets alt text, and has its file put inside it if that lies in the same folder of copies."""
    for image in page.iter("img"):
        target = _target(name, image.get("src", ""))
        file, kind = sources.get(target, sources[name].parents[1] / target), mimetypes.guess_type(target)[0] or ""
        is_local = ":" not in target and not target.startswith(("/", ".."))
        if is_local and kind.startswith("image/") and file.is_file():
            image.set("src", _data_url(kind, file))
        alt = image.get("alt", _NBCONVERTS_ALT)
        if not is_local or alt == _NBCONVERTS_ALT:  # an author's own words for a file come first
            alt = _description(image) or alt
        if alt == _NBCONVERTS_ALT:
            heading = _heading(image, "preceding::")
            alt = f"A picture under the heading {heading}" if heading else "A picture"
        image.set("alt", alt)


def _description(image: HtmlElement) -> str:
    """The words that `views` put inside a PNG."""
    try:
        return str(Image.open(io.BytesIO(png_in(image)), formats=["PNG"]).info.get("Description", ""))
    except (OSError, ValueError):
        return ""
