"""How every command writes a folder: it replaces or removes only the files that it wrote and that nobody has edited."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path

from onelib.core.files import write_whole


class OutputFolder:
    """A folder, with a manifest in it that holds the checksum of each file that one command wrote there.

    `is_ours` recognises the command's files by their content, in a folder that it wrote before it kept a manifest.
    """

    def __init__(self, path: Path, manifest: str, is_ours: Callable[[bytes], bool] = lambda _: False) -> None:
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file. Name a folder.")
        self.path, self._manifest, self._is_ours = path, path / manifest, is_ours
        self._written = self._read_manifest()

    def users_files(self, files: Mapping[str, bytes]) -> list[str]:
        """Those of these names under which someone's own work would be lost."""
        return [name for name, content in files.items() if not self._may_replace(name, content)]

    def check(self, files: Mapping[str, bytes]) -> None:
        if taken := self.users_files(files):
            more = f", as would {len(taken) - 1} more" * (len(taken) > 1)
            raise ValueError(
                f"{self.path / taken[0]} is not as this command wrote it, and would be lost{more}. "
                "Nothing was written. Move it, or choose another folder."
            )

    def write(self, files: Mapping[str, bytes], keep: Collection[str] = ()) -> None:
        """Write the files in order, then remove the last run's others. Names in `keep` are left as they are.

        Raises ValueError, before anything is written, if someone's own file is in the way.
        """
        files = {name: content for name, content in files.items() if name not in keep}
        self.check(files)
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            for name, content in files.items():
                if self._checksum_of(name) != checksum(content):
                    (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                    write_whole(self.path / name, content)
                self._written[name] = checksum(content)
            for name in self._written.keys() - {*files, *keep}:
                if self._written.pop(name) == self._checksum_of(name):
                    (self.path / name).unlink()
                    with suppress(OSError):  # it still holds something
                        (self.path / name).parent.rmdir()
        finally:
            write_whole(self._manifest, json.dumps(self._written, indent=1).encode())

    def _may_replace(self, name: str, content: bytes) -> bool:
        path = self.path / name
        if not path.is_file():
            return not path.exists()
        if self._checksum_of(name) in (checksum(content), self._written.get(name)):
            return True
        return name not in self._written and self._is_ours(path.read_bytes())

    def _checksum_of(self, name: str) -> str | None:
        return checksum((self.path / name).read_bytes()) if (self.path / name).is_file() else None

    def _read_manifest(self) -> dict[str, str]:
        try:
            listed = json.loads(self._manifest.read_bytes())
            if isinstance(listed, list):  # the site's first manifests held names alone
                listed = {name: self._checksum_of(name) for name in listed}
            inside = [name for name in listed if not Path(name).anchor and ".." not in Path(name).parts]
            return {name: listed[name] for name in inside if listed[name]}
        except (OSError, ValueError, TypeError):
            return {}  # then every file that differs counts as the user's


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
