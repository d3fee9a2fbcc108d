"""Rows of text from a table as people save one: CSV in any dialect and encoding, or .xlsx."""

import csv
import io
from collections.abc import Iterable, Iterator

from onelib.core.files import decode
from onelib.core.reading.workbooks import MAX_COLUMNS, Rows, Sheet, check_rows, sheets_of

MAX_BYTES = 2_000_000
_LEAST_COLUMNS = 4


def readings(content: bytes) -> Iterator[list[Sheet]]:
    """Each way to read the file: a workbook has one, and text has one for each delimiter. The caller knows which."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES:,} bytes.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("The file is an old .xls or a locked workbook. Save it as .xlsx or .csv.")
    if content.startswith(b"PK\x03\x04"):
        yield sheets_of(content)
        return
    text, failures = decode(content), []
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
            yield [Sheet("", rows)]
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
