"""Keeping the layer at the start of each turn, as the exact tables."""

from pathlib import Path

import numpy as np

from onelib.oneup.search.exact_tables import DamagedTables, Tables, table_paths
from onelib.oneup.search.shape import Shape
from onelib.oneup.search.turn_table import about_table
from onelib.oneup.solver.checkpoints import Checkpoint, write_layer
from onelib.oneup.solver.induction import Watcher


class TableWriter(Watcher):
    """Only for a solve that runs to its fixed point: the tables call what is undecided a draw."""

    def __init__(self, folder: Path, game: Shape, jobs: int) -> None:
        self._game, self._jobs = game, jobs
        self._paths, self._tables = table_paths(folder, game), Tables(folder, game)

    def prepare(self, opening: Checkpoint) -> None:
        """Drop the checkpoint if going on from it would pass by a table that is missing or damaged."""
        if stage := opening.stage():
            try:
                for round_, seat in self._paths:
                    if round_ >= stage.round:
                        self._tables.table(round_, seat).check()
            except DamagedTables:
                opening.delete()

    def turn_begins(self, round_: int, seat: int, layer: np.ndarray) -> None:
        about = about_table(self._game, round_, seat)
        write_layer(self._paths[round_, seat], layer[: len(about["patterns"])], about, self._jobs)

    def size(self) -> int:
        return sum(path.stat().st_size for path in self._paths.values())
