"""Hints in layers, each giving away more than the one before."""

from hashlib import sha256

from onelib.core import caches
from onelib.core.compiling import IS_STAND_IN
from onelib.core.words import counted
from onelib.learn.tasks import Hint
from onelib.oneup.analysis import analyse
from onelib.oneup.distances import NEVER, distance
from onelib.oneup.engine.fields import is_undecided
from onelib.oneup.engine.notation import SWAP
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.search.planning import after
from onelib.oneup.turns import Turn, name_of, rivals, turn_of, win_now, written

__all__ = ["Hint", "hints"]

# Hints given while the compiler is at work are noted in the cache, as the full review runs in another process.
_EARLY_HINTS, _MOST_NOTED = "oneup-early-hints", 500


def hints(state: State, *, asker: object = None) -> list[Hint]:
    """Hints for the player to move: the threats, each player's distance, then the best line.

    The set-up has two layers, and a finished game none. Pass the same `asker`, any object, at each move of a turn,
    and the line stays the same for as long as it is followed.

    >>> from onelib import oneup
    >>> oneup.hints.hints(oneup.position("GPYG./RRR.P/YGPRY/.PGY."))[-1].text
    'Play d2-d3. That wins.'
    """
    if checked_state(state).is_over:
        return []
    best = analyse(state, asker=asker)
    if IS_STAND_IN:
        caches.store(_EARLY_HINTS, b" ".join([_digest(state, after(state, best.line)), *_early_hints()][:_MOST_NOTED]))
    if not state.is_placing:
        text = f"Play {written(best.line)}. {best.reason}"
        return [*clues(state), Hint("Best line", text, best.line, after(state, best.line).winning_line)]
    title = "The opening" if is_undecided(state) else "Best hole"
    if best.line == (SWAP,):
        return [Hint(title, f"Swap sides. {best.reason}", best.line)]
    if best.source == "guess" or not best.line:
        return [Hint("The set-up", best.reason)]
    (move,) = best.line
    text = f"{'Do not swap. ' * state.may_swap}Place a bearing on {move}. {best.reason}"
    return [*clues(state), Hint(title, text, best.line, (move.target,))]


def follows_early_hint(turn: Turn) -> bool:
    """Whether a hint from the smaller search, at any move of this turn, said to end it so."""
    states = (after(turn.state, turn.line[:made]) for made in range(len(turn.line)))
    return not {_digest(state, turn.end) for state in states}.isdisjoint(_early_hints())


def _early_hints() -> list[bytes]:
    return (caches.load(_EARLY_HINTS) or b"").split()


def _digest(state: State, end: State) -> bytes:
    return sha256(repr((state.rules, state, end)).encode()).hexdigest()[:16].encode()


def clues(state: State) -> list[Hint]:
    """The hints that stop short of the moves to play."""
    if not state.is_placing:
        return [_threats(state.usual), _distances(state.usual)]
    aim = "Place your bearings so that few moves would line them up. Your rivals can move them too."
    if state.players > 2:
        aim = "With so many rivals, starting near a line helps little: they have the moves to undo it."
    return [] if is_undecided(state) else [Hint("The aim", "One placement wins at once." if win_now(state) else aim)]


def _threats(state: State) -> Hint:
    if own_win := win_now(state):
        return Hint("Threats", "You can win this turn.")
    sentences: list[str] = []
    holes: list[str] = []
    for seat in rivals(state):
        turn, name = turn_of(state, seat), name_of(state, seat)
        if win := win_now(turn):
            sentences.append(f"{name} threatens to win next turn, in {counted(len(win), 'move')}.")
            holes += after(turn, win).winning_line
        elif win is None:
            sentences.append(f"{name} may be threatening to win: the search reached its limit of positions.")
    own = "No win was found for you this turn." if own_win is None else "You cannot win this turn."
    text = " ".join([own, *(sentences or ["As the board stands, no rival could win next turn."])])
    return Hint("Threats", text, holes=tuple(dict.fromkeys(holes)))


def _distances(state: State) -> Hint:
    def needs(seat: int) -> str:
        moves = distance(state, seat)
        return "an impossible number of moves" if moves == NEVER else f"at least {counted(moves, 'move')}"

    sentences = [f"To line up, you need {needs(state.to_move)}, and have {state.moves_left:,} left."]
    for seat in rivals(state):
        sentences.append(f"{name_of(state, seat)} needs {needs(seat)}, and will have {turn_of(state, seat).counter:,}.")
    return Hint("Distances", " ".join(sentences))
