import pytest
from hypothesis import given

from onelib import oneup
from onelib.oneup import Rules
from tests.oneup.random_play import NOTCHED, any_rules


@pytest.mark.parametrize(
    ("name", "holes", "lines", "symmetries"),
    [("4x5", 20, 17, 4), ("5x4", 20, 17, 4), ("4x4-outside", 20, 10, 8), ("5x5", 25, 28, 8), ("6x6", 36, 54, 8)],
)
def test_named_boards(name, holes, lines, symmetries):
    board = Rules(board=name).layout
    assert (len(board.holes), len(board.lines), len(board.symmetries)) == (holes, lines, symmetries)


@pytest.mark.parametrize("drawing", ["4x4-outside", "*....*/#....#/#....#/*....*"])
def test_an_outside_access_square_adjoins_one_corner_and_is_in_no_line(drawing):
    board = Rules(board=drawing).layout
    assert len(board.lines) == 10
    assert not {hole for line in board.lines for hole in line} & set(board.access)
    corners = [hole for hole in board.ordinary if len(set(board.neighbors[hole]) - set(board.access)) == 2]
    assert [board.neighbors[square] for square in board.access] == [(corner,) for corner in corners]


@pytest.mark.parametrize("typed", ["4 X 5", "4×5", "*...*/...../...../*...*", "A o o o A\nooooo\nooooo\nAoooA\n"])
def test_equal_boards_make_equal_rules(typed):
    assert Rules(board=typed) == Rules()


def test_a_missing_hole_breaks_lines_and_steps():
    board = Rules(board=NOTCHED).layout
    assert "c3" not in board.index
    assert [board.names[hole] for hole in board.neighbors[board.index["b3"]]] == ["b4", "a3", "b2"]
    assert not any(board.names[line[0]][1] == board.names[line[3]][1] == "3" for line in board.lines)
    assert oneup.start(Rules(board=NOTCHED)).diagram == NOTCHED.replace("*", ".")


@given(any_rules)
def test_symmetries_keep_steps_and_goals(rules):
    steps = {(hole, near) for hole in rules.steps for near in rules.steps[hole]}
    for image in rules.layout.symmetries:
        assert {(image[hole], image[near]) for hole, near in steps} == steps
        assert {tuple(sorted(image[hole] for hole in goal)) for goal in rules.layout.goals} == set(rules.layout.goals)


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("*...*/..?../...../*...*", "Row 2 .* '\\?'"),
        ("*...*/...../..../*...*", "Row 3 .*'....'"),
        ("*...*/...../...../*....", "four access squares"),
        ("*...*/..#../...../*...*", "has 15"),
        ("*..#..*/...#.../...#.../*..#..*", "one piece"),
        ("*.......*/........./*.......*", "limit is 8"),
        ("*.....*" + "/......." * 4 + "/*.....*", "limit is 40"),
        ("....#*/....#*/.....*/....#*", "no move"),
        ("." * 20_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_drawings_are_refused_with_the_cause(drawing, words):
    with pytest.raises(ValueError, match=words):
        Rules(board=drawing)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_read_board(tmp_path, encoding):
    (tmp_path / "board.txt").write_bytes(NOTCHED.replace("/", "\r\n").encode(encoding))
    assert oneup.read_board(tmp_path / "board.txt") == NOTCHED
