"""The options of Double Up."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property

from onelib.core.checks import quote, whole_number
from onelib.core.options import changed, check_options, option
from onelib.core.words import counted
from onelib.doubleup.engine.cards import DEFAULT_DECK, Card
from onelib.doubleup.engine.legend import Legend, legend_of
from onelib.doubleup.engine.notation import parse_cards

MIN_PLAYERS, MAX_PLAYERS = 2, 12
MAX_CARDS = 2_000
MAX_DRAW = 1_000
MAX_TARGET = 1_000_000


def _checked_deck(deck: Sequence[Card | str]) -> tuple[Card, ...]:
    if not isinstance(deck, Sized) or isinstance(deck, Mapping):  # a Counter's counts would be lost
        raise ValueError(f"deck must be a sequence of cards, not {quote(deck)}.")
    cards = parse_cards(deck) if isinstance(deck, str) or len(deck) <= MAX_CARDS else None
    if cards is None or len(cards) > MAX_CARDS:
        raise ValueError(f"deck has {len(cards or deck):,} cards; the limit is {MAX_CARDS:,}.")
    check_unnamed("deck", cards)
    if all(card.wild for card in cards):
        raise ValueError("deck needs a card that is not wild, to be the first rule.")
    return tuple(sorted(cards))


def check_unnamed(where: str, cards: Sequence[Card]) -> None:
    for card in cards:
        if card != card.unnamed:
            raise ValueError(f"{where} holds {card}, but a wild is named only when it is laid.")


@dataclass(frozen=True, repr=False)
class Rules:
    """How a game is played. The defaults are the publisher's rules as we read them.

    deck:            cards or their texts, in any order; the default deck is our inference (D1).
    hand_size:       cards dealt, and drawn by an empty hand in the scoring game (D3, D19).
    rainbow:         True or False; None is on in the plain game and off in the scoring game (D10).
    two_digit:       "match", or "sum" if a two-digit rule takes only sums, wilds and rainbows (D11).
    stuck_draw:      cards drawn after a flip (D12).
    may_pass:        whether a player who could play may flip instead (D12).
    stacking:        whether a stack can be passed on (D14).
    double_up_draw:  cards drawn by the victim of a Double Up (D15).
    after_double_up: play goes on after the "thrower", or after the "victim" (D17).
    target:          the points that win the scoring game; None for the plain game (D19).
    double_up:       "always", or "if_stuck" if a last card that could be played is safe from a Double Up (D15).
    """

    deck: Sequence[Card | str] = option(
        DEFAULT_DECK,
        "Deck",
        "D1",
        read=_checked_deck,
        unlisted=lambda deck: f"Your own, of {counted(len(deck), 'card')}",
        ways={...: "Play with the cards from your own box."},
    )
    hand_size: int = option(
        5, "Cards dealt", "D3", span=(1, MAX_DRAW), ways={7: "Everyone is dealt seven cards. Other numbers work too."}
    )
    rainbow: bool | None = option(
        None,
        "Rainbow wins",
        "D10",
        choices={None: "In the plain game", True: "Always", False: "Never"},
        ways={False: "A rainbow never wins.", True: "A rainbow wins the scoring game too, whatever the scores."},
    )
    two_digit: str = option(
        "match",
        "Two-digit rules take",
        "D11",
        choices={"match": "Any match", "sum": "Sums and wilds"},
        ways={"sum": "A two-digit rule takes only a sum, a wild, a rainbow or a stack's answer."},
    )
    stuck_draw: int = option(
        2,
        "Draw when stuck",
        "D12",
        span=(1, MAX_DRAW),
        ways={1: "A stuck player draws one card. Other numbers work too."},
    )
    may_pass: bool = option(
        False,
        "Who may flip",
        "D12",
        choices={False: "A stuck player", True: "Anyone"},
        ways={True: "Anyone may flip and draw instead of playing."},
    )
    stacking: bool = option(
        True,
        "A stack",
        "D14",
        choices={True: "Can be passed on", False: "Must be drawn"},
        ways={False: "A stack cannot be passed on: the next player must draw it."},
    )
    double_up_draw: int = option(
        2,
        "Draw for a Double Up",
        "D15",
        span=(0, MAX_DRAW),
        ways={4: "A Double Up costs four cards. Other numbers work too."},
    )
    after_double_up: str = option(
        "thrower",
        "Then play goes on",
        "D17",
        choices={"thrower": "After the thrower", "victim": "After the victim"},
        ways={"victim": "Play goes on with the player after the one who drew."},
    )
    target: int | None = option(
        None,
        "Points to win",
        "D19",
        span=(1, MAX_TARGET),
        blank="plain game",
        ways={50: "Play the scoring game, to 50 points. Other targets work too."},
    )
    double_up: str = option(
        "always",
        "Double Up against",
        "D15",
        choices={"always": "Any last card", "if_stuck": "Only a stuck last card"},
        ways={"if_stuck": "No wild may be thrown if you say, truly, that your last card fits the new rule."},
    )

    def __post_init__(self) -> None:
        check_options(self)
        _ = self.legend  # refuses a seventh colour now, not mid-game

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The deck as cards, sorted."""
        return parse_cards(self.deck)

    @cached_property
    def legend(self) -> Legend:
        """The deck's colours and symbols, with their letters."""
        return legend_of(self.cards)

    @property
    def allows_rainbow(self) -> bool:
        return self.target is None if self.rainbow is None else self.rainbow

    def check_players(self, players: object) -> int:
        """`players` as an int, if this deck can deal to that many."""
        count = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
        if (needed := count * self.hand_size + 1) > len(self.deck):
            raise ValueError(
                f"{count} players dealt {counted(self.hand_size, 'card')} each need {needed:,} cards, "
                f"but the deck has {len(self.deck):,}."
            )
        return count

    def __repr__(self) -> str:
        shown = (f"deck=<{len(v)} cards>" if name == "deck" else f"{name}={v!r}" for name, v in changed(self).items())
        return f"Rules({', '.join(shown)})"


def most_players(rules: Rules) -> int:
    """How many the deck can deal to, with a card left for the first rule."""
    return min(MAX_PLAYERS, (len(rules.deck) - 1) // rules.hand_size)


def checked_rules(rules: object) -> Rules:
    """The rules given, or the default ones for None."""
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a doubleup.Rules, not {quote(rules)}.")
    return rules


DEFAULT_RULES = Rules()
