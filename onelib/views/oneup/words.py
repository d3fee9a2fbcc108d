"""ONE UP's moves and moments in words. `names` has one name a seat; without it players go by their colours."""

from collections.abc import Sequence

from onelib.core.words import counted, listing
from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.rules import COLOR_NAMES
from onelib.oneup.engine.state import State


def player(state: State, seat: int, names: Sequence[str] = ()) -> str:
    """Who sits there: "Al (red)", or "Red"."""
    color = state.rules.color_name(seat)
    return f"{names[seat]} ({color})" if names else color.capitalize()


def status(state: State, names: Sequence[str] = ()) -> str:
    """Who must do what, or who has won."""
    if state.winner is not None:
        return f"{player(state, state.winner, names)} won on {listing(state.winning_line)}!"
    if state.is_toss:
        return "Toss for who moves first."
    mover = player(state, state.to_move, names)
    place, move = f"{mover} to place", f"{mover} to move:"
    if names and names[state.to_move] == "You":
        move = f"Your turn ({state.rules.color_name(state.to_move)}):"
        place = f"{move} place"
    if state.is_placing:
        return f"{place} bearing {state.cells.count(state.color) + 1} of 4{', or swap sides' * state.may_swap}."
    return f"{move} {counted(state.moves_left, 'move')} left."


def move_words(state: State, move: Move | str, names: Sequence[str] = ()) -> str:
    """What happened when this legal move was played in `state`."""
    source, target = move = state.check(move)
    mover = player(state, state.to_move, names)
    if state.is_toss:
        return f"{player(state, state.play(move).to_move, names)} won the toss for the first move."
    if move.is_call:
        return f"{mover} swapped sides, and will move first. The bearings changed colour."
    if source is not None:
        verb = "jumped" if is_jump(state, source, target) else "slid"
        return f"{mover} {verb} {COLOR_NAMES[state.at(source)]} from {source} to {target}."
    words = f"{mover} placed a bearing on {target}."
    neutrals = [COLOR_NAMES[color] for color in state.rules.colors[state.players :]]
    if neutrals and state.play(move).has_all_bearings:
        return f"{words} The {listing(neutrals)} bearings, which belong to no one, went in."
    return words


def hole_words(state: State, name: str) -> str:
    """A hole as a screen reader says it: "a1, access square, empty"."""
    board, bearing = state.rules.layout, state.at(name)
    square = ["access square"] * (board.index[name] in board.access)
    return ", ".join([name, *square, "empty" if bearing == EMPTY else f"{COLOR_NAMES[bearing]} bearing"])


def board_words(state: State) -> str:
    """Where every bearing is, and who is to move."""
    holes = {color: [n for n in state.rules.layout.index if state.at(n) == color] for color in COLOR_NAMES}
    places = [f"{COLOR_NAMES[color].capitalize()} on {listing(names)}." for color, names in holes.items() if names]
    return " ".join(["ONE UP board.", *places, status(state)])


def is_jump(state: State, source: str, target: str) -> bool:
    board = state.rules.layout
    return board.index[target] not in board.neighbors[board.index[source]]
