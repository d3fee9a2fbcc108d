"""States for the tests of move graphs, each with a depth worth looking to."""

from onelib import oneup
from onelib.core.match import Match

OPENING = oneup.position(".GRG./PYPYP/RGRGR/.YPY.")
LESSON = oneup.position("PGRGP/YYPRY/.R..Y/.GRPG", counter=4)


def _set_up(rules, placements):
    state = oneup.start(rules)
    for _ in range(placements):
        state = state.play(state.legal_moves()[0])
    return state


STATES = {
    "opening": (OPENING, 4),
    "lesson": (LESSON, 4),
    "own reversal": (oneup.position(OPENING.diagram, oneup.Rules(reversal="own"), counter=2), 4),
    "advanced": (oneup.position(OPENING.diagram, oneup.Rules(players=4, advanced=True)), 3),
    "mid-turn": (LESSON.play("c3-c2"), 3),
    "rival one move away": (oneup.position("RGPYG/.RPYP/R.YG./RGP.Y", to_move=1), 2),
    "empty": (oneup.start(), 2),
    "into play": (oneup.placing(".GRG./...../RGR../....."), 4),
    "outside": (_set_up(oneup.Rules(players=3, board="4x4-outside"), 11), 4),
    "5x5": (oneup.position("R.GPY/.RGPY/R.PYG/R.YGP/.....", oneup.Rules(board="5x5"), counter=2), 2),
    "6x6": (_set_up(oneup.Rules(players=4, board="6x6"), 16), 2),
    "drawn": (_set_up(oneup.Rules(board="*...*#/....../....../*...*#"), 8), 2),
    "over": (Match(LESSON, ["b2-c2", "b3-b2", "c3-b3", "d3-c3"]).state, 2),
}
