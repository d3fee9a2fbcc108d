"""Double Up's cards, moves and moments in words. Nothing here tells what the whole table cannot see."""

from collections.abc import Sequence

from onelib.core.words import counted, listing
from onelib.doubleup.engine.cards import Rule
from onelib.doubleup.engine.choices import is_safe
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.notation import card_words as card_words
from onelib.doubleup.engine.state import State

_DRAW_CAUSES = {"stuck": "", "stack": " from the stack", "double_up": "", "refill": " as a new hand"}


def seat_names(players: int, names: Sequence[str] = ()) -> Sequence[str]:
    """The names given, or else Seat 0, Seat 1 and so on."""
    return names or [f"Seat {seat}" for seat in range(players)]


def rule_words(rule: Rule) -> str:
    cards = " in front of ".join(map(card_words, rule.cards))
    return f"{rule.value} ({cards})" if rule.tens else cards


def status(state: State, names: Sequence[str] = ()) -> str:
    """Who must do what, or how the game ended. It never says who is being asked to throw a wild."""
    names = seat_names(state.players, names)
    if state.winner is not None:
        points = "" if state.rules.target is None else f" with {counted(state.scores[state.winner], 'point')}"
        return f"{names[state.winner]} won{points}!"
    if state.is_over:
        return "A tie: nobody can play or flip."
    if state.victim is not None:
        return f"1 UP! {names[state.victim]} laid down to one card."
    mover = "Your turn" if names[state.to_move] == "You" else names[state.to_move]
    if state.flipped:
        return f"{mover} to name the flipped wild."
    return f"{mover} to play" + (f", facing a stack of {state.stack}." if state.stack else ".")


def move_words(state: State, move: Move | str, names: Sequence[str] = ()) -> str:
    """What the table saw when this legal move was played in `state`. Nobody sees a pass, so that gives ""."""
    move, names = state.check(move), seat_names(state.players, names)
    if move.kind == "pass":
        return ""
    after, draws = state.play_with_draws(move)
    sentences = [f"{names[state.to_move]} {_deed(state, move, after, names)}."] if move.kind != "draw" else []
    if move.kind == "symbol" and not after.is_over:
        sentences.append(f"The stack is {after.stack}.")
    elif points := after.scores[state.to_move] - state.scores[state.to_move]:
        sentences.append(f"That scored {points}.")
    if after.rule != state.rule and (after.rule.tens or after.scores != state.scores):
        sentences.append(f"The rule is {rule_words(after.rule)}.")
    sentences += (f"{names[seat]} drew {counted(size, 'card')}{_DRAW_CAUSES[cause]}." for seat, cause, size in draws)
    return " ".join(sentences)


def _deed(state: State, move: Move, after: State, names: Sequence[str]) -> str:
    cards = [card_words(card) for card in move.cards]
    if move.kind == "flip":
        if after.empty_flips:
            return "found no card to flip"
        went_in_front = after.rule.tens is not None and state.rule.tens is None
        return f"flipped {card_words(after.flipped or after.rule.cards[0 if went_in_front else -1])}"
    if state.victim is not None:
        return f"threw a Double Up at {'you' if names[state.victim] == 'You' else names[state.victim]}: {cards[0]}"
    return {
        "color": f"matched the colour with {listing(cards)}",
        "number": f"matched the number with {listing(cards)}",
        "symbol": f"matched the symbol with {listing(cards)}",
        "sum": f"made {state.rule.value} from {' + '.join(cards)}",
        "tens": f"put {listing(cards)} in front",
        "wild": f"laid the {listing(cards)}",
        "rainbow": f"showed a rainbow: {listing([card_words(card) for card in state.hands[state.to_move]])}",
        "name": f"named the wild {listing(cards)}" + ", as the whole rule" * move.whole,
    }[move.kind]


def is_call(before: State, move: Move, after: State) -> bool:
    """Whether the move opens the chance of a Double Up (D15)."""
    last = after.hands[before.to_move]
    return lays_down_to_one(before, move, after) and not is_safe(last[0], after.rule, after.rules)


def lays_down_to_one(before: State, move: Move, after: State) -> bool:
    is_lay = bool(move.cards) and move.kind not in ("name", "double-up")
    return is_lay and not after.is_over and len(before.hands[before.to_move]) - len(move.cards) == 1
