"""Advice at a real Double Up table, from what one player can see."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from onelib import doubleup
from onelib.core.match import Match
from onelib.core.rng import Rng
from onelib.doubleup.engine.rules import MAX_PLAYERS
from onelib.doubleup.hidden import checked_view, with_whole_deck
from onelib.learn import progress
from onelib.panels.analysis import analyse_in
from onelib.panels.base import Panel
from onelib.panels.components import OwnComponentsPanel, checked_box
from onelib.panels.doubleup.card_piles import CardPiles, players_field
from onelib.panels.doubleup.hint import advice_table, ask_coach, verdict
from onelib.panels.doubleup.referee import DoubleUpRefereePanel, last_dispute
from onelib.panels.doubleup.setup_form import NAMES
from onelib.panels.markup import box, button, column, fold, note, row
from onelib.panels.rules_form import RulesForm
from onelib.views.doubleup.pictures import cards_svg
from onelib.views.doubleup.words import rule_words
from onelib.views.findings import with_words

_OTHERS = {"other 1": "Cards of the next player"}
_OTHERS |= {f"other {place}": f"Cards of the player {place} after you" for place in range(2, MAX_PLAYERS)}
_SCORES = {"score 0": "Your score", "score 1": "Score of the next player"}
_SCORES |= {f"score {place}": f"Score of the player {place} after you" for place in range(2, MAX_PLAYERS)}
_EXAMPLE = doubleup.seen("R3c G4s Y7t B1 W", "R7c", others=[5])


class SeenForm(CardPiles):
    """The arguments of `doubleup.seen`. Until it is edited, it also keeps the history and the moment of its view."""

    _LABELS: Mapping[str, str] = {  # type: ignore[misc]
        "hand": "Your hand",
        "rule": "The rule",
        "discards": "Discards that you remember",
        "stack": "The stack waiting for you",
        **_OTHERS,
        **_SCORES,
    }

    def __init__(self, options: RulesForm[Any], announce: Callable[[str], None], view: doubleup.View) -> None:
        super().__init__(options, announce)
        self.show(view)

    def show(self, view: doubleup.View) -> None:
        seats = [(view.seat + place) % len(view.counts) for place in range(len(view.counts))]
        piles = {"hand": view.hand, "rule": view.rule.cards, "discards": (*view.discards, *view.scored)}
        self.typed = dict.fromkeys(_OTHERS, "5") | dict.fromkeys(_SCORES, "0")
        self.typed |= {key: " ".join(map(str, cards)) for key, cards in piles.items()}
        self.typed |= {key: str(view.counts[seat]) for key, seat in zip(_OTHERS, seats[1:], strict=False)}
        self.typed |= {key: str(view.scores[seat]) for key, seat in zip(_SCORES, seats, strict=False)}
        self.typed |= {"stack": str(view.stack), "players": str(len(seats))}
        self._options.show(view.rules)
        self.use_deck(view.rules)
        self.given, self._as_given = view, self.contents()

    def contents(self) -> object:
        return dict(self.typed), dict(self._options.typed), self._options.base

    @property
    def is_as_given(self) -> bool:
        return self.contents() == self._as_given

    def view(self) -> doubleup.View:
        if self.is_as_given:
            return self.given
        hand, rule, discards = (" ".join(map(str, self._read(key))) for key in ("hand", "rule", "discards"))
        if not (hand and rule):
            raise ValueError(f"{self._LABELS['rule' if hand else 'hand']} is missing: add its cards.")
        others, scores = list(map(self._number, self._others)), list(map(self._number, self._scores))
        if 0 in others:
            raise ValueError(f"{_OTHERS[self._others[others.index(0)]]} must be 1 or more, or that player has won.")
        rules = self._options.rules()
        if rules.target and max(scores) >= rules.target:
            raise ValueError(f"Every score must be under {rules.target:,}, or that player has won.")
        return doubleup.seen(hand, rule, others, self._number("stack"), discards, rules, scores=scores or None)

    def render(self, ending: str) -> str:
        players = players_field(self.action("set:players"), self.typed["players"])
        return column(
            self._pile("hand"),
            self._pile("rule"),
            box("ol-form", players, *map(self._stepper, [*self._others, "stack", *self._scores])),
            ending,
            fold("Discards that you remember", self._pile("discards")),
            fold("Scoring and rule options", self._options.render()),
            fold("How to enter cards", self._how_to()),
        )

    @property
    def _others(self) -> list[str]:
        return list(_OTHERS)[: int(self.typed["players"]) - 1]

    @property
    def _scores(self) -> list[str]:
        with suppress(ValueError):
            if self._options.value("target"):
                return list(_SCORES)[: int(self.typed["players"])]
        return []


class TableAdvicePanel(Panel):
    """What should I play? Enter your hand, the rule and how many cards the others hold.

    start:      the view to open with, or a state as its mover sees it. Without one, the form follows the referee.
    components: an OwnComponents, whose deck is taken up whenever it changes.
    """

    def __init__(
        self, start: doubleup.State | doubleup.View | None = None, *, components: OwnComponentsPanel | None = None
    ) -> None:
        components = checked_box(components)
        self._start = _EXAMPLE if start is None else checked_view(start)
        super().__init__()
        self.options = RulesForm(self._start.rules, leave_out=("hand_size",))
        self.setup = SeenForm(self.options, self.announce, self._start)
        self._asked: object = None
        self._answer = ""
        if components is not None:
            components.watch("deck", self._take_up)
        if start is None:
            if components is not None:
                self._take_up(components)
            last_dispute(self.progress).follow(self._follow)
        self.refresh()

    def do_advise(self, _: str) -> None:
        self._asked = self._question()
        try:
            self._answer = self._answered(self.setup.view())
        except ValueError as error:
            self._answer = note(str(error), "bad", title="No advice.")

    def do_analyse(self, _: str) -> None:
        if state := self._imagined():
            analyse_in(self, Match(state), is_secret=True)

    def do_referee(self, _: str) -> None:
        if state := self._imagined():
            with progress.using(progress.Progress()):  # a try here displaces no dispute
                referee = DoubleUpRefereePanel(state)
            referee._kept_note = note("The other hands and the deck are made up.")
            referee.give_way_to = self.give_way_to  # type: ignore[method-assign]  # a guest can have no guest
            self.give_way_to(referee)

    def render(self) -> str:
        ways_on = row(button("Try a move", "referee", data_once=True), button("Analyse", "analyse", data_once=True))
        return self._origin() + self.setup.render(column(self._asking(), ways_on))

    def picture(self) -> str | bytes:
        view = self._start
        words = f"The rule is {rule_words(view.rule)}. Run this cell to enter your own hand, and what the others hold."
        return with_words(cards_svg(view.hand, view.rules.legend), [("What should I play?", words)])

    def _asking(self) -> str:
        answer = self._answer if self._asked == self._question() else ""  # never the answer to another hand
        return column(row(button("What should I play?", "advise", primary=True)), answer)

    def _answered(self, view: doubleup.View) -> str:
        lead, words = verdict(advice := ask_coach(view))
        self.announce(words)
        return column(lead, advice_table(advice))

    def _question(self) -> object:
        return self.setup.contents(), self.setup.given

    def _imagined(self) -> doubleup.State | None:
        try:
            return doubleup.imagine(with_whole_deck(self.setup.view()), Rng(0))
        except ValueError:
            self.do_advise("")  # which says what is wrong
            return None

    def _origin(self) -> str:
        """What the fields do not show of a position that came from elsewhere."""
        view, words = self.setup.given, ""
        if view is not self._start:
            words = f"This is the referee's position, as {NAMES[view.seat]} sees it. "
        if view.flipped or view.victim is not None:
            deed = "name the flipped wild" if view.flipped else "throw a wild, or pass"
            words += f"The choice is to {deed}; after an edit it is an ordinary turn."
        return note(words.strip()) if self.setup.is_as_given else ""

    def _follow(self, view: doubleup.View) -> None:
        self.setup.show(view)
        self.guest = None
        self.refresh()

    def _take_up(self, components: OwnComponentsPanel) -> None:
        if components.deck == self.options.base.cards:
            return
        if self.setup.is_as_given and self.setup.given is _EXAMPLE:  # its cards may not be in this deck
            self.setup.typed |= {"hand": "", "rule": ""}
        self.options.change(self.options.base, deck=components.deck)
        self.setup.use_deck(self.options.base)
        self.refresh()
