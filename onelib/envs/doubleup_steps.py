"""Double Up for an agent. A hand can have millions of moves, so one is built in steps, and none leads to a dead end.

sum R3c W=B4     is  "sum", "R3c", "W", "=B4": a sum ends when it reaches the rule
symbol G3c Y8c   is  "symbol", "G3c", "Y8c", "done"
name G4 whole    is  "name", "=G4", "whole": on a two-digit rule, "whole" or "done" follows the name
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from onelib import doubleup
from onelib.doubleup import Card, View
from onelib.doubleup.engine import choices
from onelib.doubleup.engine.cards import NUMBERS
from onelib.doubleup.engine.moves import KINDS, WITHOUT_CARDS
from onelib.doubleup.engine.rules import checked_rules
from onelib.doubleup.engine.sums import Adder
from onelib.envs.game_env import Features

DONE, WHOLE = "done", "whole"


class _Draft(NamedTuple):
    """A move so far."""

    kind: str
    laid: list[Card]  # wilds named
    waiting: Card | None  # a wild that has yet to be named
    left: list[Card]  # the rest of the hand

    @property
    def total(self) -> int:
        return sum(card.number for card in self.laid)


class DoubleUpSteps:
    name = "doubleup_v0"

    def __init__(self, players: int, rules: doubleup.Rules | None) -> None:
        self.rules = checked_rules(rules)
        self.players, self._legend = self.rules.check_players(players), self.rules.legend
        self._cards = {card.text: card for card in self.rules.cards}
        faces = (self._legend.card(color, number) for color in self._legend.colors for number in NUMBERS)
        self._faces = {f"={face}": face for face in faces}
        self._most_copies = max(Counter(self.rules.cards).values())
        self.words = (*KINDS, *self._cards, *self._faces, DONE, WHOLE)

    def start(self, seed: int) -> doubleup.State:
        return doubleup.deal(self.players, seed, self.rules)

    def check(self, seen: doubleup.State | View) -> None:
        held = [seen.hand] if isinstance(seen, View) else [*seen.hands, seen.deck]
        if len(seen.scores) != self.players:
            raise ValueError(f"The environment is for {self.players} players, but this game has {len(seen.scores)}.")
        for pile in (*held, seen.discards, seen.scored, seen.rule.cards):
            if foreign := [card for card in pile if card.unnamed.text not in self._cards]:
                raise ValueError(f"{foreign[0]} is not in the rules' deck, and so has no action.")

    def open_words(self, view: View, chosen: Sequence[str]) -> Iterable[str]:
        if not chosen:
            return view.kinds()
        draft = self._draft(view, chosen)
        if wild := draft.waiting:
            numbers, colors = self._numbers(view, draft, wild), self._legend.colors_for(wild)
            return [word for word, face in self._faces.items() if face.number in numbers and face.color in colors]
        if draft.kind == "name":
            return [DONE, WHOLE]
        if draft.kind == "sum":
            return [card.text for card in set(draft.left) if self._numbers(view, draft, card)]
        fitting = [card.text for card in choices.matching(view, draft.kind) if card in draft.left]
        return [*fitting, DONE] if draft.laid else fitting

    def finished_move(self, view: View, chosen: Sequence[str]) -> str | None:
        draft = self._draft(view, chosen)
        if draft.kind == "sum":
            is_finished = draft.total == view.rule.value
        elif _needs_an_end(view, draft.kind):
            is_finished = chosen[-1] in (DONE, WHOLE)
        else:
            is_finished = draft.kind in WITHOUT_CARDS or bool(draft.laid)
        return str(doubleup.Move(draft.kind, tuple(draft.laid), WHOLE in chosen)) if is_finished else None

    def spelled(self, view: View, move: doubleup.Move) -> list[str]:
        words = [move.kind]
        for card in move.cards:
            words += [] if move.kind == "name" else [card.unnamed.text]
            words += [f"={self._legend.card(card.color, card.number)}"] if card.wild or move.kind == "name" else []
        return [*words, WHOLE if move.whole else DONE] if _needs_an_end(view, move.kind) else words

    def features(self, view: View, seat: int, chosen: Sequence[str]) -> Features:
        """Seats are counted on from the observer's, and cards are in the order of their actions."""
        draft, seats = self._draft(view, chosen), [(seat + ahead) % self.players for ahead in range(self.players)]
        units, tens, colors = view.rule.units, view.rule.tens, self._legend.colors
        deck, copies, last = len(self.rules.cards), self._most_copies, draft.laid[-1:]
        return {
            "hand": (self._counts(draft.left), copies),
            "rule": (self._counts(view.rule.cards), 2),
            "rule_value": ([view.rule.value == value for value in range(1, 20)], 1),
            "units_color": ([units.color == color for color in colors], 1),
            "tens_color": ([tens is not None and tens.color == color for color in colors], 1),
            "stack": ([view.stack], deck),
            "hand_sizes": ([view.counts[each] for each in seats], deck),
            "scores": ([view.scores[each] for each in seats], self.rules.target or 1),
            "deck_size": ([view.deck_size], deck),
            "discards": (self._counts(view.discards), copies),
            "scored": (self._counts(view.scored), copies),
            "flipped": (self._counts([view.flipped]), 1),
            "victim": ([view.victim == each for each in seats], 1),
            "seat": ([seat == each for each in range(self.players)], 1),
            "my_turn": ([view.is_my_turn], 1),
            "kind": ([draft.kind == kind for kind in KINDS], 1),
            "laid": (self._counts(draft.laid), copies),
            "laid_total": ([draft.total], 19),
            "laid_last": (self._counts(last), 1),
            "last_color": ([any(card.color == color for card in last) for color in colors], 1),
            "to_name": (self._counts([draft.waiting]), 1),
        }

    def public_words(self, view: View) -> str:
        return f"Rule {view.rule}, stack {view.stack}, hand sizes {view.counts}, scores {view.scores}"

    def _counts(self, cards: Iterable[Card | None]) -> list[int]:
        held = Counter(card.unnamed.text for card in cards if card)
        return [held.get(text, 0) for text in self._cards]

    def _draft(self, view: View, chosen: Sequence[str]) -> _Draft:
        kind, left = chosen[0] if chosen else "", list(view.hand)
        laid, waiting = [], view.flipped if kind == "name" else None
        for word in chosen[1:]:
            if card := self._cards.get(word):
                left.remove(card)
                if card.wild:
                    waiting = card
                else:
                    laid.append(card)
            elif waiting and (face := self._faces.get(word)):
                laid.append(face if kind == "name" else self._legend.named(waiting, face.color, face.number))
                waiting = None
        return _Draft(kind, laid, waiting, left)

    def _numbers(self, view: View, draft: _Draft, card: Card) -> Sequence[int]:
        """What the card may count as if it is laid next, so that the rest of the hand can still finish the move."""
        if draft.kind != "sum":
            return choices.numbers_for(view, draft.kind, card)
        others = draft.left.copy()
        if not draft.waiting:
            others.remove(card)
        adder, value = Adder(others, self._legend), view.rule.value
        return [number for number in card.numbers if number < value and adder.can_make(value - draft.total - number)]


def _needs_an_end(view: View, kind: str) -> bool:
    return kind == "symbol" or (kind == "name" and view.rule.tens is not None)
