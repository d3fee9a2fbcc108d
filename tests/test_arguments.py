"""What programs plausibly pass: numpy values work, and the wrong kind of thing is refused by name."""

import io
from collections import Counter

import numpy as np
import pytest

from onelib import Match, doubleup, oneup, records

HANDS = ["R2s B8t", "W"]
PATH_TAKERS = {
    "read_deck": doubleup.read_deck,
    "write_deck": doubleup.write_deck,
    "read_board": oneup.read_board,
    "load": records.load,
    "save": lambda path: records.save(Match(oneup.start()), path),
    "write_graphml": lambda path: oneup.write_graphml(oneup.board_graph(), path),
    "to_csv": lambda path: doubleup.simulate(1).to_csv(path),
}


def test_numpy_values_give_what_python_ones_give():
    board = oneup.Rules(players=np.int8(3), advanced=np.True_)
    deck = doubleup.Rules(may_pass=np.True_, rainbow=np.False_, target=np.int64(50))
    table = doubleup.position(np.array(HANDS), "R7c", scores=np.array([1, 2]), rules=deck)
    assert (repr(board), table.scores) == (repr(oneup.Rules(players=3, advanced=True)), (1, 2))
    for state in (oneup.start(board), table):
        assert records.loads(records.dumps(Match(state))).state == state
    assert doubleup.simulate(1, 2, np.array(["random", "greedy"])).bots == ("random", "greedy")


def test_a_card_serves_as_a_rule_or_a_hand_and_names_may_be_spelt_as_typed():
    state = doubleup.position(HANDS, "R7c")
    assert doubleup.position([HANDS[0], state.hands[1][0]], state.rule.units) == state
    assert list(map(str, state.legal_moves("colour"))) == ["color R2s"]
    assert oneup.start().play("b1").at("B1") == "R"


@pytest.mark.parametrize("taker", PATH_TAKERS.values(), ids=PATH_TAKERS)
@pytest.mark.parametrize("path", [None, 999, io.StringIO()], ids=["none", "number", "stream"])
def test_what_is_no_path_is_refused(taker, path):
    with pytest.raises(ValueError, match="name of a file"):
        taker(path)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: oneup.Rules(players=np.array([2, 3])), "players must be a whole number"),
        (lambda: oneup.start().at("z9"), "no hole called 'z9'"),
        (lambda: doubleup.Rules(deck=Counter(doubleup.Rules().deck)), "deck must be a sequence"),
        (lambda: doubleup.position([Counter(["R2s", "R2s"]), "W"], "R7c"), "list of cards"),
        (lambda: Match(".GRG./PYPYP/RGRGR/.YPY."), "start must be a state"),
        (lambda: Match(oneup.start(), "b1"), "moves must be a list"),
        (lambda: Match(oneup.start(), None), "moves must be a list"),
    ],
)
def test_the_wrong_kind_of_thing_is_refused_by_name(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
