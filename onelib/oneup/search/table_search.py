"""Best play from the tables that `onelib solve --tables` makes.

They hold the start of each turn, so within a turn every way to end it is looked up. The answer is None where
there are no tables for the position, and a bad block raises DamagedTables.
"""

from functools import lru_cache

from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator, exact_tables
from onelib.oneup.search.evaluation import DRAWN, Analysis, Evaluation, lost, won
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.backend import array, listed
from onelib.oneup.search.kernel.bits import ENDLESS
from onelib.oneup.search.kernel.endings import FIELDS, SLACK, Position, safe_endings
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.planning import plan
from onelib.oneup.search.values import FURTHEST, OPEN, WIN

# The best ending nearly always leaves the rival short of moves, or saved only by the barred one. Those come first.
_SLACKS = (0, SLACK, ENDLESS)
_MOST_COMPARED = 20_000


def covers(state: State) -> bool:
    return _tables_for(state.usual) is not None


def look_up(state: State) -> Evaluation | None:
    """How the position stands for the player to move."""
    state = state.usual
    tables = _tables_for(state)
    if tables is None:
        return None
    return _looked_up(tables, state) if state.moves_left == state.counter else _best_turn(tables, state).evaluation


def best_turn(state: State) -> Analysis | None:
    """The rest of the turn: the quickest to win, one that keeps the draw, or the one that holds out longest."""
    tables = _tables_for(state.usual)
    return None if tables is None else _best_turn(tables, state.usual)


def _tables_for(state: State) -> Tables | None:
    tables = exact_tables.find(state.rules)
    return tables if tables and not (state.is_over or state.is_placing) and tables.covers(state) else None


def _looked_up(tables: Tables, state: State) -> Evaluation:
    fields = array([Position.of(Search(state.rules), state).fields])
    return _from_value(int(tables.values(state.counter, state.to_move, fields)[0]), state.to_move)


def _from_value(value: int, seat: int) -> Evaluation:
    """What a table's value means for the seat about to begin its turn."""
    if value == OPEN:
        return DRAWN
    rounds = min(value, WIN - value)
    if value > OPEN:
        return won(None if rounds == FURTHEST else rounds + 1)
    return lost(None if rounds == FURTHEST else rounds + 1 - seat)


@lru_cache(maxsize=64)
def _best_turn(tables: Tables, state: State) -> Analysis:
    search, rival = Search(state.rules), 1 - state.to_move
    if win := search.shortest_win(state):
        return Analysis(tuple(win), won(), "tables")
    known = _looked_up(tables, state) if state.moves_left == state.counter else None
    position, best = Position.of(search, state), None
    for slack in () if known == lost() else _SLACKS if known else _SLACKS[-1:]:
        endings, _ = safe_endings(search, position, slack)
        if len(endings):
            values = tables.values(state.counter_for(rival), rival, endings)
            best = endings[values == values.min()][:_MOST_COMPARED]
            found = _from_value(int(values.min()), rival).a_turn_earlier
            if found == known:
                break
    if best is None:
        return Analysis(plan(state, thorough=False).lines[0], lost(), "tables")
    # Of equally good turns, the one that looks best is the likeliest to draw a mistake.
    merits = evaluator.weigh(search, position.next_turn, best)[0]
    return Analysis(tuple(search.moves(listed(best[merits.argmax(), FIELDS:]))), found, "tables")
