"""Whatever the notation, record, deck and board readers are fed, only our own errors come out."""

import json
import traceback
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onelib import IllegalMove, NotationError, RecordError, doubleup, oneup, records
from onelib.doubleup.decks import deck_csv
from onelib.oneup.engine.layouts import board_from_bytes
from tests.doubleup.decks.test_deck_files import ROWS, workbook
from tests.doubleup.random_play import deck_from_bytes
from tests.oneup.random_play import NOTCHED

RECORDS = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("records/version-*/*"))]
PIECES = [*"rgbpywWctsa0123456789 -=,+/.#*\n\0²١İß", "10", "even", "red", "whole", "->", "9" * 5000]
KINDS = ["", "color ", "sum ", "symbol ", "wild ", "tens ", "name ", "double-up ", "flip"]

typed = st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | typed | st.sampled_from(["R7c", "W", "b1-a1", 0, 1]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(typed, inner, max_size=3),
    max_leaves=4,
)
fuzz = settings(max_examples=200)


@contextmanager
def only_our_errors(*kinds):
    """A ValueError counts as ours only if a `raise` in onelib made it: not int(), an unpacking or a codec."""
    try:
        yield
    except kinds as error:
        cause = error.__cause__ if type(error.__cause__) is ValueError else error
        origin = traceback.extract_tb((cause if isinstance(error, RecordError) else error).__traceback__)[-1]
        if "too long to read" not in str(error):
            assert "onelib" in Path(origin.filename).parts, origin
            assert origin.line.startswith("raise "), origin


@st.composite
def damaged(draw, samples):
    content = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(content))), draw(st.integers(0, 6))
        content = (
            content[:at] + draw(st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode)) + content[at + cut :]
        )
    return content


@fuzz
@given(st.sampled_from(KINDS), typed)
def test_moves(kind, text):
    cards = doubleup.position(["W W-red R1 G2c", "W B3s"], "R3c", "W")
    for state in (oneup.start(), oneup.position(".GRG./PYPYP/RGRGR/.YPY."), cards):
        with only_our_errors(IllegalMove, NotationError):
            state.play(kind + text)


@fuzz
@given(typed)
def test_cards_diagrams_and_drawings(text):
    for read in (
        oneup.position,
        oneup.placing,
        lambda text: oneup.Rules(board=text),
        lambda text: doubleup.Rules(deck=text),
        lambda text: doubleup.position([text, "R1"], "R2s"),
        lambda text: doubleup.position(["R1", "R1"], text),
    ):
        with only_our_errors(ValueError):
            read(text)


@pytest.mark.parametrize(
    ("read", "error", "samples"),
    [
        (records.loads, RecordError, RECORDS),
        (deck_from_bytes, ValueError, [deck_csv().encode(), deck_csv().encode("utf-16"), workbook(ROWS)]),
        (board_from_bytes, ValueError, [NOTCHED.encode(), NOTCHED.encode("utf-16"), b"4x5"]),
    ],
    ids=["record", "deck", "board"],
)
@fuzz
@given(data=st.data())
def test_damaged_files(read, error, samples, data):
    with only_our_errors(error):
        read(data.draw(damaged(samples)))


@settings(max_examples=500)
@given(st.sampled_from(RECORDS), json_values, st.data())
def test_a_record_with_any_value_in_any_field(content, value, data):
    record = json.loads(content)
    record["moves"] = record["moves"][:20]
    parts = [record, record["rules"], record["start"], record["rules"].get("symbols", record)]
    part = data.draw(st.sampled_from(parts))
    part[data.draw(st.sampled_from([*part, "victim", "flipped", "discards", "last_move", "moves_left", "seats"]))] = (
        value
    )
    with only_our_errors(RecordError):
        records.loads(json.dumps(record))
