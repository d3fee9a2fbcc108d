"""The ways to begin: a deal, or any position."""

from collections.abc import Iterable, Sequence

from onelib.core.checks import plain, quote, whole_number
from onelib.core.rng import Rng, check_seed
from onelib.doubleup.engine.cards import NUMBERS, Card, Rule
from onelib.doubleup.engine.legend import Legend
from onelib.doubleup.engine.notation import parse_cards, parse_rule
from onelib.doubleup.engine.rules import MAX_CARDS, MAX_PLAYERS, MIN_PLAYERS, Rules, check_unnamed, checked_rules
from onelib.doubleup.engine.state import State

Cards = str | Iterable[Card | str]


def deal(players: int = 4, seed: int = 0, rules: Rules | None = None) -> State:
    """A new game (D3). The same seed gives the same game in any process and any release.

    The sorted deck is shuffled, and its first card that is not wild becomes the rule. If wilds lay above that
    card, the rest is shuffled again. Each seat in turn then takes its whole hand from the top.

    >>> from onelib import doubleup
    >>> doubleup.deal(players=3, seed=1).view().counts
    (5, 5, 5)
    """
    rules = checked_rules(rules)
    players, size = rules.check_players(players), rules.hand_size
    cards, rng = list(rules.cards), Rng(seed)
    rng.shuffle(cards)
    wilds_met = next(index for index, card in enumerate(cards) if not card.wild)
    rule = Rule(cards.pop(wilds_met))
    if wilds_met:
        rng.shuffle(cards)
    hands = tuple(tuple(sorted(cards[seat * size : (seat + 1) * size])) for seat in range(players))
    return State(rules, hands, rule, tuple(cards[players * size :]), (0,) * players, rng.state)


def position(
    hands: Sequence[Cards],
    rule: Rule | Card | str,
    deck: Cards = "",
    stack: int = 0,
    to_move: int = 0,
    scores: Sequence[int] | None = None,
    rules: Rules | None = None,
    seed: int = 0,
) -> State:
    """A position at the start of `to_move`'s turn. `deck` lists its top card first.

    Cards that are not listed are out of the game, and the discards are empty. `seed` drives later shuffles.

    >>> from onelib import doubleup
    >>> doubleup.position(["R3c G4s", "B1"], rule="R7c").view().kinds()
    ['color', 'symbol', 'sum']
    """
    rules, hands, scores = checked_rules(rules), plain(hands), plain(scores)
    if isinstance(hands, str) or not isinstance(hands, Sequence) or not MIN_PLAYERS <= len(hands) <= MAX_PLAYERS:
        raise ValueError(f"hands must list {MIN_PLAYERS} to {MAX_PLAYERS} hands, one a player, not {quote(hands)}.")
    held = tuple(tuple(sorted(checked_pile(f"hands[{seat}]", hand, rules.legend))) for seat, hand in enumerate(hands))
    if rules.target is None and () in held:
        raise ValueError(f"hands[{held.index(())}] is empty, so that player would already have won.")
    pile = checked_pile("deck", deck, rules.legend)
    current = _checked_rule(parse_rule(str(rule) if isinstance(rule, Rule | Card) else rule, rules.legend))
    if (total := sum(map(len, held)) + len(pile) + len(current.cards)) > MAX_CARDS:
        raise ValueError(f"The position has {total:,} cards; the limit is {MAX_CARDS:,}.")
    stack = whole_number("stack", stack, 0)
    if stack and not current.symbol:
        raise ValueError(f"stack is {quote(stack)}, but the rule {current} has no symbol, and only symbols stack.")
    to_move = whole_number("to_move", to_move, 0, len(held) - 1)
    return State(
        rules, held, current, pile, _checked_scores(scores, len(held), rules), check_seed(seed), to_move, stack
    )


def checked_pile(name: str, cards: Cards, legend: Legend) -> tuple[Card, ...]:
    pile = parse_cards(cards, legend)
    check_unnamed(name, pile)
    if foreign := [card for card in dict.fromkeys(pile) if parse_cards(card.text, legend) != (card,)]:
        raise ValueError(f"{name} holds {foreign[0]}, whose colour or symbol is not in the rules' deck.")
    return pile


def _checked_rule(rule: Rule) -> Rule:
    for card in rule.cards:
        if card.wild and card.number not in NUMBERS:
            raise ValueError(f"The rule holds {card}, but a wild there needs a colour and a number from 1 to 10.")
    if rule.tens and (rule.tens.number != 1 or rule.units.number == 10):
        raise ValueError(f"The rule {rule} is impossible: two cards must be a 1 in front of a 1-9.")
    # Any wild may be the tens card, for a thrown one is named 1 even if it is even (D16).
    for card in rule.cards:
        if card.fixed_color not in ("", card.color) or (card == rule.units and card.number not in card.numbers):
            raise ValueError(f"The rule holds {card}, but that wild cannot take that name.")
    return rule


def _checked_scores(scores: Sequence[int] | None, players: int, rules: Rules) -> tuple[int, ...]:
    if scores is None:
        return (0,) * players
    if not isinstance(scores, Sequence) or len(scores) != players:
        raise ValueError(f"scores must list {players} numbers, one a player, not {quote(scores)}.")
    most = None if rules.target is None else rules.target - 1
    return tuple(whole_number(f"scores[{seat}]", score, 0, most) for seat, score in enumerate(scores))
