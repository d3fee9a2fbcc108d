"""What to roll out, and the imagined deals that the rollouts start from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onelib.core.rng import Rng, derive
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.fields import Event
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import dealt_out, unseen_cards
from onelib.doubleup.simulator.codes import color_of, encode, is_wild, number_of, symbol_of

DRAWN, UNFINISHED = 254, 255  # a rollout that somebody won ends in their seat
FEWEST_ROUNDS = 10  # a rollout is cut short if it would leave no effort for this many
MOVES_A_SEAT = 50  # in one lap of the table: far more than are made, but Double Ups could skip a player for ever
_TURNS_RECALLED = 12  # of each player; few cards stay in a hand for longer

# A set of traits is one integer: a bit for being wild, and one for each colour, number and symbol.
_WILD, _NUMBERS_AT, _SYMBOLS_AT = 1, 8, 20


class Trials(NamedTuple):
    """In a round every move meets the same hidden cards, so that luck plays less part in comparing them."""

    view: View
    moves: Sequence[Move | None]  # None leaves the first move to the bot too
    seed: int
    most: int  # rounds, unless the effort runs out first
    bot: str = "greedy"  # who plays on, in every seat
    effort: float = 1.0  # 1 is about a third of a second
    face_up: State | None = None  # the state behind the view, if every hand is known and only the deck is shuffled
    fits_history: bool = False  # whether the other hands lack what their players' moves have ruled out
    tries: int = 1  # the kernel deals up to this often, for a hand from which `bot` would have made the last lay

    def hidden(self) -> tuple[list[Card], int]:
        """The cards to deal, first to the deck and then to each other seat, and how many of the first are shuffled."""
        if self.face_up is None:
            cards = unseen_cards(self.view)
            return cards, len(cards)
        others = (card for seat, hand in enumerate(self.face_up.hands) if seat != self.view.seat for card in hand)
        return [*sorted(self.face_up.deck), *others], self.view.deck_size

    def lacks(self) -> list[int]:
        """For each card of the other hands, in the order dealt, the traits that it cannot have. Empty if none."""
        view, players = self.view, len(self.view.counts)
        events = view.history[-_TURNS_RECALLED * players :] if self.fits_history else ()
        shown = [_shown_to_lack(view, event) for event in events]
        if shown and self.last_lay():  # each deal is tested against that, which is better than a rule of thumb
            shown[-1] = 0
        others = (seat for seat in range(players) if seat != view.seat)
        hands = {seat: _ruled_out(view, events, shown, seat) for seat in others}
        if self.fits_history and view.victim in hands and view.rules.double_up == "if_stuck":
            hands[view.victim] = [_unplayable_on(view.rule, view)]  # or nobody would be asked
        found = [lacked for hand in hands.values() for lacked in hand]
        return found if any(found) else []

    def last_lay(self) -> Event | None:
        """The last event, if deals are to be tested against it: a rival laid cards in their turn, and drew none."""
        if self.tries == 1 or not self.view.pages:
            return None
        last = Event(*self.view.pages[-1][-1])
        is_lay = last.move.cards and last.move.kind not in ("name", "double-up")
        return last if is_lay and last.seat != self.view.seat and not last.draws else None

    def deals(self) -> Iterator[State]:
        """The whole state that each round starts from. Given one try, the kernel deals the same ones."""
        view, lacks, (hidden, shuffled) = self.view, self.lacks(), self.hidden()
        traits_of = dict(zip(hidden, map(traits, encode(hidden, view.rules.legend)), strict=True))
        for number in range(self.most):
            rng = Rng(derive(self.seed, number))
            _shuffle(hidden, shuffled, rng)
            spare = 0
            for at, lacked in enumerate(lacks, view.deck_size):  # a card that cannot be there is swapped into the deck
                for _ in range(view.deck_size):
                    if not traits_of[hidden[at]] & lacked:
                        break
                    hidden[at], hidden[spare] = hidden[spare], hidden[at]
                    spare = (spare + 1) % view.deck_size
            if lacks:
                _shuffle(hidden, view.deck_size, rng)  # or the cards that did not fit would be on top
            yield dealt_out(view, hidden, rng.state)


def _shuffle(cards: list[Card], count: int, rng: Rng) -> None:
    first = cards[:count]
    rng.shuffle(first)
    cards[:count] = first


def traits(card: int) -> int:
    if is_wild(card):
        return _WILD
    return 1 << color_of(card) | 1 << _NUMBERS_AT + number_of(card) | symbol_trait(card)


def symbol_trait(card: int) -> int:
    return (symbol_of(card) > 0) << _SYMBOLS_AT + symbol_of(card)


def _ruled_out(view: View, events: Sequence[Event], shown: Sequence[int], seat: int) -> list[int]:
    """For each card in that seat's hand, oldest first, the traits that its player's moves have ruled out."""
    drawn = [sum(draw.size for draw in event.draws if draw.seat == seat) for event in events]
    laid = [event.move.cards if event.seat == seat and event.move.kind != "name" else () for event in events]
    hand = [0] * max(view.counts[seat] - sum(drawn) + sum(map(len, laid)), 0)
    for event, lacks, cards, new in zip(events, shown, laid, drawn, strict=True):
        for card in encode(cards, view.rules.legend) if cards else ():
            # Giving up the oldest card that fits keeps the least knowledge, and so is safe.
            fitting = [lacked for lacked in hand if not traits(card) & lacked]
            if fitting:
                hand.remove(fitting[0])
            else:  # the player was holding cards back, so their moves tell us nothing
                hand = [0] * (len(hand) - 1)
        if event.seat == seat:
            known = len(hand) - (event.move.kind == "symbol")
            hand[:known] = [lacked | lacks for lacked in hand[:known]]
        hand += [0] * new
    return [*hand, *[0] * view.counts[seat]][: view.counts[seat]]  # a house rule may have moved cards unseen


def _shown_to_lack(view: View, event: Event) -> int:
    """A player who flips has no play. One who draws a stack is taken to have no answer to it.

    One who lays a symbol is taken to keep one back at most.
    """
    rule, rules, kind = event.rule, view.rules, event.move.kind
    if kind == "symbol" or (kind == "draw" and rules.stacking):
        return symbol_trait(*encode([rule.units], rules.legend))
    return _unplayable_on(rule, view) if kind == "flip" and not rules.may_pass else 0


def _unplayable_on(rule: Rule, view: View) -> int:
    """The traits that a card lacks if it cannot be played alone."""
    units, front = encode([rule.units, rule.tens or rule.units], view.rules.legend)
    if rule.tens and view.rules.two_digit == "sum":
        return _WILD
    numbers = 1 << number_of(front) | rule.takes_tens << 1
    return _WILD | 1 << color_of(units) | 1 << color_of(front) | numbers << _NUMBERS_AT | symbol_trait(units)
