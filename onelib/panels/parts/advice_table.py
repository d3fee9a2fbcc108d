"""The Double Up adviser's estimates, as a game's hint and the advice at a real table show them."""

from typing import TYPE_CHECKING

from onelib.core.words import counted
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.notation import offer_words
from onelib.doubleup.engine.rules import Rules
from onelib.panels.markup import paragraph
from onelib.views.svg import escape, tag

if TYPE_CHECKING:
    from onelib.doubleup.adviser import Advice

_MOST_SHOWN = 5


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
        for option in advice.options[:_MOST_SHOWN]
    )
    deck = "our inferred deck" if rules.cards == DEFAULT_DECK else "your deck"
    method = f"The guesses of the expert bot's network, for {deck} (rough 95% intervals)."
    if advice.rollouts:
        method = (
            f"From {counted(advice.rollouts, 'imagined game')} each between expert bots, with the hidden cards "
            f"guessed from {deck} and the play so far (seed {advice.seed}, 95% intervals)."
        )
    return (
        (paragraph(advice.reason) if advice.reason else "")
        + tag("div", tag("strong", escape(f"{whose} chance of winning")))
        + tag("table", *rows, class_="ol-table ol-advice")
        + paragraph(f"{method} {advice.note}".strip(), quiet=True)
    )
