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
    from onelib.oneup import book, distances, fairness, hints, puzzles
    from onelib.oneup.book import Setup, Verdict
    from onelib.oneup.distances import distance
    from onelib.oneup.forced import Solution, solve
    from onelib.oneup.graphs import board_graph, move_graph, shortest_wins_graph, write_graphml
    from onelib.oneup.hints import Hint
    from onelib.oneup.playouts import Playouts, play_games
    from onelib.oneup.puzzles import Judgement, Puzzle
    from onelib.oneup.wins import shortest_win
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "book": ["Setup", "Verdict"],
            "distances": ["distance"],
            "fairness": [],
            "forced": ["Solution", "solve"],
            "graphs": ["board_graph", "move_graph", "shortest_wins_graph", "write_graphml"],
            "hints": ["Hint"],
            "playouts": ["Playouts", "play_games"],
            "puzzles": ["Judgement", "Puzzle"],
            "wins": ["shortest_win"],
        },
    )

__all__ = [
    "BOARDS",
    "RULINGS",
    "Hint",
    "Judgement",
    "Move",
    "Playouts",
    "Puzzle",
    "Rules",
    "Setup",
    "Solution",
    "State",
    "Verdict",
    "board_graph",
    "book",
    "bots",
    "distance",
    "distances",
    "fairness",
    "hints",
    "move_graph",
    "placing",
    "play_games",
    "position",
    "puzzles",
    "read_board",
    "shortest_win",
    "shortest_wins_graph",
    "solve",
    "start",
    "write_graphml",
]
