"""ONE UP: slide any bearing to get four in a row, in turns that grow by one move a round."""

from typing import TYPE_CHECKING

from onelib.core.lazy import lazy_names
from onelib.oneup import bots
from onelib.oneup.engine.layouts import BOARDS, read_board
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import placing, position, start
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.rulings import RULINGS
from onelib.oneup.engine.state import State

if TYPE_CHECKING:
    from onelib.oneup.distances import distance
    from onelib.oneup.forced import solve
    from onelib.oneup.graphs import board_graph, move_graph, shortest_wins_graph, write_graphml
    from onelib.oneup.wins import shortest_win
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "distances": ["distance"],
            "forced": ["solve"],
            "graphs": ["board_graph", "move_graph", "shortest_wins_graph", "write_graphml"],
            "wins": ["shortest_win"],
        },
    )

__all__ = [
    "BOARDS",
    "RULINGS",
    "Move",
    "Rules",
    "State",
    "board_graph",
    "bots",
    "distance",
    "move_graph",
    "placing",
    "position",
    "read_board",
    "shortest_win",
    "shortest_wins_graph",
    "solve",
    "start",
    "write_graphml",
]
