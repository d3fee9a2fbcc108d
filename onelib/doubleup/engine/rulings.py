"""The rulings: the one source for the docs, the errors and the referee."""

from onelib.core.options import variant, with_variants
from onelib.core.rulings import BOOK, OURS, Question, Ruling
from onelib.doubleup.engine.rules import Rules

_RULINGS = [
    Ruling(
        "D1",
        "The deck",
        book="There are 108 cards in six colours, numbered 1 to 10. "
        "Apart from 1s and wilds, each also shows a triangle, a circle or a square.",
        ours="Each colour has two of every number from 1 to 6 and one of every number from 7 to 10, with the three "
        "symbols spread evenly. There are 12 wilds: one for each colour, two even, two odd and two free. "
        "Our copy of the rules has no card list, so this mix is our guess. No source confirms it.",
        questions=(
            Question(
                "My cards differ from yours. Which are right?",
                "Yours. We guessed how many there are of each card. The other rules hold for any mix.",
                OURS,
                variant(Rules, "deck"),
            ),
        ),
    ),
    Ruling(
        "D2",
        "Wilds",
        book="When you lay a wild, say its colour and its number, from 1 to 10. Some wilds have a fixed colour, "
        "and some take only even or only odd numbers. A wild never has a symbol.",
        ours="For as long as it is part of the rule, a wild counts in every way as what it was named.",
        questions=(Question("Can a wild stand in for a symbol?", "No. You choose only its colour and number.", BOOK),),
    ),
    Ruling(
        "D3",
        "The deal",
        book="Deal five cards each and turn one card face up as the first rule. That card may not be a wild. "
        "The player on the dealer's right starts, and play goes anticlockwise.",
        ours="Two to twelve can play. The first rule is turned up before the hands are dealt, "
        "and any wilds met on the way are shuffled back in.",
        questions=(
            Question(
                "Who goes first, and which way round: clockwise or not?",
                "The player on the dealer's right starts, and play goes anticlockwise.",
                BOOK,
            ),
            Question("How many cards are dealt?", "Each player starts with five.", BOOK, variant(Rules, "hand_size")),
            Question("The first card turned up is a wild. What now?", "Turn up another instead.", BOOK),
        ),
    ),
    Ruling(
        "D4",
        "The rule",
        book="The rule is what lies face up for you to match. It is one card, worth 1 to 10, or a 1 in front of "
        "another card, worth 11 to 19. A rule never has three digits.",
        ours='By a "two-digit rule" we mean the kind with two cards: a tens card (the 1) and a units card. '
        "A 10 is a one-card rule, although the publisher calls it two-digit.",
        questions=(
            Question("May I put a 1 in front of a 10, or of a 14?", "No. That would make three digits.", BOOK),
            Question("Does a 10 follow the two-digit rules?", "No. Match it like any other single card.", OURS),
        ),
    ),
    Ruling(
        "D5",
        "Colour and number",
        book="Lay one card of the rule's colour, or one card of its number. Your card becomes the rule. "
        "Always say which way you are matching.",
        ours="Nobody draws after a match by colour or number, even if the symbols happen to agree too.",
        questions=(
            Question(
                "How many moves do I get in a turn?",
                "One, though a sum or a symbol match may take several cards.",
                BOOK,
            ),
            Question("My card matches in two ways. Which counts?", "The one you announce.", BOOK),
            Question(
                "I matched by colour, but the symbol is the same too. Does the next player draw?",
                "No. Only a match announced as a symbol makes anyone draw.",
                OURS,
            ),
            Question(
                "May I lay several cards of the same colour or number at once?",
                "No. Only sums and symbols take more than one card.",
                BOOK,
            ),
        ),
    ),
    Ruling(
        "D6",
        "Sums",
        book="Lay two or more cards whose numbers add up to the rule. Wilds may join in. "
        "The card you lay last becomes the whole rule, and the others are discarded.",
        questions=(
            Question("Must the cards of a sum share a colour?", "No. Only their numbers matter.", BOOK),
            Question("Which card of a sum becomes the rule?", "The last one you lay, so choose your order.", BOOK),
            Question(
                "My sum ends with a 1. Does it go in front of the card before it?",
                "No. The last card stands alone, so the rule is 1.",
                BOOK,
            ),
        ),
    ),
    Ruling(
        "D7",
        "Tens",
        book="Lay a 1 in front of a one-card rule from 1 to 9, and the rule goes up by ten: a 7 becomes 17. "
        "A wild that is allowed to be a 1 can do the same.",
        ours="The colour of the 1 does not matter.",
        questions=(
            Question("Must the 1 have the rule's colour?", "No. Any 1 will do.", OURS),
            Question(
                "I lay a 1 on a 1. Is the rule now 1 or 11?",
                "You choose. Matched by number, it goes on top and the rule is 1. Laid in front, it makes 11.",
                BOOK,
            ),
        ),
    ),
    Ruling(
        "D8",
        "Symbols",
        book="Lay cards that show the rule's symbol. Each adds one to the stack: "
        "the number of cards that the next player must draw.",
        ours="You may lay one of them, some or all. The last one becomes the rule.",
        questions=(
            Question("Must I lay every card I hold with that symbol?", "No. Lay as many as you like.", OURS),
            Question(
                "Does the card that was already there count towards the stack?",
                "No, only the cards laid as a symbol match.",
                BOOK,
            ),
        ),
    ),
    Ruling(
        "D9",
        "A wild alone",
        book="Lay a wild by itself and it becomes the whole rule, even in place of a two-digit rule.",
        ours="What you name need not match the old rule in any way.",
        questions=(Question("Must I name my wild to match the rule?", "No. Name anything that it allows.", OURS),),
    ),
    Ruling(
        "D10",
        "Rainbow",
        book="If your whole hand and the rule show all six colours, one card of each, lay them out and win. "
        "Numbers and symbols do not matter.",
        ours="Both cards of a two-digit rule count, so you then need four cards instead of five. "
        "A wild takes any colour it allows. There is no rainbow in the scoring game.",
        questions=(
            Question(
                "I have all six colours, and a card to spare. Is that a rainbow?",
                "No. It must use every card in your hand, with no colour twice.",
                BOOK,
            ),
            Question("May a wild fill a gap in a rainbow?", "Yes, in any colour that it allows.", OURS),
            Question(
                "Does a rainbow win the scoring game?", "No. Only points do.", OURS, variant(Rules, "rainbow", True)
            ),
        ),
    ),
    Ruling(
        "D11",
        "Matching a two-digit rule",
        ours="A sum, a wild or a rainbow works as usual. You may also match the colour of either card, or the symbol "
        "of the units card. Your last card then covers the units card and the 1 stays, but a 10 replaces both. "
        "The only match by number is a 1 laid on the tens card, which leaves the value as it is.",
        questions=(
            Question(
                "Can a two-digit rule be matched by colour or symbol?",
                "Yes: by the colour of either card, or the symbol of the units card. The 1 stays in front.",
                OURS,
                variant(Rules, "two_digit"),
            ),
            Question("The rule is 17. Does my 7 match by number?", "No. The number to match is 17.", OURS),
            Question(
                "The rule is 17. What can I do with a 1?",
                "Lay it on the other 1 as a number match, and the rule stays 17. "
                "Or, if its colour matches, lay it on the 7 to make 11.",
                OURS,
                variant(Rules, "two_digit"),
            ),
        ),
    ),
    Ruling(
        "D12",
        "Stuck",
        book="If you have no play, flip the top card of the deck to change the rule, then draw two cards. "
        "That ends your turn.",
        ours="You may flip only when you have no play at all. A wild in your hand is always a play.",
        questions=(
            Question(
                "I can't play. What now?",
                "Flip the top card of the deck to change the rule, then draw two cards. Your turn is over.",
                BOOK,
                variant(Rules, "stuck_draw"),
            ),
            Question(
                "May I flip when I could play, to save my wild?",
                "No. If you can play, you must.",
                OURS,
                variant(Rules, "may_pass"),
            ),
            Question("May I play a card that I have just drawn?", "Not until your next turn.", BOOK),
        ),
    ),
    Ruling(
        "D13",
        "Flips",
        book="A flipped card replaces a one-card rule, but a 1 goes in front of a rule from 1 to 9. "
        "On a two-digit rule, a 2 to 9 covers the units card and a 10 replaces both cards. "
        "Flip a wild there, and you choose: it covers the units card, or it becomes the whole rule.",
        ours="Any card, even a 1, replaces a 10. On a two-digit rule a flipped 1 covers the units card, making 11. "
        "You name a flipped wild before you draw, and it then acts as the card you named.",
        questions=(
            Question(
                "I flipped a wild on a two-digit rule. What happens?",
                "You choose: make it the new units card, or make it a one-card rule.",
                BOOK,
            ),
            Question("I flipped a 1 on a 10. What is the rule?", "It is 1. The 10 is discarded.", OURS),
            Question("May I see my two new cards before I name a flipped wild?", "No. Name it first.", OURS),
        ),
    ),
    Ruling(
        "D14",
        "The stack",
        book="When a stack comes to you, either add a card with the same symbol and pass the bigger stack on, "
        "or draw the whole stack. Drawing ends your turn.",
        ours="You may add several cards, or choose to draw although you could add one. Nothing else is allowed, "
        "not even a wild or a rainbow. Drawing leaves the rule as it is.",
        questions=(
            Question(
                "Can I pass a stack on?",
                "Yes, by adding a card with its symbol. It grows by one.",
                BOOK,
                variant(Rules, "stacking"),
            ),
            Question("Can a wild, a colour or a sum get me out of a stack?", "No. Add the symbol, or draw.", OURS),
            Question("Do I get to play after drawing a stack?", "No. Your turn is over.", BOOK),
            Question("I hold the symbol. May I draw the stack anyway?", "Yes.", OURS),
        ),
    ),
    Ruling(
        "D15",
        "1 UP",
        book='When you are down to one card, say "1 UP". Any other player may then throw a wild, out of turn, and '
        'say "Double Up": you draw two cards. Only the first wild counts, and none can be thrown once you are out.',
        ours="The chance comes once, just after you lay cards, whether or not your last card could be played. "
        "Players who hold a wild are asked in turn, starting after you. A throw gives no chance of another, "
        "and a player who throws their last card has gone out.",
        questions=(
            Question("Can two players both double me up?", "No. Only the first wild counts.", BOOK),
            Question(
                "I went from three cards to none in one turn. Can I be doubled up?", "No. You have already won.", BOOK
            ),
            Question(
                "Can I be doubled up if my last card is playable?",
                "Yes. The publisher's rules say it both ways, and nobody else can see your card.",
                OURS,
                variant(Rules, "double_up"),
            ),
            Question(
                "We allow a Double Up only against a stuck last card. When is it stuck?",
                "When it could not be played on the rule that its player has just left. A stack makes no difference.",
                OURS,
            ),
            Question('What if I forget to say "1 UP"?', "Nothing. There is no penalty; here it is said for you.", OURS),
            Question("Throwing my wild leaves me one card. Can I be doubled up in return?", "No.", OURS),
        ),
    ),
    Ruling(
        "D16",
        "The thrown wild",
        book="On a one-card rule with no stack, the thrower names the wild and it becomes the rule. "
        "On a two-digit rule, or during a stack, it becomes a 1, and the stack still has to be answered.",
        ours="Even an even-only wild becomes a 1 then, in a colour that it allows. It covers the tens card, "
        "or goes in front of a 1 to 9. On a 10 it is discarded.",
        questions=(
            Question(
                "Does a Double Up cancel a stack?",
                "No. The wild becomes a 1, and the next player must still add the symbol or draw.",
                BOOK,
            ),
            Question("May I throw an even-only wild when it has to be a 1?", "Yes. This once, it is a 1.", OURS),
        ),
    ),
    Ruling(
        "D17",
        "Who is next after a throw",
        book="Play goes on with the following player. The publisher does not say whom that player follows.",
        ours="The player after the thrower is next, so others may miss a turn. "
        "During a stack it is always the player after the one who drew two, since the stack was theirs to answer.",
        questions=(
            Question(
                "Whose turn is it after a Double Up?",
                "The player after the thrower. With two players, that is the one who has just drawn.",
                OURS,
                variant(Rules, "after_double_up"),
            ),
        ),
    ),
    Ruling(
        "D18",
        "Going out",
        book="The first player with no cards left wins, at once.",
        questions=(Question("May I go out on a wild, a sum or symbols?", "Yes. Any play will do.", OURS),),
    ),
    Ruling(
        "D19",
        "The scoring game",
        book="In the scoring game you keep the cards of every sum you lay, and score their numbers. "
        "A new rule, never a wild, is then flipped. An empty hand does not win: draw five new cards. "
        "The first to 50 points, or another agreed target, wins.",
        ours="Reaching or passing the target wins at once. The flipped card is a fresh one-card rule; wilds met on "
        "the way are discarded, and if nothing else turns up the rule stays. Score first, then flip, then refill "
        "an empty hand or face a Double Up. A refilled hand cannot be doubled up.",
        questions=(
            Question(
                "Which plays score points?", "Only sums, and only in the scoring game.", BOOK, variant(Rules, "target")
            ),
            Question("I ran out of cards in the scoring game. Have I won?", "No. Draw five and play on.", BOOK),
            Question("Must I land on the target exactly?", "No. Reaching it or passing it wins.", OURS),
            Question("What does a wild in a sum score?", "The number that you named.", OURS),
        ),
    ),
    Ruling(
        "D20",
        "An empty deck",
        ours="Cards are discarded as soon as they leave the rule. When the deck runs out, shuffle the discards into "
        "a new one; if there are none, shuffle the score piles, and keep the points. If cards still run short, "
        "draw what there is. If every player in turn is stuck with nothing to flip, the game is a tie.",
        questions=(
            Question("The deck has run out. What now?", "Shuffle the discards, but leave the rule where it is.", OURS),
            Question(
                "I must draw five, but only two cards are left anywhere.", "Draw those two. You owe no more.", OURS
            ),
            Question(
                "Can the game end in a tie?",
                "Only if every player in turn is stuck with nothing left to flip. Then the game is a tie.",
                OURS,
            ),
        ),
    ),
]

RULINGS = with_variants(_RULINGS, Rules)
