"""The scenarios in double-up.jsonl. Their expected values are model-labelled from the rulings."""

import json
from pathlib import Path

import pytest

from onelib import IllegalMove, Match, doubleup

CASES = [
    json.loads(line) for line in Path(__file__).with_name("double-up.jsonl").read_text(encoding="utf-8").splitlines()
]


def test_every_case_is_here():
    assert len(CASES) == 48


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    start = doubleup.position(**case["start"], rules=doubleup.Rules(**case["rules"]))
    before = Match(start, case["moves"][:-1]).state
    if case.get("illegal"):
        with pytest.raises(IllegalMove) as refusal:
            before.play(case["moves"][-1])
        assert str(refusal.value).endswith(".")
        return
    state = before.play(case["moves"][-1])
    actual = {
        "hands": [sorted(map(str, hand)) for hand in state.hands],
        "rule": str(state.rule),
        "value": state.rule.value,
        "stack": state.stack,
        "to_move": state.to_move,
        "scores": list(state.scores),
        "winner": state.winner,
        "over": state.is_over,
    }
    expected = dict(case["expect"])
    if "hands" in expected:
        expected["hands"] = [sorted(hand.split()) for hand in expected["hands"]]
    assert {name: actual[name] for name in expected} == expected
