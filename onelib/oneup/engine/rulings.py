"""The rulings: the one source for the docs, the errors and the referee."""

from onelib.core.options import variant, with_variants
from onelib.core.rulings import BOOK, OURS, Question, Ruling
from onelib.oneup.engine.rules import Rules

_RULINGS = [
    Ruling(
        "U1",
        "Board",
        book="There are 16 bearings (the balls), four in each of four colours. "
        "The board's four corners are called access squares.",
        ours="The board has 4 rows of 5 holes, and its corner holes are the access squares. "
        "Our copy of the rules has lost its picture, so we worked this shape out from the text. "
        "No source confirms it.",
        questions=(
            Question(
                "My board looks different from yours. Which is right?",
                "Yours. We inferred 4 rows of 5 holes from the text alone. The other rules hold on any board.",
                OURS,
                variant(Rules, "board", "4x4-outside"),
            ),
        ),
    ),
    Ruling(
        "U2",
        "Players",
        book="Two, three or four people play, and each owns one colour. "
        "All 16 bearings go on the board however many are playing. "
        "Who plays first is decided after the bearings are placed.",
        ours="The colours are red, green, purple and yellow, and they take their turns in that order. "
        "With two players, purple and yellow belong to no one. "
        "Unless you choose another opening, whoever places first also moves first.",
        questions=(
            Question(
                "There are only two of us. Do we leave the spare colours in the box?",
                "No. They go on the board after yours, and either of you may move them.",
                BOOK,
            ),
            Question(
                "Who goes first?",
                "The publisher has you decide that after the set-up. Here red places first and moves first, "
                "unless you choose the toss.",
                OURS,
                variant(Rules, "opening", "toss"),
            ),
            Question(
                "Is it fair to go first? May I swap sides?",
                "With two players on our board, whoever both places first and moves first can force a win. "
                "The swap rule, which is not the publisher's, takes that away.",
                OURS,
                variant(Rules, "opening", "swap"),
            ),
            Question(
                "Can we skip the placing, and start from a ready-made set-up?",
                "Yes, if you agree to. The publisher suggests one in a picture, which our copy has lost.",
                OURS,
                variant(Rules, "opening", "ready"),
            ),
            Question(
                "Which way round do the turns go: clockwise or not?",
                "The publisher does not say. Either will do, if you keep to it. Here it is red, green, purple, yellow.",
                OURS,
            ),
        ),
    ),
    Ruling(
        "U3",
        "Set-up",
        book="Take turns to put one of your own bearings in an empty hole, but never on an access square. "
        "It must not touch another of your colour, even diagonally, unless every hole left does. "
        "Colours that belong to no one go in last.",
        ours="The spare colours are put in for you, with alike bearings kept apart where that is possible. "
        "If a bearing that you are forced to place completes your line, you win.",
        questions=(
            Question(
                "Do two bearings touch if they are only diagonal neighbours?",
                "Yes. In the set-up, keep your bearings apart diagonally as well.",
                BOOK,
            ),
            Question(
                "Every free hole touches one of my bearings. What now?",
                "Then you may use any of them. The access squares still stay empty.",
                BOOK,
            ),
            Question(
                "Can someone win during the set-up?",
                "Yes, if a forced placement completes their line. That takes three or four players.",
                OURS,
            ),
        ),
    ),
    Ruling(
        "U4",
        "Moving",
        book="A move slides one bearing one step up, down, left or right, into an empty hole. "
        "You may pick any bearing: your own, a rival's, or one that belongs to no one.",
        questions=(
            Question("May I move another player's bearing?", "Yes, any bearing on the board.", BOOK),
            Question(
                "I can't move. What now?",
                "Look again. You may slide anyone's bearing, so on our board there is always a move.",
                OURS,
            ),
            Question(
                "May I move diagonally, or hop over a bearing?",
                "No. A move is one step along a row or a column, into an empty hole.",
                BOOK,
            ),
            Question(
                "May any bearing go on to an access square?",
                "Yes. Once the set-up is over, a bearing steps on and off it like any other hole.",
                BOOK,
            ),
        ),
    ),
    Ruling(
        "U5",
        "No reversing",
        book="You may not undo the move that was just made.",
        ours="Only the very last step is protected, whoever made it, so this applies inside your own turn too. "
        "After any other move, the bearing may go back.",
        questions=(
            Question(
                "May I push back the bearing that my opponent has just moved?",
                "Not as your first move, if it would return to the hole it has just left.",
                BOOK,
            ),
            Question(
                "May I push it back later in my turn?",
                "Yes. Make any other move first, and the way back is open.",
                OURS,
            ),
            Question(
                "May I use up moves by sliding one bearing to and fro?",
                "No. You may not reverse your own last step either.",
                OURS,
                variant(Rules, "reversal"),
            ),
        ),
    ),
    Ruling(
        "U6",
        "The counter",
        book="The counter says how many moves make a turn. It starts at 1 and goes up by one each time everyone "
        "has had a turn. Share your moves among the bearings as you like, but make them all, unless you win first.",
        ours="The counter stops at 10 and stays there. The publisher's rules name no limit; a review of the game does.",
        questions=(
            Question(
                "How many moves do I get?",
                "As many as the counter shows: one in the first round, two in the second, and so on.",
                BOOK,
            ),
            Question(
                "May I pass, or stop before I have used all my moves?",
                "No. Only a win ends a turn early.",
                BOOK,
            ),
            Question("Must all my moves use the same bearing?", "No. Use one bearing or several.", BOOK),
            Question(
                "When does the counter go up?",
                "After the last player of the round has moved, so everyone gets the same number of moves.",
                BOOK,
                variant(Rules, "counter_rises"),
            ),
            Question(
                "What happens when the counter reaches 10?", "It stays at 10.", OURS, variant(Rules, "counter_max")
            ),
        ),
    ),
    Ruling(
        "U7",
        "Winning",
        book="You win when your four bearings stand in a row, a column or a diagonal, or on the four access squares.",
        ours="The four in a line must be side by side, with no gap. An access square may be part of a line.",
        questions=(
            Question("Do diagonals count?", "Yes, just as rows and columns do.", BOOK),
            Question(
                "All four of mine are in one row, but with a gap. Have I won?",
                "Not yet. They must be next to each other.",
                OURS,
            ),
            Question(
                "May a line run through a corner?",
                "Yes, an access square counts like any hole.",
                OURS,
                variant(Rules, "board", "4x4-outside"),
            ),
        ),
    ),
    Ruling(
        "U8",
        "Whose win",
        ours="Look at the board after every single move. A finished line wins at once for the owner of its colour, "
        "whoever made the move. A colour that belongs to no one wins nothing. There are no draws.",
        questions=(
            Question(
                "I completed my opponent's line by mistake. Who wins?",
                "Your opponent, at once, even if you had moves left to break it up again.",
                OURS,
            ),
            Question("Four of a spare colour are in a line. What happens?", "Nothing. Play on.", OURS),
            Question("Can the game be drawn, or end in a tie?", "No. It goes on until someone wins.", OURS),
        ),
    ),
    Ruling(
        "U9",
        "Advanced play",
        book="If you agree on advanced play, a bearing on an access square may jump to any empty access square. "
        "The jump is one move.",
        ours="A jump cannot be reversed straight away, just like a step.",
        questions=(
            Question(
                "May I jump from corner to corner?",
                "Only in advanced play. Then any empty corner will do, even the opposite one.",
                BOOK,
                variant(Rules, "advanced"),
            ),
            Question("May I jump straight back?", "No. That would reverse the last move.", OURS),
        ),
    ),
]

RULINGS = with_variants(_RULINGS, Rules)
