"""Boards and positions as people draw them, and as they arrive through a chat or a mail."""

import textwrap

import pytest

from onelib import Match, oneup, records
from onelib.oneup import Rules
from tests.oneup.random_play import NOTCHED


def lines(rows, pattern="{}", between="\n"):
    return between.join(pattern.format(row) for row in rows)


def grid(rows):
    rule = "+---" * len(rows[0]) + "+"
    return lines([rule, *(f"| {' | '.join(row.replace('#', ' '))} |\n{rule}" for row in rows)])


def labelled(rows):
    letters = "  " + " ".join("abcdefgh"[: len(rows[0])])
    return lines([letters, *(f"{len(rows) - at} {' '.join(row)}" for at, row in enumerate(rows)), letters])


AS_DRAWN = {
    "ruled above and below": lambda rows: lines(["-" * len(rows[0]), *rows, "-" * len(rows[0])]),
    "ruled, on one line": lambda rows: "/".join(["_" * len(rows[0]), *rows, "==="]),
    "boxed": lambda rows: f"+-----+\n{lines(rows, '|{}|')}\n+-----+",
    "box drawing": lambda rows: f"┌───┐\n{lines(rows, '│ {} │')}\n└───┘",
    "a grid": grid,
    "labelled": labelled,
    "a numbered list": lambda rows: lines(f"{at}. {row}" for at, row in enumerate(rows, 1)),
    "fenced": lambda rows: f"```text\n{lines(rows)}\n```",
    "fenced tightly": lambda rows: f"```{lines(rows)}```",
    "in a mail": lambda rows: f"Hi Bob,\n\n**My board** of 3/4/26, ok...\n{lines(rows)}\n* = access\n-- \nGreg",
    "after a colon": lambda rows: f"Here it is: {lines(rows)}",
    "from a spreadsheet": lambda rows: lines(map(",".join, rows)),
    "in a reply": lambda rows: "Anna wrote:\n" + lines(rows, "> > {}", "\r\n>\r\n"),
    "in a sentence": lambda rows: f"Try “{'/'.join(rows)}”, and tell me",
    "run together": lambda rows: f"Mine is {' '.join(rows)} thanks",
    "wrapped": lambda rows: textwrap.fill("/".join(rows), 9),
    "autocorrected": lambda rows: lines(rows).replace("...", "…").replace("*", "\\*"),
    "a list in Python": lambda rows: f"[\n{lines(rows, '  {!r},')}\n]",
}


@pytest.mark.parametrize("way", AS_DRAWN)
@pytest.mark.parametrize("board", ["4x5", "4x4-outside", NOTCHED])
def test_a_board_is_read_however_it_is_drawn(way, board):
    assert Rules(board=AS_DRAWN[way](Rules(board=board).layout.rows)).board == board


@pytest.mark.parametrize("way", AS_DRAWN)
def test_so_is_a_position(way):
    diagram = ".GRG./PYPYP/RGRGR/.YPY."
    assert oneup.position(AS_DRAWN[way](diagram.split("/"))).diagram == diagram


def test_a_wall_round_a_board_is_no_part_of_it():
    assert Rules(board="#######\n#*...*#\n#.....#\n#.....#\n#*...*#\n#######") == Rules()
    assert Rules(board="```\n5 x 5\n```") == Rules(board="5x5")


def test_a_stored_board_keeps_its_margin_and_so_the_names_of_its_holes():
    match = Match(oneup.start(Rules(board="*...*/...../...../*...*/#####")), ["b5"])
    assert records.loads(records.dumps(match)).state == match.state


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("..x..\n*...*\n.....\n.....\n*...*", "Row 1 .*'x'"),
        ("*...*\n.....\n.....\n*...*\n..x.", "Row 5 .*'x'"),
        ("*...*\n.....\n.....\n*...*\nxxxxx", "Row 5 .*'x'"),
        ("*...*\n.....\n.....\n*...*\n..... the last row", "Row 5 .*'t'"),
        ("*...*\n.....\n.....\n*...*\n  .", "Row 5 .*1 cell"),
        ("*...*\n.....\nand then\n.....\n*...*", "Row 3"),
        ("*...*\n.....\n.....\n*...*\n\n" * 2, "four access squares.*has 8"),
    ],
)
def test_what_may_be_a_row_is_never_dropped(drawing, words):
    with pytest.raises(ValueError, match=words):
        Rules(board=drawing)
