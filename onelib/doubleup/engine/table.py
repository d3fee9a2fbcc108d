"""What a legal move does: a working copy of a state, changed step by step as the rulebook tells it."""

from collections.abc import Iterable
from typing import TypeVar

from onelib.core.rng import Rng
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.choices import is_safe
from onelib.doubleup.engine.fields import Draw, Pages, StateFields
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import Rules

M = TypeVar("M", bound=StateFields)


class Table(StateFields):
    """A state's fields, which can be changed."""

    __slots__ = ()
    __setattr__, __delattr__ = object.__setattr__, object.__delattr__

    _draws: list[Draw]
    _view: object
    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    rule: Rule
    deck: tuple[Card, ...]
    discards: tuple[Card, ...]
    scored: tuple[Card, ...]
    scores: tuple[int, ...]
    seed: int
    to_move: int
    stack: int
    empty_flips: int
    flipped: Card | None
    victim: int | None
    winner: int | None
    pages: Pages

    def __init__(self, state: StateFields) -> None:
        self.rules, self.hands, self.rule = state.rules, state.hands, state.rule
        self.deck, self.discards, self.scored = state.deck, state.discards, state.scored
        self.scores, self.seed, self.pages = state.scores, state.seed, state.pages
        self.to_move, self.stack, self.empty_flips = state.to_move, state.stack, state.empty_flips
        self.flipped, self.victim, self.winner = state.flipped, state.victim, state.winner
        self._draws, self._view = [], None

    def freeze(self, kind: type[M]) -> M:
        """Turn this object into an immutable state in place, which is many times quicker than building one."""
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]

    def carry_out(self, move: Move) -> None:
        kind = move.kind
        if kind == "flip":
            self.flip()
            return
        self.empty_flips = 0
        if kind == "rainbow":
            self.winner = self.to_move
        elif kind == "draw":
            self.draw_stack()
        elif self.flipped:
            face = move.cards[0]
            self.land_flip(self.rules.legend.named(self.flipped, face.color, face.number), move.whole)
        elif self.victim is None:
            self.lay(kind, move.cards)
        elif kind == "pass":
            self.ask_for_throw(self.victim)
        else:
            self.throw(move.cards[0], self.victim)

    # Laying cards

    def lay(self, kind: str, cards: tuple[Card, ...]) -> None:
        """Any match, D5 to D9 and D11."""
        seat, last = self.to_move, cards[-1]
        left = self.take_from_hand(cards)
        if kind == "sum" and self.rules.target is not None:
            self.score(cards, self.rules.target)
        else:
            for card in cards[:-1]:
                self.discard(card)
            if kind == "tens" or (kind == "number" and self.rule.tens):
                self.put_in_front(last)
            else:
                self.cover(last, kind in ("sum", "wild"))
        if kind == "symbol":
            self.stack += len(cards)

        if self.winner is not None:
            return
        if left == 1 and not is_safe(self.hands[seat][0], self.rule, self.rules):
            self.ask_for_throw(seat)
        elif left or not self.goes_out(seat):
            self.to_move = self.after(seat)

    def score(self, cards: tuple[Card, ...], target: int) -> None:
        """D19: the sum is scored, and the first card flipped that is not wild becomes the rule."""
        seat = self.to_move
        self.scored += tuple(card.unnamed for card in cards)
        self.scores = (*self.scores[:seat], self.scores[seat] + self.rule.value, *self.scores[seat + 1 :])
        if self.scores[seat] >= target:
            self.winner = seat
            return
        set_aside = []
        while (card := self.top_card()) and card.wild:
            set_aside.append(card)
        for wild in set_aside:
            self.discard(wild)
        if card:
            self.cover(card, whole=True)

    def goes_out(self, seat: int) -> bool:
        """D18: in the plain game an empty hand wins at once. D19: in the scoring game it is dealt again."""
        if self.rules.target is None:
            self.winner = seat
        else:
            self.draw(seat, self.rules.hand_size, "refill")
        return self.winner is not None

    # Being stuck, and stacks

    def flip(self) -> None:
        """D12: flip, then draw."""
        card = self.top_card()
        self.empty_flips = 0 if card else self.empty_flips + 1
        if card is None:
            self.end_stuck_turn()
        elif card.wild:
            self.flipped = card
        else:
            self.land_flip(card)

    def land_flip(self, card: Card, whole: bool = False) -> None:
        """D13: where a flipped card goes."""
        self.flipped = None
        if card.number == 1 and self.rule.takes_tens:
            self.put_in_front(card)
        else:
            self.cover(card, whole)
        self.end_stuck_turn()

    def end_stuck_turn(self) -> None:
        self.draw(self.to_move, self.rules.stuck_draw, "stuck")
        self.to_move = self.after(self.to_move)

    def draw_stack(self) -> None:
        """D14: drawing the stack ends the turn."""
        self.draw(self.to_move, self.stack, "stack")
        self.stack = 0
        self.to_move = self.after(self.to_move)

    # Double Up

    def ask_for_throw(self, victim: int) -> None:
        """D15: ask the next player who holds a wild. When none is left, play goes on."""
        seat = self.after(self.to_move)
        while seat != victim and not (self.hands[seat] and self.hands[seat][-1].wild):  # wilds sort last
            seat = self.after(seat)
        if seat == victim:
            self.victim, self.to_move = None, self.after(victim)
        else:
            self.victim, self.to_move = victim, seat

    def throw(self, wild: Card, victim: int) -> None:
        """D16 and D17: the wild lands, the victim draws, and play goes on."""
        thrower, self.victim = self.to_move, None
        left = self.take_from_hand([wild])
        if not self.rule.tens and not self.stack:
            self.cover(wild, whole=True)
        elif self.rule.units.number == 10:
            self.discard(wild)
        else:
            self.put_in_front(wild)
        self.draw(victim, self.rules.double_up_draw, "double_up")
        if left or not self.goes_out(thrower):
            self.to_move = self.after(victim if self.stack or self.rules.after_double_up == "victim" else thrower)

    # Moving cards about

    def after(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def take_from_hand(self, cards: Iterable[Card]) -> int:
        """Returns how many cards are left."""
        hands = list(self.hands)
        hand = list(hands[self.to_move])
        for card in cards:
            hand.remove(card.unnamed if card.wild else card)
        hands[self.to_move] = tuple(hand)
        self.hands = tuple(hands)
        return len(hand)

    def cover(self, card: Card, whole: bool) -> None:
        """D11 and D13: the card covers the units card. A tens card stays, unless this is a 10 or the whole rule."""
        old = self.rule
        self.rule = Rule(card) if whole and old.tens else old.covered_by(card)
        if old.tens and not self.rule.tens:
            self.discard(old.tens)
        self.discard(old.units)

    def put_in_front(self, one: Card) -> None:
        """D7: the 1 becomes the tens card, in place of any other."""
        if self.rule.tens:
            self.discard(self.rule.tens)
        self.rule = Rule(self.rule.units, one)

    def discard(self, card: Card) -> None:
        """D20: a card is discarded as soon as it leaves the rule."""
        self.discards += (card.unnamed if card.wild else card,)

    def draw(self, seat: int, count: int, cause: str) -> None:
        """D20: a player draws what there is."""
        cards, self.deck = self.deck[:count], self.deck[count:]
        while len(cards) < count and (card := self.top_card()):
            cards += (card,)
        hands = list(self.hands)
        hands[seat] = tuple(sorted(hands[seat] + cards))
        self.hands = tuple(hands)
        self._draws.append(Draw(seat, cause, len(cards)))

    def top_card(self) -> Card | None:
        """D20: an empty deck is made anew from the discards or, failing those, the score piles."""
        if not self.deck and self.discards:
            self.deck, self.discards = self.shuffled(self.discards), ()
        elif not self.deck:
            self.deck, self.scored = self.shuffled(self.scored), ()
        if not self.deck:
            return None
        card, self.deck = self.deck[0], self.deck[1:]
        return card

    def shuffled(self, pile: Iterable[Card]) -> tuple[Card, ...]:
        # Sorted first, so that the result does not depend on the order in which cards were discarded.
        cards, rng = sorted(pile), Rng(self.seed)
        rng.shuffle(cards)
        self.seed = rng.state
        return tuple(cards)
