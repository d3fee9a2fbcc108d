"""The best turn that can be found, from the surest source that fits the rules."""

from onelib.oneup import book, openings
from onelib.oneup.coach import exact
from onelib.oneup.coach.turns import best_guard, win_now
from onelib.oneup.engine.moment import is_undecided
from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluation import DRAWN, UNKNOWN, Advice, Evaluation, lost, won
from onelib.oneup.search.exact_tables import DamagedTables
from onelib.oneup.search.planning import TurnsUnderWay, plan
from onelib.oneup.search.tree_search import BRIEF, THOROUGH, estimate

_under_way = TurnsUnderWay[Advice]()


def advise(state: State, *, tables: bool = True, asker: object = None, positions: int = THOROUGH) -> Advice:
    """How to play the rest of this turn. The same `asker` gets the rest of the same line, while it follows it."""
    if state.is_over:
        raise ValueError("The game is over, so there is no move to choose.")
    try:
        advice = _under_way.get((state, asker)) or _afresh(state, tables, positions)
    except DamagedTables as error:
        advice = _afresh(state, False, positions)._replace(trouble=str(error))
    if len(advice.line) > 1 and asker is not None:
        _under_way.keep(state.play(advice.line[0]), asker, advice._replace(line=advice.line[1:]))
    return advice


def prospect_of(state: State, *, tables: bool = True) -> Evaluation:
    """How the position stands for the player to move. It raises DamagedTables, where `advise` goes round them."""
    if state.is_over:
        return won(None) if state.winner == state.to_move else lost(None)
    if tables and (known := exact.prospect(state)):
        return known
    if opening := _from_book(state):
        return opening.prospect
    if state.is_placing:
        return won() if win_now(state) else UNKNOWN
    return _afresh(state, False, BRIEF).prospect


def _afresh(state: State, tables: bool, positions: int) -> Advice:
    if win := win_now(state):
        return Advice(win, won(), "search")
    if advice := (tables and exact.best_turn(state)) or _from_book(state):
        return advice
    state = state.usual
    if not state.is_placing and evaluator.fits(state.rules):
        return estimate(state, positions)
    found = plan(state)
    line = found.lines[0]
    if found.wins or found.forces_win:
        return Advice(line, won(1 if found.wins else 2), "search")
    if state.is_placing:
        return Advice(line, UNKNOWN, "search")
    if found.is_safe and state.players > 2 and len(line) == state.moves_left:
        return best_guard(state, line)
    return Advice(line, UNKNOWN if found.is_safe or found.ran_out else lost(), "search")


def _from_book(state: State) -> Advice | None:
    if is_undecided(state):
        if (points := openings.score(state)) is None:
            return None
        lead = (1 - 2 * points) if state.to_move else (2 * points - 1)
        # Before a toss this is an average over both results, and so proves neither.
        prospect = Evaluation(max(lead, 0.0), max(-lead, 0.0), proved=state.first is not None)
        return Advice(openings.best_moves(state)[:1], prospect, "book")
    verdict = book.lookup(state.usual)
    if not (verdict and verdict.proved):
        return None
    if verdict.winner is None:
        return Advice((verdict.move,), DRAWN, "book")
    is_won = verdict.winner == state.usual.to_move
    return Advice((verdict.move,), won(verdict.round) if is_won else lost(verdict.round), "book")
