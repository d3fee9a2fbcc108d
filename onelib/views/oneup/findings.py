"""ONE UP for the referee: what a legal move leads to, and what can be played. The engine decides; this tells it."""

from collections import defaultdict
from collections.abc import Iterator

from onelib.core.words import counted, listing
from onelib.oneup import RULINGS, Move, State
from onelib.oneup.engine.placement import touched_by
from onelib.oneup.engine.rules import COLOR_NAMES
from onelib.oneup.engine.state import is_lined_up
from onelib.views.findings import Finding, Plays
from onelib.views.oneup.words import is_jump, move_words, player, status

_KINDS = {
    "Wins at once": "U7",
    "Completes a rival's line": "U8",
    "The toss": "U2",
    "The swap rule": "U2",
    "Placements": "U3",
    "Steps": "U4",
    "Jumps": "U9",
}


def findings(state: State, move: Move) -> list[Finding]:
    """What this legal move does, in order."""
    after = state.play(move)
    steps = _placing(state, move, after) if move.source is None else _moving(state, move, move.source, after)
    return [Finding(RULINGS[ruling], words) for ruling, words in steps]


def plays(state: State) -> list[Plays]:
    """Every legal move, by kind."""
    moves = defaultdict(list)
    for move in state.legal_moves():
        moves[_kind(state, move)].append(str(move))
    return [
        Plays(title, RULINGS[ruling], tuple(sorted(moves[title])), counted(len(moves[title]), "move"))
        for title, ruling in _KINDS.items()
        if title in moves
    ]


def _kind(state: State, move: Move) -> str:
    if (winner := state.play(move).winner) is not None:
        return "Wins at once" if winner == state.to_move else "Completes a rival's line"
    if move.is_call:
        return "The toss" if state.is_toss else "The swap rule"
    return "Placements" if move.source is None else "Jumps" if is_jump(state, move.source, move.target) else "Steps"


def _placing(state: State, move: Move, after: State) -> Iterator[tuple[str, str]]:
    board = state.rules.layout
    yield "U2" if move.is_call else "U3", move_words(state, move)
    if not move.is_call and touched_by(state.cells, board, board.index[move.target], state.color):
        yield "U3", "It touches its own colour, which is allowed because every free hole does."
    if after.is_over:
        yield "U7", status(after)
    elif after.is_toss:
        yield "U2", "Every bearing is placed, so toss for who moves first."
    elif after.is_placing:
        yield "U3", f"{player(after, after.to_move)} places next{', or may swap sides' * after.may_swap}."
    else:
        yield "U6", f"The set-up is over. {player(after, after.to_move)} starts, with 1 move."


def _moving(state: State, move: Move, source: str, after: State) -> Iterator[tuple[str, str]]:
    rules, bearing = state.rules, state.at(source)
    yield "U9" if is_jump(state, source, move.target) else "U4", move_words(state, move)
    if after.winner is not None:
        yield "U7", f"{player(after, after.winner)} wins, on {listing(after.winning_line)}."
        if after.winner != state.to_move:
            yield "U8", f"The win goes to the colour's owner, although {rules.color_name(state.to_move)} made the move."
        return
    if is_lined_up(after.cells, rules, bearing):
        yield "U8", f"The {COLOR_NAMES[bearing]} bearings are lined up, but they belong to no one, so play goes on."
    mover, moves = player(after, after.to_move), counted(after.moves_left, "move")
    if after.to_move == state.to_move:
        yield "U6", f"{mover} must go on, with {moves} left."
    else:
        change = "stays at" if after.counter == state.counter else "rises to"
        yield "U6", f"The turn is over and the counter {change} {after.counter}. {mover} is next, with {moves}."
    if after.barred:
        yield "U5", f"The next move may not be {after.barred}."
