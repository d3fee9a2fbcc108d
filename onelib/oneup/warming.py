"""Doing ahead of time what the first search would otherwise wait for."""

from onelib.oneup.distances import distance
from onelib.oneup.engine.positions import position, start
from onelib.oneup.engine.rules import Rules
from onelib.oneup.forced import solve
from onelib.oneup.playouts import play_games
from onelib.oneup.search.planning import plan
from onelib.oneup.search.tree_search import estimate
from onelib.oneup.whole_turns import endings


def warm() -> None:
    """Compile every search, and build the tables for the default board with and without advanced play."""
    for rules in (Rules(), Rules(advanced=True)):
        state = position(".GRG./PYPYP/RGRGR/.YPY.", rules)
        distance(state)
    plan(start(rules))
    plan(state)
    plan(position(state.diagram, Rules(players=3)))
    endings(state, safe=True)
    solve(state, seconds=0)
    estimate(position(state.diagram), positions=0)
    play_games(1)
