"""How the quick, medium and strong bots plan a turn, under any rules: by beam search, and then short proofs.

Effort is counted in positions, never by the clock, so a seed gives the same game on any machine with numba.
Without it, as in a browser, the same search has smaller allowances.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce

from onelib.core.compiling import effort
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import array, listed
from onelib.oneup.search.kernel.beam import LONGEST_PLAN, MEDIUM_CHECKS, MEDIUM_WIDTH, TIES, plan_turn
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.rollouts import mean_rollout
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.kernel.setups import Setups
from onelib.oneup.search.kernel.turn import WIN_NODES

Line = tuple[Move, ...]


@dataclass(frozen=True)
class Plan:
    """Equally good ways to play out the turn, and what is known about them."""

    lines: tuple[Line, ...]
    wins: bool = False
    is_safe: bool = False  # the next player cannot win afterwards
    forces_win: bool = False  # the mover wins next turn, whatever the reply
    ran_out: bool = False  # a win, or a safe turn, may have been missed


_CHECK_NODES = effort(1_000_000, 15_000)
_ATTACK_NODES, _DEFENCE_NODES = effort((1_000_000, 600_000), (10_000, 10_000))
# The wider beam is only for when the narrow one finds nothing safe.
_BEAM_NODES = effort((40_000, 1_200_000), (3_000, 9_000))
_MAX_WIDTH = 400_000
_CANDIDATES = 48
_SETUP_SAMPLES = effort(400, 80)
_NEAR_RIVAL = 30  # what such a set-up costs, in moves of lead
# Successive halving, for three or four players: at each stage so many turns get so many rollouts each.
_STAGES = effort(((400, 12), (60, 60), (12, 200)), ((24, 4), (8, 10), (3, 24)))
_LONGEST_SAMPLED = 10
QUICK_WIDTH = 1  # a beam of one is a greedy search


@lru_cache(maxsize=256)
def plan(state: State, thorough: bool = True, width: int = MEDIUM_WIDTH) -> Plan:
    """The strong bot's plan for the rest of the turn, or if not `thorough` what one beam search that wide finds."""
    if state.is_over:
        raise ValueError("The game is over, so there is no move to choose.")
    search, sure = Search(state.rules, WIN_NODES), True
    try:
        if win := search.shortest_win(state):
            return Plan((tuple(win),), wins=True)
    except OutOfTime:
        sure = False
    if state.is_placing:
        return _placement(search, state, thorough)

    length = min(state.moves_left, LONGEST_PLAN)
    beams = [min(nodes // length, _MAX_WIDTH) for nodes in _BEAM_NODES] if thorough else [width]
    wanted = (_CANDIDATES if state.players == 2 else _STAGES[0][0]) if thorough else TIES
    for beam in beams:
        search.allow(_CHECK_NODES if thorough else MEDIUM_CHECKS)
        turn = search.load(state)
        codes, costs, is_safe, tried_all = plan_turn(search.game, search.table, search.work, turn, beam, wanted)
        if is_safe or tried_all:
            break
    ranked = [(cost, tuple(search.moves(line))) for cost, line in zip(listed(costs), listed(codes), strict=True)]
    if not ranked:  # every way of going on completes a line
        return Plan((_last_resort(state),), ran_out=not (sure and tried_all))
    if after(state, ranked[0][1]).is_over:
        return Plan((ranked[0][1],), wins=True)
    if thorough and is_safe and state.players == 2 and len(ranked[0][1]) == state.moves_left:
        prover = Prover(search, bits=18)
        if line := _forcing(prover, state, [line for _, line in ranked]):
            return Plan((line,), is_safe=True, forces_win=True, ran_out=not sure)
        ranked = _without_losers(prover, state, ranked)
    elif thorough and is_safe and len(ranked[0][1]) == state.moves_left <= _LONGEST_SAMPLED:
        ranked = _by_rollouts(search, state, ranked)
    best = tuple(line for cost, line in ranked if cost == ranked[0][0])
    return Plan(best, is_safe=is_safe, ran_out=not (sure and (is_safe or tried_all)))


def after(state: State, line: Line) -> State:
    return reduce(State.play, line, state)


def _forcing(prover: Prover, state: State, lines: list[Line]) -> Line | None:
    """The first of these turns that leaves the opponent no defence."""
    prover.search.allow(_ATTACK_NODES)
    with suppress(OutOfTime):
        return next((line for line in lines if prover.is_forced(after(state, line), 1)[0]), None)
    return None


def _without_losers(prover: Prover, state: State, ranked: list[tuple[int, Line]]) -> list[tuple[int, Line]]:
    """Drop the leading turns after which the opponent can force a win in two turns."""
    prover.search.allow(_DEFENCE_NODES)
    kept: list[tuple[int, Line]] = []
    for place, (cost, line) in enumerate(ranked):
        if kept and cost > kept[0][0]:
            break
        try:
            if not prover.is_forced(after(state, line), 2)[0]:
                kept.append((cost, line))
        except OutOfTime:
            return kept or ranked[place:]
    return kept or ranked


def _by_rollouts(search: Search, state: State, ranked: list[tuple[int, Line]]) -> list[tuple[int, Line]]:
    """Keep the turns that fare best in rollouts of the round that follows. Each meets the same random numbers."""

    ends = {line: after(state, line) for _, line in ranked}

    def danger(line: Line, samples: int) -> int:
        search.load(ends[line])
        rng = array([samples], "u8")
        return -mean_rollout(search.game, search.table, search.work, state.to_move, state.counter, samples, rng)

    for turns, samples in _STAGES:
        scored = sorted((danger(line, samples), cost, line) for cost, line in ranked[:turns])
        ranked = [(cost, line) for _, cost, line in scored]
    return [(cost, line) for score, cost, line in scored if score == scored[0][0]]


def _last_resort(state: State) -> Line:
    """One move, which ends the game only if all of them do."""
    return (min(state.legal_moves(), key=lambda move: state.play(move).winner not in (None, state.to_move)),)


def _placement(search: Search, state: State, thorough: bool) -> Plan:
    """The holes that leave the next player no win and, on average, the mover furthest ahead."""
    merits = {}
    for move in state.legal_moves():
        following, lead = state.play(move), 0
        if thorough:
            for distances in listed(Setups(search, following, _SETUP_SAMPLES, seed=0).distances()):
                own = distances.pop(state.to_move)
                # A rival who starts all but lined up may win before there is any chance to defend.
                lead += sum(rival - own - _NEAR_RIVAL * (rival <= 2) for rival in distances)
        merits[move] = (search.shortest_win(following) is None, lead)
    is_safe, lead = max(merits.values())
    near_enough = (is_safe, lead - _SETUP_SAMPLES // 10)  # closer than sampling can tell apart
    return Plan(tuple((move,) for move in merits if merits[move] >= near_enough), is_safe=is_safe)
