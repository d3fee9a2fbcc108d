"""The one check of whether a move is allowed, and why not."""

from onelib.core.checks import quote
from onelib.core.errors import IllegalMove
from onelib.core.words import listing
from onelib.oneup.engine.fields import StateFields
from onelib.oneup.engine.notation import EMPTY, GOES_FIRST, SWAP, Move
from onelib.oneup.engine.placement import allowed_holes, touched_by
from onelib.oneup.engine.rules import COLOR_NAMES
from onelib.oneup.engine.rulings import RULINGS


def check(state: StateFields, move: Move) -> None:
    """Raise IllegalMove unless the move may be played."""
    if state.winner is not None:
        reason = f"The game is over: {state.rules.color_name(state.winner)} has won."
        raise IllegalMove(RULINGS["U7"], reason, state.winning_line)
    if state.is_toss or move.is_call:
        return _check_call(state, move)
    for name in (move.source or move.target, move.target):
        if name not in state.rules.layout.index:
            raise IllegalMove(RULINGS["U1"], f"This board has no hole called {quote(name)}.")
    if state.is_placing:
        _check_placement(state, move)
    else:
        _check_step(state, move)


def _check_call(state: StateFields, move: Move) -> None:
    if state.is_toss:
        results = [GOES_FIRST[color] for color in state.rules.colors[: state.players]]
        if move not in results:
            reason = f"First toss for who moves first: {listing([str(result) for result in results], 'or')}."
            raise IllegalMove(RULINGS["U2"], reason)
    elif move != SWAP:
        reason = "The toss comes when every bearing is placed." if state.first is None else "Who goes first is settled."
        raise IllegalMove(RULINGS["U2"], reason)
    elif state.rules.opening != "swap":
        raise IllegalMove(RULINGS["U2"], "Sides may be swapped only if you play with the swap rule.")
    elif not state.may_swap:
        reason = "Only the second player may swap sides, once, when exactly three bearings are down."
        raise IllegalMove(RULINGS["U2"], reason)


def _check_placement(state: StateFields, move: Move) -> None:
    board, color = state.rules.layout, state.color
    hole = board.index[move.target]
    if move.source is not None:
        reason = "Nothing moves until every bearing is on the board: pick an empty hole to place one."
        raise IllegalMove(RULINGS["U3"], reason, [move.source])
    if hole in board.access:
        reason = f"{move.target} is an access square, and those stay empty during the set-up."
        raise IllegalMove(RULINGS["U3"], reason, [move.target])
    _check_empty(state, move.target, "U3")
    if hole not in allowed_holes(state.cells, board, color):
        touched = [board.names[near] for near in touched_by(state.cells, board, hole, color)]
        reason = (
            f"{move.target} touches your {COLOR_NAMES[color]} on {listing(touched)}, "
            "and there is still a free hole that touches none of yours."
        )
        raise IllegalMove(RULINGS["U3"], reason, touched)


def _check_step(state: StateFields, move: Move) -> None:
    board = state.rules.layout
    if move.source is None:
        reason = "All the bearings are placed, so name a bearing and the hole it slides to, such as b1-a1."
        raise IllegalMove(RULINGS["U4"], reason, [move.target])
    source, target = board.index[move.source], board.index[move.target]
    if state.cells[source] == EMPTY:
        raise IllegalMove(RULINGS["U4"], f"There is no bearing on {move.source} to move.", [move.source])
    if source == target:
        raise IllegalMove(RULINGS["U4"], "A move must take the bearing to another hole.", [move.source])
    if target not in state.rules.steps[source]:
        if source in board.access and target in board.access:
            reason = "A bearing may jump from one access square to another only in advanced play."
            raise IllegalMove(RULINGS["U9"], reason, move)
        gap = "is diagonal to" if target in board.touching[source] else "is more than one step from"
        reason = f"{move.target} {gap} {move.source}, and a bearing goes one step up, down, left or right."
        raise IllegalMove(RULINGS["U4"], reason, move)
    _check_empty(state, move.target, "U4")
    if move == state.barred:
        reason = f"That bearing has just come from {move.target}, and the last move may not be reversed."
        # The book plainly bars only undoing a rival's step.
        is_ours = state.moves_left < state.counter or target not in board.neighbors[source]
        raise IllegalMove(RULINGS["U5"], reason, move, is_our_reading=is_ours)


def _check_empty(state: StateFields, name: str, ruling: str) -> None:
    if (bearing := state.at(name)) != EMPTY:
        reason = f"{name} already holds a {COLOR_NAMES[bearing]} bearing, and a bearing needs an empty hole."
        raise IllegalMove(RULINGS[ruling], reason, [name])
