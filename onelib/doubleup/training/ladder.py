"""Finding the ladder's puzzles in real games. Every legal move of a puzzle is clearly right or clearly wrong."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Any

from onelib.core.bot_games import play_game
from onelib.core.rng import Rng, derive
from onelib.core.words import listing
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.notation import deed_words
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import seen
from onelib.doubleup.ladder import VERSION
from onelib.doubleup.reasons import NO_REASON, reason
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.rollouts import roll_out
from onelib.doubleup.simulator.simple_bots import greedy, random, saver, stacker, wins
from onelib.doubleup.simulator.trials import Trials

SEED = 2024
MARGIN, ROUNDS, TRIES = 0.08, 5_000, 100  # MARGIN is wider than the judge's, so no wrong play is a contender
_NEAR_BY_NETWORK, _NEAR_BY_ROLLOUTS = 0.025, 0.01  # how far behind the best a right play may be
# Each theme's task, and how many puzzles it gets.
THEMES = {
    "win": ("Win with this move", 6),
    "plain": ("Find the best play", 6),
    "threat": ("The next player is nearly out", 4),
    "trap": ("Think one turn ahead", 8),
}
_MOST_MOVES, _MOST_CARDS, _MOST_ALIKE = 24, 7, 2


def ladder(seed: int = SEED, most: int | None = None) -> bytes:
    """The content of `data/ladder.json`: the puzzles, or the `most` that are found first, easiest first."""
    found = islice(_search(seed), most or sum(wanted for _, wanted in THEMES.values()))
    rows = ",\n".join(map(json.dumps, sorted(found, key=lambda rung: (rung["difficulty"], -rung["margin"]))))
    return f'{{"version": {VERSION}, "seed": {seed}, "rungs": [\n{rows}\n]}}\n'.encode()


def _search(seed: int) -> Iterator[dict[str, Any]]:
    themes, alike = Counter[str](), Counter[tuple[str, str, str]]()
    for game in count():
        players, game_seed = 2 + game % 3, derive(seed, game)
        for state in play_game(deal(players, game_seed), [saver] * players, seed=game_seed).states[:-1]:
            sight, seat = state.view(), state.to_move
            if state.flipped or state.victim is not None or len(sight.hand) > _MOST_CARDS:
                continue
            others = [*sight.counts[seat + 1 :], *sight.counts[:seat]]
            facts = {"hand": " ".join(map(str, sight.hand)), "rule": str(sight.rule), "others": others}
            view = seen(sight.hand, sight.rule, others, sight.stack)
            moves = list(islice(view.legal_moves(), _MOST_MOVES + 1))
            if not 3 <= len(moves) <= _MOST_MOVES:
                continue
            guesses = {move: chance for move, chance in chances(view, moves).items() if move in moves}
            if not (right := _right(guesses, _NEAR_BY_NETWORK)):
                continue
            theme, tempting = _theme(view, right), next(move for move in guesses if move not in right)
            sort = theme, right[0].kind, tempting.kind
            if themes[theme] == THEMES[theme][1] or alike[sort] == _MOST_ALIKE:
                continue
            measured = measure(view, moves, seed)
            if set(_right(measured, _NEAR_BY_ROLLOUTS)) != set(right):
                continue
            rung = _stored(view, facts | {"stack": view.stack}, THEMES[theme][0], right, measured)
            if NO_REASON not in rung["reason"]:
                themes[theme], alike[sort] = themes[theme] + 1, alike[sort] + 1
                yield rung
                break


def measure(view: View, moves: list[Move], seed: int, rounds: int = ROUNDS) -> dict[Move, float]:
    """Each move's share of wins in rollouts between experts, best first."""
    endings = roll_out(Trials(view, moves, seed, rounds, "expert", effort=1_000))
    shares = {move: ended.count(view.seat) / rounds for move, ended in zip(moves, endings, strict=True)}
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def _right(shares: Mapping[Move, float], near: float) -> list[Move]:
    """The best moves, if they are at most half of all and every other is at least MARGIN behind."""
    best = max(shares.values())
    right = [move for move, share in shares.items() if share > best - MARGIN]
    return right if shares[right[-1]] >= best - near and 2 * len(right) <= len(shares) else []


def _theme(view: View, right: list[Move]) -> str:
    if wins(view, right[0]):
        return "win"
    if all(greedy(view, Rng(seed)) not in right for seed in range(5)):
        return "threat" if view.counts[1] <= 2 else "trap"
    return "plain"


def _stored(
    view: View, facts: dict[str, Any], task: str, right: list[Move], shares: Mapping[Move, float]
) -> dict[str, Any]:
    """The difficulty is how often the four simple bots go wrong."""
    best, tempting = next(iter(shares)), next(move for move in shares if move not in right)
    tries = [bot(view, Rng(seed)) for bot in (random, greedy, saver, stacker) for seed in range(TRIES)]
    usual = Counter(move for move in tries if move not in right).most_common(1)[0][0]
    figures = listing([f"{shares[best]:.0%} for this play", f"at most {shares[tempting]:.0%} for a wrong one"])
    words = reason(view, best, usual)
    if not wins(view, best):
        words = f"The usual mistake is to {deed_words(usual)}. {words} "
        words += f"Wins in {ROUNDS:,} games of expert bots, on our inferred deck: {figures}."
    return {
        "key": f"cards-{zlib.crc32(repr(facts).encode()):08x}",
        "task": task,
        "seen": facts,
        "answer": str(best),
        "reason": words,
        "margin": round(shares[best] - shares[tempting], 3),
        "difficulty": sum(move not in right for move in tries) / len(tries),
    }
