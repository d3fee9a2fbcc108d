"""Finding the rows of a board or a position in text as people draw and paste it."""

import re
from string import ascii_lowercase

from onelib.core.reading.pasted import as_written

_LEAST_WIDTH = 3
_BARS = "|¦│┃║"
_RULED_LINE = re.compile(rf"[-_‾¯=~+:/\\\s{_BARS}─-╿]*")
_COLUMN_LABELS = (ascii_lowercase, "123456789", "012345678")


def rows_in(text: str, marks: str) -> list[str]:
    """The rows, which slashes or line ends divide, without spaces, a frame, labels or the words round them.

    `marks` are the signs that a row is made of, in lower case. A row with a slip in it is kept, for the caller to name.
    """
    if not text.lower().strip(marks + "/") and re.fullmatch(r"[^-_/]+(/[^-_/]+)+", text):
        return text.split("/")  # as onelib writes it
    text = as_written(text)
    lines = _unnumbered([line for line in text.splitlines() if not _RULED_LINE.fullmatch(line)])
    rows = [
        row for line in lines for row in _divided(line, marks) if not (_RULED_LINE.fullmatch(row) or _is_labels(row))
    ]
    clean = [at for at, row in enumerate(rows) if len(row) >= _LEAST_WIDTH and not _strays(row, marks)]
    if not clean:
        return rows
    width = max(len(rows[at]) for at in clean)
    drawn = [at for at, row in enumerate(rows) if at in clean or _is_row_with_a_slip(row, marks, width)]
    rows = rows[drawn[0] : drawn[-1] + 1]
    if "/" in text and len(set(map(len, rows))) > 1 and len(lines) > 1:
        # One long line may have been wrapped in mid-row.
        rejoined = rows_in("".join(lines), marks)
        return rejoined if len(set(map(len, rejoined))) == 1 and len(rejoined) > 1 else rows
    return rows


def _unnumbered(lines: list[str]) -> list[str]:
    """Without the number at either end of each row. The dot of "1. " could be a hole, unless every row has one."""
    numbered = [line for line in lines if re.match(r"\s*[1-9](?!\d)", line) and not _is_labels(_cells(line))]
    dot = r"\.\s" if all(re.match(r"\s*\d\.\s", line) for line in numbered) else "[:)]?"
    if len({line.strip()[0] for line in numbered}) < _LEAST_WIDTH:
        return lines
    return [re.sub(rf"^\s*\d{dot}|\d\s*$", "", line) if line in numbered else line for line in lines]


def _divided(line: str, marks: str) -> list[str]:
    """A line's rows. Where they are written along a sentence, its words come out as rows of their own."""
    words = [word.strip("\"',;()[]") for word in line.split()]
    long_words = [word for word in words if len(word) >= _LEAST_WIDTH and not _strays(word.replace("/", ""), marks)]
    are_rows = len(long_words) >= _LEAST_WIDTH and len(set(map(len, long_words))) == 1
    if are_rows or any(word.count("/") >= _LEAST_WIDTH - 1 for word in long_words):
        return [row for word in words for row in word.split("/")]
    _, colon, rest = line.rpartition(":")
    is_introduced = colon and len(_cells(rest)) >= _LEAST_WIDTH and not _strays(_cells(rest), marks)
    return [_cells(part) for part in (rest if is_introduced else line).split("/")]


def _cells(row: str) -> str:
    row = re.sub(rf"(?<=[{_BARS}])\s+(?=[{_BARS}])", "#", row)  # an empty cell of a grid
    row = re.sub(rf"[\s{_BARS}]", "", row).strip("\"',[]")
    return row[::2] if re.fullmatch(r"([^,;][,;]){2,}[^,;]", row) else row  # as a spreadsheet saves it


def _is_labels(row: str) -> bool:
    labels = row.lower().strip("#")
    return len(labels) >= _LEAST_WIDTH and any(run.startswith(labels) for run in _COLUMN_LABELS)


def _strays(row: str, marks: str) -> int:
    return sum(sign not in marks for sign in row.lower())


def _is_row_with_a_slip(row: str, marks: str, width: int) -> bool:
    if not row.strip(".*#"):
        return True  # a short row, whose gaps were drawn as spaces
    if len(row) > width and not _strays(row[:width], marks) and row[:width].strip("#*-_"):
        return True  # a whole row, and then a remark
    is_about_as_long = len(row) == width or (abs(len(row) - width) == 1 and "." in row)
    return is_about_as_long and (2 * _strays(row, marks) < len(row) or len(set(row)) == 1)
