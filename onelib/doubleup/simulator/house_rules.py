"""A house rule is a function of (before, move, after) that returns the state to go on from. This keeps it honest."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from typing import Any

from onelib.core.bot_games import bot_name, describe_error
from onelib.core.checks import quote, whole_number
from onelib.core.words import counted, listing
from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.fields import Draw
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import Rules, check_unnamed
from onelib.doubleup.engine.state import State

HouseRule = Callable[[State, Move, State], State]


class HouseRuleError(ValueError):
    """A house rule raised an error, or returned a state that cannot be.

    `seed` is the game's, and `reason` what went wrong. `rule(error.position, error.move, error.after)` does it again.
    """

    def __init__(self, rule: str, seed: int, reason: str, position: State, move: Move) -> None:
        self.rule, self.seed, self.reason, self.position, self.move = rule, seed, reason, position, move
        self.after = position.play(move)
        super().__init__(
            f"The house rule {rule} failed after the move {move}.\n"
            f"Reason:   {reason}\nSeed:     {seed}\nPosition: {position!r}"
        )

    def __reduce__(self) -> tuple[type["HouseRuleError"], tuple[str, int, str, State, Move]]:
        return type(self), (self.rule, self.seed, self.reason, self.position, self.move)


@dataclass(frozen=True, repr=False)
class HouseState(State):
    """A state whose moves are followed by a house rule, so that a Match, a bot or a widget can play by it."""

    house_rule: HouseRule = field(kw_only=True)
    game_seed: int = field(kw_only=True, compare=False)

    def play_with_draws(self, move: Move | str) -> tuple[State, list[Draw]]:
        following, draws = play_by(self.house_rule, State(**_facts(self)), move, self.game_seed)
        return under(self.house_rule, following, self.game_seed), draws


def under(rule: HouseRule | None, state: State, seed: int) -> State:
    """The state, to be played on under that house rule, if there is one."""
    return state if rule is None else HouseState(**_facts(state), house_rule=rule, game_seed=seed)


def play_by(rule: HouseRule, before: State, move: Move | str, seed: int) -> tuple[State, list[Draw]]:
    """`State.play_with_draws`, followed by the house rule."""
    move = before.check(move)
    after, draws = before.play_with_draws(move)
    try:
        result = rule(before, move, after)
    except (Exception, SystemExit) as error:
        raise HouseRuleError(bot_name(rule), seed, describe_error(error), before, move) from error
    if result is after:
        return after, draws
    try:
        result = _checked(result, after)
    except ValueError as error:
        raise HouseRuleError(bot_name(rule), seed, str(error), before, move) from None
    return result, _draws_now(draws, after, result)


def _facts(state: State) -> dict[str, Any]:
    return {each.name: getattr(state, each.name) for each in fields(State)}


def _checked(state: object, after: State) -> State:
    """The state with its piles as the engine keeps them, or a ValueError that says what is wrong with it."""
    if not isinstance(state, State):
        hint = " Does every path through it end in `return`?" if state is None else ""
        raise ValueError(f"It returned {quote(state)}, not a state.{hint}")
    if not isinstance(state.rule, Rule) or not isinstance(state.rules, Rules):
        raise ValueError("A state's rule must be a doubleup.Rule, and its rules a doubleup.Rules.")
    for name in ("hands", "scores"):
        if not isinstance(seats := getattr(state, name), tuple | list) or len(seats) != after.players:
            raise ValueError(f"{name} must list one for each of the {after.players} players, not {quote(seats)}.")
    last = after.players - 1
    state = replace(
        state,
        hands=tuple(tuple(sorted(_pile(f"hands[{seat}]", hand))) for seat, hand in enumerate(state.hands)),
        deck=_pile("deck", state.deck),
        discards=_pile("discards", state.discards),
        scored=_pile("scored", state.scored),
        scores=tuple(whole_number("A score", score, -(2**31)) for score in state.scores),
        stack=whole_number("stack", state.stack, 0),
        to_move=whole_number("to_move", state.to_move, 0, last),
        winner=None if state.winner is None else whole_number("winner", state.winner, 0, last),
        victim=None if state.victim is None else whole_number("victim", state.victim, 0, last),
    )
    if not all(1 <= card.number <= 10 and card.color for card in _pile("", state.rule.cards)):
        raise ValueError(f"The rule is {state.rule}, but a wild there needs a colour and a number.")
    if state.flipped is not None and not (isinstance(state.flipped, Card) and state.flipped.wild):
        raise ValueError(f"flipped must be a wild or None, not {quote(state.flipped)}.")
    if state.victim is not None and not state.is_over and not any(card.wild for card in state.hands[state.to_move]):
        raise ValueError(f"Seat {state.to_move} is asked to Double Up, but holds no wild. Set victim to None.")
    old, new = _all_cards(after), _all_cards(state)
    if old != new:
        changes = {"lost": old - new, "doubled or made up": new - old}
        raise ValueError(f"It {listing([f'{how} {_some(cards)}' for how, cards in changes.items() if cards])}.")
    return state


def _pile(name: str, cards: object) -> tuple[Card, ...]:
    """The rule's cards go by no name, and only they may be named wilds."""
    if isinstance(cards, Card) or not isinstance(cards, tuple | list) or not {Card}.issuperset(map(type, cards)):
        raise ValueError(f"{name or 'The rule'} must hold cards, not {quote(cards)}.")
    if name:
        check_unnamed(name, [card for card in cards if card.wild])
    return tuple(cards)


def _all_cards(state: State) -> Counter[Card]:
    showing = (card.unnamed for card in (*state.rule.cards, state.flipped) if card)
    return Counter(chain(*state.hands, state.deck, state.discards, state.scored, showing))


def _some(cards: Counter[Card]) -> str:
    texts = sorted(map(str, cards.elements()))
    return f"{counted(len(texts), 'card')} ({' '.join(texts[:6])}{' ...' * (len(texts) > 6)})"


def _draws_now(draws: list[Draw], after: State, result: State) -> list[Draw]:
    """More or fewer cards for a seat that drew go to that draw's cause; for any other seat, to "house_rule"."""
    gains = [len(new) - len(old) for new, old in zip(result.hands, after.hands, strict=True)]
    passed_on = -sum(gain for gain in gains if gain < 0)  # cards that only change hands are not drawn
    if sum(gains) == 0:
        return draws
    found = []
    for draw in draws:
        found.append(draw._replace(size=max(draw.size + gains[draw.seat], 0)))
        passed_on, gains[draw.seat] = passed_on - max(draw.size - found[-1].size, 0), 0
    for seat, gain in enumerate(gains):
        if gain > passed_on:
            found.append(Draw(seat, "house_rule", gain - passed_on))
        passed_on = max(passed_on - max(gain, 0), 0)
    return found
