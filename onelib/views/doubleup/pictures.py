"""Double Up's cards and table as SVG."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache

from onelib.core.words import counted
from onelib.doubleup.engine.cards import EVEN, ODD, Card
from onelib.doubleup.engine.legend import DEFAULT_LEGEND, Legend
from onelib.doubleup.engine.state import State
from onelib.views import palette
from onelib.views.doubleup.words import card_words, rule_words, seat_names, status
from onelib.views.svg import circle, fitted, picture, placed, polygon, rect, tag, text

WIDTH, HEIGHT = 70, 100
_TABLE_WIDTH, _MARGIN, _HAND_SCALE = 560, 20, 0.8
_NIGHT = "#22252e"

# Each outline as the distances of its corners from the middle, clockwise from the top.
_OUTLINES = {
    "triangle": (11.5,) * 3,
    "diamond": (11, 8) * 2,
    "pentagon": (10,) * 5,
    "hexagon": (10,) * 6,
    "star": (11.5, 4.8) * 5,
    "sun": (11, 7) * 10,
}
_PATHS = {
    "circle": "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0 -18 0",
    "square": "M-8 -8h16v16h-16z",
    "cross": "M-3 -9h6v6h6v6h-6v6h-6v-6h-6v-6h6z",
    "heart": "M0 9C-17 -3 -6 -14 0 -5C6 -14 17 -3 0 9",
    "moon": "M5 -9A9.7 9.7 0 1 0 5 9A11 11 0 0 1 5 -9",
}


def card_svg(card: Card | None, legend: Legend = DEFAULT_LEGEND, *, width: float | None = None) -> str:
    """A card, or for None the back of one. Pass `rules.legend` for a deck with other colours."""
    label = "a card, face down" if card is None else card_words(card)
    return picture(WIDTH, HEIGHT, label, _card(card, tuple(legend.colors)), shown=width)


def cards_svg(cards: Sequence[Card], legend: Legend = DEFAULT_LEGEND, *, per_row: int = 10) -> str:
    """Cards side by side in rows: a hand, a sum, or a whole deck."""
    across, down = WIDTH + 6, HEIGHT + 6
    faces = (
        placed(index % per_row * across, index // per_row * down, _card(card, tuple(legend.colors)))
        for index, card in enumerate(cards)
    )
    columns, rows = max(min(len(cards), per_row), 1), max(math.ceil(len(cards) / per_row), 1)
    return picture(columns * across - 6, rows * down - 6, ", ".join(map(card_words, cards)), *faces)


def table_svg(
    state: State,
    *,
    face_up: Collection[int] | None = None,
    names: Sequence[str] = (),
    culprits: Collection[str] = (),
    caption: str | None = None,
    width: float | None = None,
) -> str:
    """The deck, the rule, the stack and every hand.

    face_up:  the seats whose cards show; by default all.
    culprits: cards to ring, in notation, in the rule and the hand of the seat to move.
    caption:  the line at the top; by default who is to play.
    """
    names, colors = seat_names(state.players, names), tuple(state.rules.legend.colors)
    caption = status(state, names) if caption is None else caption
    parts = [
        text(_TABLE_WIDTH / 2, 26, caption, fitted(caption, _TABLE_WIDTH - 40, 15), "#fff", font_weight=700),
        _middle(state, colors, culprits),
    ]
    x, y, room = float(_MARGIN), 192.0, _TABLE_WIDTH - 2 * _MARGIN
    for seat, hand in enumerate(state.hands):
        is_open, is_mover = face_up is None or seat in face_up, seat == state.to_move
        needed = (room if len(hand) > 5 else room / 2) if is_open else room / 3
        if x + needed > _TABLE_WIDTH - _MARGIN + 1:
            x, y = _MARGIN, y + 112
        title = f"{_shortened(names[seat])}: {counted(len(hand), 'card')}"
        title += "" if state.rules.target is None else f", {counted(state.scores[seat], 'point')}"
        is_marked = is_mover and not state.is_over and state.victim is None
        title, ink = (f"▸ {title}", palette.GOLD) if is_marked else (title, "#fff")
        parts.append(text(x, y, title, fitted(title, needed - 10, 13), ink, text_anchor="start", font_weight=700))
        cards: Sequence[Card | None] = hand if is_open else [None] * min(len(hand), 12)
        step = min(
            WIDTH * _HAND_SCALE + 4 if is_open else 14, (needed - 14 - WIDTH * _HAND_SCALE) / max(len(cards) - 1, 1)
        )
        for index, card in enumerate(cards):
            face = _ringed(card, colors, culprits if is_mover else ())
            parts.append(placed(x + index * step, y + 13, face, scale=_HAND_SCALE))
        x += needed
    height = y + 112
    felt = rect(3, 3, _TABLE_WIDTH - 6, height - 6, palette.FELT, rx=22, stroke=palette.WOOD_DARK, stroke_width=6)
    label = f"Double Up table. The rule is {rule_words(state.rule)}. {caption}"
    return picture(_TABLE_WIDTH, height, label, felt, *parts, shown=width)


def _shortened(name: str) -> str:
    return name if len(name) <= 18 else f"{name[:17]}…"


def _middle(state: State, colors: tuple[str, ...], culprits: Collection[str]) -> str:
    deck = _card(None, colors) if state.deck else rect(1, 1, WIDTH - 2, HEIGHT - 2, rx=8, stroke="#fff", opacity=0.4)
    rule = "".join(
        placed(i * (WIDTH + 3), 0, _ringed(card, colors, culprits)) for i, card in enumerate(state.rule.cards)
    )
    piles = [
        (deck, WIDTH, f"Deck: {len(state.deck):,}"),
        (rule, len(state.rule.cards) * (WIDTH + 3) - 3, f"Rule: {state.rule.value}"),
    ]
    if state.flipped:
        piles.append((_ringed(state.flipped, colors, culprits), WIDTH, "Flipped"))
    if state.stack:
        chip = circle(35, 50, 30, palette.GOLD, stroke="#fff", stroke_width=4, stroke_dasharray="9 6.7")
        owed = f"+{state.stack}"
        piles.append((chip + text(35, 50, owed, fitted(owed, 44, 22), font_weight=700), WIDTH, "Stack"))
    x, parts = (_TABLE_WIDTH - sum(width + 30 for _, width, _ in piles) + 30) / 2, []
    for art, width, words in piles:
        parts.append(placed(x, 48, art, text(width / 2, HEIGHT + 14, words, 13, "#fff")))
        x += width + 30
    return "".join(parts)


def _ringed(card: Card | None, colors: tuple[str, ...], culprits: Collection[str]) -> str:
    if card is None or str(card.unnamed) not in culprits:
        return _card(card, colors)
    rings = (rect(-1, -1, 72, 102, rx=9, stroke=c, stroke_width=w) for c, w in (("#fff", 8), (palette.ALERT, 4)))
    return _card(card, colors) + "".join(rings)


@lru_cache(maxsize=1024)
def _card(card: Card | None, colors: tuple[str, ...]) -> str:
    paints = palette.card_colors(colors)
    paint = palette.CARD_BACK if card is None else paints.get(card.color, _NIGHT)
    ink = palette.ink_on(paint)
    blank = rect(0.5, 0.5, WIDTH - 1, HEIGHT - 1, palette.PAPER, rx=8, stroke="#9a978e") + rect(
        4, 4, 62, 92, paint, rx=5
    )
    if card is None:
        frame = rect(8, 8, 54, 84, rx=3, stroke=palette.BRASS, opacity=0.7)
        emblem = polygon([(35, 20), (57, 50), (35, 80), (13, 50)], "none", stroke=palette.BRASS, stroke_width=1.5)
        return blank + frame + emblem + text(35, 50, "1UP", 13, palette.BRASS, font_weight=700)
    sheen = tag("path", d="M4 9a5 5 0 0 1 5 -5h52a5 5 0 0 1 5 5v13Q30 30 4 62z", fill="#fff", opacity=0.13)
    corner = text(8, 13, card.number or "W", 12, ink, text_anchor="start", font_weight=700)
    name = card.color or (card.wild if card.wild in (EVEN, ODD) else "any")
    foot = text(35, 87, name.upper(), fitted(name, 48, 9.5), ink, font_weight=700)
    return blank + sheen + corner + _face(card, ink, list(paints.values())) + foot


def _face(card: Card, ink: str, paints: Sequence[str]) -> str:
    if not card.number:
        numbers = {EVEN: "2 4 6 8 10", ODD: "1 3 5 7 9"}.get(card.wild, "1–10")
        wheel = placed(
            35, 44, _wheel(paints), circle(0, 0, 16, _NIGHT), text(0, 0, "WILD", 9.5, "#fff", font_weight=700)
        )
        return wheel + text(35, 75, numbers, 9, ink)
    number = text(35, 40 if card.wild or card.symbol else 47, card.number, 36, ink, font_weight=700)
    if card.wild:
        mark = text(62, 13, "WILD", 8.5, ink, text_anchor="end", font_weight=700)
        return number + mark + placed(35, 68, _wheel(paints), scale=0.42)
    if not card.symbol:
        return number
    return (
        number
        + placed(35, 68, _symbol(card, ink))
        + placed(30 if card.number > 9 else 21.5, 13, _symbol(card, ink), scale=0.45)
    )


def _wheel(paints: Sequence[str]) -> str:
    rim = [(23 * math.sin(math.tau * i / 6), -23 * math.cos(math.tau * i / 6)) for i in range(7)]
    wedges = (
        polygon([(0, 0), *rim[i : i + 2]], paint, stroke="#fff", stroke_width=1.2) for i, paint in enumerate(paints)
    )
    return "".join(wedges)


def _symbol(card: Card, ink: str) -> str:
    """The symbol's shape; or, for one that we cannot draw, its letter in a frame."""
    if card.symbol in _PATHS:
        return tag("path", d=_PATHS[card.symbol], fill=ink)
    if reaches := _OUTLINES.get(card.symbol):
        turn, drop = math.tau / len(reaches), 2.5 if card.symbol == "triangle" else 0
        return polygon([(r * math.sin(turn * i), drop - r * math.cos(turn * i)) for i, r in enumerate(reaches)], ink)
    return rect(-10, -10, 20, 20, rx=6, stroke=ink, stroke_width=1.5) + text(
        0, -1, card.text[-1], 14, ink, font_weight=700
    )
