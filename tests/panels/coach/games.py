"""Short games with one plain mistake each, and answering by clicks."""

from onelib import Match, doubleup, oneup
from tests.panels.screen import click, doubleup_clicks

WIN = ("e3-e4", "d3-e3", "d2-d3", "d3-d4")


def missed_line(seats=("Al", "greedy")):
    """Red has four moves, which are enough for WIN, and wanders instead."""
    match = Match(oneup.position("RRR../GPYGP/YGPRG/.PYY.", counter=4), seats=seats)
    for _ in range(4):
        match.play(next(move for move in match.state.legal_moves() if not match.state.play(move).is_over))
    return match


def missed_sum(seats=("Al", "greedy")):
    """3 + 4 would empty the first hand, and the rival then goes out."""
    return Match(doubleup.position(["R3c G4s", "R9t"], rule="R7t", deck="O2t O3s"), ["color R3c", "color R9t"], seats)


def answer(panel, player, moves):
    """Make the moves by clicking."""
    for move in moves:
        state = player.stage.state
        move = state.check(move)
        if isinstance(state, oneup.State):
            clicks = [("hole", hole) for hole in move if hole]
        else:
            clicks = [(a.removeprefix("table."), v) for a, v in doubleup_clicks(state.view(), move)]
        for action, value in clicks:
            click(panel, player.stage.action(action), value)
