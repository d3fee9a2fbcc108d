"""Going over a game for the turns that cost their player, and judging an answer to a puzzle or a second try."""

from onelib.core.compiling import BUDGET_NOTE
from onelib.core.match import Match
from onelib.core.words import counted, listing
from onelib.learn.coaching import Found, Mistake, Report, Review, Standing
from onelib.learn.tasks import Hint, Judgement, Task, missed, solved
from onelib.oneup import reasons
from onelib.oneup.analysis import EVERY_SOURCE, WITHOUT_TABLES, consult, evaluate
from onelib.oneup.distances import distance
from onelib.oneup.engine.state import State
from onelib.oneup.hints import clues, follows_early_hint
from onelib.oneup.search import evaluator, table_search
from onelib.oneup.search.evaluation import UNKNOWN, Evaluation, lost, won
from onelib.oneup.search.exact_tables import DamagedTables
from onelib.oneup.search.planning import Line, after
from onelib.oneup.search.tree_search import BRIEF, THOROUGH
from onelib.oneup.turns import Turn, name_of, turn_of, turns_of, win_now, written

Sources = frozenset[str]

# By estimate, how much likelier a worse result must be for a turn to get a closer look, to be marked, and to fail.
_SUSPECT, _MARKED, _FAILED = 0.3, 0.7, 0.35
_NEARER = 1.5  # a rough guide: a colour's share grows so much for each move nearer to a line


def review(
    match: Match[State], progress: Report | None = None, found: Found | None = None, *, tables: bool = True
) -> Review:
    """The mistakes of every seat. `progress` is told the turns done and the turns in all, and `found` each mistake."""
    turns, sources, trouble = list(turns_of(match)), EVERY_SOURCE if tables else WITHOUT_TABLES, ""
    mistakes, standings = [], []
    moments = [*((turn.at, turn.state, turn) for turn in turns), (len(match.moves), match.state, None)]
    for done, (at, state, turn) in enumerate(moments):
        if progress:
            progress(done, len(turns))
        try:
            mistake, standing = turn and _mistake(turn, sources), _standing(at, state, sources)
        except DamagedTables as error:
            sources, trouble = WITHOUT_TABLES, str(error)
            mistake, standing = turn and _mistake(turn, sources), _standing(at, state, sources)
        standings.append(standing)
        if mistake:
            mistakes.append(mistake)
            if found:
                found(mistake)
    method = " ".join(filter(None, [trouble, _method([turn.state for turn in turns], match.state, sources)]))
    return Review(match, tuple(mistakes), tuple(standings), method, summary=_head_start(match, standings))


def _mistake(turn: Turn, sources: Sources) -> Mistake | None:
    at, state, played, end = turn
    if end.winner == state.to_move:
        return None
    before, left = evaluate(state, sources, BRIEF), _left(state, end, sources, BRIEF)
    misses_a_win = _has_win(state) or (_has_trap(state, before) and bool(_defence(state, end, sources)))
    if not (misses_a_win or before.drop_to(left) >= _SUSPECT) or _follows_hint(state, played, sources):
        return None
    best = consult(state, sources)
    hoped, left = _hoped(state, best.line, sources), _left(state, end, sources)
    proved = best.proved and left.proved and left.share < best.evaluation.share
    if not (misses_a_win or proved or (len(best.line) == state.moves_left and hoped.drop_to(left) >= _MARKED)):
        return None
    has_reply = not (end.is_over or end.is_placing) and (state.players == 2 or left.proved)
    punishment = consult(end, sources).line if has_reply else ()
    reason = reasons.for_a_mistake(state, played, best.line, hoped, left)
    if follows_early_hint(turn):
        reason = f"Hint advised this, from a smaller search, before the full coach was ready. {reason}"
    return Mistake(at, state.to_move, played, best.line, proved, reason, max(hoped.share - left.share, 0.0), punishment)


def _left(state: State, end: State, sources: Sources, positions: int = THOROUGH) -> Evaluation:
    """How a turn from `state` to `end` leaves its player."""
    if end.is_over:
        return won() if end.winner == state.to_move else lost(None)
    if state.players > 2:
        return lost() if win_now(end) else UNKNOWN
    following = evaluate(end, sources, positions)
    return following if end.to_move == state.to_move else following.flipped


def _hoped(state: State, better: Line, sources: Sources) -> Evaluation:
    """How the better turn leaves its player. If it is Hint's turn, Hint has already weighed it."""
    hint, end = consult(state, sources), after(state, better)
    if end != after(state, hint.line) or end.is_over or not (hint.proved or hint.source == "evaluator"):
        return _left(state, end, sources)
    win, _, _, turns = hoped = hint.evaluation
    return hoped._replace(turns=turns - 1) if win and turns and not state.is_placing else hoped


def _has_win(state: State) -> bool:
    return evaluate(state, frozenset({"win"})).proved


def _has_trap(state: State, evaluation: Evaluation) -> bool:
    return evaluation == won(2) and not state.is_placing


def _defence(state: State, end: State, sources: Sources) -> Line:
    """A reply to the turn that ended there, after which its player has no win. Empty if none is found."""
    reply = () if end.is_over else consult(end, sources).line
    then = after(end, reply)
    is_stopped = then.winner != state.to_move if then.is_over else then.to_move == state.to_move and win_now(then) == ()
    return reply if is_stopped else ()


def _follows_hint(state: State, played: Line, sources: Sources) -> bool:
    """Whether Hint gives this turn, asked at its start and perhaps again after any move."""
    line = consult(state, sources).line
    if after(state, line) == after(state, played):
        return True
    shared = (made for made in range(1, len(played)) if line[:made] == played[:made])
    return any(_follows_hint(after(state, played[:made]), played[made:], sources) for made in shared)


def _standing(at: int, state: State, sources: Sources) -> Standing:
    seats, mover = range(state.players), state.to_move
    if state.is_over:
        return Standing(at, tuple(float(seat == state.winner) for seat in seats), True)
    if (evaluation := evaluate(state, sources, BRIEF)) != UNKNOWN:
        shares = tuple(evaluation.share if seat == mover else 1 - evaluation.share for seat in seats)
        return Standing(at, shares, evaluation.proved)
    nearness = [1.0 if state.is_placing else _NEARER ** -distance(state, seat) for seat in seats]
    return Standing(at, tuple(near / sum(nearness) for near in nearness))


def _head_start(match: Match[State], standings: list[Standing]) -> str:
    """A loser may have made no mistake at all."""
    start, first = match.start, standings[0]
    if start.players > 2 or start.is_over or not first.proved or 0 not in first.shares:
        return ""
    loser = first.shares.index(0)
    lost_game = f"{name_of(start, loser)} was lost from the start: {name_of(start, 1 - loser)} could force a win"
    if any(standing.proved and standing.shares[loser] for standing in standings):
        return f"{lost_game}, but let it go. A turn in a lost position is not marked."
    return f"{lost_game} against any defence. A turn in a lost position is not marked."


def _method(states: list[State], last: State, sources: Sources) -> str:
    moving = [state for state in states if not state.is_placing]
    rough = "Where nothing is proved, the chart only shows who was nearer to a line."
    if "tables" in sources and moving and all(map(table_search.covers, moving)):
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
    return f"{method} {BUDGET_NOTE}".strip()


def judge(task: Task[State], moves: Line, *, tables: bool = True) -> Judgement:
    """Whether this whole turn meets the task's goal or, if it has no `kind`, is as good as its solution."""
    state = task.state
    end, best = after(state, moves), after(state, task.solution)
    if end.winner == state.to_move:
        return solved(f"That wins, on {listing(end.winning_line)}.")
    if end.winner is not None:
        return missed(f"That completes {name_of(end, end.winner)}'s line.")
    if best.winner == state.to_move:
        return missed("That does not win, and there is a win on this very turn.")
    rival, reply = name_of(end, end.to_move), win_now(end)
    if reply is None and task.kind:
        return missed(f"That could not be checked: the search for a win by {rival} reached its limit of positions.")
    if reply:
        if best.is_over or win_now(best):
            return solved(f"{rival} can still win, but nothing does better.")
        return missed(f"{rival} then wins with {written(reply)}.", reply)
    safe = f"It is proved that {rival} has no win next turn{reasons.why_no_win(end)}."
    if task.kind == "stop" or state.players > 2:
        return solved(f"No win was found for {rival}." if reply is None else safe)
    try:
        return _compared(task, moves, EVERY_SOURCE if tables else WITHOUT_TABLES, safe if reply == () else "")
    except DamagedTables:
        return judge(task, moves, tables=False)


def _compared(task: Task[State], moves: Line, sources: Sources, safe: str) -> Judgement:
    """Judge a turn of the two-player game that leaves no win at once, which `safe` says in words."""
    state = task.state
    end = after(state, moves)
    player, rival = name_of(state, state.to_move), name_of(state, 1 - state.to_move)
    hoped, left = _hoped(state, task.solution, sources), _left(state, end, sources)
    if not end.is_placing:
        if left == won():
            return solved(f"After {written(moves)}, whatever {rival} does, {player} wins next turn.")
        if hoped == won() and (defence := _defence(state, end, sources)):
            return missed(f"{rival} can then stop you, and there is a turn that leaves no defence.", defence)
        if left == lost(2) and hoped not in (lost(1), lost(2)):
            return missed(f"{rival} then has a turn that leaves you no defence.", consult(end, sources).line)
    if task.kind == "escape":
        return solved(f"After {written(moves)}, no turn of {rival}'s leaves {player} without a defence. {safe}")
    is_proved, outlook = hoped.proved and left.proved, left.words(player, rival)
    if not (left.proved or evaluator.fits(state.usual.rules)):
        outlook = "no forced win was found for either player"
    by_estimate, note = ("", "") if is_proved else (", by estimate", BUDGET_NOTE)
    if hoped.drop_to(left) >= _FAILED and (is_proved or not _follows_hint(state, moves, sources)):
        return missed(f"There is a better turn{by_estimate}: after yours, {outlook}. {note}".strip())
    if task.played and not end.is_placing and win_now(after(state, task.played)):
        return solved(f"That stops the win. {safe}")
    if not is_proved and hoped.drop_to(left) > 0 and outlook != hoped._replace(proved=False).words(player, rival):
        return solved(f"That passes: by estimate, it is only a little worse than the best turn found. {note}".strip())
    return solved(f"That is as good{by_estimate}: after {written(moves)}, {outlook}. {note}".strip())


def hints(task: Task[State]) -> list[Hint]:
    """Hints that stop short of the moves to play."""
    state = task.state
    if task.kind == "win":
        holes = after(state, task.solution).winning_line
        return [Hint("The line", f"Aim for {listing(holes)}.", holes=holes)]
    rivals_turn = turn_of(state, (state.to_move + 1) % state.players)
    if task.kind == "stop" and (threat := task.threat or win_now(rivals_turn)):
        text = f"As the board stands, {name_of(state, rivals_turn.to_move)} wins with {written(threat)}."
        return [Hint("The threat", text, holes=after(rivals_turn, threat).winning_line)]
    return clues(state)
