"""Positions close to a win, and answers about them worked out the slow way, by the ordinary engine alone."""

from functools import cache

from onelib import oneup
from onelib.oneup import Rules

DRAWN = "*...*#/....../..#.../*...*#"
RULES = [
    Rules(),
    Rules(reversal="own"),
    Rules(players=3, colors="YPGR", counter_max=None),
    Rules(players=4, advanced=True),
    Rules(players=4, reversal="own", counter_max=3),
    Rules(board="4x4-outside", players=3),
    Rules(board="5x5", players=4, advanced=True, reversal="own"),
    Rules(board="6x6"),
    Rules(board=DRAWN, players=3),
]


def label(rules):
    return "-".join(map(str, (rules.players, rules.board, rules.reversal, rules.counter_max, rules.advanced)))


def tense_position(rules, rng, counter, *, steps=4, moves_left=None):
    """Line up the players' colours where they fit, then stir with a few steps, the last of which stays barred."""
    board = rules.layout
    while True:
        cells = ["#" if mark == "#" else "." for mark in "".join(board.rows)]
        for color in rules.colors:
            free = [hole for hole in board.holes if cells[hole] == "."]
            rng.shuffle(free)
            goals = [goal for goal in board.goals if set(goal) <= set(free) and rules.owner(color) is not None]
            for hole in rng.choice(goals) if goals else free[:4]:
                cells[hole] = color
        for _ in range(steps + rng.below(8 * steps)):
            source, target = rng.choice(
                (hole, near)
                for hole in board.holes
                for near in rules.steps[hole]
                if cells[hole] != "." and cells[near] == "."
            )
            cells[source], cells[target] = ".", cells[source]
        if not any(all(cells[h] == color for h in goal) for goal in board.goals for color in rules.colors):
            diagram = "/".join("".join(cells[at : at + board.width]) for at in range(0, len(cells), board.width))
            last = f"{board.names[source]}-{board.names[target]}"
            seat = rng.below(rules.players)
            return oneup.position(diagram, rules, counter, seat, moves_left=moves_left, last_move=last)


def tense_positions(rules, rng, counter, **options):
    """Enough positions to find a rare one among, but not endless, so that a test fails instead of hanging."""
    for _ in range(3_000):
        yield tense_position(rules, rng, counter, **options)
    raise AssertionError("No position of the kind wanted turned up.")


def layers(state):
    """The states after one move of this turn, after two, and so on."""
    layer = {state}
    for _ in range(state.moves_left):
        layer = {before.play(move) for before in layer for move in before.legal_moves()}
        yield layer


def win_length(state):
    wins = (moves for moves, layer in enumerate(layers(state), 1) if any(s.winner == state.to_move for s in layer))
    return next(wins, None)


def turn_ends(state):
    *_, last = layers(state)
    return [end for end in last if not end.is_over]


@cache
def wins_by(state, seat, last_round):
    """Whether `seat` can force a win by the end of its turn in that round. The counter must still be rising."""
    if state.is_over:
        return state.winner == seat
    if not state.is_placing and (state.counter, state.to_move) > (last_round, seat):
        return False
    outcomes = (wins_by(state.play(move), seat, last_round) for move in state.legal_moves())
    return any(outcomes) if state.to_move == seat else all(outcomes)
