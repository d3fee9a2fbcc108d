"""What notebooks 05 to 07 say in fixed words is true, and their printed answers pass their own checks."""

import ast
import re
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest

from onelib import doubleup
from onelib.doubleup import Rules, alternatives, dilemmas, pressure, simulate, studies
from onelib.doubleup.odds import stuck_table

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def cells_of(number):
    return nbformat.read(next(NOTEBOOKS.glob(f"{number}_*.ipynb")), as_version=4).cells


def run_cell(source, names):
    """Run a cell, and return the value of its last line."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    return eval(ast.unparse(last), names)


def exercises(number):
    """Each exercise's variable, the cell that checks it, and the text of its answer."""
    cells = cells_of(number)
    for blank, check, answer in zip(cells, cells[1:], cells[2:], strict=False):
        if check.source.startswith("# Check exercise"):
            yield re.search(r"(\w+) = \.\.\.", blank.source)[1], check.source, answer.source.partition("</summary>")[2]


@pytest.fixture(scope="module")
def lesson():
    """The names in notebook 05, which is run without showing anything."""
    names = {}
    for cell in cells_of("05"):
        if cell.cell_type == "code":
            *lines, last = ast.parse(cell.source).body
            exec(compile(ast.Module(lines if isinstance(last, ast.Expr) else [*lines, last], []), "05", "exec"), names)
    return names


def test_the_lessons_answers_pass_their_checks_and_others_do_not(lesson):
    found = list(exercises("05"))
    assert len(found) == 4
    for variable, check, answer in found:
        worked = re.match(r"\s*`(.+?)`, which is about ([\d.]+\d)", answer)
        assert worked or answer.split()[0] == "Four."
        values = [eval(worked[1], lesson), float(worked[2])] if worked else [4]
        assert not worked or f"{float(values[0]):.{len(worked[2]) - 2}f}" == worked[2]
        assert [run_cell(check, lesson | {variable: value}).passed for value in values] == [True] * len(values)
        assert run_cell(check, lesson | {variable: values[0] * 1.1}).passed is False


def test_the_counting_half_of_the_lesson(lesson):
    hands, cards = lesson["table"].hands, Rules().cards
    assert [doubleup.position([hand, hand], "R7c").view().kinds() for hand in hands] == [["flip"], ["sum"]]
    assert {card.number % 2 for card in hands[0]} == {0}
    assert {2, 5} <= {card.number for card in hands[1]}
    assert all(card in cards for hand in hands for card in hand)
    assert (len(cards), sum(card.is_wild for card in cards), sum(card.number == 1 for card in cards)) == (108, 12, 12)
    assert Fraction(len(lesson["useless"]), 107) == doubleup.stuck_odds("R7c", 1)
    table = stuck_table(8)
    for size in range(1, 9):
        assert max(table, key=lambda value: table[value][size]) == 1
    assert all(row[size] > row[size + 1] for row in table.values() for size in range(1, 8))


def spike(run):
    cards = pressure.by_turn(run).sum(axis=1).loc[:16]
    return cards.idxmax(), cards.max() / cards.loc[10:].mean()


def test_the_simulated_half_of_the_lesson(lesson):
    run = lesson["run"]
    games, hands = run.games, run.hand_sizes.set_index("turn")["mean"]
    assert games.drawn_stack.sum() > games.drawn_stuck.sum() + games.drawn_double_up.sum()
    assert hands[1] - hands[10] > 1.5
    assert abs(hands[10] - hands[25]) < 0.3
    assert games.rainbow[pressure.cards_drawn(games) == 0].mean() > 0.5
    assert pressure.by_seat(run).mean(axis=0).argmax() == 0
    assert (lesson["fifth"].seat == 0).mean() > 0.95
    each = [pressure.cards_drawn(simulate(5_000, players).games).mean() / players for players in (2, 4, 8, 12)]
    assert each == sorted(each, reverse=True)

    for players, seed in ((4, 0), (4, 1), (6, 0)):
        turn, height = spike(simulate(20_000, players, seed=seed))
        assert turn == players + 1
        assert height > 1.6
    assert spike(simulate(20_000, bots="random"))[1] < 1.25
    assert spike(simulate(20_000, rules=Rules(stacking=False)))[1] < 1.25


def test_what_the_strategy_notebook_says_of_seats_and_guesses():
    gaps = {players: studies.seat_gap(simulate(40_000, players, seed=1)) for players in (2, 3, 4, 6, 8)}
    assert -0.02 < gaps[2].low < gaps.pop(2).high < 0.02
    assert {gap.side_of(0) for gap in gaps.values()} == {1}
    assert len(alternatives.DECKS) == 6
    assert simulate(2_000, rules=Rules(may_pass=True)).games.equals(simulate(2_000).games)


def test_holding_a_symbol_back_pays_with_two_players_but_not_with_four():
    for players, side in ((2, 1), (4, -1)):
        assert dilemmas.weigh("hold a symbol back", 600, players=players).gains["answering a stack"].side_of(0) == side
    weighings = [cell.source for cell in cells_of("06") if "dilemmas.weigh(" in cell.source]
    assert ["players=4, seed=0" in source for source in weighings] == [True] * 3


def test_the_bots_are_five_lines_and_the_answers_pass_their_checks():
    names = {}
    for cell in (cell for cell in cells_of("07") if cell.cell_type == "code"):
        for line in ast.parse(cell.source).body:
            if isinstance(line, ast.Import | ast.ImportFrom | ast.FunctionDef):
                exec(ast.unparse(line), names)
            if getattr(line, "name", "") in ("shedder", "liner"):
                assert line.end_lineno - line.lineno + 1 == 5
    for (variable, check, answer), wrong in zip(exercises("07"), ("hopeful", "contrary"), strict=True):
        assert run_cell(check, names | {variable: names[wrong]}).passed is False
        exec(re.search(r"```python(.+?)```", answer, re.DOTALL)[1], names)
        assert run_cell(check, names).passed is True
