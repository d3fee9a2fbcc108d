"""Going over a game for the turns that changed its result, and judging a second try at one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from onelib.core.compiling import effort
from onelib.core.match import Match
from onelib.core.words import counted
from onelib.learn.coaching import Mistake, Review, Standing, Try
from onelib.oneup.coach import exact
from onelib.oneup.coach.advice import advise, prospect_of
from onelib.oneup.coach.reasons import reason
from onelib.oneup.coach.turns import name_of, win_now
from onelib.oneup.distances import distance
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluation import UNKNOWN, Evaluation, lost, won
from onelib.oneup.search.exact_tables import DamagedTables
from onelib.oneup.search.planning import Line, after, plan
from onelib.oneup.search.tree_search import BRIEF

Progress = Callable[[int, int], object]

# By estimate, how much likelier a worse result must be for a turn to be marked, and for a second try to fail.
_MARKED, _FAILED = 0.5, 0.35
_NEARER = 1.5  # a rough guide: a colour's share grows so much for each move nearer to a line


class Turn(NamedTuple):
    at: int
    state: State
    line: Line
    end: State


def turns_of(match: Match[State]) -> Iterator[Turn]:
    """The turns that were played out. A placement is a turn, and the toss is no one's."""
    states, moves = match.states, match.moves
    starts = [at for at, state in enumerate(states) if not at or state.is_over or state.moves_left == state.counter]
    for at, end in pairwise(starts):
        if not states[at].is_toss:
            yield Turn(at, states[at], moves[at:end], states[end])


def review(match: Match[State], progress: Progress | None = None, *, tables: bool = True) -> Review:
    """The mistakes of every seat. `progress` is called with how many turns are done, and how many there are."""
    turns, mistakes, standings = list(turns_of(match)), [], []
    try:
        for done, turn in enumerate(turns):
            if progress:
                progress(done, len(turns))
            standings.append(_standing(turn.at, turn.state, tables))
            if mistake := _mistake(turn, tables):
                mistakes.append(mistake)
        standings.append(_standing(len(match.moves), match.state, tables))
    except DamagedTables as error:
        without = review(match, progress, tables=False)
        return Review(match, without.mistakes, without.standings, f"{error} {without.method}")
    if progress:
        progress(len(turns), len(turns))
    method = _head_start(match.start, tables) + _method([turn.state for turn in turns], match.state, tables)
    return Review(match, tuple(mistakes), tuple(standings), method)


def judge(state: State, moves: Iterable[Move | str], better: Iterable[Move | str], *, tables: bool = True) -> Try:
    """Whether this whole turn is as good as `better`. A forbidden move raises IllegalMove."""
    moves, better = tuple(moves), tuple(better)
    if len(moves) > state.moves_left:
        raise ValueError(f"This turn has {counted(state.moves_left, 'move')}, not {len(moves):,}.")
    end, best = Match(state, moves).state, Match(state, better).state
    if end.winner is not None:
        is_won = end.winner == state.to_move
        return Try(is_won, "That wins." if is_won else f"That completes {name_of(end, end.winner)}'s line.")
    if len(moves) < state.moves_left:
        return Try(False, f"The turn is not over: {counted(state.moves_left - len(moves), 'move')} to go.")
    if best.winner == state.to_move:
        return Try(False, "That does not win, and there is a win on this very turn.")
    if (win := win_now(end)) and not win_now(best):
        return Try(False, f"{name_of(end, end.to_move)} then wins in {counted(len(win), 'move')}.")
    if state.players > 2:
        return Try(True, f"That leaves {name_of(end, end.to_move)} no win." if not win else "Nothing does better.")
    try:
        hoped, left = (_left(state, reached, tables) for reached in (best, end))
        is_worse = hoped.drop_to(left) >= _FAILED or _is_proved(prospect_of(state, tables=tables), left)
        # No estimate is as good as a sure win next turn.
        is_worse = end != best and (is_worse or (hoped == won() and not left.proved))
    except DamagedTables:
        return judge(state, moves, better, tables=False)
    if left == lost(2) and hoped not in (lost(1), lost(2)) and not end.is_placing:
        return Try(False, f"{name_of(end, end.to_move)} then has a turn that leaves you no defence.")
    words = left.words(name_of(state, state.to_move), name_of(state, 1 - state.to_move))
    if not (left.proved or evaluator.fits(state.usual.rules)):
        words = "no forced win was found for either player"
    verdict = "There is a better turn" if is_worse else "That is as good"
    return Try(
        not is_worse, f"{verdict}{'' if hoped.proved and left.proved else ', by estimate'}: after yours, {words}."
    )


def _left(state: State, end: State, tables: bool) -> Evaluation:
    """The prospect that a turn from `state` to `end` leaves its player."""
    if end.is_over:
        return won() if end.winner == state.to_move else lost(None)
    if state.players > 2:
        return lost() if win_now(end) else UNKNOWN
    following = prospect_of(end, tables=tables)
    return following if end.to_move == state.to_move else following.flipped


def _is_proved(before: Evaluation, left: Evaluation) -> bool:
    return before.proved and left.proved and left.share < before.share


def _mistake(turn: Turn, tables: bool) -> Mistake | None:
    at, state, played, end = turn
    if end.winner == state.to_move:
        return None
    before, left = _prospect(state, tables), _left(state, end, tables)
    missed_a_win, proved = _has_win(state), _is_proved(before, left)
    if not (missed_a_win or before.drop_to(left) >= _FAILED):
        return None
    # Looking as far after the better turn as after the one played weeds out most false alarms.
    better = advise(state, tables=tables, positions=BRIEF).line
    best = after(state, better)
    hoped = _left(state, best, tables)
    if not (missed_a_win or proved or (len(better) == state.moves_left and hoped.drop_to(left) >= _MARKED)):
        return None
    if proved and not hoped.proved:
        hoped = before
    has_reply = not (end.is_over or end.is_placing) and (state.players == 2 or left.proved)
    punishment = advise(end, tables=tables, positions=BRIEF).line if has_reply else ()
    words = reason(state, played, better, hoped, left)
    return Mistake(at, state.to_move, played, better, proved, words, max(hoped.share - left.share, 0.0), punishment)


def _has_win(state: State) -> bool:
    """Where the exact search reaches its limit, a bot's may still come on a win."""
    win = win_now(state)
    return plan(state.usual).wins if win is None else bool(win)


def _prospect(state: State, tables: bool) -> Evaluation:
    if state.players == 2 or state.is_over:
        return prospect_of(state, tables=tables)
    return won() if _has_win(state) else UNKNOWN


def _standing(at: int, state: State, tables: bool) -> Standing:
    seats, mover = range(state.players), state.to_move
    if state.is_over:
        return Standing(at, tuple(float(seat == state.winner) for seat in seats), True)
    prospect = _prospect(state, tables)
    if prospect != UNKNOWN:
        shares = tuple(prospect.share if seat == mover else 1 - prospect.share for seat in seats)
        return Standing(at, shares, prospect.proved)
    nearness = [1.0 if state.is_placing else _NEARER ** -distance(state, seat) for seat in seats]
    return Standing(at, tuple(near / sum(nearness) for near in nearness))


def _head_start(start: State, tables: bool) -> str:
    """A loser may have made no mistake at all."""
    prospect = _prospect(start, tables)
    if start.players > 2 or start.is_over or not prospect.proved or prospect.win == prospect.loss:
        return ""
    leader = name_of(start, start.to_move if prospect.win else 1 - start.to_move)
    return f"{leader} could force a win from the start, and a turn in a lost position is not marked. "


def _method(states: list[State], last: State, tables: bool) -> str:
    moving = [state for state in states if not state.is_placing]
    rough = "Where nothing is proved, the chart only shows who was nearer to a line."
    if tables and moving and all(map(exact.covers, moving)):
        return "Every turn was looked up in the exact tables, so the marks are proved, and no result changed elsewhere."
    if last.players > 2:
        method = (
            f"With {last.players} players, only missed wins and wins allowed to the next player are marked. {rough}"
        )
    elif evaluator.fits(last.usual.rules):
        method = (
            "Turns were weighed by search and by an evaluator fitted to the solved game. A mark is an estimate unless "
            "it says that it is proved, and some mistakes are missed."
        )
    else:
        method = f"Under these rules, only wins that were missed or allowed within two turns are looked for. {rough}"
    if unsure := sum(win_now(state) is None for state in states):
        method += f" In {counted(unsure, 'turn')} the search for a win reached its limit."
    return method + effort("", " Without numba, as in a browser, the search is smaller and misses more.")
