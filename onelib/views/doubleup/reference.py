"""What Double Up's reference card says. Its pictures show cards that the deck really has."""

from collections.abc import Iterable
from itertools import combinations

from onelib.core.words import counted
from onelib.doubleup import Card, Rules
from onelib.doubleup.engine.cards import FREE
from onelib.views.doubleup.pictures import cards_svg
from onelib.views.reference import Reference


def write(card: Reference) -> None:
    rules: Rules = card.rules
    rule, plays = examples(rules)

    def tile(kind: str, heading: str, words: str) -> tuple[str, str, str]:
        return cards_svg(plays[kind], rules.legend) if plays[kind] else "", heading, words

    scoring = (
        f"Reach {counted(rules.target or 0, 'point')}. A sum scores its numbers: keep its cards, and flip a new rule "
        f"(not a wild). An empty hand draws {rules.hand_size}."
    )
    rainbow = "Or show a rainbow: your whole hand plus the rule is one of each colour."
    card.line(
        "To win",
        card.option("target", "Lay your last card.", scoring),
        card.option("rainbow", "[No rainbows.]" if rules.target else rainbow, rainbow * rules.allows_rainbow),
    )
    card.line(
        "Start",
        card.number("hand_size", f"Deal {counted(rules.hand_size, 'card')} each."),
        "Turn up one (not a wild): the rule. Go anticlockwise from the dealer's right.",
    )
    card.line(
        "Your turn",
        "Match the rule in one of six ways, and say which. The last card laid is the new rule.",
        svg=cards_svg([rule], rules.legend),
    )
    card.tiles(
        tile("color", "Colour", "One card."),
        tile("sum", "Sum", "Two or more that add up."),
        tile("number", "Number", "One card."),
        tile("symbol", "Symbol", "Each adds 1 to a stack."),
        tile("wild", "Wild", "Say its colour and number."),
        tile("tens", "Tens", "A 1 in front of 1-9 adds ten."),
    )
    two_digit = "[Or a 1 on the 1, either colour, or the symbol: only a 10 removes the 1.]"
    card.line("On 11-19", "A sum or a wild.", card.option("two_digit", two_digit, "No other match."))
    stack = "The next player adds the symbol and passes it on, or only draws that many. [Nothing else.]"
    card.line("A stack", card.option("stacking", stack, "The next player draws that many, and does not play."))
    card.line(
        "Stuck",
        "Flip the top card on to the rule: a 1 goes in front of 1-9; on 11-19 only a 10 removes the 1.",
        card.number("stuck_draw", f"Then draw {rules.stuck_draw}."),
        card.option("may_pass", "[If you can play, you must.]", "You may flip even if you could play."),
    )
    goes_on = "[Play goes on after the thrower, or in a stack after you.]"
    card.line(
        "One card left",
        'Say "1 UP".',
        card.option("double_up", "[Playable or not,]", "If it cannot be played,"),
        'a rival may throw a wild, "Double Up":',
        card.number("double_up_draw", f"you draw {rules.double_up_draw}."),
        "The wild is the new rule, or a 1 on 11-19 or a stack.",
        card.option("after_double_up", goes_on, "Play goes on after you."),
    )
    size, wilds = counted(len(rules.cards), "card"), counted(sum(each.is_wild for each in rules.cards), "wild")
    deck = card.option("deck", f"{size}, [{wilds}.]", f"Yours: {size}, {wilds}.")
    card.line("Deck", deck, "[Empty? Shuffle the discards.]")


def examples(rules: Rules) -> tuple[Card, dict[str, tuple[Card, ...]]]:
    """A rule, and for each kind of match the cards that make it, or none if the deck has none to show."""
    plain = [card for card in dict.fromkeys(rules.cards) if not card.wild]
    rule = min(plain, key=lambda card: (abs(card.number - 7), card.color != "red"))

    def only(field: str) -> list[Card]:
        """The cards that match in this way and in no other."""
        ways = ("color", "number", "symbol")
        return [c for c in plain if [way for way in ways if getattr(c, way) == getattr(rule, way)] == [field]]

    def pair(pairs: Iterable[tuple[Card, Card]]) -> tuple[Card, ...]:
        return next(((a, b) for a, b in pairs if a.color != b.color and a.number != b.number), ())

    others = [card for card in plain if card.color != rule.color and card.symbol not in ("", rule.symbol)]
    wilds = sorted((card for card in rules.cards if card.wild), key=lambda card: card.wild != FREE)
    ones = [card for card in plain if card.number == 1 and card.color != rule.color and rule.number < 10]
    return rule, {
        "color": tuple(only("color")[-1:]),
        "number": tuple(only("number")[:1]),
        "symbol": pair(combinations(only("symbol")[::-1] if rule.symbol else [], 2)),
        "sum": pair((a, b) for a, b in combinations(others, 2) if a.number + b.number == rule.number),
        "wild": tuple(wilds[:1]),
        "tens": (ones[-1], rule) if ones else (),
    }
