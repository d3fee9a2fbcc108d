"""A play's draw pressure in a line and a small picture, with no matplotlib."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING

from onelib.views.palette import ink_on, ramp
from onelib.views.svg import picture, rect, text

if TYPE_CHECKING:
    from onelib.doubleup.forecasts import Outlook
    from onelib.doubleup.play_odds import PlayOdds

_BANDS = {0: "none", 1: "1–2", 3: "3–4", 5: "5 or more"}  # by the fewest cards in each
_LEFT, _BAR, _ROW = 58, 240, 20


def percent(chance: Fraction | float) -> str:
    """Only what cannot happen is shown as 0%, and only what must as 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}"


def odds_words(odds: "PlayOdds | None", move_kind: str) -> str:
    """Such as "can be answered 61%, come back 23%"."""
    if not odds:
        return ""
    if odds.next_stuck:
        return f"next player stuck {percent(odds.next_stuck)}"
    if odds.next_answers != odds.comes_back and odds.next_answers:
        return f"can be answered {percent(odds.next_answers)}, come back {percent(odds.comes_back)}"
    return f"can come back {percent(odds.comes_back)}" if odds.comes_back or move_kind == "symbol" else ""


def outlook_words(outlook: "Outlook", name: str = "You") -> str:
    odds, lead = outlook.odds, ""
    if odds and odds.comes_back:
        lead = f"The stack can come back {percent(odds.comes_back)} of the time. "
    elif odds and odds.next_stuck:
        lead = f"The next player is stuck {percent(odds.next_stuck)} of the time. "
    who = "your next turn you draw" if name == "You" else f"the next turn {name} draws"
    tail = f" (five or more: {percent(outlook.tail.value)})" if outlook.tail.value else ""
    return (
        f"{lead}By the end of {who} about {outlook.mine.value:.1f} cards{tail}, and rivals {outlook.rivals.value:.1f}."
    )


def outlook_svg(outlook: "Outlook", who: str = "You") -> str:
    """A bar for the player and one for the rivals together: the share of deals in which they draw so many cards."""
    paints = [ramp(band / (len(_BANDS) - 1)) for band in range(len(_BANDS))]
    parts, said = [], []
    for row, (name, cards) in enumerate([(who, outlook.cards()), ("Rivals", outlook.cards(mine=False))]):
        deals, x, y = Counter(bisect_right(list(_BANDS), size) - 1 for size in cards), float(_LEFT), row * _ROW
        parts.append(text(_LEFT - 6, y + 9, name, 12, "currentColor", text_anchor="end"))
        for band, label in enumerate(_BANDS.values()):
            share = deals[band] / len(cards)
            parts.append(rect(x, y, _BAR * share, _ROW - 2, paints[band]))
            if share >= 0.115:
                words = f"{label} drawn: " * (share >= 0.6) + percent(share)  # or it reads as a chance of winning
                parts.append(text(x + _BAR * share / 2, y + 9, words, 11, ink_on(paints[band])))
            said.append(f"{name}, {label}: {percent(share)}")
            x += _BAR * share
        parts.append(rect(_LEFT, y, _BAR, _ROW - 2, stroke="currentColor", stroke_opacity=0.3))
    parts.append(text(_LEFT - 6, 2 * _ROW + 8, "Cards", 11, "currentColor", text_anchor="end"))
    for band, label in enumerate(_BANDS.values()):
        x, y = _LEFT + 54 * band, 2 * _ROW + 3
        parts.append(rect(x, y, 10, 10, paints[band], stroke="currentColor", stroke_opacity=0.3))
        parts.append(text(x + 14, y + 5, label, 11, "currentColor", text_anchor="start"))
    return picture(_LEFT + _BAR + 1, 2 * _ROW + 16, f"Cards drawn. {'; '.join(said)}.", *parts)
