"""How Double Up's tasks and players look in the pictures that both games share."""

from collections.abc import Sequence

from onelib.core.match import Match
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.state import State
from onelib.learn.tasks import Task
from onelib.views import palette
from onelib.views.doubleup.pictures import HEIGHT, WIDTH, card_svg
from onelib.views.doubleup.words import move_words
from onelib.views.svg import arrow, circle, placed, rect, text

_FELT_HEIGHT, _CARD_WIDTH = 218, 50


def task_art(task: Task[State], moves: Sequence[str], width: float) -> tuple[str, float]:
    """The rule before and after these moves, above a hand whose laid cards are numbered; and the height of it."""
    match, start, seat = task.attempt(moves)[0], task.state, task.state.to_move
    own = [index for index, state in enumerate(match.states[:-1]) if state.to_move == seat]
    laid = [card.unnamed for index in own if match.moves[index].kind != "name" for card in match.moves[index].cards]

    parts = [rect(0, 0, width, _FELT_HEIGHT, palette.FELT, rx=12), _rule(78 if own else width / 2, "Rule", start)]
    if own:
        after = match.states[own[-1] + 1]
        won = text(width - 78, 64, "You win", 20, palette.GOLD, font_weight=700)
        parts.append(arrow((width / 2 - 20, 64), (width / 2 + 20, 64)))
        parts.append(won if after.winner == seat else _rule(width - 78, "Now", after))
    hand = start.hands[seat]
    parts += _cards(width / 2, 122, hand), text(width / 2, 205, "Your hand", 12, "#fff")
    for place, card in enumerate(hand):
        if card in laid:
            x = _left(width / 2, len(hand), place) + _CARD_WIDTH - 7
            parts.append(circle(x, 123, 10, palette.GUIDE, stroke="#fff", stroke_width=1.5))
            parts.append(text(x, 123, laid.index(card) + 1, 12, "#fff", font_weight=700))
    return "".join(parts), _FELT_HEIGHT


def solution_words(task: Task[State]) -> str:
    match = task.attempt(task.solution)[0]
    played = zip(match.states, match.moves, strict=False)
    return " ".join(move_words(*step, task.names) or "You passed." for step in played)


def seat_names(match: Match[State], names: Sequence[str]) -> Sequence[str]:
    return names


def seat_paints(state: State) -> Sequence[str]:
    return palette.SERIES[: state.players]


def _rule(middle: float, label: str, state: State) -> str:
    words = f"{label}: {state.rule.value}" + (f", stack {state.stack}" if state.stack else "")
    return text(middle, 16, words, 13, "#fff", font_weight=700) + _cards(
        middle, 64 - _CARD_WIDTH * HEIGHT / WIDTH / 2, state.rule.cards
    )


def _cards(middle: float, top: float, cards: Sequence[Card]) -> str:
    faces = (card_svg(card, width=_CARD_WIDTH) for card in cards)
    return "".join(placed(_left(middle, len(cards), place), top, face) for place, face in enumerate(faces))


def _left(middle: float, cards: int, place: int) -> float:
    return middle + (place - cards / 2) * (_CARD_WIDTH + 4) + 2
