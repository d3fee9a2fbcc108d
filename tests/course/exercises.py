"""Every exercise of both courses, a likely wrong answer to each, and a way to click an answer."""

from onelib.games import GAMES

CHAPTERS = {key: game.chapters for key, game in GAMES.items()}
BY_GAME = {game: [each for part in chapters for each in part.tasks] for game, chapters in CHAPTERS.items()}
EXERCISES = {each.key: each for exercises in BY_GAME.values() for each in exercises}

# The moves, and what comes of them: the id of the ruling that refuses the last, or words from the reason for the miss.
WRONG = {
    "row": ("c3-d3", "not lined up"),
    "diagonal": ("c3-d4", "U4"),
    "gap": ("c2-b2", "not lined up"),
    "corners": ("a1-e1", "U9"),
    "two-moves": ("c2-b1", "U4"),
    "any-bearing": ("b3-b2", "U4"),
    "every-move": ("b1-a1; a1-b1", "U5"),
    "win-early": ("d4-e4; d3-d4; c3-d3; b3-c3", "not lined up"),
    "barred": ("c3-c4", "U5"),
    "bar-lifts": ("c2-c1", "U5"),
    "rivals-line": ("d3-d2", "You completed green's line"),
    "spare-colour": ("c2-b2; b3-b2", "U4"),
    "third-player": ("b3-b2", "You completed purple's line"),
    "defend": ("b4-a4", "Green has four in a line"),
    "set-up": ("c4", "U3"),
    "forced": ("a1", "U3"),
    "jump": ("a1-e1", "not lined up"),
    "colour": ("color G8s", "D5"),
    "number": ("number Y7t", "D5"),
    "sum": ("sum R3c Y5c", "D6"),
    "sum-order": ("sum R2t G7c", "the rule 7, not 2"),
    "going-out": ("color Y4c", "still hold 2 cards"),
    "stuck": ("symbol G8s", "D8"),
    "must-play": ("flip", "D12"),
    "symbols": ("symbol B9c Y8c", "Ben drew 2 cards"),
    "say-which": ("color G5s", "Ben drew nothing"),
    "pass-stack": ("color B4s", "D14"),
    "draw-stack": ("sum Y3s G5t", "D14"),
    "tens": ("tens G2s", "D7"),
    "eleven": ("number B1", "the rule 1, not 11"),
    "three-digits": ("tens R1", "D4"),
    "big-sum": ("number P4c", "D11"),
    "cover-units": ("sum Y10t P7t", "the rule 7, not 13"),
    "wild": ("wild W=G4", "green, not yellow"),
    "wild-sum": ("sum G3c B2c W-even=R3", "D2"),
    "rainbow": ("wild W=P3", "still hold 4 cards"),
    "flipped-one": ("flip; name R6", "the rule 6, not 16"),
    "flipped-wild": ("flip; name R5", "the rule 15, not 5"),
    "throw": ("pass", "Ben drew nothing"),
    "dodge": ("color R5t", "still hold 3 cards"),
    "who-next": ("double-up W=R1; pass", "D15"),
    "throw-two-digit": ("double-up W-even=G4", "D16"),
    "throw-stack": ("double-up W=R1; draw", "Ben drew nothing"),
    "keep-seventeen": ("color R1", "the rule 11, not 17"),
    "wild-tens": ("tens W-even=R1", "D7"),
    "short-rainbow": ("sum O8t Y9s", "still hold 2 cards"),
    "empty-deck": ("flip", "D14"),
    "score": ("color B3s", "scored 0 points"),
    "refill": ("color Y4c", "You drew nothing"),
    "target": ("rainbow", "D10"),
}


def wrong_moves(name):
    return WRONG[name][0].split("; ")
