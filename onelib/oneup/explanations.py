"""Graphs that answer a player's questions: what can I do this turn, and why is this won?"""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import networkx as nx

from onelib.core.compiling import effort
from onelib.core.words import counted, listing
from onelib.oneup import reasons
from onelib.oneup.analysis import analyse
from onelib.oneup.engine import record
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.search.evaluation import Analysis, won
from onelib.oneup.search.kernel.proof import Prover
from onelib.oneup.search.kernel.search import OutOfTime, Search
from onelib.oneup.search.kernel.whole_turn import GRADE_SHIFT, SAFE
from onelib.oneup.search.planning import Line, after
from onelib.oneup.turn_groups import Groups, Label, at_most, by_defence, by_line, line_made, threat_words
from onelib.oneup.turns import name_of, rivals, win_now, written
from onelib.oneup.whole_turns import WholeTurn

START, TURN, _ANOTHER = "start", "winning turn", "another line"
_WHY = "Why is this won?"
_WIDTH, _NODES = effort((400_000, 12_000_000), (6_000, 80_000))  # a turn graph's endings, and the nodes to judge them
_TRAPS_TRIED, _TRAP_NODES = effort((3_000, 4_000_000), (200, 30_000))

Tally = tuple[Line, int]  # an example, and how many it stands for

if TYPE_CHECKING:
    DiGraph = nx.DiGraph[str]
else:
    DiGraph = nx.DiGraph


class Explanation(DiGraph):
    """A tree of boards that draws itself. A node has a `state`, a `title` and a `sentence`, and an edge has `moves`."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from onelib.views.display import Drawing
        from onelib.views.oneup.explanation_svg import explanation_svg, explanation_words

        return Drawing(explanation_svg(self), explanation_words(self))._repr_mimebundle_()


def turn_graph(state: State) -> Explanation:
    """What can I do this turn? The start, and a node for each group of ways to play the turn, best first.

    kind:   "wins", "safe" (the next player then has no win on their turn) or "loses". Finer groups share a kind.
    boards: how many boards the group ends on. A board counts once, in the best kind that any way to it earns.
    moves:  one such turn, which leads to the node's `state`.

    A long turn is sampled. Then `graph.graph["exact"]` is false, and the counts are those of the sample.

    >>> from onelib import oneup
    >>> graph = oneup.turn_graph(oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2))
    >>> graph.nodes["Force a win"]["kind"], graph.nodes["Force a win"]["boards"]
    ('safe', 2)
    """
    if checked_state(state).is_over:
        raise ValueError("The game is over, so there is no turn to play.")
    if state.is_placing:
        raise ValueError("A turn graph needs all the bearings on the board. During the set-up, ask analyse.")
    coach = analyse(state)
    turn = WholeTurn(state, _WIDTH, coach.line)
    outcomes, best = turn.judge(_NODES)
    if not best:
        raise ValueError("The search reached its limit before it had judged one way to play. Try a shorter turn.")
    wins, losses, gifts = by_line(turn, outcomes, best)
    advised = turn.led if 0 <= turn.led < len(outcomes) and outcomes[turn.led] >> GRADE_SHIFT >= SAFE else -1
    forcing, others, limit = _sort_safe(turn, outcomes, coach, advised)
    rival = name_of(state, rivals(state)[0])
    defences = at_most(6, by_defence(turn, outcomes, others), Label("Other safe turns", f"{rival} has no win yet."))
    kinds = {
        "wins": {Label(f"Win on {line}", ""): endings for line, endings in at_most(4, wins, _ANOTHER).items()},
        "safe": forcing | defences,
        "loses": {Label(f"Lose to {line}", ""): endings for line, endings in at_most(4, losses, _ANOTHER).items()},
    }
    if gifts:
        kinds["loses"][Label("Make a rival's line", "")] = gifts

    boards, lost = counted(len(best), "board"), sum(map(len, kinds["loses"].values()))
    size = f"The turn can end on {boards}" if turn.is_complete else f"This is only a sample of {boards}"
    size += f": {len(best) - lost:,} safe for now{' or won' * bool(wins)}, and {lost:,} lost."
    graph = _rooted(state, "What can I do this turn?", threat_words(state), size, limit, is_exact=turn.is_complete)
    for kind, groups in kinds.items():
        for label, endings in groups.items():
            line = turn.line(advised if advised in endings else endings[0])
            sentence = label.sentence or _how_it_ends(after(state, line))
            if advised in endings:
                sentence += _coachs_choice(state, coach)
            facts = {"kind": kind, "boards": len(endings), "moves": line}
            _add(graph, START, label.title, line, len(endings), label._replace(sentence=sentence), **facts)
    return graph


def _sort_safe(
    turn: WholeTurn, outcomes: list[int], coach: Analysis, advised: int
) -> tuple[Groups[Label], list[int], str]:
    """One safe ending for each board: those that force a win, the others, and a note if some were not searched."""
    state = turn.state
    mover, rival = name_of(state, state.to_move), name_of(state, rivals(state)[0])
    safe = [ending for ending, outcome in enumerate(outcomes) if outcome >> GRADE_SHIFT == SAFE]
    safe.sort(key=lambda ending: (ending != advised, -outcomes[ending]))
    traps: dict[int, int] = {}
    later: dict[int, int] = {}
    if advised in safe[:1] and coach.proved and coach.result == "win":
        (traps if coach.evaluation == won(2) else later)[turn.board(safe[0])] = safe[0]
    prover, tried = Prover(Search(state.rules, _TRAP_NODES), bits=18), 0
    with suppress(OutOfTime):
        for ending in safe[: _TRAPS_TRIED * (state.players == 2)]:
            if turn.board(ending) not in traps and prover.is_forced(turn.end(ending), 1)[0]:
                traps[turn.board(ending)] = ending
            tried += 1
    others: dict[int, int] = {}
    for ending in safe:
        if (board := turn.board(ending)) not in traps and board not in later:
            others.setdefault(board, ending)
    outlook = coach.evaluation.words(mover, rival)
    groups = {
        Label("Force a win", f"Whatever {rival} does, {mover} wins next turn."): list(traps.values()),
        Label("Force a longer win", f"{outlook}."): [later[board] for board in later.keys() - traps.keys()],
    }
    limit = "Not every safe turn was searched for a forced win." * (state.players == 2 and tried < len(safe))
    return {label: endings for label, endings in groups.items() if endings}, list(others.values()), limit


def proof_graph(state: State) -> Explanation:
    """Why is this won? The coach's winning turn, the defences grouped by what refutes them, and each refutation.

    A node has a `state`. An edge has `moves`, which lead from one state to the other, and `count`: how many defences it
    stands for, each being a state in which the defender's turn can end. Defences that hold out beyond the next turn
    are leaves whose `opens` is true: the `proof_graph` of such a node's state is the next level.

    Where the coach has no proof that the mover wins, it raises a ValueError.

    >>> from onelib import oneup
    >>> graph = oneup.proof_graph(oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2))
    >>> graph.nodes["start"]["sentence"]
    'Whatever Green does, Red gets row 4.'
    """
    if checked_state(state).is_over:
        raise ValueError("The game is over, so there is nothing left to prove.")
    coach, winner = analyse(state), name_of(state, state.to_move)
    end = after(state, coach.line)
    if end.winner == state.to_move:
        graph = _rooted(state, _WHY, f"{winner} can win this turn.")
        _add(graph, START, TURN, coach.line, 1, Label(f"{winner} gets {line_made(end)}", ""))
        return graph
    if state.players > 2 or state.first is None:
        cause = "who gangs up on whom" if state.players > 2 else "the toss"
        raise ValueError(f"{winner} has no win this turn, and a later one depends on {cause}.")
    rival = name_of(end, end.to_move)
    outlook = coach.evaluation.words(winner, rival)
    if not (coach.proved and coach.result == "win"):
        raise ValueError(f"The coach has no proof that {winner} wins from here{f': {outlook}' * coach.proved}.")

    refuted, gifts, open_ones, is_exact = _defences(end)
    total = sum(count for _, count in (*refuted.values(), *gifts, *open_ones.values()))
    lines = [*refuted] if len(refuted) <= 3 else [*[*refuted][:2], "one of the other lines below"]
    is_next_turn = is_exact and refuted and not open_ones
    verdict = f"Whatever {rival} does, {winner} gets {listing(lines, 'or')}." if is_next_turn else f"{outlook}."
    size = f"{rival} has {counted(total, 'defence')}." if is_exact else f"This is a sample of {total:,} defences."
    graph = _rooted(state, _WHY, verdict, is_exact=is_exact)
    _add(graph, START, TURN, coach.line, 1, Label("The winning turn", size))
    for label, (line, count) in open_ones.items():
        held = Label(
            f"Defence: {label.title[0].lower()}{label.title[1:]}", f"{winner} needs more than one turn.", label.holes
        )
        _add(graph, TURN, label.title, line, count, held, opens=True)
    quickest = f"That is {winner}'s quickest win after each."
    for name, (line, count) in refuted.items():
        _add(graph, TURN, defence := f"{rival} allows {name}", line, count, Label(defence, quickest))
        win = win_now(graph.nodes[defence]["state"])
        if win:  # the search may reach its limit
            _add(graph, defence, refutation := f"{winner} gets {name}", win, count, Label(refutation, ""))
    for line, count in gifts:
        _add(graph, TURN, gift := f"{rival} makes {winner}'s line", line, count, Label(gift, ""))
    return graph


def _defences(state: State) -> tuple[dict[str, Tally], list[Tally], dict[Label, Tally], bool]:
    """Those that lose next turn, by line; that lose at once; that hold out for longer; and whether that is all."""
    if state.is_placing:
        return {}, [], {Label(f"Play {move}", ""): ((move,), 1) for move in state.legal_moves()}, True
    turn = WholeTurn(state)
    outcomes, _ = turn.judge()
    wins, losses, gifts = by_line(turn, outcomes, range(len(outcomes)))
    assert not wins, "the coach's proof overlooked a win"
    safe = [ending for ending, outcome in enumerate(outcomes) if outcome >> GRADE_SHIFT == SAFE]
    if len(outcomes) <= 16:  # there is room to show each
        held = {Label(f"Play {written(turn.line(ending))}", ""): [ending] for ending in safe}
    else:
        held = at_most(6, by_defence(turn, outcomes, safe), Label("Any other", ""))

    def tally(endings: list[int]) -> Tally:
        return turn.line(endings[0]), len(endings)

    return (
        {name: tally(endings) for name, endings in at_most(14, losses, _ANOTHER).items()},
        [tally(gifts)] if gifts else [],
        {label: tally(endings) for label, endings in held.items()},
        turn.is_complete,
    )


def _coachs_choice(state: State, coach: Analysis) -> str:
    """A safe turn may still lose later, so this adds whatever the coach knows of that."""
    outlook = reasons.outlook(state, coach.evaluation)
    if coach.proved:
        return " The coach's choice." if coach.result == "win" else f" The coach's choice, though {outlook}."
    return f" The coach's choice.{reasons.by_estimate(state, coach)}"


def _how_it_ends(end: State) -> str:
    if end.winner is not None:
        return f"Here {name_of(end, end.winner)} has {line_made(end)}, and the game ends."
    return f"Here {name_of(end, end.to_move)} replies {written(win)}." if (win := win_now(end)) else ""


def _rooted(state: State, title: str, *sentences: str, is_exact: bool = True) -> Explanation:
    graph = Explanation(rules=json.dumps(record.write_rules(state.rules)), exact=is_exact)
    graph.add_node(START, state=state, title=title, sentence=" ".join(filter(None, sentences)), holes="")
    return graph


def _add(graph: Explanation, parent: str, node: str, line: Line, count: int, label: Label, **facts: object) -> None:
    """`holes` are worth pointing out: those that the label names, or else the line that is made or about to be."""
    end = after(graph.nodes[parent]["state"], line)
    holes = [end.rules.layout.names[hole] for hole in label.holes] or after(end, win_now(end) or ()).winning_line
    graph.add_node(node, state=end, title=label.title, sentence=label.sentence, holes=" ".join(holes), **facts)
    graph.add_edge(parent, node, moves=line, count=count)
