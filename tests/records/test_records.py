import html
import json
import re
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onelib import Match, RecordError, doubleup, oneup, records
from onelib.core.match import Computer, Person, is_bot
from tests.doubleup import random_play as doubleup_play
from tests.oneup import random_play as oneup_play

VERSION_1 = Path(__file__).with_name("version-1")
STORED = sorted(Path(__file__).parent.glob("version-*/*.json"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_stored_records_replay_to_the_same_end(path):
    """These files never change: a release that cannot open them has broken someone's saved game."""
    match = records.load(path)
    state = match.state
    if isinstance(state, oneup.State):
        ending = {"diagram": state.diagram, "counter": state.counter}
    else:
        piles = [" ".join(map(str, pile)) for pile in (*state.hands, state.deck)]
        ending = {"hands": piles[:-1], "deck": piles[-1], "rule": str(state.rule), "scores": list(state.scores)}
    if match.seats:
        ending["seats"] = [[seat, is_bot(seat, ["greedy", "strong"])] for seat in match.seats]
    endings = json.loads(path.parent.with_name(f"{path.parent.name}-endings.json").read_bytes())
    assert ending | {"winner": state.winner} == endings[path.name]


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
def test_a_record_of_version_1_is_written_again_in_version_2_with_all_that_it_held(path):
    match = records.load(path)
    assert match.seats is None
    assert json.loads(records.dumps(match)) == json.loads(path.read_bytes()) | {"version": 2}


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
    "version 4.*Update onelib": edited(version=4),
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
    "line 3.*cut short": f"Look:\n```\n{edited()[:-9]}",
    "more than one game record": f"{edited()} or {edited(moves=[])}",
    "Paste one at a time": f"{edited()} or {edited(moves=[])[:-9]}",
    "Move 2 .*'b1'": f"```\n{edited(moves=['b1', 'b1'])}\n```",
    "one begins with": "See you on Monday.",
    "limit is 20,000": edited(moves=["b1"] * 20_001),
    "limit of 2,000,000 bytes": edited() + " " * 2_000_000,
}


@pytest.mark.parametrize("words", BAD_RECORDS)
def test_a_bad_record_is_refused_with_the_place_and_cause(words):
    with pytest.raises(RecordError, match=words):
        records.loads(BAD_RECORDS[words])


def test_what_could_not_be_opened_is_not_written(tmp_path, monkeypatch):
    start = doubleup.deal(2)
    with pytest.raises(RecordError, match=r"could not be opened again.*stack"):
        records.save(Match(replace(start, stack=-1)), tmp_path / "game.json")
    assert not list(tmp_path.iterdir())

    match = Match(start, seats=["é" * 50, "Al"])
    size = len(records.dumps(match).encode())
    monkeypatch.setattr(records, "MAX_BYTES", size)
    assert records.loads(records.dumps(match).encode()).start == start
    monkeypatch.setattr(records, "MAX_BYTES", size - 1)
    with pytest.raises(RecordError, match=f"takes {size:,} bytes"):
        records.dumps(match)


def smart(text):
    return re.sub(r'"([^"]*)"', r"“\1”", text)


def wrapped(text, width, **how):
    return "\n".join(textwrap.fill(line, width, **how) for line in text.splitlines())


def one_line(text):
    return " ".join(text.split())


AS_IT_ARRIVES = {
    "in a fence": lambda text: f"```json\n{text}```",
    "in backticks": lambda text: f"`{one_line(text)}`",
    "smart quotes": smart,
    "French quotes": lambda text: re.sub(r'"([^"]*)"', "«\u00a0\\1\u00a0»", text),
    "words round it": lambda text: f'Hi {{Al}}, it\'s a 5" board: {{"a": 1}} {{"oops\n{text}\nSent from my phone }}',
    "wrapped": lambda text: wrapped(text, 40, break_long_words=False),
    "run together and wrapped": lambda text: wrapped(one_line(text), 23),
    "cut at a column": lambda text: re.sub("(.{37})", "\\1\r\n", one_line(text)),
    "quoted in a reply": lambda text: "Al wrote:\n" + textwrap.indent(wrapped(smart(text), 50), "> > "),
    "quoted again": lambda text: text + textwrap.indent(text, "> "),
    "odd spaces": lambda text: "\u200b" + text.replace(" ", "\u00a0"),
    "escaped as Markdown": lambda text: re.sub(r"([_*\[\]])", r"\\\1", text),
    "escaped as HTML": html.escape,
}


@pytest.mark.parametrize("way", AS_IT_ARRIVES)
def test_a_record_pasted_from_a_chat_or_a_mail_opens(way):
    for path in STORED:
        match = records.load(path)
        match.go_to(min(match.length, 25))
        again = records.loads(AS_IT_ARRIVES[way](records.dumps(match)))
        assert (again.states, again.seats) == (match.states, match.seats), path.name
