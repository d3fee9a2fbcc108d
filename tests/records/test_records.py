import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onelib import Match, RecordError, doubleup, oneup, records
from onelib.core.match import Computer, Person, is_bot
from tests.doubleup import random_play as doubleup_play
from tests.oneup import random_play as oneup_play

VERSION_1 = Path(__file__).with_name("version-1")
ENDINGS = json.loads(Path(__file__).with_name("version-1-endings.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(VERSION_1.iterdir()), ids=lambda path: path.name)
def test_version_1_records_replay_to_the_same_end(path):
    """These files never change: a release that cannot open them has broken someone's saved game."""
    state = records.load(path).state
    if isinstance(state, oneup.State):
        ending = {"diagram": state.diagram, "counter": state.counter}
    else:
        piles = [" ".join(map(str, pile)) for pile in (*state.hands, state.deck)]
        ending = {"hands": piles[:-1], "deck": piles[-1], "rule": str(state.rule), "scores": list(state.scores)}
    assert ending | {"winner": state.winner} == ENDINGS[path.name]


def test_a_seed_deals_what_it_dealt_in_version_1():
    assert records.load(VERSION_1 / "doubleup-plain.json").start == doubleup.deal(4, seed=1)


@given(st.one_of(oneup_play.any_match(), doubleup_play.any_match()), st.data())
def test_a_record_from_any_point_of_any_game_replays_exactly(whole, data):
    first = data.draw(st.integers(0, max(whole.length - 1, 0)))
    match = Match(whole.states[first], whole.moves[first:])
    again = records.loads(records.dumps(match))
    assert (again.states, again.moves) == (match.states, match.moves)


def test_a_record_keeps_who_played_and_a_person_never_becomes_a_bot():
    seats = ("Zoë", "strong", Person("strong"), Computer("my_bot"), "Greedy")
    again = records.loads(records.dumps(Match(doubleup.deal(5), seats=seats))).seats
    assert again == seats
    assert [is_bot(seat, doubleup.bots.BOTS) for seat in again] == [False, True, False, True, False]


@pytest.mark.parametrize("path", sorted(VERSION_1.iterdir()), ids=lambda path: path.name)
def test_a_game_that_version_1_holds_is_still_written_in_it(path):
    match = records.load(path)
    assert match.seats is None
    assert json.loads(records.dumps(match)) == json.loads(path.read_bytes())
    match.seats = ["Al"] * match.start.players
    assert json.loads(records.dumps(match))["version"] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_save_and_load(tmp_path, encoding):
    match, path = Match(oneup.start(), ["b1", "c1", "d1"]), tmp_path / "game.json"
    match.undo()
    records.save(match, path)
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert records.load(path).states == match.states


def edited(**changes):
    return json.dumps(json.loads(records.dumps(Match(oneup.start(), ["b1", "c1"]))) | changes)


BAD_RECORDS = {
    "empty": " ",
    "line 2, column 1": "{\n",
    "not a game record": "[1, 2]",
    "nested too deeply": "[" * 100_000,
    "gives 'moves' twice": edited()[:-1] + ', "moves": []}',
    "version 3.*Update onelib": edited(version=3),
    '"seats": The game has 2 seats, but seats lists 1': edited(seats=["Al"]),
    '"seats": seats must list': edited(seats="Al"),
    '"seats": A seat is a name': edited(seats=["Al", {"person": "Bo", "bot": "strong"}]),
    '"seats": .*must be text': edited(seats=["Al", "\ud800"]),
    '"seats": .*limit of 100': edited(seats=["Al", "o" * 101]),
    '"version" must be': edited(version="1"),
    '"game" must be': edited(game=["oneup"]),
    '"rules": .*players.* is missing': edited(rules={}),
    '"rules": .*speed.* is not a known field': edited(rules={"speed": 2}),
    '"start": .*3 rows': edited(start={"placing": True, "diagram": "...../...../....."}),
    r"Move 2 .*'a1'.*\(U3\).*access square": edited(moves=["b1", "a1"]),
    "Move 1 .*Cannot read": edited(moves=["?"]),
    "limit is 20,000": edited(moves=["b1"] * 20_001),
    "limit of 2,000,000 bytes": edited() + " " * 2_000_000,
}


@pytest.mark.parametrize("words", BAD_RECORDS)
def test_a_bad_record_is_refused_with_the_place_and_cause(words):
    with pytest.raises(RecordError, match=words):
        records.loads(BAD_RECORDS[words])
