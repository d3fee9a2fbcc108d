"""The one coach. Hint, the referee, `solve`, the review, the explorers and the searching bots all ask here.

It tries its sources in one order, the surest first, and the first that has an answer gives it. A source takes a
state and a budget of positions, and returns an `Analysis`, or None where it does not apply.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache

from onelib.core.compiling import BUDGET_NOTE, effort
from onelib.core.rng import Rng
from onelib.oneup import book, openings, reasons
from onelib.oneup.engine.fields import is_undecided
from onelib.oneup.engine.notation import SWAP, Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator, havens, placement_rollouts, table_search
from onelib.oneup.search.evaluation import DRAWN, UNKNOWN, Analysis, Evaluation, lost, won
from onelib.oneup.search.exact_tables import DamagedTables
from onelib.oneup.search.kernel.beam import MEDIUM_WIDTH
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.planning import Line, plan
from onelib.oneup.search.strategy import LAST_ROUND
from onelib.oneup.search.tree_search import MODERATE, THOROUGH, estimate
from onelib.oneup.turns import best_guard, name_of, win_now

__all__ = ["Analysis", "analyse"]

_TRAP_NODES = effort(500_000, 10_000)
_TURNS_KEPT = 2_000


def _win(state: State, _: int) -> Analysis | None:
    """A win this turn. Where the exact search reaches its limit, a beam search may still come on one."""
    if (line := win_now(state)) is None and plan(state).wins:
        line = plan(state).lines[0]
    return Analysis(line, won(), "win") if line else None


def _tables(state: State, _: int) -> Analysis | None:
    return table_search.best_turn(state)


@lru_cache(maxsize=256)
def _trap(state: State, _: int) -> Analysis | None:
    """A turn after which the mover wins next turn, whatever the rival does."""
    if state.players > 2 or state.is_placing:
        return None
    prover, position = Prover(Search(state.rules, _TRAP_NODES), bits=16), state
    line: Line = ()
    with suppress(OutOfTime):
        while position.to_move == state.to_move and (move := prover.is_forced(position, 2)[1]):
            line, position = (*line, move), position.play(move)
    return Analysis(line, won(2), "trap") if len(line) == state.moves_left else None


@lru_cache(maxsize=256)
def _havens(state: State, positions: int) -> Analysis | None:
    """It comes before the book, whose first move may lead off the stored strategy."""
    if not havens.covers(state):
        return None
    if state.to_move == 0:
        line = havens.way_to_haven(state)
        return Analysis(line, won(LAST_ROUND - state.counter + 1), "havens") if line else None
    if not havens.is_haven(state) or (defence := _evaluator(state, positions)) is None or defence.proved:
        return None
    return Analysis(defence.line, lost(LAST_ROUND - state.counter), "havens")


def _book(state: State, _: int) -> Analysis | None:
    if (points := openings.score(state)) is not None:
        lead, ties = (1 - 2 * points) if state.to_move else (2 * points - 1), _lines(openings.best_moves(state))
        # An even score may be an average over the toss, or come from a book that stops short.
        is_drawn = state.first is not None and (solved := book.find(state.rules)) is not None and solved.fixed_point
        evaluation = Evaluation(max(lead, 0.0), max(-lead, 0.0), proved=abs(lead) == 1 or is_drawn)
        return Analysis(ties[0] if ties else (), evaluation, "book", ties=ties)
    if (verdict := book.lookup(state)) is None:
        return None
    if verdict.winner is None:
        evaluation = DRAWN if verdict.proved else UNKNOWN
    else:
        evaluation = won(verdict.round) if verdict.winner == state.to_move else lost(verdict.round)
    return Analysis((verdict.move,), evaluation, "book", ties=_lines(book.best_placements(state)))


def _evaluator(state: State, positions: int) -> Analysis | None:
    if state.is_placing or not evaluator.fits(state.rules):
        return None
    return estimate(state, positions if state.moves_left == state.counter else min(positions, MODERATE))


def _rollouts(state: State, _: int) -> Analysis | None:
    """A placement, with three players. With four, the hole that looks best was not measured to win clearly more."""
    if not state.is_placing or state.players != 3 or (rates := placement_rollouts.win_rates(state)) is None:
        return None
    best, average = rates.shares[rates.best], sum(rates.shares.values()) / len(rates.shares)
    reason = (
        f"With the other bearings placed at random and quick bots playing on, you won {best:.0%} of games from there, "
        f"and {average:.0%} from the average hole ({rates.sample})."
    )
    return Analysis((Move(None, rates.best),), UNKNOWN, "rollouts", reason)


def _guard(state: State, _: int) -> Analysis | None:
    """With three or four players, a safe turn that also does most to stop the rivals after the next."""
    if state.players == 2 or state.is_placing:
        return None
    found = plan(state)
    return best_guard(state, found.lines[0]) if found.is_safe and len(found.lines[0]) == state.moves_left else None


def _plan(state: State, positions: int) -> Analysis:
    """A beam search, which works under any rules. A budget no larger than the medium bot's is the beam's width."""
    if state.is_toss or state.may_swap:
        return Analysis((SWAP,) * state.may_swap, UNKNOWN, "guess")
    found = plan(state.usual) if positions > MEDIUM_WIDTH else plan(state.usual, False, positions)
    if found.wins or found.forces_win:
        evaluation = won(1 if found.wins else 2)
    else:
        evaluation = UNKNOWN if found.is_safe or found.ran_out or state.is_placing else lost()
    # Placing by distances helps with two players, but was measured to do no better than chance with more.
    is_guess = state.is_placing and not found.wins and (state.players > 2 or is_undecided(state))
    return Analysis(found.lines[0], evaluation, "guess" if is_guess else "plan", ties=found.lines)


def _lines(moves: tuple[Move, ...]) -> tuple[Line, ...]:
    return tuple((move,) for move in moves)


SOURCES: dict[str, Callable[[State, int], Analysis | None]] = {
    "win": _win,
    "tables": _tables,
    "trap": _trap,
    "havens": _havens,
    "book": _book,
    "evaluator": _evaluator,
    "rollouts": _rollouts,
    "guard": _guard,
    "plan": _plan,
}
EVERY_SOURCE = frozenset(SOURCES)
WITHOUT_TABLES = EVERY_SOURCE - {"tables"}
PROOFS = frozenset({"win", "tables", "trap", "havens", "book"})

# The rest of each turn, kept only for whoever asked, so that no answer depends on what others asked before.
_under_way: dict[tuple[object, ...], Analysis] = {}


def analyse(state: State, *, asker: object = None) -> Analysis:
    """The best way found to play the rest of this turn, what it gives the mover, whether that is proved, and why.

    Pass the same `asker`, any object, at each move of a turn, and the line stays the same while it is followed.

    >>> from onelib import oneup
    >>> found = oneup.analyse(oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2))
    >>> found.result, found.proved, len(found.line)
    ('win', True, 2)
    >>> found.reason
    'Whatever Green does then, you can win next turn.'
    """
    if (winner := checked_state(state).winner) is not None:
        return Analysis((), evaluate(state), "win", f"{name_of(state, winner)} has won.")
    found = consult(state, asker=asker)
    reason = found.reason or reasons.for_advice(state, found)
    budget_note = "" if found.proved or (state.is_placing and found.source == "book") else BUDGET_NOTE
    return found._replace(reason=" ".join(filter(None, [reason, found.trouble, budget_note])))


def consult(
    state: State,
    sources: frozenset[str] = EVERY_SOURCE,
    positions: int = THOROUGH,
    *,
    asker: object = None,
    rng: Rng | None = None,
) -> Analysis:
    """As `analyse`, but with these sources, which must include "plan", and without the words. `rng` breaks ties."""
    if state.is_over:
        raise ValueError("The game is over, so there is no move to choose.")
    try:
        found = _under_way.get((state, asker, sources, positions)) or first_answer(state, sources, positions)
    except DamagedTables as error:
        return consult(state, sources - {"tables"}, positions, asker=asker, rng=rng)._replace(trouble=str(error))
    assert found is not None
    if rng and found.ties:
        found = found._replace(line=rng.choice(found.ties))
    if len(found.line) > 1 and asker is not None:
        if len(_under_way) >= _TURNS_KEPT:
            del _under_way[next(iter(_under_way))]
        _under_way[state.play(found.line[0]), asker, sources, positions] = found._replace(line=found.line[1:], ties=())
    return found


def first_answer(state: State, sources: Collection[str], positions: int = THOROUGH) -> Analysis | None:
    """The answer of the surest of these sources that has one. Damaged tables raise DamagedTables."""
    state = state if is_undecided(state) else state.usual
    answers = (source(state, positions) for name, source in SOURCES.items() if name in sources)
    return next(filter(None, answers), None)


def evaluate(state: State, sources: frozenset[str] = EVERY_SOURCE, positions: int = THOROUGH) -> Evaluation:
    """How the position stands for the mover, without a line. It raises DamagedTables too.

    Whatever is put into words must use the default budget, which is Hint's, or two panels may disagree.
    """
    if state.is_over:
        return won(None) if state.winner == state.to_move else lost(None)
    if "tables" in sources and (known := table_search.look_up(state)):
        return known
    useful = PROOFS if state.is_placing or state.players > 2 else PROOFS | {"evaluator", "plan"}
    found = first_answer(state, sources & useful, positions)
    return found.evaluation if found else UNKNOWN
