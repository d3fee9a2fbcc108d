"""A test for each ruling of ONE UP, the move counts, and properties over random options."""

import pickle
from itertools import combinations, product

import pytest
from hypothesis import given

from onelib import IllegalMove, Match, NotationError, oneup
from onelib.oneup import Rules, placing, position, start
from onelib.oneup.engine.notation import GOES_FIRST, SWAP
from tests.oneup.random_play import any_match

OPENING = ".GRG./PYPYP/RGRGR/.YPY."
RED_NEARLY = "RRR.R/GPYGP/YGPYG/.PY.."


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    assert str(caught.value).endswith(".")
    return caught.value


def after(state, moves):
    return Match(state, moves.split()).state


def sequences(state, length):
    moves = state.legal_moves()
    return len(moves) if length == 1 else sum(sequences(state.play(move), length - 1) for move in moves)


@pytest.mark.parametrize(
    ("advanced", "counts"), [(False, [8, 64, 552, 5020, 47316]), (True, [8, 88, 1008, 11888, 141168])]
)
def test_move_sequences_by_length(advanced, counts):
    state = position(OPENING, Rules(advanced=advanced))
    assert [sequences(state, length) for length in range(1, 6)] == counts


def test_u1_the_board_is_four_by_five_with_corner_access():
    board = Rules().layout
    assert start().diagram == "...../...../...../....."
    assert {board.names[hole] for hole in board.access} == {"a1", "e1", "a4", "e4"}
    assert refusal(position(OPENING), "e2-f2").ruling == "U1"


def test_u2_colours_go_by_seat_and_the_rest_belong_to_no_one():
    rules = Rules(players=3, colors="ypgr")
    assert [rules.owner(color) for color in "YPGR"] == [0, 1, 2, None]
    assert after(start(rules), "b1 c1 d1 b4").diagram == ".Y.../...../...../.YPG."


@pytest.mark.parametrize(("move", "culprits"), [("a1", ("a1",)), ("d1", ("d1",)), ("c2", ("b1",)), ("b1-a1", ("b1",))])
def test_u3_refused_placements(move, culprits):
    error = refusal(after(start(), "b1 d1"), move)
    assert (error.ruling, error.culprits) == ("U3", culprits)


def test_u3_touching_is_allowed_only_when_every_free_hole_touches():
    assert " ".join(map(str, placing(".G.G./.R.R./...../.RG..").legal_moves())) == "d1"
    forced = placing(".G.G./.R.R./...../.GR..")
    assert " ".join(map(str, forced.legal_moves())) == "c4 a3 c3 e3 a2 b2 c2 d2 e2 d1"


def test_u3_a_forced_placement_can_win():
    won = after(start(Rules(players=4)), "c1 c4 e2 c3 a3 b1 a2 e3 d4 d1 b4 b3 d2 b2 c2 d3")
    assert (won.winner, won.winning_line) == (3, ("b3", "c3", "d3", "e3"))


def test_u3_neutral_bearings_go_in_last_and_as_far_apart_as_they_can():
    board = Rules().layout

    def alike_pairs(holes):
        return sum(second in board.touching[first] for first, second in combinations(holes, 2))

    for placements in ("b1 c1 d1 a2 b4 c4 d4 e2", "c4 b4 a2 d4 c2 b2 e2 d2"):
        state = after(start(), placements)
        purple, yellow = ([hole for hole in board.holes if state.cells[hole] == color] for color in "PY")
        free = {*purple, *yellow}
        fewest = min(alike_pairs(some) + alike_pairs(free - set(some)) for some in combinations(free, 4))
        assert alike_pairs(purple) + alike_pairs(yellow) == fewest
        assert (state.is_placing, state.to_move, state.counter, state.moves_left) == (False, 0, 1, 1)


def test_u4_any_bearing_moves_one_step():
    assert position(OPENING).play("b1-a1").diagram == ".GRG./PYPYP/RGRGR/Y.PY."


@pytest.mark.parametrize(
    ("move", "words"),
    [("b2-a1", "diagonal"), ("c1-a1", "more than one"), ("b1-c1", "purple"), ("a1-b1", "no bearing"), ("a1", "placed")],
)
def test_u4_refused_steps(move, words):
    error = refusal(position(OPENING), move)
    assert error.ruling == "U4"
    assert words in str(error)


def test_u5_the_last_step_is_barred_between_turns_and_within_one():
    assert refusal(position(OPENING).play("b1-a1"), "a1-b1").ruling == "U5"
    assert refusal(position(OPENING, counter=3).play("b1-a1"), "a1-b1").ruling == "U5"
    assert after(position(OPENING, counter=3), "b1-a1 d1-e1 a1-b1").to_move == 1


def test_u5_reversal_own_frees_only_the_players_own_turn():
    state = after(position(OPENING, Rules(reversal="own"), counter=2), "b1-a1 a1-b1")
    assert state.diagram == OPENING
    assert refusal(state, "b1-a1").ruling == "U5"


def test_u6_the_counter_rises_after_everyone_has_had_a_turn():
    match = Match(position(OPENING), ["b1-a1", "d1-e1", "b4-a4", "d4-e4", "a1-b1", "e1-d1"])
    assert [(s.to_move, s.counter, s.moves_left) for s in match.states] == [
        *((0, 1, 1), (1, 1, 1), (0, 2, 2), (0, 2, 1), (1, 2, 2), (1, 2, 1), (0, 3, 3))
    ]


@pytest.mark.parametrize(("counter_max", "counter", "following"), [(10, 10, 10), (None, 10, 11), (1, 1, 1), (3, 2, 3)])
def test_u6_where_the_counter_stops(counter_max, counter, following):
    state = position(OPENING, Rules(counter_max=counter_max), counter, to_move=1, moves_left=1)
    assert state.play("b1-a1").counter == following


@pytest.mark.parametrize(
    ("diagram", "move", "line"),
    [
        (RED_NEARLY, "e4-d4", "a4 b4 c4 d4"),
        ("RG.P./RYGPY/RGPYG/.RPY.", "b1-a1", "a4 a3 a2 a1"),
        ("RG.P./GRYPY/PGRYG/.YP.R", "e1-d1", "a4 b3 c2 d1"),
        ("RG.PR/GPYPY/PGYYG/R..R.", "d1-e1", "a4 e4 a1 e1"),
    ],
)
def test_u7_rows_columns_diagonals_and_corners_win_at_once(diagram, move, line):
    won = position(diagram, counter=5).play(move)
    assert (won.winner, won.is_over, won.winning_line, won.legal_moves()) == (0, True, tuple(line.split()), [])
    assert refusal(won, "b2-b1").ruling == "U7"


def test_u7_four_in_a_row_with_a_gap_is_no_line():
    assert not position(RED_NEARLY).is_over
    assert len(Rules().layout.lines) == 17


def test_u8_the_owner_wins_whoever_moved_and_neutral_colours_win_nothing():
    assert position(RED_NEARLY, to_move=1).play("e4-d4").winner == 0
    assert not position(RED_NEARLY, Rules(colors="GPRY")).play("e4-d4").is_over
    assert position(RED_NEARLY, Rules(players=3, colors="GPRY")).play("e4-d4").winner == 2


def test_u9_jumps_between_access_squares_need_advanced_play_and_obey_u5():
    assert refusal(position(OPENING).play("b1-a1"), "a1-e4").ruling == "U9"
    jumped = after(position(OPENING, Rules(advanced=True)), "b1-a1 a1-e4")
    assert jumped.at("e4") == "Y"
    assert refusal(jumped, "e4-a1").ruling == "U5"


@pytest.mark.parametrize(
    "typed",
    [
        "B1-A1",
        "b1a1",
        "b1 a1",
        "b1->a1",
        "b1 - > a1",
        "b1–a1",
        " b1 - a1\n",
        "b1, a1",
        "b1 → a1",
        "b1 to a1",
        "B 1 A 1",
    ],
)
def test_moves_are_read_as_people_type_them(typed):
    assert position(OPENING).play(typed) == position(OPENING).play("b1-a1")


@pytest.mark.parametrize(
    "typed", [OPENING.lower(), "\n  . G R G .\r\n  P Y P Y P\n  R G R G R\n  . Y P Y .\n", ".GRG. PYPYP RGRGR .YPY."]
)
def test_diagrams_are_read_as_people_type_them(typed):
    assert position(typed) == position(OPENING)


@pytest.mark.parametrize(
    ("typed", "words"), [("", "Cannot read"), ("b1-a1-a2", "one step"), ("1b", "'1b'"), (7, "text")]
)
def test_unreadable_moves(typed, words):
    with pytest.raises(NotationError, match=words):
        position(OPENING).play(typed)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 5}, "players"),
        ({"players": 2.0}, "players"),
        ({"colors": "RRGP"}, "colors"),
        ({"reversal": "always"}, "reversal"),
        ({"counter_max": 0}, "counter_max"),
        ({"advanced": "no"}, "advanced"),
        ({"board": "4x4"}, "no room"),
        ({"board": "7x7"}, "too big"),
        ({"board": "round"}, "board"),
    ],
)
def test_impossible_options_are_refused_by_name(options, words):
    with pytest.raises(ValueError, match=words):
        Rules(**options)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"diagram": OPENING.replace("R", "G", 1)}, "3 red bearings"),
        ({"diagram": OPENING[:-6]}, "3 rows"),
        ({"diagram": OPENING + "."}, "Row 4"),
        ({"diagram": OPENING.replace("R", "B")}, "'B'"),
        ({"diagram": "RRRR./GGGG./PYPY./YPYP."}, "red and green"),
        ({"counter": 11}, "counter"),
        ({"to_move": 2}, "to_move"),
        ({"moves_left": 2}, "moves_left"),
        ({"last_move": "b1-a1"}, "last_move"),
        ({"rules": "advanced"}, "rules"),
    ],
)
def test_impossible_positions_are_refused_by_name(arguments, words):
    with pytest.raises(ValueError, match=words):
        position(**{"diagram": OPENING} | arguments)


@given(any_match())
def test_no_bearing_is_lost_or_doubled(match):
    for made, state in enumerate(match.states):
        played = match.start.placed + sum(not move.is_call for move in match.moves[:made])
        counts = [state.cells.count(color) for color in "RGPY"]
        assert counts == [4] * 4 if played >= 4 * state.players else sum(counts) == played


@given(any_match())
def test_play_accepts_exactly_what_legal_moves_offers(match):
    state, accepted = match.state, []
    names = list(state.rules.layout.index)
    calls = [SWAP, *GOES_FIRST.values()]
    for move in (*calls, *(oneup.Move(source, target) for source, target in product([None, *names], names))):
        try:
            state.play(move)
        except IllegalMove:
            continue
        accepted.append(str(move))
    assert sorted(accepted) == sorted(map(str, state.legal_moves()))
    assert bool(accepted) != state.is_over


@given(any_match())
def test_notation_round_trips_and_states_are_values(match):
    again = Match(match.start, [str(move).upper() for move in match.moves]).state
    assert again == match.state == pickle.loads(pickle.dumps(again))
    assert hash(again) == hash(match.state)
    if again.has_all_bearings:
        assert position(again.diagram, again.rules).cells == again.cells
    with pytest.raises(AttributeError):
        again.counter = 9
