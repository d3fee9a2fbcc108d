"""Advice at a real Double Up table, from what one player can see."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from onelib import doubleup
from onelib.core.checks import quote
from onelib.core.compiling import promptly
from onelib.core.words import counted
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.notation import offer_words
from onelib.doubleup.engine.rules import MAX_PLAYERS, Rules
from onelib.panels.base import Panel
from onelib.panels.components import OwnComponentsPanel
from onelib.panels.doubleup.card_piles import CardPiles, players_field
from onelib.panels.markup import box, button, column, fold, note, paragraph, row, strong
from onelib.panels.rules_form import RulesForm
from onelib.views.doubleup.pictures import cards_svg
from onelib.views.doubleup.words import rule_words
from onelib.views.findings import with_words
from onelib.views.svg import escape, tag

if TYPE_CHECKING:
    from onelib.doubleup.adviser import Advice

_OTHERS = {"other 1": "Cards of the next player"}
_OTHERS |= {f"other {place}": f"Cards of the player {place} after you" for place in range(2, MAX_PLAYERS)}
_EXAMPLE = {"hand": "R3c G4s Y7t B1 W", "rule": "R7c"}
MOST_SHOWN = 5


class SeenForm(CardPiles):
    """The arguments of `doubleup.seen`."""

    _LABELS: Mapping[str, str] = {  # type: ignore[misc]
        "hand": "Your hand",
        "rule": "The rule",
        "discards": "Discards that you remember",
        "stack": "The stack waiting for you",
        **_OTHERS,
    }

    def __init__(self, options: RulesForm[Any], announce: Callable[[str], None]) -> None:
        super().__init__(options, announce)
        self.typed = dict.fromkeys(_OTHERS, "5") | _EXAMPLE | {"discards": "", "stack": "0", "players": "2"}
        self.use_deck(options.rules())

    def view(self) -> doubleup.View:
        piles = {key: " ".join(map(str, self._read(key))) for key in ("hand", "rule", "discards")}
        for key in ("hand", "rule"):
            if not piles[key]:
                raise ValueError(f"{self._LABELS[key]} is missing: add its cards.")
        others, stack = list(map(self._number, self._others)), self._number("stack")
        if 0 in others:
            raise ValueError(f"{_OTHERS[self._others[others.index(0)]]} must be 1 or more, or that player has won.")
        return doubleup.seen(
            piles["hand"], piles["rule"], others, stack, discards=piles["discards"], rules=self._options.rules()
        )

    def render(self, ending: str) -> str:
        players = players_field(self.action("set:players"), self.typed["players"])
        return column(
            self._how_to(),
            self._pile("hand"),
            self._pile("rule"),
            box("ol-form", players, *map(self._stepper, [*self._others, "stack"])),
            fold("Discards that you remember", self._pile("discards")),
            ending,
        )

    @property
    def _others(self) -> list[str]:
        return list(_OTHERS)[: int(self.typed["players"]) - 1]


class TableAdvicePanel(Panel):
    """What should I play? Enter your hand, the rule and how many cards the others hold.

    components: an OwnComponents, whose deck is taken up whenever it changes.
    """

    def __init__(self, *, components: OwnComponentsPanel | None = None) -> None:
        if not isinstance(components, OwnComponentsPanel | None):
            raise ValueError(f"components must be an OwnComponents, not {quote(components)}.")
        super().__init__()
        self.options = RulesForm(doubleup.Rules(), leave_out=("target", "hand_size"))
        self.setup = SeenForm(self.options, self.announce)
        self._asked: object = None
        self._answer = ""
        if components is not None:
            components.watch("deck", self._take_up)
            self._take_up(components)
        self.refresh()

    def do_advise(self, _: str) -> None:
        self._asked = self._question()
        try:
            view = self.setup.view()
            advice = promptly(doubleup.advise, view)
        except ValueError as error:
            self._answer = note(str(error), "bad", title="No advice.")
        else:
            play = f"{offer_words(advice.options[0].move)}."
            verdict = tag("div", note(advice.reason, "good", title=play), data_verdict=True)
            self._answer = column(verdict, advice_table(replace(advice, reason=""), view.rules))
            self.announce(f"{play} {advice.reason}")

    def render(self) -> str:
        answer = self._answer if self._asked == self._question() else ""  # never the answer to another hand
        ask = row(button("What should I play?", "advise", primary=True))
        return self.setup.render(column(fold("Rule options", self.options.render()), ask, answer))

    def picture(self) -> str:
        view = doubleup.seen(_EXAMPLE["hand"], _EXAMPLE["rule"], others=[5])
        words = f"The rule is {rule_words(view.rule)}, and your rival holds 5 cards. Run this cell to enter your own."
        return with_words(cards_svg(view.hand), [("What should I play?", words)])

    def _question(self) -> object:
        return dict(self.setup.typed), self.options.render(), self.options.base

    def _take_up(self, components: OwnComponentsPanel) -> None:
        if components.deck == self.options.base.cards:
            return
        self.options.change(self.options.base, deck=components.deck)
        self.setup.use_deck(self.options.base)
        if _EXAMPLE.items() <= self.setup.typed.items():  # its cards may not be in this deck
            self.setup.typed |= dict.fromkeys(_EXAMPLE, "")
        self.refresh()


def advice_table(advice: "Advice", rules: Rules, whose: str = "Your") -> str:
    """Why the first play is advised, the best plays with their chances, and how those were estimated."""
    rows = (
        tag(
            "tr",
            tag("td", escape(offer_words(option.move))),
            tag(
                "td",
                tag("strong", f"{option.chance:.0%}"),
                paragraph(f"{option.low:.0%}–{option.high:.0%}", quiet=True),
            ),
        )
        for option in advice.options[:MOST_SHOWN]
    )
    return (
        (paragraph(advice.reason) if advice.reason else "")
        + tag("div", strong(f"{whose} chance of winning"))
        + tag("table", *rows, class_="ol-table ol-advice")
        + paragraph(advice_method(advice, rules), quiet=True)
    )


def advice_method(advice: "Advice", rules: Rules) -> str:
    deck = "our inferred deck" if rules.cards == DEFAULT_DECK else "your deck"
    method = f"The guesses of the expert bot's network, for {deck} (rough 95% intervals)."
    if advice.rollouts:
        method = (
            f"From {counted(advice.rollouts, 'imagined game')} each between expert bots, with the hidden cards "
            f"guessed from {deck} and the play so far (seed {advice.seed}, 95% intervals)."
        )
    return f"{method} {advice.note}".strip()
