"""Double Up for the referee: what a legal move leads to, and what can be played. The engine decides; this tells it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from onelib.core.words import counted
from onelib.doubleup import RULINGS, Move, State
from onelib.doubleup.engine.fields import Draw
from onelib.doubleup.engine.moves import KINDS
from onelib.doubleup.engine.notation import deed_words
from onelib.views.doubleup.words import card_words, is_call, lays_down_to_one, rule_words
from onelib.views.findings import Finding, Plays

MOST_COUNTED, MOST_EXAMPLES = 1_000, 8

_TITLES = {"color": "Colour", "flip": "Flip and draw", "draw": "Draw the stack", "name": "Name the flipped wild"}
_TITLES |= {"double-up": "Double Up"}
_DRAWS = {
    "stuck": ("D12", "draws {}, and their turn ends"),
    "stack": ("D14", "draws {} for the stack, and their turn ends"),
    "double_up": ("D15", "is doubled up and draws {}"),
    "refill": ("D19", "has an empty hand, which does not win the scoring game, and draws {}"),
}

_Steps = Iterator[tuple[str, str]]


def findings(state: State, move: Move, names: Sequence[str]) -> list[Finding]:
    """What this legal move does, in order."""
    after, draws = state.play_with_draws(move)
    steps = [
        (_ruling_for(state, move.kind), f"{names[state.to_move]} may {deed_words(move)}."),
        *_on_the_table(state, move, after),
        *_drawing(state, move, after, draws, names),
    ]
    ruling, words = _next(state, move, after, names)
    if not ruling:  # an ordinary change of turn needs no ruling of its own
        ruling, before = steps.pop()
        words = f"{before} {words}"
    steps.append((ruling, words))
    return [Finding(RULINGS[ruling], words) for ruling, words in steps]


def plays(state: State) -> list[Plays]:
    """The legal moves by kind. A hand can have millions, so counting stops at MOST_COUNTED of each kind."""
    groups = []
    for kind in state.view().kinds():
        moves = list(islice(state.legal_moves(kind), MOST_COUNTED + 1))
        examples: dict[object, str] = {}
        for move in moves:  # one example for each choice of cards, however its wilds are named
            examples.setdefault((*(card.unnamed for card in move.cards if kind != "name"), move.whole), str(move))
        shown = tuple(islice(examples.values(), MOST_EXAMPLES))
        how_many = f"over {MOST_COUNTED:,} moves" if len(moves) > MOST_COUNTED else counted(len(moves), "move")
        how_many += ", such as" * (len(shown) < len(moves))
        groups.append(Plays(_TITLES.get(kind, kind.capitalize()), RULINGS[_ruling_for(state, kind)], shown, how_many))
    return groups


def _ruling_for(state: State, kind: str) -> str:
    if kind == "symbol" and state.stack:
        return "D14"
    return "D11" if state.rule.tens and kind in ("color", "number", "symbol") else KINDS[kind]


def _on_the_table(state: State, move: Move, after: State) -> _Steps:
    """What becomes of the rule, the stack and the score."""
    kind, rule = move.kind, f"The rule is now {rule_words(after.rule)}."
    if kind == "flip" and after.empty_flips:
        yield "D20", "There is no card to flip, so the rule stays."
    elif after.flipped:
        yield "D13", f"The flip turns up the {card_words(after.flipped)}."
    elif kind in ("flip", "name"):
        yield "D13", rule
    elif kind == "double-up":
        is_discarded = state.stack and state.rule.units.number == 10
        yield "D16", "A 1 cannot go in front of a 10, so the wild is discarded." if is_discarded else rule
        if state.stack:
            yield "D16", f"The stack of {state.stack} stands."
    elif after.scores != state.scores:
        score = after.scores[state.to_move]
        yield "D19", f"The sum scores {score - state.scores[state.to_move]}, for a total of {score:,}."
        if not after.is_over:
            yield "D19", f"A new rule is flipped. {rule}" if after.rule != state.rule else "The rule stays the same."
    elif move.cards:
        yield "D11" if state.rule.tens and kind == "symbol" else _ruling_for(state, kind), rule
    if kind == "symbol" and not after.is_over:
        yield "D14" if state.stack else "D8", f"The stack is now {after.stack}."
    elif kind in ("color", "number") and state.rule.symbol and move.cards[0].symbol == state.rule.symbol:
        yield "D5", "The symbols match too, but that was not announced, so no stack starts."


def _drawing(state: State, move: Move, after: State, draws: Sequence[Draw], names: Sequence[str]) -> _Steps:
    rules = state.rules
    owed = {
        "stuck": rules.stuck_draw,
        "stack": state.stack,
        "double_up": rules.double_up_draw,
        "refill": rules.hand_size,
    }
    has_flipped = (
        not after.empty_flips if move.kind == "flip" else after.scores != state.scores and after.rule != state.rule
    )
    # Shuffling a single card leaves the seed as it is.
    if after.seed != state.seed or has_flipped + sum(draw.size for draw in draws) > len(state.deck):
        yield "D20", "The deck runs out, so the used cards are shuffled into a new one."
    for seat, cause, size in draws:
        ruling, words = _DRAWS[cause]
        yield ruling, f"{names[seat]} {words.format(counted(size, 'card'))}."
        if size < owed[cause]:
            yield "D20", f"That is short of the {owed[cause]:,} owed, but there are no more cards to draw."


def _next(state: State, move: Move, after: State, names: Sequence[str]) -> tuple[str, str]:
    """How the game ends, or who must decide next."""
    mover = names[after.to_move]
    if after.winner is not None:
        if move.kind == "rainbow":
            return "D10", f"{names[after.winner]} wins at once."
        if state.rules.target is None:
            return "D18", f"{names[after.winner]} has no cards left, and wins."
        return "D19", f"{names[after.winner]} has reached {state.rules.target:,} points, and wins."
    if after.is_over:
        return "D20", "Every player in turn has found nothing to flip, so the game is a tie."
    if after.flipped:
        return "D13", f"{mover} must name it before drawing."
    if after.victim is not None:
        return "D15", f"{names[after.victim]} is down to one card. {mover} holds a wild, and may throw it or pass."
    turn = f"{mover} plays next" + (f", facing a stack of {after.stack}." if after.stack else ".")
    if move.kind == "double-up":
        return "D17", turn
    if move.kind == "pass":
        return "D15", f"Nobody is left to throw a wild. {turn}"
    if lays_down_to_one(state, move, after):
        why = "nobody else holds a wild to throw"
        if not is_call(state, move, after):
            why = "it could be played on this rule, so in this game nobody may throw a wild"
        return "D15", f"{names[state.to_move]} is down to one card, but {why}. {turn}"
    return "D14" if after.stack else "", turn
