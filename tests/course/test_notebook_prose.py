"""The figures that notebooks 01, 04 and 08 give in words are those of the engines and the courses."""

import nbformat
import pytest

from onelib import IllegalMove, doubleup, oneup
from onelib.doubleup.engine.cards import DEFAULT_DECK
from tests.course.exercises import BY_GAME, CHAPTERS, EXERCISES
from tests.harness.kernels import ROOT

WORDS = ["no", "one", "two", "three", "four", "five", "six"]
BOARD, CARDS = oneup.Rules(), doubleup.Rules()


def cells(number, kind):
    notebook = nbformat.read(next((ROOT / "notebooks").glob(f"{number}*.ipynb")), as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


@pytest.mark.parametrize(
    ("number", "claim"),
    [
        ("01", f"After {len(BY_GAME['oneup'])} short exercises"),
        ("01", f"The {BOARD.layout.height} by {BOARD.layout.width} board"),
        ("01", f"it stops at {BOARD.counter_max}."),
        ("01", f"All {sum(map(str.isalpha, EXERCISES['row'].state.cells))} bearings"),
        ("04", f"the {sum(len(chapter.tasks) for chapter in CHAPTERS['doubleup'][:5])} short exercises"),
        ("04", f"starts with {WORDS[CARDS.hand_size]} cards"),
        ("04", f"as the new rule, draw {WORDS[CARDS.stuck_draw]}"),
        ("04", f"a thrown wild costs you {WORDS[CARDS.double_up_draw]}"),
        ("04", f"all {WORDS[len({card.color for card in DEFAULT_DECK if not card.wild})]} colours"),
        ("04", f"The first to {EXERCISES['target'].state.rules.target} points"),
        ("08", f"our {BOARD.layout.height} x {BOARD.layout.width} board"),
    ],
)
def test_a_figure_in_the_prose_is_the_real_one(number, claim):
    assert claim in " ".join(cells(number, "markdown"))


def defined(number, name):
    """What the notebook's one-line definition of `name` gives."""
    [line] = (line for cell in cells(number, "code") for line in cell.splitlines() if line.startswith(f"{name} = "))
    return eval(line.partition(" = ")[2], {"oneup": oneup})


def test_the_position_of_notebook_01_is_from_chapter_2_and_is_won_in_two():
    state = defined("01", "state")
    assert state in [exercise.state for exercise in CHAPTERS["oneup"][1].tasks]
    assert len(oneup.shortest_win(state)) == state.moves_left == 2


def test_the_step_back_of_notebook_08_is_refused_by_our_reading():
    with pytest.raises(IllegalMove) as refusal:
        defined("08", "mid_turn").play("a1-b1")
    assert (refusal.value.ruling, refusal.value.is_our_reading) == ("U5", True)
