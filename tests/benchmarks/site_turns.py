"""How long bots and hints take. bench_site.py runs this source in the browser's worker."""

import json
import time

from onelib import doubleup, oneup, reviews
from onelib.core.bot_games import play_game
from onelib.core.rng import Rng
from onelib.oneup.analysis import SOURCES
from onelib.oneup.search.planning import plan
from onelib.oneup.search.tree_search import estimate
from onelib.oneup.turns import win_now


def turn_seconds(games):
    """For each thing timed, the seconds of each turn. A first game, which fetches the tables, is left out."""
    for seeds in ([games], range(games)):
        seconds = {}
        for seed in seeds:
            _oneup(seconds, seed)
            _doubleup(seconds, seed)
    return json.dumps(seconds)


def _timed(seconds, name, job, *arguments):
    began = time.perf_counter()
    result = job(*arguments)
    seconds.setdefault(name, []).append(time.perf_counter() - began)
    return result


def _forget():
    for remembering in (plan, estimate, win_now, SOURCES["trap"], SOURCES["havens"]):
        remembering.cache_clear()


def _review(match):
    reviews.review(match, progress=lambda done, total: None)


def _turn(state, bot, rng):
    seat = state.to_move
    while state.to_move == seat and not state.is_over:
        state = state.play(bot(state, rng))


def _oneup(seconds, seed):
    bots = oneup.bots.BOTS
    for first in ("medium", "perfect"):
        match = play_game(oneup.start(), [bots[first], bots["medium"]], seed=seed, max_moves=120)
        for state in match.states[:-1]:
            if state.is_placing or state.moves_left == state.counter:
                for name in ("easy", "medium", "strong", "expert", "perfect"):
                    _forget()
                    _timed(seconds, f"ONE UP, a turn of `{name}`", _turn, state, bots[name], Rng(seed))
                _forget()
                _timed(seconds, "ONE UP, Hint", oneup.hints.hints, state)
    for rules in (oneup.Rules(players=4), oneup.Rules(board="6x6")):
        other = play_game(oneup.start(rules), [bots["medium"]] * rules.players, seed=seed, max_moves=80)
        for state in other.states[:-1:6]:
            _timed(seconds, "ONE UP, Hint with four players or on 6 x 6", oneup.hints.hints, state)
    _forget()
    _timed(seconds, "ONE UP, a review", _review, match)


def _doubleup(seconds, seed):
    players = 2 + 2 * (seed % 2)
    match = play_game(doubleup.deal(players, seed), [doubleup.bots.greedy] * players, seed=seed)
    for state in match.states[:-1][:8]:
        _timed(seconds, "Double Up, a move of `expert`", doubleup.bots.expert, state.view(), Rng(seed))
        _timed(seconds, "Double Up, advice without its forecast", doubleup.advise, state.view())
    _timed(seconds, "Double Up, a review", _review, match)
