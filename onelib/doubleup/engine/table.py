"""What a legal move does: a working copy of a state, changed step by step as the rulebook tells it."""

from collections.abc import Iterable

from onelib.core.rng import Rng
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.history import Draw
from onelib.doubleup.engine.moment import Moment
from onelib.doubleup.engine.moves import Move


class Table:
    """The fields are those of `Moment`."""

    def __init__(self, state: Moment) -> None:
        self.rules = state.rules
        self.hands = list(state.hands)
        self.rule = state.rule
        self.deck = state.deck
        self.scores = state.scores
        self.seed = state.seed
        self.to_move = state.to_move
        self.stack = state.stack
        self.discards = state.discards
        self.scored = state.scored
        self.flipped = state.flipped
        self.victim = state.victim
        self.empty_flips = state.empty_flips
        self.winner = state.winner
        self.draws: list[Draw] = []

    def carry_out(self, move: Move) -> None:
        if move.kind == "flip":
            self.flip()
            return
        self.empty_flips = 0
        if move.kind == "rainbow":
            self.winner = self.to_move
        elif move.kind == "draw":
            self.draw_stack()
        elif self.flipped:
            face = move.cards[0]
            self.land_flip(self.rules.legend.named(self.flipped, face.color, face.number), move.whole)
        elif self.victim is None:
            self.lay(move)
        elif move.kind == "pass":
            self.ask_for_throw(self.victim)
        else:
            self.throw(move.cards[0], self.victim)

    # Laying cards

    def lay(self, move: Move) -> None:
        """Any match, D5 to D9 and D11."""
        seat = self.to_move
        self.take_from_hand(move.cards)
        if move.kind == "sum" and self.rules.target is not None:
            self.score(move.cards, self.rules.target)
        else:
            self.discard(move.cards[:-1])
            self.set_rule(self.rule_after(move.kind, move.cards[-1]), move.cards[-1])
        if move.kind == "symbol":
            self.stack += len(move.cards)

        if self.winner is not None or self.goes_out(seat):
            return
        if len(self.hands[seat]) == 1:
            self.ask_for_throw(seat)
        else:
            self.refill(seat)
            self.to_move = self.after(seat)

    def rule_after(self, kind: str, last: Card) -> Rule:
        if kind == "tens" or (kind == "number" and self.rule.tens):
            return Rule(self.rule.units, tens=last)
        return Rule(last) if kind in ("sum", "wild") else self.rule.covered_by(last)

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
        self.discard(set_aside)
        if card:
            self.set_rule(Rule(card), card)

    def goes_out(self, seat: int) -> bool:
        """D18: in the plain game an empty hand wins at once."""
        if not self.hands[seat] and self.rules.target is None:
            self.winner = seat
        return self.winner is not None

    def refill(self, seat: int) -> None:
        """D19: in the scoring game an empty hand is dealt again."""
        if not self.hands[seat]:
            self.draw(seat, self.rules.hand_size, "refill")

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
            self.set_rule(Rule(self.rule.units, tens=card), card)
        else:
            self.set_rule(Rule(card) if whole else self.rule.covered_by(card), card)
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
        while seat != victim and not any(card.wild for card in self.hands[seat]):
            seat = self.after(seat)
        if seat == victim:
            self.victim, self.to_move = None, self.after(victim)
        else:
            self.victim, self.to_move = victim, seat

    def throw(self, wild: Card, victim: int) -> None:
        """D16 and D17: the wild lands, the victim draws, and play goes on."""
        thrower, self.victim = self.to_move, None
        self.take_from_hand([wild])
        if not self.rule.tens and not self.stack:
            self.set_rule(Rule(wild), wild)
        elif self.rule.units.number == 10:
            self.discard([wild])
        else:
            self.set_rule(Rule(self.rule.units, tens=wild), wild)
        self.draw(victim, self.rules.double_up_draw, "double_up")
        if self.goes_out(thrower):
            return
        self.refill(thrower)
        self.to_move = self.after(victim if self.stack or self.rules.after_double_up == "victim" else thrower)

    # Moving cards about

    def after(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def take_from_hand(self, cards: Iterable[Card]) -> None:
        hand = list(self.hands[self.to_move])
        for card in cards:
            hand.remove(card.unnamed)
        self.hands[self.to_move] = tuple(hand)

    def set_rule(self, rule: Rule, laid: Card) -> None:
        """D20: a card is discarded as soon as it leaves the rule."""
        leaving = [self.rule.tens, self.rule.units, laid]
        leaving.remove(rule.units)
        if rule.tens:
            leaving.remove(rule.tens)
        self.discard(filter(None, leaving))
        self.rule = rule

    def discard(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.discards += (card.unnamed,)

    def draw(self, seat: int, count: int, cause: str) -> None:
        """D20: a player draws what there is."""
        cards, self.deck = list(self.deck[:count]), self.deck[count:]
        while len(cards) < count and (card := self.top_card()):
            cards.append(card)
        self.hands[seat] = tuple(sorted([*self.hands[seat], *cards]))
        self.draws.append(Draw(seat, cause, len(cards)))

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
