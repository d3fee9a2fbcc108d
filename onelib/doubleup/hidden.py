"""Between a view and a state: the view at a real table, the cards that it hides, and a guess at where they are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from onelib.core.checks import plain, quote, whole_number
from onelib.core.rng import Rng
from onelib.core.words import counted
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.positions import Cards, checked_pile, position
from onelib.doubleup.engine.rules import MAX_CARDS, MAX_PLAYERS, MIN_PLAYERS, Rules, checked_rules
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View


def seen(
    hand: Cards,
    rule: Rule | Card | str,
    others: Sequence[int],
    stack: int = 0,
    discards: Cards = "",
    rules: Rules | None = None,
    *,
    scores: Sequence[int] | None = None,
) -> View:
    """What you can see on your turn at a real table, ready for `advise`. You are seat 0.

    others:   how many cards each other player holds, in turn order, starting with the one who plays after you.
    discards: any that you remember. All the other cards count as being in the deck or the other hands.
    scores:   in the scoring game, everyone's points, yours first.
    """
    rules, others = checked_rules(rules), plain(others)
    if isinstance(others, str) or not isinstance(others, Sequence) or not 1 <= len(others) < MAX_PLAYERS:
        raise ValueError(
            f"others must list the hand sizes of 1 to {MAX_PLAYERS - 1} other players, such as [3, 5], "
            f"not {quote(others)}."
        )
    sizes = [whole_number("Each hand size in others", size, 1, MAX_CARDS) for size in others]
    held, pile = checked_pile("hand", hand, rules.legend), checked_pile("discards", discards, rules.legend)
    if not held:
        raise ValueError("hand is empty: list the cards that you hold, such as R7c B1 W.")
    view = position([held, *(rules.cards[:1] for _ in sizes)], rule, "", stack, 0, scores, rules).view()
    view = view._replace(counts=(len(held), *sizes), discards=pile)
    if (rest := left_out(view)) < 0:
        total = len(rules.cards)
        raise ValueError(f"Hands, rule and discards make {total - rest:,} cards, but the deck has {total:,}.")
    return view._replace(deck_size=rest)


def imagine(view: View, rng: Rng) -> State:
    """A whole state that fits the view of the player to move: the cards that it hides are dealt at random."""
    check_view(view)
    if not isinstance(rng, Rng):
        raise ValueError(f"rng must be an onelib.Rng, such as Rng(0), not {quote(rng)}.")
    cards = unseen_cards(view)
    rng.shuffle(cards)
    return dealt_out(view, cards, rng.next())


def dealt_out(view: View, hidden: Sequence[Card], seed: int) -> State:
    """The state in which the deck takes the first of these cards, and then each other seat its hand."""
    hands, dealt = [], view.deck_size
    for seat, count in enumerate(view.counts):
        hands.append(view.hand if seat == view.seat else tuple(sorted(hidden[dealt : dealt + count])))
        dealt += 0 if seat == view.seat else count
    state = State(view.rules, tuple(hands), view.rule, tuple(hidden[: view.deck_size]), view.scores, seed, view.seat)
    public = {name: getattr(view, name) for name in ("stack", "discards", "scored", "flipped", "victim", "pages")}
    return replace(state, **public)


def view_with(view: View, **changes: Any) -> View:
    """`view._replace`, which alone would lose the history."""
    changed = view._replace(**changes)
    changed.pages = view.pages
    return changed


def with_whole_deck(view: View) -> View:
    """Cards that a position leaves out count as being in the deck, as they would be at a real table."""
    check_view(view)
    return view_with(view, deck_size=view.deck_size + max(left_out(view), 0))


def in_sight(view: View) -> Counter[Card]:
    cards = (*view.hand, *view.rule.cards, *view.discards, *view.scored, *filter(None, [view.flipped]))
    return Counter(card.unnamed for card in cards)


def unseen_cards(view: View) -> list[Card]:
    """The cards that could be in the other hands and the deck: the rules' deck, less those in sight.

    A made-up position can hide more cards than that leaves. Whole decks are then added until there are enough.
    """
    unseen = list((Counter(view.rules.cards) - in_sight(view)).elements())
    while len(unseen) < _hidden_count(view):
        unseen += view.rules.cards
    return unseen


def left_out(view: View) -> int:
    """How many of the rules' cards are nowhere in the game. A deal leaves none out, but a position may."""
    return len(view.rules.cards) - in_sight(view).total() - _hidden_count(view)


def _hidden_count(view: View) -> int:
    return sum(view.counts) - len(view.hand) + view.deck_size


def checked_view(start: object) -> View:
    """The view, or a state as its mover sees it."""
    if not isinstance(start, State | View):
        raise ValueError(f"start must be a Double Up position or a view of one, not {quote(start)}.")
    check_view(view := start.view() if isinstance(start, State) else start)
    return view


def check_view(view: object) -> None:
    """Refuse all but the view of a player who must decide."""
    if not isinstance(view, View):
        raise ValueError(f"This may use only what a player sees: give it state.view(), not {quote(view)}.")
    if not view.is_my_turn:
        raise ValueError(f"There is no move to make: {'the game is over' if view.is_over else 'it is not your turn'}.")
    # The compiled code trusts these numbers, and a view can be put together by hand.
    players = whole_number("The number of players", len(view.counts), MIN_PLAYERS, MAX_PLAYERS)
    for seat in (view.seat, view.victim or 0):
        whole_number("A seat", seat, 0, players - 1)
    piles = (*view.counts, view.deck_size, len(view.discards), len(view.scored))
    whole_number("The number of cards", sum(whole_number("A pile's size", size, 0) for size in piles), 0, 2 * MAX_CARDS)
    if view.counts[view.seat] != len(view.hand):
        raise ValueError(
            f"The view holds {counted(len(view.hand), 'card')}, but its counts say {view.counts[view.seat]}."
        )
