"""What a Double Up exercise may be: its start, its goals and the rivals' replies. Ours are in lessons.toml."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from onelib.core.checks import one_of
from onelib.core.match import Match
from onelib.core.words import counted, listing
from onelib.doubleup.engine import record
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import DEFAULT_RULES, Rules
from onelib.doubleup.engine.rulings import RULINGS
from onelib.doubleup.engine.state import State
from onelib.learn.lesson_files import Dialect, Entry, our_chapters
from onelib.learn.tasks import Chapter

NAMES = ("You", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lena")  # in the order of play

# The deck has enough cards for every draw in our course, and no exercise there deals any of them.
_USUAL = {"deck": "O7s P2c Y6t O3s P5s O2c Y3t P3s", "stack": 0, "to_move": 0, "scores": None, "seed": "0"}
_MOST_REPLIES = 2_000  # that a rival looks at: a big hand has millions


def wins(match: Match[State], _: bool) -> str:
    state, learner = match.state, match.start.to_move
    if state.winner is not None:
        return "" if state.winner == learner else f"{_names(match.start)[state.winner]} has won."
    if state.rules.target is not None:
        return f"You have {counted(state.scores[learner], 'point')}, and it takes {state.rules.target} to win."
    return f"You still hold {counted(len(state.hands[learner]), 'card')}."


def lays(match: Match[State], cards: int) -> str:
    laid = _laid(match)
    return "" if laid >= cards else f"You laid {counted(laid, 'card')}, not {cards}."


def rule(match: Match[State], value: int) -> str:
    state = match.state
    if state.flipped:
        return "The flipped wild has no name yet."
    return "" if state.rule.value == value else f"That makes the rule {state.rule.value}, not {value}."


def color(match: Match[State], wanted: str) -> str:
    shown = match.state.rule.units.color
    return "" if shown == wanted else f"That makes the rule {shown}, not {wanted}."


def draws(match: Match[State], wanted: dict[str, int]) -> str:
    for name, cards in wanted.items():
        if (drawn := _drawn(match)[one_of("Who draws", name, _names(match.start))]) != cards:
            return f"{name} drew {counted(drawn, 'card') if drawn else 'nothing'}, and the goal was {cards}."
    return ""


def scores(match: Match[State], points: int) -> str:
    scored = _scored(match)
    return "" if scored >= points else f"You scored {counted(scored, 'point')}, not {points}."


def drafts(match: Match[State]) -> Iterator[Entry]:
    """Exercises that this turn may be the answer to, the likeliest first."""
    end, fields = match.state, record.write_start(match.start)
    start = {"position": {name: value for name, value in fields.items() if value != _USUAL.get(name)}}
    yield {"task": "Win now.", **start, "goal": {"wins": True}}
    if end.stack:
        name = _names(match.start)[end.to_move]
        task = f"Make {name} draw {counted(end.stack, 'card')}."
        yield {"task": task, **start, "replies": True, "goal": {"draws": {name: end.stack}}}
    if drawn := _drawn(match):
        words = listing([f"{name.replace('You', 'yourself')} draw {counted(drawn[name], 'card')}" for name in drawn])
        yield {"task": f"Make {words}.", **start, "goal": {"draws": dict(drawn)}}
    if points := _scored(match):
        yield {"task": f"Score {counted(points, 'point')} or more.", **start, "goal": {"scores": points}}
    if cards := _laid(match):
        yield {"task": f"Lay {counted(cards, 'card')} or more.", **start, "goal": {"lays": cards}}
    goal = {"rule": end.rule.value, "color": end.rule.units.color}
    yield {"task": f"Leave {goal['color']} {goal['rule']} as the rule.", **start, "goal": goal}


def _names(start: State) -> tuple[str, ...]:
    return tuple(NAMES[(seat - start.to_move) % start.players] for seat in range(start.players))


def _laid(match: Match[State]) -> int:
    before, after = (len(state.hands[match.start.to_move]) for state in (match.start, match.state))
    return before + _drawn(match)["You"] - after


def _drawn(match: Match[State]) -> Counter[str]:
    drawn: Counter[str] = Counter()
    for state, move in zip(match.states, match.moves, strict=False):
        for draw in state.play_with_draws(move)[1]:
            drawn[_names(match.start)[draw.seat]] += draw.size
    return drawn


def _scored(match: Match[State]) -> int:
    return match.state.scores[match.start.to_move] - match.start.scores[match.start.to_move]


def _reply(state: State) -> list[Move]:
    """A rival lays as many cards as it can, so it never misses a win or a Double Up."""
    return [max(islice(state.legal_moves(), _MOST_REPLIES), key=lambda move: len(move.cards))]


def _set_up(entry: Entry, rules: Rules, par: int) -> dict[str, Any]:
    if "position" not in entry:
        raise ValueError("'position' is missing.")
    given = _USUAL | entry["position"]
    start = record.read_start(given | {"seed": str(given["seed"])}, rules)
    if "opening" in entry:
        try:
            start = start.play(entry["opening"])
        except ValueError as error:
            raise ValueError(f"opening cannot be played. {error}") from None
    return {"state": start, "limit": par, "rivals": _reply if entry.get("replies") else None, "names": _names(start)}


def _with_growing_controls(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """A kind of move gets its button in the exercise that first needs it."""
    kinds: set[str] = set()
    for title, tasks in chapters:
        shown = []
        for task in tasks:
            kinds.update(move.split()[0] for move in task.solution)
            shown.append(replace(task, controls=frozenset(kinds)))
        yield Chapter(title, tuple(shown))


_FIELDS = {"position": dict, "opening": str, "replies": bool}
DIALECT = Dialect(
    "doubleup", [wins, lays, rule, color, draws, scores], _FIELDS, _set_up, DEFAULT_RULES, record, RULINGS
)
CHAPTERS = tuple(_with_growing_controls(our_chapters(DIALECT)))
