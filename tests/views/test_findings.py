import pytest
from hypothesis import given, settings

from onelib import doubleup, oneup
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.views.doubleup import findings as doubleup_findings
from onelib.views.oneup import findings as oneup_findings
from tests.doubleup import random_play as doubleup_play
from tests.oneup import random_play as oneup_play

NAMES = [f"P{seat}" for seat in range(12)]
START = ".GRG./PYPYP/RGRGR/.YPY."
RED_NEARLY = "RRR../GPYRG/PYGPY/.GPY."
PURPLE_NEARLY = "PPP../GRYPG/RYGRY/.GRY."


def told(findings):
    return " | ".join(f"{ruling.id} {text}" for ruling, text in findings)


@pytest.mark.parametrize(
    ("state", "move", "wanted"),
    [
        (
            oneup.position(START, counter=2),
            "b1-a1",
            "U6 Red must go on, with 1 move left. | U5 The next move may not be a1-b1",
        ),
        (oneup.position(START), "b1-a1", "counter stays at 1. Green is next, with 1 move."),
        (oneup.position(START, to_move=1), "b1-a1", "counter rises to 2. Red is next, with 2 moves."),
        (oneup.position(RED_NEARLY), "d3-d4", "U7 Red wins, on a4, b4, c4 and d4."),
        (oneup.position(RED_NEARLY, to_move=1), "d3-d4", "U8 The win goes to the colour's owner, although green"),
        (oneup.position(PURPLE_NEARLY), "d3-d4", "U8 The purple bearings are lined up, but they belong to no one"),
        (oneup.position(RED_NEARLY, oneup.Rules(advanced=True)), "a4-e1", "U9 Red jumped"),
        (oneup.start(), "b1", "U3 Green places next."),
        (oneup.placing(".GRG./...../RGR.R/....."), "d2", "U6 The set-up is over."),
    ],
)
def test_what_a_oneup_move_leads_to(state, move, wanted):
    assert wanted in told(oneup_findings.findings(state, state.check(move)))


def test_oneup_moves_that_end_the_game_are_set_apart():
    mine, rivals = (oneup_findings.plays(oneup.position(RED_NEARLY, to_move=seat))[0] for seat in (0, 1))
    assert (mine.title, mine.examples) == ("Wins at once", ("d3-d4",))
    assert (rivals.title, rivals.examples) == ("Completes a rival's line", ("d3-d4",))


@settings(max_examples=20)
@given(oneup_play.any_match())
def test_oneup_lists_exactly_the_legal_moves_and_explains_each(match):
    state = match.state
    listed = [move for group in oneup_findings.plays(state) for move in group.examples]
    assert sorted(listed) == sorted(map(str, state.legal_moves()))
    assert all(len(oneup_findings.findings(state, move)) >= 2 for move in state.legal_moves())


SCORING = {"rules": doubleup.Rules(target=20)}
FULL = "O5t P9c G2c"


@pytest.mark.parametrize(
    ("hands", "rule", "more", "moves", "wanted"),
    [
        (["R3c B2t B4t", FULL], "R7c", {}, ["color R3c"], "D5 The symbols match too"),
        (["R3s B2t B4t", FULL], "B1 R7c", {}, ["color R3s"], "D11 The rule is now 13"),
        (
            ["G3c B2t B4t", FULL],
            "R7c",
            {"stack": 2},
            ["symbol G3c"],
            "D14 The stack is now 3. | D14 P1 plays next, facing",
        ),
        (["B2t", FULL], "R7c", {"stack": 2, "deck": "G1"}, ["draw"], "D20 That is short of the 2 owed"),
        (["R3s", FULL], "R7c", {}, ["color R3s"], "D18 P0 has no cards left, and wins."),
        (["O2t Y2t G2t B2t P2t", FULL], "R7c", {}, ["rainbow"], "D10 P0 wins at once."),
        (["R3s B2t", FULL], "R7c", {}, ["color R3s"], "D15 P0 is down to one card, but nobody else holds a wild"),
        (["R3s B2t", "W G1"], "R7c", {}, ["color R3s"], "P1 holds a wild, and may throw it or pass."),
        (["R3s B2t", "W G1"], "R7c", {}, ["color R3s", "pass"], "D15 Nobody is left to throw a wild. P1 plays next."),
        (
            ["R3s B2t", "W G1"],
            "R7c",
            {"deck": FULL},
            ["color R3s", "double-up W=G4"],
            "draws 2 cards. | D17 P0 plays next.",
        ),
        (["G10c B2t", "W G1"], "R7c", {}, ["symbol G10c", "double-up W=G1"], "discarded. | D16 The stack of 1 stands."),
        (["B2t", FULL], "R7c", {"deck": "G1 Y1 P1"}, ["flip"], "D13 The rule is now 17"),
        (["B2t", FULL], "R7c", {"deck": "G9t Y1"}, ["flip"], "D20 The deck runs out"),
        (["B2t", FULL], "R7c", {"deck": "W-odd"}, ["flip"], "the odd wild. | D13 P0 must name it before drawing."),
        (["B2t", "B3t"], "R7c", {}, ["flip", "flip"], "the game is a tie."),
        (
            ["B3t G4s", FULL],
            "R7c",
            {"deck": FULL, **SCORING},
            ["sum B3t G4s"],
            "D19 The sum scores 7, for a total of 7.",
        ),
        (["B3t G4s", FULL], "R7c", {"deck": FULL, **SCORING}, ["sum B3t G4s"], "D19 P0 has an empty hand"),
        (["B3t G4s", FULL], "R7c", {"scores": [15, 0], **SCORING}, ["sum B3t G4s"], "has reached 20 points, and wins."),
    ],
)
def test_what_a_doubleup_move_leads_to(hands, rule, more, moves, wanted):
    state = doubleup.position(hands, rule, **more)
    for move in moves[:-1]:
        state = state.play(move)
    assert wanted in told(doubleup_findings.findings(state, state.check(moves[-1]), NAMES))


@settings(max_examples=30)
@given(doubleup_play.any_match())
def test_doubleup_gives_examples_of_every_open_kind_and_says_who_is_next(match):
    state = match.state
    groups = doubleup_findings.plays(state)
    assert [state.check(group.examples[-1]).kind for group in groups] == state.view().kinds()
    for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
        last = doubleup_findings.findings(before, move, NAMES)[-1].text
        seat = after.winner if after.is_over else after.to_move
        assert ("a tie" if seat is None else f"{NAMES[seat]} ") in last


def test_a_hand_with_millions_of_moves_is_capped():
    groups = {
        group.title: group for group in doubleup_findings.plays(doubleup.position([DEFAULT_DECK, "R1"], "B1 R9c"))
    }
    assert groups["Sum"].how_many == groups["Symbol"].how_many == "over 1,000 moves, such as"
    assert max(len(group.examples) for group in groups.values()) == doubleup_findings.MOST_EXAMPLES
