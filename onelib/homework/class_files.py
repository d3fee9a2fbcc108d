"""Finding homework among whatever a class sends: in folders, in zips, and in zips within zips.

Only what may be homework is read, and only that counts towards the limits. Every other file is given by name.
"""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

MAX_BYTES = 4_000_000  # of one homework file
MAX_ZIP_BYTES = 200_000_000  # of a zip that has to be held in memory
MAX_READ_BYTES = 400_000_000  # of all the homework files and inner zips together
MAX_FILES = 50_000
MAX_ZIP_DEPTH = 3

_BEFORE_JSON = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # byte-order marks and white space, in any encoding
_PEEK = 1024

Found = tuple[str, bytes | ValueError]


class NotHomeworkError(ValueError):
    """The file is of another kind."""


class ClassFiles:
    """One reading of a folder or of a file, which keeps count for the limits.

    It yields each file's name, with its content or else with the error that says why it was not read.
    """

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def in_folder(self, root: Path) -> Iterator[Found]:
        if not root.exists():
            raise ValueError(f"There is no folder called {root}.")
        paths: list[Path] = [] if root.is_dir() else [root]
        for folder, folders, names in os.walk(root, onerror=lambda error: paths.append(Path(error.filename))):
            paths.extend(Path(folder, name) for name in names)
            paths.extend(filter(Path.is_symlink, (Path(folder, name) for name in folders)))
            if len(paths) > MAX_FILES:
                raise ValueError(f"{root} holds over {MAX_FILES:,} files. Name the folder that has only the homework.")
        if not paths:
            yield str(root), ValueError("It holds no files.")
        # The shortest name first, so that "Al (1).json" is the one called a repeat of "Al.json".
        for path in sorted(set(paths), key=lambda path: (len(path.name), path)):
            name = path.name if path == root else path.relative_to(root).as_posix()
            if os.path.isfile(path):
                yield from self.in_file(name, partial(_open, path))
            else:
                yield name, ValueError("It is a link, or cannot be opened.")

    def in_file(self, name: str, open_file: Callable[[], IO[bytes]], zips_around: int = 0) -> Iterator[Found]:
        try:
            with open_file() as file:
                if name.lower().endswith(".zip") and not name.split("/")[-1].startswith("._"):  # macOS's notes on a zip
                    yield from self._in_zip(name, file, zips_around)
                else:
                    yield name, self._homework(name, file)
        except ValueError as error:
            yield name, error
        except Exception as error:  # a damaged zip can raise nearly anything
            yield name, ValueError(f"{getattr(error, 'strerror', None) or 'It is damaged or locked'}.")

    def _in_zip(self, name: str, file: IO[bytes], zips_around: int) -> Iterator[Found]:
        if zips_around >= MAX_ZIP_DEPTH:
            raise ValueError(f"It lies within {MAX_ZIP_DEPTH} other zips. Unpack those first.")
        with zipfile.ZipFile(io.BytesIO(self._read(file, MAX_ZIP_BYTES)) if zips_around else file) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            self._files += len(members)
            if self._files > MAX_FILES:
                raise ValueError(f"It takes the files past the limit of {MAX_FILES:,}.")
            if not members:
                raise ValueError("It holds no files.")
            for member in sorted(members, key=lambda member: len(member.filename)):
                yield from self.in_file(f"{name}/{member.filename}", partial(archive.open, member), zips_around + 1)

    def _homework(self, name: str, file: IO[bytes]) -> bytes:
        if name.lower().endswith(".ipynb"):
            raise NotHomeworkError('It is a notebook. Marks come from the file that "Download my homework" makes.')
        if not is_json(file.read(_PEEK)):
            raise NotHomeworkError("It is not a homework file.")
        file.seek(0)
        return self._read(file, MAX_BYTES)

    def _read(self, file: IO[bytes], limit: int) -> bytes:
        if self._bytes > MAX_READ_BYTES:
            raise ValueError(f"The limit of {MAX_READ_BYTES:,} bytes at one reading was reached. Add it on its own.")
        content = file.read(limit + 1)
        self._bytes += len(content)
        if len(content) > limit:
            raise ValueError(f"It is over the limit of {limit:,} bytes.")
        return content


def is_json(content: bytes) -> bool:
    """Whether it may be a JSON object, by how it begins."""
    return content.lstrip(_BEFORE_JSON)[:1] in (b"{", b"")


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")
