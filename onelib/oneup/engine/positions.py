"""The ways to begin: the empty board, a set-up under way, or any position."""

from onelib.core.checks import one_of, quote, whole_number
from onelib.core.words import counted, listing
from onelib.oneup.engine.board import ACCESS, LINE_LENGTH
from onelib.oneup.engine.fields import SWAP_AFTER
from onelib.oneup.engine.notation import EMPTY, Move, format_diagram, parse_diagram, parse_move
from onelib.oneup.engine.placement import with_neutrals
from onelib.oneup.engine.rules import COLOR_NAMES, DEFAULT_RULES, Rules, seated_from
from onelib.oneup.engine.state import State, is_lined_up

# By players, in the default colours. For two, a draw whoever moves first; for more, the most even that bots found.
READY_MADE = {2: ".PGR./GYYPG/RPPYR/.YRG.", 3: ".GRP./YPYGR/RGRPY/.PYG.", 4: ".GRG./PYPYR/RGRGP/.YPY."}


def start(rules: Rules | None = None) -> State:
    """The empty board, with placements next; or the ready-made set-up, if that is the rules' opening.

    >>> from onelib import oneup
    >>> oneup.start().play("b1")
    <ONE UP ...../...../...../.R...: green to place>
    """
    rules = checked_rules(rules)
    if rules.opening == "ready":
        return position(READY_MADE[rules.players].translate(str.maketrans(DEFAULT_RULES.colors, rules.colors)), rules)
    return placing(format_diagram("".join(rules.layout.rows).replace(ACCESS, EMPTY), rules.layout), rules)


def position(
    diagram: str,
    rules: Rules | None = None,
    counter: int = 1,
    to_move: int = 0,
    *,
    moves_left: int | None = None,
    last_move: Move | str | None = None,
    first: int = 0,
) -> State:
    """A position with all 16 bearings, at the start of `to_move`'s turn.

    `moves_left` takes it part-way through that turn, and `last_move` bars that step's reverse.
    `first` is the seat that begins each round. If a player's bearings are already lined up, the game is over.

    >>> from onelib import oneup
    >>> oneup.position(".GRG./PYPYP/RGRGR/.YPY.", counter=3)
    <ONE UP .GRG./PYPYP/RGRGR/.YPY.: red to move, 3 of 3 left>
    """
    rules = checked_rules(rules)
    cells = parse_diagram(diagram, rules.layout)
    for color, name in COLOR_NAMES.items():
        if (found := cells.count(color)) != LINE_LENGTH:
            raise ValueError(f"The diagram has {counted(found, f'{name} bearing')}; each colour has four.")
    counter = whole_number("counter", counter, 1, rules.counter_max)
    to_move = whole_number("to_move", to_move, 0, rules.players - 1)
    first = whole_number("first", first, 0, rules.players - 1)
    winner = _winner(cells, rules)
    fewest = 1 if winner is None else 0
    moves_left = counter if moves_left is None else whole_number("moves_left", moves_left, fewest, counter)
    barred = None if last_move is None else _reverse_of(last_move, cells, rules)
    if winner is not None or (rules.reversal == "own" and moves_left < counter):
        barred = None
    return State(rules, cells, to_move, counter, moves_left, barred, winner, first)


def placing(diagram: str, rules: Rules | None = None, *, swapped: bool = False) -> State:
    """A set-up under way: the diagram shows the bearings that the players have placed so far.

    Once it shows all of theirs, those that belong to no one are added, and the toss or the first move is next.
    `swapped` says that the second player has used the swap rule.

    >>> from onelib import oneup
    >>> oneup.placing("...../..G../...../.R...").to_move
    0
    """
    rules = checked_rules(rules)
    board, cells = rules.layout, parse_diagram(diagram, rules.layout)
    for hole in board.access:
        if cells[hole] != EMPTY:
            raise ValueError(f"The diagram has a bearing on {board.names[hole]}, an access square.")
    neutrals = rules.colors[rules.players :]
    for color in neutrals:
        if color in cells:
            raise ValueError(f"The diagram has {COLOR_NAMES[color]}, which belongs to no one and goes in last.")
    first = int(one_of("swapped", swapped, (False, True)))
    colors = seated_from(rules, first).colors[: rules.players]
    placed = [cells.count(color) for color in colors]
    if swapped and (rules.opening != "swap" or sum(placed) < SWAP_AFTER):
        raise ValueError("Sides can have been swapped only under the swap rule, with three bearings or more down.")
    if placed != sorted(placed, reverse=True) or placed[0] > min(placed[-1] + 1, LINE_LENGTH):
        counts = listing([f"{number} {COLOR_NAMES[color]}" for color, number in zip(colors, placed, strict=True)])
        raise ValueError(f"The diagram has {counts}, but players place one each in turn, four in all.")
    begins = None if rules.opening == "toss" else first
    if (winner := _winner(cells, rules)) is not None:
        return State(rules, cells, winner, moves_left=0, winner=winner, first=begins)
    if placed[-1] == LINE_LENGTH:
        cells = with_neutrals(cells, board, neutrals)
    return State(rules, cells, (first + sum(placed)) % rules.players, first=begins)


def placed_diagram(state: State) -> str:
    """The diagram that `placing` takes for this set-up: without the bearings that belong to no one."""
    neutrals = state.rules.colors[state.players :]
    return state.diagram.translate(str.maketrans(neutrals, EMPTY * len(neutrals)))


def checked_rules(rules: object) -> Rules:
    """The rules given, or the default ones for None."""
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a oneup.Rules, not {quote(rules)}.")
    return rules


def _winner(cells: str, rules: Rules) -> int | None:
    winners = [seat for seat in range(rules.players) if is_lined_up(cells, rules, rules.colors[seat])]
    if len(winners) > 1:
        names = listing([rules.color_name(seat) for seat in winners])
        raise ValueError(f"The diagram has {names} lined up, but the game ends at the first line.")
    return winners[0] if winners else None


def _reverse_of(last_move: Move | str, cells: str, rules: Rules) -> Move:
    move = last_move if isinstance(last_move, Move) else parse_move(last_move)
    source, target = rules.layout.index.get(move.source or ""), rules.layout.index.get(move.target)
    if move.source is None or source is None or target is None or target not in rules.steps[source]:
        raise ValueError(f"last_move must be one step on this board, not {quote(str(move))}.")
    if cells[source] != EMPTY or cells[target] == EMPTY:
        raise ValueError(f"last_move {move} would have left {move.source} empty and a bearing on {move.target}.")
    return Move(move.target, move.source)


def checked_state(state: object) -> State:
    if not isinstance(state, State):
        raise ValueError(f"state must be a ONE UP state, such as oneup.position(...) makes, not {quote(state)}.")
    return state
