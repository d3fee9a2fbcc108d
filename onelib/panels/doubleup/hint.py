"""What Double Up's coach says of a position, as every panel shows it."""

from typing import TYPE_CHECKING

from onelib import doubleup
from onelib.core.compiling import promptly
from onelib.core.words import counted
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.notation import offer_words
from onelib.panels.markup import fold, note, paragraph
from onelib.views.doubleup.outlooks import outlook_svg, outlook_words
from onelib.views.svg import escape, tag

if TYPE_CHECKING:
    from onelib.doubleup.forecasts import Forecast

MOST_SHOWN = 5


def ask_coach(view: doubleup.View) -> "Forecast":
    from onelib.doubleup.forecasts import hint  # a page that gives no hint need not load the coach

    return promptly(hint, view)


def verdict(advice: "Forecast") -> tuple[str, str]:
    """The advised play and why: as markup, and as words to announce."""
    play = f"{offer_words(advice.options[0].move)}."
    markup = tag("div", note(advice.reason, "good", title=play), data_verdict=True)
    return markup, f"{play} {advice.reason}"


def advice_table(advice: "Forecast", name: str = "You", *, is_open: bool = True) -> str:
    """Who will draw after the advised play, the best plays with their chances, and how those were estimated."""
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
    whose = "Your" if name == "You" else f"{name}'s"
    table = tag("table", *rows, class_="ol-table ol-advice")
    return who_draws(advice, name) + fold(f"{whose} chance of winning", table, method_fold(advice), is_open=is_open)


def who_draws(advice: "Forecast", name: str = "You") -> str:
    """A line and a picture of the advised play's outlook, unless it ends the game."""
    outlook = advice[advice.options[0].move]
    return "" if outlook.option.low == 1 else paragraph(outlook_words(outlook, name)) + outlook_svg(outlook, name[:8])


def method_fold(advice: "Forecast") -> str:
    deck = "our inferred deck" if advice.view.rules.cards == DEFAULT_DECK else "your deck"
    chances = f"The chances of winning are the guesses of the expert bot's network, for {deck} (rough 95% intervals)."
    if advice.rollouts:
        chances = (
            f"The chances of winning are from {counted(advice.rollouts, 'imagined game')} each between expert bots, "
            f"with the hidden cards guessed from {deck} and the play so far (seed {advice.seed}, 95% intervals)."
        )
    outlook = advice[advice.options[0].move]
    words = (
        f"{chances} The cards drawn are averages over {counted(advice.deals, 'imagined deal')}: "
        f"{outlook.mine.brief} for the player, and {outlook.rivals.brief} for all the rivals. "
        f"The odds are counted as if the unseen cards lay evenly, whatever the play so far suggests. {advice.note}"
    )
    return fold("How this was estimated", paragraph(words.strip(), quiet=True))
