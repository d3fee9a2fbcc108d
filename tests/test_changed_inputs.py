"""Where a notebook invites the reader to change an input, what follows runs, and tells of the new result."""

import ast
import re

import nbformat
import pytest

from onelib import doubleup, oneup
from onelib.doubleup import studies
from onelib.homework.answers import answer_key
from tests.harness.kernels import ROOT


def cells_of(number):
    return nbformat.read(next(ROOT.glob(f"notebooks/{number}_*.ipynb")), as_version=4).cells


def run_cells(number, first, last, changes=(), names=None):
    """Run the code cells from the one that holds `first` to the one that holds `last`, with some text changed.

    Returns the notebook's names. Under "shown" is the value that each cell ends with.
    """
    sources = [cell.source for cell in cells_of(number) if cell.cell_type == "code"]
    start, end = (next(at for at, source in enumerate(sources) if mark in source) for mark in (first, last))
    sources = sources[start : end + 1]
    for old, new in dict(changes).items():
        assert any(old in source for source in sources), old
        sources = [source.replace(old, new) for source in sources]
    names = {**(names or {}), "shown": []}
    for source in sources:
        *lines, final = ast.parse(source).body
        exec(compile(ast.Module(lines if isinstance(final, ast.Expr) else [*lines, final], []), number, "exec"), names)
        if isinstance(final, ast.Expr):
            names["shown"].append(eval(ast.unparse(final), names))
    return names


def words(reveal):
    return reveal._repr_mimebundle_()["text/markdown"]


@pytest.fixture(scope="module")
def strategy():
    return run_cells("06", "seat_bet = ", "seat_bet = ", {"100_000": "2_000"})


GRID = '{"hand_size": [4, 5, 6, 7, 8, 9], "stacking": [True, False]}'


def swept(strategy, grid, games):
    changes = {GRID: grid, "50_000": str(games)}
    return run_cells("06", "size_bet = ", "# What the fresh seeds say", changes, strategy)


@pytest.mark.parametrize(
    ("grid", "games", "conclusion"),
    [
        ('{"hand_size": [3, 4, 5]}', 2_000, "That **cannot be told from"),
        ('{"hand_size": [2]}', 2_000, "`hand_size=2`, and the fresh seeds agree. That is **less fair than"),
    ],
)
def test_the_sweeps_conclusion_is_about_the_sizes_swept(strategy, grid, games, conclusion):
    told = words(swept(strategy, grid, games)["shown"][-1]).partition("The sweep chose")[2].partition("\n")[0]
    assert conclusion in told
    assert set(map(int, re.findall(r"hand_size=(\d)", told))) <= set(ast.literal_eval(grid)["hand_size"])


def test_our_own_sweep_settles_the_bet(strategy):
    names = swept(strategy, GRID, 50_000)
    assert "prefer `hand_size=6, stacking=True`. That is **fairer than" in words(names["shown"][-1])
    assert answer_key()["06 bet 3"].answer in (6, "6")


@pytest.mark.parametrize(
    "grid",
    [
        '{"stuck_draw": [1, 2, 3], "rainbow": [True, False]}',
        '{"players": [2, 3], "target": [None, 20]}',
        '{"bots": ["saver"], "deck": [doubleup.Rules().deck[::2]], "house_rule": [None, lambda a, b, after: after]}',
    ],
)
def test_other_options_can_be_swept(strategy, grid):
    names = swept(strategy, grid, 25)
    gaps = {name: studies.widest_gap(run).value for name, run in names["finalists"].items()}
    told = re.findall("`(.+?)`", words(names["shown"][-1]).partition("The sweep chose")[2])
    assert gaps[told[-1]] == min(gaps.values()) and "hand_size" not in told[-1]


def test_the_rules_of_thumb_say_how_many_played(strategy):
    bet = strategy["seat_bet"]
    changes = {"games=600, players=4": "games=5, players=2", "games=400, players=4": "games=5, players=3"}
    names = run_cells("06", "wild = dilemmas", "# The rules of thumb", changes, strategy | {"wild_bet": bet})
    rows = re.findall(r"(?s)>([a-z ]+)\?</th>.+?<td>(\d)</td>", words(names["shown"][-1]))
    assert dict(rows) == {"keep a wild": "2", "answer a stack": "3", "hold a symbol back": "2"}


@pytest.mark.parametrize("bot", ["expert", "greedy"])
def test_any_bot_can_fight_the_duel(strategy, bot):
    changes = {'= "random"': f'= "{bot}"', "10_000": "30", "20_000": "400"}
    names = run_cells("06", "luck_chart", "# What the experiments show", changes, strategy)
    assert f"The {bot} bot wins **{names['duel'].win_rate.figure}**" in names["shown"][-1].data


def test_the_probability_lesson_follows_another_table_and_deck():
    names = run_cells("05", "import Check", "from math import comb")
    table = 'simulate(1_600, players=6, rules=doubleup.Rules(deck=doubleup.Rules().deck[::2], stuck_draw=3), bots="'
    changes = {'simulate(20_000, players=4, bots="': table}
    names = run_cells("05", "run = doubleup.simulate", "# What the chart shows", changes, names)
    run, matches = names["run"], map(names["run"].match, range(20))
    assert names["exact"] == doubleup.opening_odds(run.rules).stuck != doubleup.opening_odds().stuck
    assert names["times_stuck"][:20].tolist() == [sum(move.kind == "flip" for move in m.moves) for m in matches]
    assert names["size"] == 1_600
    assert "Look at turn 7," in names["shown"][-1].data
    assert f"{float(doubleup.answer_odds(rules=run.rules)):.1%}" in names["shown"][-1].data


def test_bots_that_are_made_better_break_no_later_cell(capsys):
    changes = {
        "def shedder(view):": "def shedder(view, rng):",
        "games=1_000": "games=4",
        '[liner, "easy", "medium"], games=16': '[liner, "random"], games=2',
        "return matches[0]": "return (matches or list(view.legal_moves()))[0]",
        '"greedy"], seed=0': '"greedy"], games=4, seed=0',
    }
    run_cells("07", "def shedder", "report.position", changes)
    assert {"liner lost 0 games. This is game 0.", "hopeful did not break."} <= {*capsys.readouterr().out.splitlines()}


@pytest.mark.parametrize(
    ("mine", "players", "best_play"),
    [
        ("Rules(players=3)", 3, "not solved"),
        ('Rules(opening="ready", counter_max=1)', 2, "not solved"),
        ("ours", 2, "a draw"),
    ],
)
def test_a_cure_of_your_own_is_compared_with_ours_at_the_same_table(mine, players, best_play, capsys):
    names = run_cells("09", "import Rules", "def trial", {"quick=1_500, medium=400": "quick=20, medium=4"})
    names["ours"] = oneup.Rules(counter_rises="turn", counter_max=12)
    changes = {'Rules(counter_rises="turn", counter_max=11)': mine}
    assert f"With {players} players" in run_cells("09", "mine = ", "mine = ", changes, names)["shown"][-1].title
    assert capsys.readouterr().out.endswith(f"With best play: {best_play}\n")


def test_the_referees_examples_take_another_board_and_deck(capsys):
    deck = "R1 R2t O3c O4s Y5t Y6c G7s G8t B9c B10s P2t P3c W"
    changes = {"OwnComponents()": f'OwnComponents(board="*....*/..#.../....../*....*", deck="{deck}")', "10_000": "50"}
    names = run_cells("08", "box = ", "why_not", changes)
    assert len(names["run"].rules.deck) == 13
    assert "The same board: True\nThe same deck: True" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("number", "answers"),
    [
        ("03", [r"\b[bd][14]\b(?![-,] ?[a-e]\d)", "first seat has the edge", "hiding places", "best-played set-up"]),
        ("06", ["first seat beats", r"[Ss]ix cards", "hand_size=6", "pays to keep a wild"]),
        ("09", ["by deciding the game", "keeps a large edge"]),
    ],
)
def test_no_bet_is_answered_outside_a_cover(number, answers):
    parts = []
    for cell in cells_of(number):
        parts += [] if cell.metadata.get("jupyter", {}).get("source_hidden") else [cell.source]
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            parts.append(data.get("text/markdown") or data.get("text/plain") or output.text)
    in_sight = re.sub(r"<details>.*?</details>", "", "\n".join(parts), flags=re.DOTALL)
    assert [answer for answer in answers if re.search(answer, in_sight)] == []
