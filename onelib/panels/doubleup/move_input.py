"""A Double Up table to click: pick cards in order, name any wilds, then say how they match."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from onelib.core.errors import IllegalMove
from onelib.core.match import Match
from onelib.doubleup.engine.cards import NUMBERS, Card
from onelib.doubleup.engine.choices import throw_must_be_one
from onelib.doubleup.engine.moves import WITHOUT_CARDS, Move
from onelib.doubleup.engine.notation import deed_words, offer_words
from onelib.doubleup.engine.state import State
from onelib.learn.tasks import Task
from onelib.panels.doubleup import felt
from onelib.panels.markup import box, button, column, control, group, note, paragraph, row
from onelib.panels.move_input import MoveInput
from onelib.views import palette
from onelib.views.doubleup.pictures import table_svg
from onelib.views.doubleup.words import card_words, move_words, seat_names, status
from onelib.views.svg import tag

_WAYS = {"color": "Colour", "number": "Number", "symbol": "Symbol", "sum": "Sum", "tens": "Tens", "wild": "Wild"}
_OTHER_WAYS = {"rainbow": "Rainbow", "flip": "Stuck: flip"}
_FLIPPED = -1  # stands for the flipped wild where a place in the hand is expected


class TableInput(MoveInput[State]):
    """Every way of matching is always offered, so that a wrong try can be explained."""

    name = "table"

    def show(self, state: State, seat: int | None = None) -> None:
        """Go on to this state, with `seat`'s hand in front: by default that of the seat to move."""
        super().show(state)
        self.seat = state.to_move if seat is None else seat
        self.picked: list[int] = []  # places in the hand, in the order picked
        self._colors: dict[int, str] = {}
        self._numbers: dict[int, int] = {}

    def render(
        self,
        *,
        names: Sequence[str] = (),
        open_hands: bool = False,
        marked: Collection[str] = (),
        guide: bool = False,
        active: bool = True,
        cover: str | None = None,
        beside_hand: str = "",
        game: str = "",
    ) -> str:
        """The table, the hand and the controls.

        open_hands: show every hand face up.
        marked:     cards in the hand to point out, in notation.
        guide:      stress the ways in which the cards picked can be played.
        active:     if not, the cards cannot be picked and the controls are greyed out.
        cover:      markup to show in place of the hand.
        beside_hand: markup to follow the hand's title.
        game:       the table does not shrink while this stays the same, so that what is under it keeps still.
        """
        state, names = self.state, seat_names(self.state.players, names)
        active = active and cover is None and not state.is_over and self.seat == state.to_move
        turn = None if state.is_over else state.to_move
        table = felt.felt(
            felt.seats(state, names, turn, open_hands=open_hands, in_front=self.seat if cover is None else None),
            felt.middle(state, self.culprits),
            self._front(names[self.seat], beside_hand, marked=marked, active=active) if cover is None else cover,
            game=game,
        )
        if not active and cover == "":  # nobody will play from this screen
            return table
        controls = self._controls(guide=guide) if active else self._ways(active=False)
        return column(table, tag("div", controls, data_steady=f"controls {game}"))

    def _front(self, owner: str, beside: str, *, marked: Collection[str], active: bool) -> str:
        cards = []
        for place, card in enumerate(self._hand):
            order = self.picked.index(place) + 1 if place in self.picked else 0
            is_culprit = str(card) in self.culprits and bool(order or not self.picked)
            face = felt.card(
                self._laid(place) if order else card, self.state, is_culprit=is_culprit, is_marked=str(card) in marked
            )
            cards.append(
                control(
                    face + (tag("span", str(order), class_="ol-order") if order else ""),
                    self.action("card"),
                    place,
                    disabled=not active,
                    class_="ol-pick",
                    aria_label=card_words(card) + f", pick {order}" * bool(order) + ", hinted" * (str(card) in marked),
                    aria_pressed=bool(order),
                    data_card=str(card),
                    data_once=True,
                    data_focus=active and place == 0,
                )
            )
        return felt.hand(owner, cards, beside)

    def _controls(self, *, guide: bool) -> str:
        """What to do with the cards."""
        state = self.state
        way = partial(self._way, guide=guide)
        if state.flipped:
            ways = [way("Name it", "name")]
            if state.rule.tens:
                ways = [way("Cover the units card", "name"), way("Make it the whole rule", "whole")]
            return column(self._naming(_FLIPPED), row(*ways), data_key="name")
        namings = [self._naming(place) for place in self.picked if self._hand[place].wild]
        if state.victim is not None:
            has_wild = any(card.wild for card in self._hand)
            choice = (
                "Pick a wild and throw it, or pass." if has_wild else "You hold no wild, so pass. Nobody will know why."
            )
            prompt = note(choice, title="Double Up?")
            return column(prompt, row(way("Throw it", "double-up"), way("Pass", "pass")), *namings, data_key="throw")
        return self._ways(*namings, guide=guide)

    def _ways(self, *namings: str, guide: bool = False, active: bool = True) -> str:
        """Each button has its place whatever happens, so what comes and goes is below them."""
        stack = self.state.stack
        matches = (self._way(label, kind, guide=guide, active=active) for kind, label in _WAYS.items())
        others = [self._way(label, kind, guide=guide, active=active) for kind, label in _OTHER_WAYS.items()]
        can_draw = active and bool(stack)
        label = f"Draw the stack of {stack}" if stack else "Draw the stack"
        others.append(
            button(label, self.action("play"), "draw", primary=can_draw, disabled=not can_draw, data_once=True)
        )
        groups = box("ol-ways", row(*matches), row(*others), role="group", aria_label="Ways to play")
        # With a key of their own, greyed-out buttons do not keep the focus.
        return column(groups, self._running_sum() if active else "", *namings, data_key="play" if active else "wait")

    def _way(self, label: str, kind: str, *, guide: bool, active: bool = True) -> str:
        is_stressed = guide and self._is_legal(kind)
        return button(label, self.action("play"), kind, primary=is_stressed, disabled=not active, data_once=True)

    def do_card(self, place: str) -> None:
        if int(place) in self.picked:
            self.picked.remove(int(place))
        elif int(place) < len(self._hand):
            self.picked = [*self.picked, int(place)]
        self.refusal = None

    def do_color(self, place: str, color: str) -> None:
        self._colors[int(place)] = color

    def do_number(self, place: str, number: str) -> None:
        self._numbers[int(place)] = int(number)

    def do_play(self, kind: str) -> None:
        if move := self._move(kind):
            self.attempt(move)
        else:
            self.refusal = ValueError("Pick a card from your hand first, then say how you play it.")

    def _move(self, kind: str) -> Move | None:
        if kind in WITHOUT_CARDS:
            return Move(kind)
        if self.state.flipped:
            face = self._laid(_FLIPPED)
            return Move("name", (self.state.rules.legend.card(face.color, face.number),), kind == "whole")
        return Move(kind, tuple(map(self._laid, self.picked))) if self.picked else None

    def _is_legal(self, kind: str) -> bool:
        try:
            return (move := self._move(kind)) is not None and bool(self.state.check(move))
        except IllegalMove:
            return False

    @property
    def _hand(self) -> tuple[Card, ...]:
        return self.state.hands[self.seat]

    def _card_at(self, place: int) -> Card:
        return self.state.flipped if place == _FLIPPED and self.state.flipped else self._hand[place]

    def _laid(self, place: int) -> Card:
        """The card as it would be laid: a wild has the name chosen for it, or else a likely one."""
        card, legend = self._card_at(place), self.state.rules.legend
        if not card.wild:
            return card
        color = self._colors.get(place, legend.colors_for(card)[0])
        return legend.named(card, color, self._numbers.get(place) or self._likely_number(place))

    def _likely_number(self, place: int) -> int:
        """For the last wild of a sum, the number that completes it; otherwise the lowest allowed."""
        numbers = self._allowed_numbers(place)
        unnamed = [at for at in self.picked if self._hand[at].wild and at not in self._numbers]
        if len(self.picked) > 1 and unnamed[-1:] == [place]:
            missing = self.state.rule.value - sum(self._laid(at).number for at in self.picked if at != place)
            if missing in numbers:
                return missing
        return numbers[0]

    def _allowed_numbers(self, place: int) -> Sequence[int]:
        must_be_one = self.state.victim is not None and throw_must_be_one(self.state.view())
        return (1,) if must_be_one else self._card_at(place).numbers

    def _running_sum(self) -> str:
        numbers = [self._laid(place).number for place in self.picked]
        if not numbers:
            return tag("div", "Pick cards in the order you lay them, then say how they match.", aria_live="polite")
        total = f"{' + '.join(map(str, numbers))} = {sum(numbers)}" if len(numbers) > 1 else str(numbers[0])
        words = f"Picked: {tag('strong', total)}. The rule is {tag('strong', str(self.state.rule.value))}."
        undo = tag("span", "Click a raised card to put it back.", class_="ol-quiet")
        return tag("div", words, " ", undo, aria_live="polite")

    def _naming(self, place: int) -> str:
        """Chips for a wild's colour and number."""
        card, laid, legend = self._card_at(place), self._laid(place), self.state.rules.legend
        colors = [
            felt.chip(
                name,
                self.action(f"color:{place}"),
                is_chosen=name == laid.color,
                is_allowed=name in legend.colors_for(card),
                paint=paint,
            )
            for name, paint in palette.card_colors(legend.colors).items()
        ]
        allowed = self._allowed_numbers(place)
        numbers = [
            felt.chip(n, self.action(f"number:{place}"), is_chosen=n == laid.number, is_allowed=n in allowed)
            for n in NUMBERS
        ]
        title = f"Name the {card_words(card)}" + (
            f" (pick {self.picked.index(place) + 1})" if self.picked[1:] and place >= 0 else ""
        )
        is_on_top = place == _FLIPPED or place == self.picked[-1]  # a covered wild's colour makes no difference
        return box(
            "ol-naming",
            paragraph(title, quiet=True),
            group(f"{title}: colour", *colors, data_arrows="list") if is_on_top else "",
            group(f"{title}: number", *numbers, data_arrows="list"),
            data_key=f"wild {place}",
        )


class Stage(TableInput):
    """The table as a task shows it, with only the learner's hand. See `Stage` in panels/player.py."""

    def __init__(self, task: Task[State], on_try: Callable[[Any], object], name: str) -> None:
        super().__init__(task.state, on_try, name)
        self._task, self._names = task, [task.name_of(seat) for seat in range(task.state.players)]

    def follow(self, match: Match[State]) -> None:
        self.show(match.state, match.start.to_move)

    def draw(self, ahead: Sequence[Move | str], *, in_full: bool, holes: Sequence[str], active: bool) -> str:
        state = self.state
        is_from_hand = bool(ahead) and state.to_move == self.seat and not state.flipped
        return self.render(
            names=self._names,
            marked=[str(card.unnamed) for card in state.check(ahead[0]).cards] if is_from_hand else (),
            guide=in_full and bool(ahead),
            active=active,
            game=self._task.key,
        )

    def status(self) -> str:
        return status(self.state, self._names)

    def how_to(self) -> str:
        return "A play is judged by what its player can see."

    def advice(self, move: Move | str) -> str:
        return f"{offer_words(self.state.check(move))}."

    def written(self, moves: Sequence[Move]) -> str:
        return deed_words(moves[0])

    def story(self, state: State, move: Move) -> str:
        own_pass = f"{self._names[self.seat]} passed." if state.to_move == self.seat else ""  # a rival's is secret
        return move_words(state, move, self._names) or own_pass

    def still(self) -> str:
        return table_svg(self.state, face_up=[self.seat], names=self._names, caption=self._task.goal, width=420)
