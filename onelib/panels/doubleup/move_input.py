"""A Double Up table to play on: pick cards in order, say how they match, then name any wilds."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import islice, product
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
from onelib.panels.markup import box, button, column, control, group, note, row
from onelib.panels.move_input import MoveInput
from onelib.views import palette
from onelib.views.doubleup.pictures import table_svg
from onelib.views.doubleup.words import card_words, move_words, seat_names, status
from onelib.views.svg import escape, tag

_WAYS = {"color": "Colour", "number": "Number", "symbol": "Symbol", "sum": "Sum", "tens": "Tens", "wild": "Wild"}
_OTHER_WAYS = {"rainbow": "Rainbow", "flip": "Stuck: flip"}
_NEVER_WILD = ("color", "number", "symbol")  # the engine refuses a wild for these, whatever its name
_MOST_NAMINGS = 100  # that are tried, to learn whether a way is worth stressing
_FLIPPED = -1  # stands for the flipped wild where a place in the hand is expected


class TableInput(MoveInput[State]):
    """A way of matching is offered even when it is not open, so that a wrong try can be explained."""

    name = "table"
    _offered: Collection[str] = (*_WAYS, *_OTHER_WAYS, "draw")

    def show(self, state: State, seat: int | None = None) -> None:
        """Go on to this state, with `seat`'s hand in front: by default that of the seat to move."""
        super().show(state)
        self.seat = state.to_move if seat is None else seat
        self.picked: list[int] = []  # places in the hand, in the order picked
        self.do_back("")

    def render(
        self,
        *,
        names: Sequence[str] = (),
        open_hands: bool = False,
        marked: Sequence[Card] = (),
        guide: bool = False,
        active: bool = True,
        cover: str | None = None,
        beside_hand: str = "",
        game: str = "",
    ) -> str:
        """The table, the hand and the controls.

        open_hands: show every hand face up.
        marked:     the cards of a play to point out in the hand. Several are numbered, since their order matters.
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

    def _front(self, owner: str, beside: str, *, marked: Sequence[Card], active: bool) -> str:
        cards, hinted_picks = [], self._picks_for(marked)
        for place, card in enumerate(self._hand):
            order = self.picked.index(place) + 1 if place in self.picked else 0
            is_culprit = str(card) in self.culprits and bool(order or not self.picked)
            mark, hinted = None, ""
            if number := hinted_picks.get(place):
                mark, hinted = (str(number), f", hinted as pick {number}") if len(marked) > 1 else ("★", ", hinted")
            face = felt.card(self._laid(place), self.state, is_culprit=is_culprit, mark=mark)
            cards.append(
                control(
                    face + (tag("span", str(order), class_="ol-order") if order else ""),
                    self.action("card"),
                    place,
                    disabled=not active,
                    class_="ol-pick",
                    aria_label=card_words(card) + f", pick {order}" * bool(order) + hinted,
                    aria_pressed=bool(order),
                    data_card=str(card),
                    data_once=True,
                    data_focus=active and place == 0 and not self._kind,
                )
            )
        return felt.hand(owner, cards, beside)

    def _picks_for(self, cards: Sequence[Card]) -> dict[int, int]:
        """The number of each pick that lays these cards, by its place in the hand, which may hold two of a card."""
        picks: dict[int, int] = {}
        for number, card in enumerate(cards, 1):
            for place, held in enumerate(self._hand):
                if held == card.unnamed and place not in picks:
                    picks[place] = number
                    break
        return picks

    def _controls(self, *, guide: bool) -> str:
        """What to do with the cards. Each set of controls takes the place of the last, at about the same height."""
        if question := self._question():
            return self._asking(*question)
        if self.state.flipped:
            prompt, ways = "You flipped a wild.", {"name": "Cover the units card", "whole": "Make it the whole rule"}
        elif self.state.victim is not None:
            prompt, ways = "Pick a wild and throw it, or pass.", {"double-up": "Throw it", "pass": "Pass"}
            if not self._has_wild:
                prompt = "You hold no wild, so pass. Nobody will know why."
        else:
            return self._ways(guide=guide)
        buttons = row(*(self._way(label, kind, guide) for kind, label in ways.items()))
        title = "" if self.state.flipped else "Double Up?"
        return column(note(prompt, title=title), buttons, data_key="name" if self.state.flipped else "throw")

    def _ways(self, *, guide: bool = False, active: bool = True) -> str:
        """Each button has its place whatever happens, so what comes and goes is below them."""
        stack = self.state.stack
        matches = (self._way(_WAYS[kind], kind, guide, active) for kind in _WAYS if kind in self._offered)
        others = [self._way(_OTHER_WAYS[kind], kind, guide, active) for kind in _OTHER_WAYS if kind in self._offered]
        if stack or "draw" in self._offered:
            label, can_draw = f"Draw the stack of {stack}" if stack else "Draw the stack", active and bool(stack)
            others.append(self._way(label, "draw", can_draw, can_draw))
        groups = box("ol-ways", row(*matches), row(*others), role="group", aria_label="Ways to play")
        # With a key of their own, greyed-out buttons do not keep the focus.
        return column(groups, self._running_sum() if active else "", data_key="play" if active else "wait")

    def _way(self, label: str, kind: str, guide: bool, active: bool = True) -> str:
        # A pass is always open, but it is stressed only when there is nothing to throw.
        is_stressed = guide and self._is_legal(kind) and not (kind == "pass" and self._has_wild)
        return button(label, self.action("play"), kind, primary=is_stressed, disabled=not active, data_once=True)

    def do_card(self, place: str) -> None:
        if int(place) in self.picked:
            self.picked.remove(int(place))
        elif int(place) < len(self._hand):
            self.picked = [*self.picked, int(place)]
        self.refusal = None
        if self._kind:
            self.do_back("")

    def do_play(self, kind: str) -> None:
        if self._places or kind in WITHOUT_CARDS:
            self._kind, self.refusal = kind, None
            self._go_on()
        else:
            self.refusal = ValueError("Pick a card from your hand first, then say how you play it.")

    def do_color(self, place: str, color: str) -> None:
        self._colors[int(place)] = color
        self._go_on()

    def do_number(self, place: str, number: str) -> None:
        self._numbers[int(place)] = int(number)
        self._go_on()

    def do_back(self, _: str) -> None:
        """Forget the way chosen and any names given. A wild flipped on a one-card rule has only one way."""
        self._kind = "name" if self.state.flipped and not self.state.rule.tens else ""
        self._colors: dict[int, str] = {}
        self._numbers: dict[int, int] = {}

    def _go_on(self) -> None:
        """Try the move, once nothing is left to ask."""
        if self._kind and not self._question():
            move = self._move(self._kind, list(map(self._laid, self._places)))
            self.do_back("")
            self.attempt(move)

    def _question(self) -> tuple[int, str] | None:
        """The next wild's place, and whether it lacks a "color" or a "number". A covered wild needs no colour."""
        is_naming = self._kind not in ("", *_NEVER_WILD, *WITHOUT_CARDS)
        for place in self._places if is_naming else ():
            card = self._card_at(place)
            if card.wild and not card.fixed_color and place == self._places[-1] and place not in self._colors:
                return place, "color"
            if card.wild and place not in self._numbers:
                return place, "number"
        return None

    def _move(self, kind: str, cards: Sequence[Card]) -> Move:
        if kind in WITHOUT_CARDS:
            return Move(kind)
        if self.state.flipped:
            return Move("name", (self.state.rules.legend.card(cards[0].color, cards[0].number),), kind == "whole")
        return Move(kind, tuple(cards))

    def _is_legal(self, kind: str) -> bool:
        """Whether the cards picked can be played in this way, under some name for their wilds."""
        faces = ([self._laid(place, number) for number in self._allowed_numbers(place)] for place in self._places)
        for cards in islice(product(*faces), _MOST_NAMINGS) if self._places or kind in WITHOUT_CARDS else ():
            with suppress(IllegalMove):
                return bool(self.state.check(self._move(kind, cards)))
        return False

    @property
    def _hand(self) -> tuple[Card, ...]:
        return self.state.hands[self.seat]

    @property
    def _has_wild(self) -> bool:
        return any(card.wild for card in self._hand)

    @property
    def _places(self) -> list[int]:
        """Of the cards that the move is to lay."""
        return [_FLIPPED] if self.state.flipped else self.picked

    def _card_at(self, place: int) -> Card:
        return self.state.flipped if place == _FLIPPED and self.state.flipped else self._hand[place]

    def _laid(self, place: int, number: int = 0) -> Card:
        """The card as it would be laid. A wild stays unnamed until it is given a number."""
        card, legend, number = self._card_at(place), self.state.rules.legend, number or self._numbers.get(place, 0)
        if not (card.wild and number):
            return card
        return legend.named(card, self._colors.get(place, legend.colors_for(card)[0]), number)

    def _allowed_numbers(self, place: int) -> Sequence[int]:
        card = self._card_at(place)
        if not card.wild:
            return (card.number,)
        must_be_one = self._kind == "tens" or (self.state.victim is not None and throw_must_be_one(self.state.view()))
        return (1,) if must_be_one else card.numbers

    def _sum_words(self) -> str:
        numbers = [self._laid(place).number for place in self.picked]
        total = f" = {sum(numbers)}" if len(numbers) > 1 and all(numbers) else ""
        picked = tag("strong", " + ".join(str(number or "wild") for number in numbers) + total)
        return f"Picked: {picked}. The rule is {tag('strong', str(self.state.rule.value))}."

    def _running_sum(self) -> str:
        if not self.picked:
            return tag("div", "Pick cards in order, then say how they match.", aria_live="polite")
        undo = tag("span", "Pick a raised card again to put it back.", class_="ol-quiet")
        return tag("div", self._sum_words(), " ", undo, aria_live="polite")

    def _asking(self, place: int, lack: str) -> str:
        """Chips for a wild's colour or its number. None is chosen beforehand."""
        card, action = self._card_at(place), self.action(f"{lack}:{place}")
        if lack == "color":
            paints = palette.card_colors(self.state.rules.legend.colors).items()
            chips = [felt.chip(name, action, paint=paint) for name, paint in paints]
        else:
            chips = [felt.chip(number, action, is_allowed=number in self._allowed_numbers(place)) for number in NUMBERS]
        words = f"Which {'colour' if lack == 'color' else lack} is the {card_words(card)}?"
        # The words take the focus, so that one Enter too many names nothing.
        title = tag("strong", escape(words), tabindex=-1, data_focus=True)
        is_first = self.state.flipped and not (self._colors or self.state.rule.tens)
        back = "" if is_first else button("Back", self.action("back"))
        return box(
            "ol-asking",
            tag("div", title, " ", self._sum_words() if self._kind == "sum" else ""),
            group(words, *chips, back, data_arrows="list"),
            data_key=action,
            data_verdict=True,
        )


class Stage(TableInput):
    """The table as a task shows it, with only the learner's hand. See `Stage` in panels/player.py."""

    def __init__(self, task: Task[State], on_try: Callable[[Any], object], name: str) -> None:
        super().__init__(task.state, on_try, name)
        self._task, self._names = task, [task.name_of(seat) for seat in range(task.state.players)]
        if task.controls is not None:
            self._offered = task.controls

    def follow(self, match: Match[State]) -> None:
        self.show(match.state, match.start.to_move)

    def draw(self, ahead: Sequence[Move | str], *, in_full: bool, holes: Sequence[str], active: bool) -> str:
        state = self.state
        is_from_hand = bool(ahead) and state.to_move == self.seat and not state.flipped
        return self.render(
            names=self._names,
            marked=state.check(ahead[0]).cards if is_from_hand else (),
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
