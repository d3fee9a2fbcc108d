"""The parts of the card table, as HTML that wraps to fit any screen."""

from collections.abc import Collection, Sequence
from typing import Any

from onelib.core.words import counted
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.state import State
from onelib.panels.markup import box, control, row, strong
from onelib.views.doubleup.pictures import card_svg
from onelib.views.palette import ink_on
from onelib.views.svg import escape, tag

_MOST_BACKS = 8
_BIG_HAND = 12


def felt(*children: str, game: str = "") -> str:
    return box("ol-felt", *children, data_steady=f"felt {game}")


def card(face: Card | None, state: State, *, is_culprit: bool = False, mark: str | None = None) -> str:
    kind = " ol-culprit" if is_culprit else " ol-marked" if mark else ""
    art = card_svg(face, state.rules.legend)
    return tag("span", art, class_=f"ol-card{kind}", data_key=str(face and face.unnamed), data_mark=mark)


def seats(state: State, names: Sequence[str], turn: int | None, *, open_hands: bool, in_front: int | None) -> str:
    """Every player in playing order, with their card count. The hand `in_front` is shown elsewhere."""
    shown = []
    for seat, held in enumerate(state.hands):
        facts = [counted(len(held), "card")]
        if state.rules.target is not None:
            facts.append(f"{state.scores[seat]:,}/{state.rules.target:,} points")
        if open_hands and seat != in_front:
            cards = box("ol-open", *(card(face, state) for face in held))
        else:
            cards = box("ol-backs", tag("i") * min(len(held), _MOST_BACKS))
        call = "Won" if seat == state.winner else "1 UP" if len(held) == 1 else ""
        shown.append(
            box(
                "ol-seat",
                strong(names[seat]),
                cards,
                tag("div", *(tag("div", fact) for fact in facts)),
                tag("span", call, class_="ol-call") if call else "",
                role="listitem",
                aria_current=seat == turn,
            )
        )
    return box("ol-seats", *shown, role="list", aria_label="Players")


def middle(state: State, culprits: Collection[str] = ()) -> str:
    """The deck, the rule, and any flipped wild or stack."""

    def faces(cards: Sequence[Card]) -> str:
        return "".join(card(face, state, is_culprit=str(face.unnamed) in culprits) for face in cards)

    piles = [
        _pile("deck", card(None, state) if state.deck else tag("span", class_="ol-card ol-gap"), len(state.deck)),
        _pile("rule", faces(state.rule.cards), state.rule.value),
    ]
    if state.flipped:
        piles.append(_pile("flipped", faces([state.flipped]), "wild"))
    if state.stack:
        piles.append(_pile("stack", tag("span", f"+{state.stack}", class_="ol-owed", aria_hidden=True), state.stack))
    return box("ol-middle", *piles)


def hand(owner: str, cards: Sequence[str], beside: str) -> str:
    """The hand in front, whose `cards` are controls already. `beside` follows its title."""
    title = "Your hand" if owner.lower() == "you" else f"{owner}'s hand"
    kind = "ol-hand ol-many" if len(cards) > _BIG_HAND else "ol-hand"
    held = box(kind, *cards, role="group", aria_label=title, data_arrows="list")
    return front(held, row(escape(title), beside))


def front(*children: str) -> str:
    """The near edge of the table, which holds a hand or its cover."""
    return box("ol-front", *children)


def chip(choice: object, action: str, *, is_allowed: bool = True, paint: str | None = None, **more: Any) -> str:
    """A colour or a number to choose. One that is not allowed is dimmed, but can be tried."""
    return control(
        escape(choice),
        action,
        choice,
        class_="ol-chip" if is_allowed else "ol-chip ol-dim",
        style=paint and f"background:{paint};color:{ink_on(paint)}",
        **more,
    )


def _pile(name: str, art: str, count: object) -> str:
    words = tag("div", f"{name.capitalize()}: ", strong(count))
    return box(f"ol-pile ol-{name}", box("ol-spot", art), words, data_key=name)
