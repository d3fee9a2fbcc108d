"""A referee for Double Up."""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakMethod

from onelib import doubleup
from onelib.core.checks import quote
from onelib.core.errors import NotationError
from onelib.core.match import Match
from onelib.core.words import listing
from onelib.doubleup import Move, Rules, State
from onelib.doubleup.engine.notation import parse_cards
from onelib.games import DOUBLE_UP
from onelib.learn.progress import Progress
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.doubleup.card_piles import example_card
from onelib.panels.doubleup.hint import advice_table, ask_coach, verdict
from onelib.panels.doubleup.move_input import TableInput
from onelib.panels.doubleup.setup_form import NAMES, TableSetup
from onelib.panels.markup import column
from onelib.panels.referee import RefereePanel
from onelib.views.doubleup import findings as doubleup_findings
from onelib.views.doubleup import words as doubleup_words
from onelib.views.doubleup.pictures import table_svg
from onelib.views.findings import Finding

_EXAMPLE_HAND = 5
_WAYS_OF_ONE_CARD = ("colour", "number", "symbol", "tens")


class Dispute:
    """The position that a person last had in a referee, as its mover sees it, for their other panels to follow."""

    def __init__(self) -> None:
        self._view: doubleup.View | None = None
        self._followers: list[WeakMethod[Callable[[doubleup.View], None]]] = []

    def follow(self, method: Callable[[doubleup.View], None]) -> None:
        self._followers.append(WeakMethod(method))
        if self._view:
            method(self._view)

    def change_to(self, view: doubleup.View) -> None:
        self._view = view
        for follower in self._followers:
            if method := follower():
                method(view)


_DISPUTES = WeakKeyDictionary[Progress, Dispute]()


def last_dispute(whose: Progress) -> Dispute:
    return _DISPUTES.setdefault(whose, Dispute())


class DoubleUpRefereePanel(RefereePanel[State]):
    """Set up any position, try a move, and get the verdict and why.

    start:      the position to open with; by default an example to change.
    move:       a move to try in it at once.
    components: an OwnComponents, whose deck is taken up whenever it changes.
    """

    _GAME, _FORM, _INPUT = DOUBLE_UP, TableSetup, TableInput
    _EXAMPLE = doubleup.position(["R3c G4s Y7t B1 W", "O5t P9c G2c"], "R7c")
    _MOVE_EXAMPLE, _SEARCH_EXAMPLE = "sum R3c G4s", "wild on a stack, 1 on a 1"

    setup: TableSetup
    table: TableInput
    _example_fields: dict[str, str] | None = None
    _shared: State | None = None
    _advised: tuple[State | None, str] = None, ""

    def refresh(self) -> None:
        super().refresh()
        with suppress(ValueError):  # the set-up is unfinished
            states = [self.setup.build()] if self._page == "setup" else self._match.states
            state = next((state for state in reversed(states) if not state.is_over), None)
            is_only_example = self.setup.typed == self._example_fields and not (self._match.moves or self._shared)
            if state and state != self._shared and not is_only_example:
                self._shared = state
                last_dispute(self.progress).change_to(state.view())

    def do_advise(self, _: str) -> None:
        """Show the advice for this position, or put it away."""
        if self._more_answers() or self.state.is_over:
            self._advised = None, ""
            return
        lead, words = verdict(advice := ask_coach(self.state.view()))
        self._advised = self.state, column(lead, advice_table(advice, NAMES[self.state.to_move]), data_key="advice")
        self.announce(words)

    def _more_answers(self) -> str:
        return self._advised[1] if self._advised[0] is self.state else ""

    def _fill_in(self, start: State) -> State:
        if start.winner is not None:
            raise ValueError("That game is already won. Start from the position before its last move.")
        self.setup.show(start)
        if not self._is_example:
            return start
        self.setup.typed |= {"deck": "", "rest": "on"}
        self._example_fields = dict(self.setup.typed)
        return self.setup.build()

    def _take_up(self, components: OwnComponentsPanel) -> bool:
        """An example gives way to cards from the new deck, but what the reader has entered stays."""
        if components.deck == self.setup.rules.cards:
            return False
        self._change_options(deck=components.deck)
        self.setup.use_deck(rules := self.options.base)
        if self.setup.typed == self._example_fields:
            hand_size = min(_EXAMPLE_HAND, (len(rules.cards) - 1) // 2)
            if hand_size:
                self._start_from(Match(self._fill_in(doubleup.deal(2, 0, Rules(rules.deck, hand_size)))))
        return True

    def _explain(self, state: State, move: Move) -> list[Finding]:
        return doubleup_findings.findings(state, move, NAMES)

    def _status(self, state: State) -> str:
        asked = f" {NAMES[state.to_move]} may throw a wild." if state.victim is not None else ""
        return doubleup_words.status(state, NAMES) + asked

    def _attempt_typed(self, text: str) -> None:
        """Cards with no way named are played in the one way that they match, if there is just one."""
        try:
            cards = parse_cards(text, self.state.rules.legend, self.state.view().hand)
        except NotationError as error:
            super()._attempt_typed(text)
            if text.split()[0].lower() in self.state.rules.legend.colors:  # it was meant as a card
                self.table.refusal = error
            return None
        ways = ("sum", "symbol") if cards[1:] else ("wild", "tens") if cards and cards[0].wild else _WAYS_OF_ONE_CARD
        allowed, refusals = [], []
        for way in ways:
            try:
                self.state.check(f"{way} {text}")
                allowed.append(way)
            except ValueError as error:
                refusals.append(str(error))
        if len(allowed) == 1:
            return super()._attempt_typed(f"{allowed[0]} {text}")
        choice = f"can be played in more than one way. Begin with {listing(allowed, 'or')}."
        why_not = " ".join(["cannot be played in any way.", *dict.fromkeys(refusals)])
        self.table.refusal = ValueError(f"{quote(text.strip())} {choice if allowed else why_not}")

    def _move_label(self) -> str:
        card = example_card(self.state.rules.legend)
        return f"Type a move ({card} is {doubleup_words.card_words(card)})"

    def _caveat(self) -> str:
        before, after = self._match.states[-2:]
        has_flipped = self._match.moves[-1].kind == "flip" or before.scores != after.scores
        listed_left = len(before.deck) - len(self.setup.unlisted())
        if has_flipped and before.deck != after.deck and self.setup.unlisted() and listed_left <= 0:
            return "That flip came from a shuffle. To use your own card, set up the top of the deck."
        return ""

    def _surface(self) -> str:
        return self.table.render(names=NAMES, open_hands=True)

    def _still(self) -> str:
        return table_svg(self.state, names=NAMES, culprits=self.table.culprits, width=480)
