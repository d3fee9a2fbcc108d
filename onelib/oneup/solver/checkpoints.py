"""Saving a layer so that a solve can go on after a kill."""

import json
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from onelib.core.files import write_whole
from onelib.oneup.search.shape import Shape
from onelib.oneup.solver.kernels import without_idle_moves

FORMAT = 1
MAX_NOTE_BYTES = 100_000


@dataclass(frozen=True)
class Stage:
    """How far a solve has come: its layer is the start of `round`, in a game that stops after round `horizon`."""

    round: int
    horizon: int
    fixed_point: bool


class Checkpoint:
    """One file, replaced whole: a line that says what it holds, then each row packed. All of it has checksums."""

    def __init__(self, folder: Path, name: str, game: Shape) -> None:
        self._folder, self._path = folder, folder / f"{name}.checkpoint"
        self._maker = f"format {FORMAT}, {game}"

    def stage(self) -> Stage | None:
        """The saved stage, or None if nothing is saved."""
        if not self._path.exists():
            return None
        with self._path.open("rb") as file:
            note = self._read_note(file)
        return Stage(note["round"], note["horizon"], note["fixed_point"])

    def save(self, stage: Stage, layer: np.ndarray, jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            rows = list(pool.map(lambda row: zlib.compress(without_idle_moves(row).data, 1), layer))
        self._folder.mkdir(parents=True, exist_ok=True)
        for draft in self._folder.glob(".*.part"):
            draft.unlink()
        note = json.dumps({"maker": self._maker, **asdict(stage), "sizes": list(map(len, rows))}).encode()
        write_whole(self._path, b"".join([b"%d %s\n" % (zlib.crc32(note), note), *rows]))

    def load(self, layer: np.ndarray) -> None:
        """Read the saved layer into `layer`."""
        with self._path.open("rb") as file:
            sizes = self._read_note(file)["sizes"]
            try:
                for row, size in zip(layer, sizes, strict=True):
                    row[:] = np.frombuffer(zlib.decompress(file.read(size)), layer.dtype)
            except (zlib.error, ValueError):
                raise self._unusable("is damaged") from None

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)

    def _read_note(self, file: BinaryIO) -> dict[str, Any]:
        checksum, _, text = file.readline(MAX_NOTE_BYTES).rstrip().partition(b" ")
        if checksum != b"%d" % zlib.crc32(text) or not text:
            raise self._unusable("is damaged")
        note: dict[str, Any] = json.loads(text)
        if note["maker"] != self._maker:
            raise self._unusable("comes from another game or another version of the solver")
        return note

    def _unusable(self, fault: str) -> ValueError:
        return ValueError(
            f"The checkpoint {self._path} {fault}. Add --restart to begin again, or use another --folder."
        )
