"""The cells of an .xlsx workbook as text. The standard library is enough, so this works in a browser too."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

MAX_UNPACKED_BYTES = 20_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MERGED = "\0"  # stands in a cell that is merged with the one above it

Rows = dict[int, dict[int, str]]  # by row from 1, then by column from 0; empty cells and rows are left out

_UNREADABLE = "The file is not a readable .xlsx workbook. Save it again as .xlsx or .csv."


class Sheet(NamedTuple):
    name: str
    rows: Rows
    is_hidden: bool = False


class _RefusedError(ValueError):
    pass


def sheets_of(content: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return list(_sheets(archive))
    except _RefusedError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything from zipfile, zlib or the XML parser
        raise ValueError(_UNREADABLE) from error


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise _RefusedError(f"The file is over the limit of {MAX_ROWS:,} rows.")


def _sheets(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _RefusedError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
    if "content.xml" in archive.namelist():
        raise _RefusedError("The file is an .ods or another OpenDocument. Save it as .xlsx or .csv.")
    (book,) = (path for kind, path in _links(archive, "").values() if kind == "officeDocument")
    links = _links(archive, book)
    shared = [path for kind, path in links.values() if kind == "sharedStrings"][:1]
    strings = [_text(item) for path in shared for item in _elements(archive, path, "si")]
    seen, count = set(), 0
    for sheet in _elements(archive, book, "sheet"):
        kind, path = links[next(value for name, value in sheet.items() if name.endswith("}id"))]
        if kind == "worksheet" and path not in seen:
            seen.add(path)
            rows = _rows(archive, path, strings, count)
            count += len(rows)
            yield Sheet(sheet.get("name", ""), rows, sheet.get("state", "visible") != "visible")


def _rows(archive: zipfile.ZipFile, path: str, strings: list[str], before: int) -> Rows:
    rows: Rows = {}
    number, merged = 0, []
    for element in _elements(archive, path, "row", "mergeCell"):
        if area := element.get("ref"):
            merged.append([_place(corner) for corner in area.split(":")])
            continue
        number, column = int(element.get("r") or number + 1), -1
        for cell in element.iterfind("{*}c"):
            column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            if column < MAX_COLUMNS and (text := _value(cell, strings)).strip():
                rows.setdefault(number, {})[column] = text
        check_rows(before + len(rows))
    room = 4 * MAX_ROWS
    for (top, left), *_, (bottom, _) in (corners * 2 for corners in merged):
        if left in rows.get(top, ()):
            below = range(top + 1, min(bottom, top + MAX_ROWS) + 1)
            if (room := room - len(below)) < 0:
                raise _RefusedError("The workbook has too many merged cells.")
            for cells in filter(None, map(rows.get, below)):
                cells[left] = MERGED
    return dict(sorted(rows.items()))


def _value(cell: ElementTree.Element, strings: list[str]) -> str:
    """What the cell shows; for a formula that was never worked out, the formula."""
    value, formula, kind = cell.findtext("{*}v"), cell.findtext("{*}f"), cell.get("t")
    if kind == "inlineStr":
        return "".join(map(_text, cell.iterfind("{*}is")))
    if not value:
        return f"={formula}" if formula and kind != "str" else ""
    return strings[int(value)] if kind == "s" else str(value == "1") if kind == "b" else value


def _text(item: ElementTree.Element) -> str:
    """Its parts may be in different fonts. A control character is written as _x000D_."""
    text = "".join(part.text or "" for part in (*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")))
    return re.sub("_x00[01][0-9A-F]_", " ", text)


def _place(address: str) -> tuple[int, int]:
    letters, column = address.rstrip("0123456789"), 0
    for letter in letters[:4]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]), column - 1


def _links(archive: zipfile.ZipFile, source: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this part refers to."""
    folder, name = posixpath.split(source)
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in _elements(archive, posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    }


def _elements(archive: zipfile.ZipFile, path: str, *names: str) -> Iterator[ElementTree.Element]:
    with archive.open(path) as part:
        for _, element in ElementTree.iterparse(part):
            if element.tag.rpartition("}")[2] in names:
                yield element
                element.clear()
