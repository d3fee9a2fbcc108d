import pytest

from onelib import doubleup, oneup
from onelib.views.doubleup import words as doubleup_words
from onelib.views.oneup import words as oneup_words


def test_oneup_moves_in_words():
    state = oneup.position("RG.G./PYPYP/RGRGR/.YPY.", oneup.Rules(advanced=True))
    assert oneup_words.move_words(state, "b1-a1") == "Red slid yellow from b1 to a1."
    assert oneup_words.move_words(state, "a4-e1", ["Al", "Bo"]) == "Al (red) jumped red from a4 to e1."
    assert oneup_words.move_words(oneup.start(), "b1") == "Red placed a bearing on b1."
    assert "purple and yellow" in oneup_words.move_words(oneup.placing(".GRG./...../RGR.R/....."), "d2")


@pytest.mark.parametrize(
    ("deck", "moves", "words"),
    [
        ("", ["sum R3c G4s"], "Al made 7 from red 3 circle + green 4 square."),
        ("", ["tens B1"], "Al put blue 1 in front. The rule is 17 (blue 1 in front of red 7 circle)."),
        ("", ["symbol R3c"], "Al matched the symbol with red 3 circle. The stack is 1."),
        ("Y2t", ["symbol R3c", "draw"], "Bo drew 1 card from the stack."),
        (
            "Y1 Y2t Y3t",
            ["flip"],
            "Al flipped yellow 1. The rule is 17 (yellow 1 in front of red 7 circle). Al drew 2 cards.",
        ),
        ("W-odd", ["flip"], "Al flipped odd wild."),
        ("W Y2t Y3t", ["flip", "name G4"], "Al named the wild green 4. Al drew 2 cards."),
        ("", ["flip"], "Al found no card to flip. Al drew 0 cards."),
        ("Y2t Y3t", ["sum R3c G4s", "double-up W=B2"], "Bo threw a Double Up at Al: wild as blue 2. Al drew 2 cards."),
        ("", ["sum R3c G4s", "pass"], ""),
    ],
)
def test_doubleup_moves_in_words(deck, moves, words):
    state = doubleup.position(["R3c G4s B1", "W P9t"], "R7c", deck, rules=doubleup.Rules(may_pass=True))
    for move in moves[:-1]:
        state = state.play(move)
    assert doubleup_words.move_words(state, moves[-1], ["Al", "Bo"]) == words


def test_the_status_never_names_who_is_asked():
    state = doubleup.position(["R3c B1", "P9t", "W"], "R7c").play("color R3c")
    assert state.to_move == 2
    assert doubleup_words.status(state, ["Al", "Bo", "Cy"]) == "1 UP! Al laid down to one card."
