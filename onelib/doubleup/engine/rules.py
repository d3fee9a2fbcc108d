"""The options of Double Up."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, fields
from functools import cached_property

from onelib.core.checks import one_of, quote, whole_number
from onelib.doubleup.engine.cards import DEFAULT_DECK, Card
from onelib.doubleup.engine.legend import Legend, legend_of
from onelib.doubleup.engine.notation import parse_cards

MIN_PLAYERS, MAX_PLAYERS = 2, 12
MAX_CARDS = 2_000
MAX_DRAW = 1_000
MAX_TARGET = 1_000_000

_CHOICES: dict[str, tuple[object, ...]] = {
    "rainbow": (None, True, False),
    "two_digit": ("match", "sum"),
    "may_pass": (False, True),
    "stacking": (True, False),
    "after_double_up": ("thrower", "victim"),
}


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
    """

    deck: Sequence[Card | str] = DEFAULT_DECK
    hand_size: int = 5
    rainbow: bool | None = None
    two_digit: str = "match"
    stuck_draw: int = 2
    may_pass: bool = False
    stacking: bool = True
    double_up_draw: int = 2
    after_double_up: str = "thrower"
    target: int | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            object.__setattr__(self, name, one_of(name, getattr(self, name), choices))
        for name, least in (("hand_size", 1), ("stuck_draw", 1), ("double_up_draw", 0)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), least, MAX_DRAW))
        if self.target is not None:
            object.__setattr__(self, "target", whole_number("target", self.target, 1, MAX_TARGET))
        object.__setattr__(self, "deck", _checked_deck(self.deck))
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
                f"{count} players with hand_size {self.hand_size} need {needed:,} cards, "
                f"but the deck has {len(self.deck):,}."
            )
        return count

    def __repr__(self) -> str:
        changed = [(f.name, getattr(self, f.name)) for f in fields(self) if getattr(self, f.name) != f.default]
        shown = (f"deck=<{len(value)} cards>" if name == "deck" else f"{name}={value!r}" for name, value in changed)
        return f"Rules({', '.join(shown)})"


def checked_rules(rules: object) -> Rules:
    """The rules given, or the default ones for None."""
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a doubleup.Rules, not {quote(rules)}.")
    return rules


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


DEFAULT_RULES = Rules()
