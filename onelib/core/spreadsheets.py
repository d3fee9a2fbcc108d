"""Rows of text from a table as people save one: CSV in any dialect and encoding, or .xlsx."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from onelib.core.files import decode

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
_LEAST_COLUMNS = 4

Rows = list[list[str]]


def readings(content: bytes) -> Iterator[Rows]:
    """Each way to read the file as a table: a sheet or a delimiter at a time. The caller knows which is right."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES:,} bytes.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("The file is an old .xls or a locked workbook. Save it as .xlsx or .csv.")
    if content.startswith(b"PK\x03\x04"):
        yield from _sheets(content)
        return
    text, failures = decode(content), []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = _within_limit(list(islice(reader, MAX_ROWS + 1)))
            if any(_swallows_rows(cell, delimiter) for row in rows for cell in row):
                lines = islice(io.StringIO(text, newline=""), MAX_ROWS + 1)
                rows = [next(csv.reader([line.rstrip()], reader.dialect)) for line in lines]
        except csv.Error as error:
            failures.append(f"Row {reader.line_num} cannot be read as CSV: {error}.")
        else:
            yield _within_limit(rows)
    if failures:
        raise ValueError(failures[0])


def _swallows_rows(cell: str, delimiter: str) -> bool:
    """Whether a stray quote mark has drawn later rows into this cell. A real note of several lines has no such rows."""
    lines = (line.split(delimiter) for line in cell.splitlines()[1:])
    return any(
        len(cells) >= _LEAST_COLUMNS and any(part.strip(' "')[:1].isdigit() for part in cells) for cells in lines
    )


def _sheets(content: bytes) -> Iterator[Rows]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise OverflowError
            sheets, room = [], MAX_ROWS + 1
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), room)
                sheets.append([["" if value is None else str(value) for value in row] for row in rows])
                room -= len(sheets[-1])
    except OverflowError:
        raise ValueError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.") from None
    except Exception as error:  # a damaged workbook can raise nearly anything from zipfile, zlib or the XML parser
        raise ValueError("The file is not a readable .xlsx workbook. Save it again as .xlsx or .csv.") from error
    _within_limit([row for sheet in sheets for row in sheet])
    yield from sheets


def _within_limit(rows: Rows) -> Rows:
    if len(rows) > MAX_ROWS:
        raise ValueError(f"The file is over the limit of {MAX_ROWS:,} rows.")
    return rows
