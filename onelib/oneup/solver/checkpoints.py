"""Saving layers: so that a solve can go on after a kill, and as the exact tables."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from onelib.core.files import write_whole
from onelib.oneup.search import layer_file
from onelib.oneup.search.layer_file import DamagedLayer, LayerFile
from onelib.oneup.search.shape import Shape
from onelib.oneup.search.values import BEST_SHIFT, MOVE_MASK, SECOND_SHIFT, VALUE_MASK
from onelib.oneup.solver import kernels

_LEVEL = 3  # of Zstandard
_SAMPLE_EVERY = 101


def write_layer(path: Path, layer: np.ndarray, about: dict[str, Any], jobs: int) -> None:
    """The best move is blanked wherever the second best is as good, which makes a layer pack far better."""
    width, every = layer.shape[1] - kernels.PIECE, np.arange(2**16)
    plain = np.where(every >> BEST_SHIFT == every >> SECOND_SHIFT & VALUE_MASK, every & ~MOVE_MASK, every)
    seen, counts = np.unique(plain[layer[:, :width:_SAMPLE_EVERY]], return_counts=True)
    common = seen[np.argsort(-counts, kind="stable")].tolist()
    rank_of = np.argsort(layer_file.entries_by_rank(common)).astype(np.uint16)[plain]

    def packed(row: np.ndarray) -> list[bytes]:
        ranks = np.empty(width, np.uint16)
        kernels.gather(rank_of, row[:width], ranks)
        return layer_file.packed_row(ranks, _LEVEL)

    with ThreadPoolExecutor(jobs) as pool:
        blocks = [block for row in pool.map(packed, layer) for block in row]
    path.parent.mkdir(parents=True, exist_ok=True)
    for draft in path.parent.glob(".*.part"):
        draft.unlink()
    write_whole(path, b"".join([layer_file.first_line(about, width, common, blocks), *blocks]))


@dataclass(frozen=True)
class Reached:
    """How far a solve has come: its layer is the start of `round`, in a game that stops after round `horizon`."""

    round: int
    horizon: int
    fixed_point: bool


class Checkpoint:
    """One layer and its stage, in a file that is replaced whole."""

    def __init__(self, folder: Path, name: str, game: Shape) -> None:
        self._path, self._game = folder / f"{name}.checkpoint", str(game)

    def stage(self) -> Reached | None:
        """The saved stage, or None if nothing is saved."""
        if not self._path.exists():
            return None
        try:
            about = LayerFile(self._path).about
        except DamagedLayer as fault:
            raise self._unusable(str(fault)) from None
        if about.get("game") != self._game:
            raise self._unusable("comes from another game")
        return Reached(**about["stage"])

    def save(self, stage: Reached, layer: np.ndarray, jobs: int) -> None:
        write_layer(self._path, layer, {"game": self._game, "stage": asdict(stage)}, jobs)

    def load(self, layer: np.ndarray) -> None:
        """Read the saved layer into `layer`."""
        try:
            for row, entries in zip(layer, LayerFile(self._path).rows(), strict=True):
                row[: len(entries)] = entries
        except DamagedLayer as fault:
            raise self._unusable(str(fault)) from None

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)

    def _unusable(self, fault: str) -> ValueError:
        return ValueError(
            f"The checkpoint {self._path} {fault}. Add --restart to begin again, or use another --folder."
        )
