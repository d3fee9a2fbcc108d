"""The exhaustive check of the strategy. It plays forwards, and trusts nothing in the solver's layers."""

from dataclasses import dataclass

import numpy as np

from onelib.oneup import book
from onelib.oneup.engine.notation import format_diagram
from onelib.oneup.engine.positions import placing, start
from onelib.oneup.engine.state import State
from onelib.oneup.search import placements
from onelib.oneup.search.book_file import Book
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.strategy import LAST_ROUND, ROUND_SHIFT, STRATEGY_FILE, key_of, read_havens
from onelib.oneup.solver import turns


@dataclass(frozen=True)
class Proof:
    """What was checked, mirror images counting once."""

    starts: int
    havens: int
    defences: int

    def __str__(self) -> str:
        return (
            f"Every defence loses by round {LAST_ROUND}. Checked {self.starts:,} set-ups, {self.havens:,} havens and "
            f"{self.defences:,} ways for the second player to end a turn."
        )


def won_starts(solved: Book) -> np.ndarray:
    """The keys of the set-ups that a book gives to the first player by LAST_ROUND."""
    won = (cells for cells in placements.reachable() if solved.value(cells) <= LAST_ROUND)
    firsts = (format_diagram(cells, placements.BOARD) for cells in won if cells == placements.first_mirror(cells))
    return np.array([key_of(placing(diagram)) for diagram in firsts], np.int64)


def check_perfect() -> Proof:
    """Check the shipped bot: its placements through the ordinary engine, then its havens through the compiled one."""
    states = {start()}
    for _ in range(placements.PLACEMENTS):
        states = {after for state in states for after in _placements_from(state)}
    starts = np.array([*map(key_of, states), *won_starts(book.shipped())])
    return check_havens(starts, np.array(read_havens(DATA / STRATEGY_FILE)))


def _placements_from(state: State) -> list[State]:
    moves = state.legal_moves() if state.to_move else book.best_placements(state)
    if not moves:
        raise ValueError(f"The check failed: perfect has no placement in {state.diagram}.")
    return [state.play(move) for move in moves]


def check_havens(starts: np.ndarray, havens: np.ndarray) -> Proof:
    """Raise ValueError unless the first player wins from every start by LAST_ROUND, whichever havens they pick."""
    engine, table = turns.new_engine(), turns.new_table(len(havens))
    for haven in havens:
        turns.add_images(engine, table, haven)
    positions = starts = turns.stored(engine, starts)
    defences = 0
    for round_ in range(1, LAST_ROUND):
        if turns.first_stranded(engine, positions, 0, table) < len(positions):
            raise ValueError(f"The check failed: in round {round_} a position has no win and no haven in reach.")
        unwon, replies, lost = turns.unwon_replies(engine, havens[havens >> ROUND_SHIFT == round_])
        if lost:
            raise ValueError(f"The check failed: in round {round_} the second player can win from a haven.")
        positions, defences = turns.stored(engine, unwon), defences + replies
    if len(positions):
        raise ValueError(f"The check failed: in round {LAST_ROUND} a position has no win.")
    return Proof(len(starts), len(havens), defences)
