"""Notebooks 02, 05 and 07: the answer key, the folded answers and the prose are true."""

import ast
import re
from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations
from math import comb

import nbformat
import networkx as nx
import pytest

from onelib import doubleup, oneup, proportion, tournament
from onelib.doubleup import Rules, pressure, simulate
from onelib.doubleup.hidden import unseen_cards
from onelib.doubleup.odds import stuck_table
from onelib.homework.answers import answer_key
from onelib.homework.hand_search import HandSearch
from onelib.learn.progress import Progress, using
from onelib.widgets import Check, Predict
from tests.harness.kernels import ROOT
from tests.homework.test_keys import teachers_mark

EXERCISE = re.compile(r'Check\.exercise\("(.+?)"')


@cache
def cells_of(number):
    return nbformat.read(next(ROOT.glob(f"notebooks/{number}_*.ipynb")), as_version=4).cells


@cache
def lesson(number):
    """A notebook's names, once it has been run without showing anything."""
    names = {}
    for cell in cells_of(number):
        if cell.cell_type == "code":
            *lines, last = ast.parse(cell.source).body
            body = lines if isinstance(last, ast.Expr) else [*lines, last]
            exec(compile(ast.Module(body, []), number, "exec"), names)
    return names


@pytest.mark.parametrize("number", ["02", "05", "07"])
def test_each_exercise_starts_untried_and_its_folded_answer_passes(number):
    names, seen = dict(lesson(number)), set()
    for cell, answer in pairwise(cells_of(number)):
        for name in EXERCISE.findall(cell.source):
            check = cell.source.splitlines()[-1]
            assert eval(check, names).passed is None, name
            exec(re.search(r"```python(.+?)```", answer.source, re.DOTALL)[1], names)
            with using(Progress()):
                assert eval(check, names).passed is True and teachers_mark(), name
            for bold in re.findall(r"\*\*(.+?)\*\*", answer.source):
                assert answer_key()[name].passes(ast.literal_eval(bold)), name
            seen.add(name)
    assert seen == {name for name in answer_key() if name.startswith(f"{number} exercise")} - {"02 exercise 3"}


def in_plain_sight(number):
    """The words that a reader meets without opening a fold, pictures' titles included."""
    parts = [cell.source for cell in cells_of(number) if not cell.metadata.get("jupyter", {}).get("source_hidden")]
    for output in (output for cell in cells_of(number) for output in cell.get("outputs", [])):
        data = output.get("data", {})
        words = data.get("text/markdown") or data.get("text/plain") or output.text
        if words.startswith(("What can I do this turn?", "Why is this won?")):
            words = re.sub(r"\w\d-\w\d", "", words)  # these moves are in other positions than the exercise's
        parts.append(words)
    return re.sub(r"</summary>.*?</details>", "", "\n".join(parts), flags=re.DOTALL)


def test_no_answer_is_in_plain_sight():
    graphs, chances, stuck = lesson("02"), lesson("05"), float(lesson("05")["odds"].stuck)
    wins = [moves[-2] for moves in answer_key()["02 exercise 5"].any_of]
    giveaways = {
        "02": [graphs["holes"].size(), f"{graphs['in_graph'][6]:,}", len(graphs["state"].rules.layout.goals), *wins],
        "05": [f"{stuck:.1%}", f"{stuck:.2%}", f"{stuck:.4f}", chances["stuck_turns"].figure, "4/15", "is 1"],
    }
    for number, words in giveaways.items():
        assert [
            each for each in words if re.search(rf"(?<![\w.]){re.escape(str(each))}(?![\w/])", in_plain_sight(number))
        ] == []


def every_order(clicks=()):
    search = HandSearch(clicks)
    if search.is_done:
        return {tuple(search.taken)}
    return set().union(*(every_order((*clicks, hole)) for hole in search.unseen or search.queue[:1]))


def test_the_graph_lessons_key():
    key, names = answer_key(), lesson("02")
    state, best = names["state"], names["best"]
    paths = list(nx.all_simple_paths(best, (0, state.diagram), [node for node in best if node[0] == 4]))
    wins = {tuple(best.edges[edge]["move"] for edge in pairwise(path)) for path in paths}
    assert set(map(tuple, key["02 exercise 5"].any_of)) == wins
    assert set(map(tuple, key["02 exercise 3"].any_of)) == every_order()
    assert key["02 exercise 6"].answer == len(oneup.Rules(board="5x5").layout.lines)
    beginnings = {order[:made] for order in permutations(range(4)) for made in range(5)}
    assert key["02 exercise 2"].answer == [len(set(map(frozenset, beginnings))), len(beginnings)]
    for path in paths:  # every win moves a bearing that is not red
        assert any(old in "GPY" and new != old for old, new in zip(state.diagram, path[-1][1], strict=True))
    assert sum(names["in_graph"]) == len(oneup.move_graph(state, 6))
    assert (len(names["part"]), len(nx.dag_to_branching(names["part"]))) == (2 * 2 * 2, 1 + 3 + 3 * 2 + 3 * 2 * 1)


def test_each_bet_that_gives_its_answer_agrees_with_the_key():
    bets = [value for number in ("02", "05") for value in lesson(number).values() if isinstance(value, Predict)]
    settled = [bet for bet in bets if bet._best is not None]
    assert len(settled) == 8
    for bet in settled:
        bet.press("bet", str(bet._best))
        (kept,) = bet.progress.contents("bet").sections.values()
        assert answer_key()[kept["name"]].passes(kept["tries"][-1]), kept


def test_the_probability_lessons_key():
    key, names = answer_key(), lesson("05")
    odds, rule = doubleup.opening_odds(), "R7c"
    stuck = [hand for hand in names["tiny_hands"] if doubleup.position([hand, hand], rule).view().kinds() == ["flip"]]
    assert (len(stuck), len(names["tiny_hands"])) == (key["05 exercise 1"].answer, comb(6, 2))
    assert doubleup.stuck_odds(rule, rules=names["tiny"]) == Fraction(len(stuck), 15)
    assert key["05 exercise 3"].answer == round(float(doubleup.stuck_odds(1) / 8 / odds.stuck), 4)
    assert key["05 exercise 4"].answer == round(float(odds.stuck), 3)
    assert key["05 bet 2"].passes(str(round(100 * odds.stuck)))
    assert key["05 bet 4"].passes("about five times as often") and round(names["stuck_turns"].value / odds.stuck) == 5


def test_what_the_probability_lesson_says_of_the_deck():
    cards, hands = Rules().cards, lesson("05")["table"].hands
    plain = [card for card in cards if not card.is_wild]
    assert (len(cards), len(plain), sum(card.symbol == "circle" for card in cards) - 1) == (108, 96, 27)
    assert [sum(card.number == number for card in plain) for number in range(1, 11)] == [12] * 6 + [6] * 4
    red = [card.number for card in plain if card.color == "red"]
    assert (len(red), red.count(5)) == (16, 2)
    assert [doubleup.position([hand, hand], "R7c").view().kinds() for hand in hands] == [["flip"], ["sum"]]
    assert {card.number % 2 for card in hands[0]} == {0} and {2, 5} <= {card.number for card in hands[1]}

    table = stuck_table(8)
    assert sorted(table, key=lambda value: -table[value][5])[:4] == lesson("05")["hardest"][:4] == [1, 11, 3, 2]
    assert table[1][5] > 10 * table[11][5]
    assert all(row[size] > row[size + 1] for row in table.values() for size in range(1, 8))


def test_what_the_probability_lesson_says_of_your_own_hand():
    key, names = answer_key(), lesson("05")
    me, play, ahead = names["me"], names["all_three"], names["ahead"]
    for held, left, with_circle in (((), 15, 5), (("O2t", "G3t"), 6, 3)):
        hands = [hand for hand in map(str, names["tiny_hands"]) if not any(card in hand for card in held)]
        assert (len(hands), sum("B6c" in hand for hand in hands)) == (left, with_circle)
    odds = doubleup.odds_after(me, play)
    assert odds.next_answers == 1 - Fraction(comb(102 - 24, 5), comb(102, 5))
    assert proportion(names["count"], 2_000).covers(odds.comes_back) and odds == ahead[names["keep_one"]].odds
    assert key["05 bet 5"].passes(f"1 time in {round(1 / ahead[play].tail.value)}")
    fewer = doubleup.seen("G4c Y8c B7s P10t", "R7c", [5, 5, 5])
    assert doubleup.odds_after(fewer, "symbol G4c").comes_back > odds.comes_back
    assert doubleup.odds_after(doubleup.seen(me.hand, "R7c", [1, 5, 5]), play).next_answers == Fraction(24, 102)
    unseen = sorted(unseen_cards(me), key=lambda card: card.symbol != "circle")
    later = doubleup.seen(me.hand, "R7c", [4], discards=unseen[:9] + unseen[-11:])
    assert key["05 exercise 7"].answer == round(float(doubleup.odds_after(later, play).next_answers), 5)


def spike(run):
    cards = pressure.by_turn(run).sum(axis=1).loc[:16]
    return cards.idxmax(), cards.max() / cards.loc[10:].mean()


def test_what_the_probability_lesson_says_of_its_simulation():
    run = lesson("05")["run"]
    games, hands = run.games, run.hand_sizes.set_index("turn")["mean"]
    assert games.drawn_stack.sum() > games.drawn_stuck.sum() + games.drawn_double_up.sum()
    assert hands[1] - hands[10] > 1.5
    assert games.rainbow[pressure.cards_drawn(games) == 0].mean() > 0.5
    assert pressure.by_seat(run).mean(axis=0).argmax() == 0
    assert (lesson("05")["come_back"].seat == 0).mean() > 0.95
    assert proportion(games.opening_stuck.sum(), len(games)).covers(float(doubleup.opening_odds().stuck))
    each = [pressure.cards_drawn(simulate(5_000, players).games).mean() / players for players in (2, 4, 8, 12)]
    assert each == sorted(each, reverse=True)

    for players, seed in ((4, 0), (4, 1), (6, 0)):
        turn, height = spike(simulate(20_000, players, seed=seed))
        assert turn == players + 1
        assert height > 1.6
    assert spike(simulate(20_000, bots="random"))[1] < 1.25
    assert spike(simulate(20_000, rules=Rules(stacking=False)))[1] < 1.25


def test_what_the_bot_notebook_says():
    names, least = lesson("07"), answer_key()["07 exercise 2"].at_least
    assert proportion(least - 1, 60).low <= 0.5 < proportion(least, 60).low
    assert proportion(520, 1_000).covers(0.5) and not proportion(2_600, 5_000).covers(0.5)  # a gain of two points
    code = [line for cell in cells_of("07") if cell.cell_type == "code" for line in ast.parse(cell.source).body]
    lengths = {line.name: line.end_lineno - line.lineno + 1 for line in code if isinstance(line, ast.FunctionDef)}
    assert lengths["shedder"] == lengths["liner"] == 5
    assert Check.exercise("07 exercise 1", names["shedder"]).passed is False
    assert "IndexError" in repr(Check.exercise("07 exercise 1", names["hopeful"]))
    assert "ruling U5" in repr(Check.exercise("07 exercise 2", names["contrary"], names["liner"]))
    assert oneup.shortest_win(names["near_win"])
    for result, rule_of_thumb, weak in (("card_duels", "shedder", "random"), ("board_duels", "liner", "easy")):
        search, plain, worst = map(names[result].win_rate, ["monte_carlo", rule_of_thumb, weak])
        assert worst.high < search.low < plain.high and plain.low < search.high
    assert names["rates"][0].high < names["rates"][-1].low and names["rates"][-1].high < 0.6
    assert names["against_random"].win_rate("learner").low > 0.7
    learner, *others = map(names["league"].win_rate, ["learner", "greedy", "liner"])
    assert all(learner.high < other.low for other in others) and list(oneup.bots.BOTS)[:2] == ["random", "greedy"]


@pytest.mark.parametrize(("game", "games"), [(doubleup, 40), (oneup, 8)])
def test_the_monte_carlo_search_beats_random_play(game, games):
    assert tournament(game, [lesson("07")["monte_carlo"], "random"], games, seed=7).win_rate("monte_carlo").low > 0.5


SEARCH = """
def search(start, neighbours):
    routes, queue = {start: [start]}, [start]
    while queue:
        node = queue.pop(0)
        for other in neighbours(node):
            if other not in routes:
                routes[other] = routes[node] + [other]
                queue.append(other)
    return routes
"""


@pytest.mark.parametrize(
    ("right", "slip", "told"),
    [
        ("pop(0)", "pop()", "front of the queue"),
        ("queue.pop(0)", "queue[0]", "never ends"),
        ("other not in routes", "True", "never ends"),
        ("queue.append(other)", "pass", "never reaches"),
        ("routes[node] + [other]", "[node, other]", "each hole on the way"),
        ("routes[node] + [other]", "routes[node].append(other)", "It raised"),
        ("neighbours(node)", "neighbours[node]", "TypeError in search, line 6"),
        ("return routes", "print(routes)", "dictionary of routes"),
    ],
)
def test_a_slip_in_the_search_is_named(right, slip, told):
    exec(SEARCH.replace(right, slip), names := {})
    check = Check.exercise("02 exercise 4", names["search"])
    assert check.passed is False and told in repr(check)


@pytest.mark.parametrize(
    ("answer", "told"),
    [(["b1-a1"], "has not won"), (["b1-b2"], "b2"), ("c3-c2", "list of boards"), ([oneup.start()], "begins with")],
)
def test_a_route_that_does_not_win_is_told_why(answer, told):
    assert told in repr(Check.exercise("02 exercise 5", answer, lesson("02")["state"]))


@pytest.mark.parametrize(
    ("function", "told"),
    [(lambda games: 53, "from 0 to 1"), (lambda games: 0.0169821, "not a count"), (lambda games: 0, "different seed")],
)
def test_a_slip_in_the_simulation_is_named(function, told):
    assert told in repr(Check.exercise("05 exercise 4", function))


@pytest.mark.parametrize("number", ["02", "05"])
def test_the_teachers_page_has_the_lessons_timings_and_answers(number):
    sections = (ROOT / "docs/teaching.md").read_text(encoding="utf-8").split("\n## ")
    (section,) = (text for text in sections if f"notebook {number}" in text.partition("\n")[0])
    prose = "\n".join(cell.source for cell in cells_of(number) if cell.cell_type == "markdown")
    plan = re.findall(r"^\| (\d\. .+?) \| (\d+) \|", section, re.MULTILINE)
    assert plan == re.findall(r"^## (.+) \((\d+) minutes\)$", prose, re.MULTILINE)
    assert sum(int(minutes) for _, minutes in plan) == 45
    answers = re.findall(r"(Bet|Exercise) (\d): [^|;*]*\*\*(.+?)\*\*", section)
    assert len(answers) >= 9
    for kind, count, answer in answers:
        key = answer_key()[f"{number} {kind.lower()} {count}"]
        assert key.passes(answer if kind == "Bet" else ast.literal_eval(answer)), (kind, count)
