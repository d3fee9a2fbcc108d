"""Tables as people save them: CSV in any dialect and encoding, or .xlsx."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from onelib.core.files import decode

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MERGED = "\0"  # stands in a cell that is merged with the one above it

Rows = dict[int, dict[int, str]]  # by row from 1, then by column from 0; empty cells and rows are left out

_LEAST_COLUMNS = 4
_MOST_MERGED = 4 * MAX_ROWS
# Excel's "Strict Open XML" has namespaces of its own, and openpyxl knows only the usual ones.
_STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


class Worksheet(NamedTuple):
    name: str
    rows: Rows
    is_hidden: bool = False


class _RefusedError(ValueError):
    """One of our own errors, as opposed to one from a damaged workbook."""


def readings(content: bytes) -> Iterator[list[Worksheet]]:
    """Each way to read the file: a workbook has one, and text has one for each delimiter. The caller knows which."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES:,} bytes.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("The file is an old .xls or a locked workbook. Save it as .xlsx or .csv.")
    if content.startswith(b"PK\x03\x04"):
        yield _read_workbook(content)
    else:
        yield from _read_csv(decode(content))


def workbook_bytes(rows: Iterable[Sequence[str | int]], *, frozen_at: str = "A2") -> bytes:
    """An .xlsx file of one sheet, in which all text stays text. Scrolling begins at the cell `frozen_at`."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    workbook, content = Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value != "":
                cell = sheet.cell(number, column, value)
                if isinstance(value, str):
                    cell.data_type = "s"  # or openpyxl would take "=1+1" for a formula
    for column, heading in enumerate(sheet[1], 1):
        sheet.column_dimensions[get_column_letter(column)].width = min(max(len(str(heading.value)) + 2, 18), 40)
    sheet.freeze_panes = frozen_at
    workbook.save(content)
    return content.getvalue()


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise _RefusedError(f"The file is over the limit of {MAX_ROWS:,} rows.")


def _read_csv(text: str) -> Iterator[list[Worksheet]]:
    failures = []
    for delimiter in (sign for sign in ",;\t|" if sign in text):
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = _filled(reader)
            if any(_swallows_rows(cell, delimiter) for cells in rows.values() for cell in cells.values()):
                lines = io.StringIO(text, newline="")
                rows = _filled(next(csv.reader([line.rstrip()], reader.dialect)) for line in lines)
        except csv.Error as error:
            failures.append(f"Row {reader.line_num} cannot be read as CSV: {error}.")
        else:
            yield [Worksheet("", rows)]
    if failures:
        raise ValueError(failures[0])


def _filled(lines: Iterable[list[str]]) -> Rows:
    rows: Rows = {}
    for number, cells in enumerate(lines, 1):
        if "".join(cells).strip(" \t,;|"):
            rows[number] = {at: cell for at, cell in enumerate(cells[:MAX_COLUMNS]) if cell.strip()}
            check_rows(len(rows))
    return rows


def _swallows_rows(cell: str, delimiter: str) -> bool:
    """Whether a stray quote mark has drawn later rows into this cell. A real note of several lines has no such rows."""
    lines = (line.split(delimiter) for line in cell.splitlines()[1:])
    return any(
        len(cells) >= _LEAST_COLUMNS and any(part.strip(' "')[:1].isdigit() for part in cells) for cells in lines
    )


def _read_workbook(content: bytes) -> list[Worksheet]:
    """`load_workbook` would make an object for every cell of a merged area, however vast, or else hide the merging.

    So this takes only the steps of it that read text. Styles, which openpyxl is strict about, are never read.
    """
    from openpyxl.reader.excel import ExcelReader

    try:
        with warnings.catch_warnings(action="ignore"):  # about features that saving would lose
            reader = ExcelReader(_unpacked(content), keep_links=False)
            reader.read_manifest()
            reader.read_strings()
            reader.read_workbook()
            sheets, count = [], 0
            for path, sheet in {link.target: sheet for sheet, link in reader.parser.find_sheets()}.items():
                rows = _read_worksheet(reader.archive.read(path), reader.shared_strings)
                check_rows(count := count + len(rows))
                sheets.append(Worksheet(sheet.name, rows, sheet.state != "visible"))
            return sheets
    except _RefusedError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything from zipfile, zlib or the XML parser
        raise ValueError("The file is not a readable .xlsx workbook. Save it again as .xlsx or .csv.") from error


def _unpacked(content: bytes) -> io.BytesIO:
    """The workbook, if it is within the limit, in the namespaces that openpyxl knows."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(unpacked, "w") as target:
        if sum(member.file_size for member in source.infolist()) > MAX_UNPACKED_BYTES:
            raise _RefusedError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
        if "content.xml" in source.namelist():
            raise _RefusedError("The file is an .ods or another OpenDocument. Save it as .xlsx or .csv.")
        for member in source.infolist():
            with source.open(member) as file:
                part = file.read(member.file_size)
            for strict, usual in _STRICT_NAMESPACES.items():
                part = part.replace(strict, usual)
            target.writestr(member.filename, part)
    return unpacked


def _read_worksheet(xml: bytes, strings: list[str]) -> Rows:
    from openpyxl.worksheet._reader import WorkSheetParser

    values, formulas = (WorkSheetParser(io.BytesIO(xml), strings, data_only=only) for only in (True, False))
    rows: Rows = {}
    for (number, cells), (_, typed) in zip(values.parse(), formulas.parse(), strict=True):
        for cell, formula in zip(cells, typed, strict=True):
            if cell["column"] <= MAX_COLUMNS and (text := _cell_text(cell, formula["value"])).strip():
                rows.setdefault(number, {})[cell["column"] - 1] = text
        check_rows(len(rows))
    areas = values.merged_cells.mergeCell if values.merged_cells else ()
    merged = 0
    for left, top, _, bottom in (area.bounds for area in areas):
        if left - 1 in rows.get(top, ()):
            below = range(top + 1, min(bottom, top + MAX_ROWS) + 1)
            if (merged := merged + len(below)) > _MOST_MERGED:
                raise _RefusedError("The workbook has too many merged cells.")
            for row in filter(None, map(rows.get, below)):
                row[left - 1] = MERGED
    return dict(sorted(rows.items()))


def _cell_text(cell: dict[str, Any], formula: object) -> str:
    """What the cell shows; for a formula that was never worked out, the formula."""
    from openpyxl.utils.escape import unescape

    if cell["value"] is None:
        return "" if formula is None or cell["data_type"] == "str" else str(formula)
    return str(unescape(str(cell["value"])))
