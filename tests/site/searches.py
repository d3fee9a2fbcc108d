"""What ONE UP's searches give on some seeded positions. It must be the same with numba and without."""

from onelib import oneup
from onelib.core.bot_games import play_game
from onelib.oneup import Rules, puzzles

_RULES = [Rules(), Rules(players=3, reversal="own"), Rules(players=4, counter_max=4)]


def results():
    found = {}
    for number, rules in enumerate(_RULES):
        for bots in (["easy", "medium"], ["medium", "medium"], ["perfect", "medium"])[: 2 + (rules == Rules())]:
            seats = [oneup.bots.BOTS[name] for name in (bots * 2)[: rules.players]]
            match = play_game(oneup.start(rules), seats, seed=number, max_moves=50)
            found[f"{number} {bots}"] = [str(move) for move in match.moves]
        made = [puzzles.win_in(moves, seed=moves, rules=rules) for moves in (1, 3, 4)]
        found[f"{number} puzzles"] = [[puzzle.state.diagram, *map(str, puzzle.solution)] for puzzle in made]
    for rules in (Rules(), Rules(board="6x6"), Rules(board="5x5", advanced=True)):
        states = [puzzles.win_in(4, seed=seed, rules=rules).state for seed in range(4)]
        found[f"distances {rules.board}"] = [oneup.distance(state, seat) for state in states for seat in (0, 1)]
    threat = puzzles.stop_the_threat(2, seed=1)
    lost = oneup.solve(oneup.hints.turn_of(threat.state, 1), seconds=1)
    found["threat"] = [threat.state.diagram, *map(str, threat.threat), lost.winner, lost.round]
    return found
