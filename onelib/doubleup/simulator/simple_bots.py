"""The bots that follow a rule of thumb.

Each picks a kind of move first and its cards second, because a big hand has too many moves to list.
`kernel/bots.py` repeats them choice for choice, so a change here must be made there too.
"""

from onelib.core.rng import Rng
from onelib.doubleup.engine.choices import legal_kinds
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.picks import any_move, biggest_move, most_cards


def random(view: View, rng: Rng) -> Move:
    """Any kind of move that is open, then any cards for it."""
    kinds = legal_kinds(view)
    return any_move(view, kinds[rng.below(len(kinds))], rng)


def greedy(view: View, rng: Rng) -> Move:
    """Win if it can; otherwise shed the most cards."""
    kinds = view.kinds()
    winning = [kind for kind in kinds if _wins_by(view, kind)]
    return _shed_most(view, winning or kinds, rng)


def saver(view: View, rng: Rng) -> Move:
    """Like greedy, but it lays a wild only to win, to Double Up, or when it has no other play."""
    move = greedy(view, rng)
    if wins(view, move) or not any(card.wild for card in move.cards):
        return move
    without_wilds = view._replace(hand=tuple(card for card in view.hand if not card.wild))
    kinds = [kind for kind in without_wilds.kinds() if kind in ("color", "number", "tens", "symbol", "sum")]
    return _shed_most(without_wilds, kinds, rng) if kinds else move


def stacker(view: View, rng: Rng) -> Move:
    """Like greedy, but unless it can win it lays every symbol that it can, to make the next player draw."""
    move = greedy(view, rng)
    if wins(view, move) or "symbol" not in view.kinds():
        return move
    return biggest_move(view, "symbol", rng)


def _shed_most(view: View, kinds: list[str], rng: Rng) -> Move:
    if len(kinds) > 1:
        sizes = {kind: most_cards(view, kind) for kind in kinds}
        most = max(sizes.values())
        kinds = [kind for kind in kinds if sizes[kind] == most]
    return biggest_move(view, rng.choice(kinds), rng)


def _wins_by(view: View, kind: str) -> bool:
    """Whether every move of this kind wins: a rainbow, or a sum that reaches the target."""
    if kind == "sum" and view.rules.target is not None:
        return view.scores[view.seat] + view.rule.value >= view.rules.target
    return kind == "rainbow"


def wins(view: View, move: Move) -> bool:
    goes_out = view.rules.target is None and move.kind != "name" and len(move.cards) == len(view.hand)
    return goes_out or _wins_by(view, move.kind)
